//! Posts scores to a leaderboard on the host, and hears its answers as events.

use greenroom::{Message, prelude::*};
use greenroom_host::{Host, Mailbox};
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    // The board is outside the game, so no load or rewind changes it. A service that has to wait
    // would hand a clone of the mailbox to a thread.
    let mut board = vec![("Gold".to_owned(), 90), ("Silver".to_owned(), 20)];
    let leaderboard = move |Submit(score), game: &Mailbox| {
        let rank = board.partition_point(|(_, other)| *other >= score);
        board.insert(rank, ("You".to_owned(), score));
        board.truncate(5);
        game.post(&Standings(board.clone()))
    };
    Host::new(|| Game::new("Service").message::<Standings>().start(Arcade::default()))
        .service(leaderboard)
}

#[derive(Serialize, Deserialize)]
struct Submit(u32);

impl Message for Submit {
    fn schema() -> Schema {
        Schema::new("board.submit", 1)
    }
}

#[derive(Default, Clone, Serialize, Deserialize)]
struct Standings(Vec<(String, u32)>);

impl Message for Standings {
    fn schema() -> Schema {
        Schema::new("board.standings", 1)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Arcade {
    score: u32,
    standings: Standings,
}

impl Scene for Arcade {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|arcade, _, standings: &Standings| {
            arcade.standings = standings.clone();
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("up") {
            self.score += 25;
        }
        if ctx.input().pressed("confirm") {
            ctx.post(&Submit(self.score))?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        let score = self.score;
        canvas.text(format_args!("Score {score}. Up scores, and Enter submits."), vec2(16.0, 16.0));
        for (row, (name, score)) in self.standings.0.iter().enumerate() {
            canvas.text(format_args!("{name}: {score}"), vec2(48.0, 70.0 + 30.0 * row as f32));
        }
        Ok(())
    }
}

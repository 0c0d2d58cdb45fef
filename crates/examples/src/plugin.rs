//! Ships achievements as one plugin: a system in the game, and a service on the host.

use std::collections::BTreeSet;

use greenroom::{Message, Plugin, prelude::*};
use greenroom_host::{Host, HostPlugin, Mailbox};
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    // A game that has the one side is refused by a host that lacks the other.
    Host::new(|| Game::new("Plugin").plugin(Achievements).start(Door)).plugin(Achievements)
}

struct Achievements;

impl Plugin for Achievements {
    fn host_side(&self) -> Option<&'static str> {
        Some(Self::NAME)
    }

    fn install(self, game: Game) -> Game {
        game.message::<Achievement>().system(Banner(None))
    }
}

impl HostPlugin for Achievements {
    const NAME: &'static str = "achievements";

    fn install(self, host: Host) -> Host {
        let mut earned = BTreeSet::new();
        host.service(move |achievement: Achievement, game: &Mailbox| {
            if earned.insert(achievement.0.clone()) { game.post(&achievement) } else { Ok(()) }
        })
    }
}

/// The game posts it, and the service sends it back if it is new.
#[derive(Serialize, Deserialize)]
struct Achievement(String);

impl Message for Achievement {
    fn schema() -> Schema {
        Schema::new("achievement", 1)
    }
}

/// Shows the latest achievement, over any scene.
#[derive(Serialize, Deserialize)]
struct Banner(Option<String>);

impl System for Banner {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|banner, _, Achievement(title): &Achievement| {
            banner.0 = Some(title.clone());
            Ok(())
        });
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        if let Some(title) = &self.0 {
            canvas.rect(Rect::new(vec2(16.0, 200.0), vec2(448.0, 48.0)), Color::hex(0x346524));
            canvas.text(format_args!("Achievement: {title}"), vec2(32.0, 212.0));
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Door;

impl Scene for Door {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") {
            ctx.post(&Achievement("Knock, knock".into()))?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text("Enter knocks on the door.", vec2(16.0, 16.0));
        Ok(())
    }
}

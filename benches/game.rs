//! How a scene switch and a save grow with the size of a whole game's state.

use criterion::{Criterion, criterion_group, criterion_main};
use greenroom::{SaveOutcome, SaveReport, prelude::*};
use greenroom_abstractions::{Inbox, IntoPlayable, Order, Outbox, Playable, RuntimeEvent};
use greenroom_host::{Flags, Host, InputEvent, RendererChoice};
use serde::{Deserialize, Serialize};

/// How many particles the game has.
const SIZES: [usize; 2] = [2500, 25_000];

#[derive(Serialize, Deserialize)]
struct Particles(Vec<[f32; 10]>);

impl Model for Particles {}

#[derive(Serialize, Deserialize)]
struct Room;

impl Scene for Room {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|_, _, report: &SaveReport| {
            ensure!(matches!(report.outcome, SaveOutcome::Saved), "the save failed");
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") {
            ctx.save("slot");
        }
        Ok(())
    }
}

fn game(size: usize) -> Game {
    Game::new("Bench").model(Particles(vec![[0.5; 10]; size])).start(Room)
}

/// From the order to the report, with the checkpoint that a rollback would need.
fn switch(criterion: &mut Criterion) {
    for size in SIZES {
        let (mut game, inbox) =
            (game(size).into_playable().expect("it is sound"), Inbox::default());
        let finish = |game: &mut dyn Playable| {
            let mut outbox = Outbox::default();
            let is_last = |it: &_| matches!(it, RuntimeEvent::TransitionFinished { .. });
            while !outbox.events.iter().any(is_last) {
                game.tick(&inbox, &mut outbox).expect("it plays on");
            }
            assert!(outbox.problems.is_empty());
        };
        finish(&mut *game);
        criterion.bench_function(&format!("game/switch/{size}_particles"), |bencher| {
            bencher.iter(|| {
                game.obey(&Order::Goto("room".into())).expect("there is such a scene");
                finish(&mut *game);
            });
        });
    }
}

/// A frame of 8×8 pixels in which the game is written to the disk.
fn save(criterion: &mut Criterion) {
    for size in SIZES {
        let (folder, mut flags) = (tempfile::tempdir().expect("there is a disk"), Flags::default());
        (flags.renderer, flags.size) = (RendererChoice::Gl1, Some(uvec2(8, 8)));
        flags.saves = Some(folder.path().into());
        let mut session = Host::new(move || game(size)).start(flags).expect("the game starts");
        criterion.bench_function(&format!("game/save/{size}_particles"), |bencher| {
            bencher.iter(|| {
                session.input(InputEvent::Action("confirm".into()));
                session.step().expect("it is saved");
            });
        });
    }
}

criterion_group!(benches, switch, save);
criterion_main!(benches);

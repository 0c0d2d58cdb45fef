//! How a scene switch and a save grow with the size of a whole game's state, and a tick with its
//! timers, handlers and commands.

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

/// Has so many of one thing, and each of them does something in every tick.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Crowd {
    Timers(usize),
    Handlers(usize),
    Commands(usize),
}

struct Beat;

#[derive(Serialize, Deserialize)]
struct Drift(f32);

impl AsyncCommand for Drift {
    fn poll(&mut self, ctx: &mut Context) -> Result<Poll<()>> {
        self.0 += ctx.dt();
        Ok(Poll::Pending)
    }
}

fn work(ctx: &mut Context) -> Result {
    ctx.random().bits();
    Ok(())
}

fn timer(index: usize) -> Name {
    Name::intern(&format!("bee {index}"))
}

impl Scene for Crowd {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        match *self {
            Self::Timers(count) => {
                (0..count).for_each(|it| setup.on_timer(timer(it), |_, ctx| work(ctx)))
            }
            Self::Handlers(count) => {
                (0..count).for_each(|_| _ = setup.on(|_, ctx, _: &Beat| work(ctx)))
            }
            Self::Commands(_) => {}
        }
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        match *self {
            Self::Timers(count) => (0..count).try_for_each(|it| ctx.every(timer(it), 0.0)),
            Self::Commands(count) => (0..count).try_for_each(|_| ctx.start(Drift(0.0))),
            Self::Handlers(_) => Ok(()),
        }
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.send(Beat);
        Ok(())
    }
}

/// The start of such a game, and a second of its play with the keyframe that a host takes.
fn crowds(criterion: &mut Criterion) {
    let kinds = [
        ("timers", Crowd::Timers as fn(_) -> _),
        ("handlers", Crowd::Handlers),
        ("commands", Crowd::Commands),
    ];
    for ((kind, crowd), count) in
        kinds.into_iter().flat_map(|it| [(it, 1000), (it, 10_000), (it, 100_000)])
    {
        let (inbox, mut keyframe) = (Inbox::default(), Default::default());
        let start = || {
            let game = Game::new("Crowd").command::<Drift>().start(crowd(count));
            let mut game = game.into_playable().expect("it is sound");
            while !game.status().has_scene {
                game.tick(&inbox, &mut Outbox::default()).expect("it starts");
            }
            game
        };
        let mut group = criterion.benchmark_group(format!("game/{kind}"));
        group.sample_size(10).bench_function(format!("start/{count}"), |it| it.iter(start));
        let mut game = start();
        group.bench_function(format!("second/{count}"), |bencher| {
            bencher.iter(|| {
                (0..60)
                    .for_each(|_| game.tick(&inbox, &mut Outbox::default()).expect("it plays on"));
                game.capture(&mut keyframe).expect("it can be captured");
            });
        });
        group.finish();
    }
}

criterion_group!(benches, switch, save, crowds);
criterion_main!(benches);

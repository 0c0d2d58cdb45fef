//! Start-up, definitions and input, as a game sees them through its context.

use greenroom::{Phase, PluginId, prelude::*};
use greenroom_host::InputEvent;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    dungeon::{Alarm, Journal, Purse, RED, note},
    rig::{self, Drive, Rig, assert_says, message},
};

#[derive(Serialize, Deserialize)]
struct Empty;
impl Scene for Empty {}

fn with_journal() -> Game {
    Game::new("Test").model(Journal::default()).start(Empty)
}

#[test]
fn components_start_in_order_once_their_assets_are_there() {
    trait Ruler {
        fn width(&self) -> u32;
    }
    struct Measured(u32);
    impl Ruler for Measured {
        fn width(&self) -> u32 {
            self.0
        }
    }
    impl Utility for Measured {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.load(RED);
            Ok(())
        }
        fn init(&mut self, ctx: &Context) -> Result {
            self.0 = ctx.asset(RED)?.size().x;
            Ok(())
        }
    }
    #[derive(Serialize, Deserialize)]
    struct Slow(u32);
    impl System for Slow {
        fn poll_init(&mut self, ctx: &mut Context) -> Result<Poll<()>> {
            self.0 += ctx.utility::<dyn Ruler>()?.width();
            note(ctx, format!("{} at tick {}", ctx.phase(), ctx.clock().tick()))?;
            Ok(if self.0 < 2 { Poll::Pending } else { Poll::Ready(()) })
        }
        fn on_phase(&mut self, phase: Phase, ctx: &mut Context) {
            if phase == Phase::Ready {
                note(ctx, "ready").unwrap();
            }
        }
    }

    let game = || {
        with_journal()
            .system(Slow(0))
            .utility(Measured(0))
            .expose::<Measured, dyn Ruler>(|it| it, |it| it)
    };
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    let expected = json!(["BeforeSystemInit at tick 0", "BeforeSystemInit at tick 0", "ready"]);
    assert_eq!(session.state("/models/journal"), expected);

    // A restore makes the utility anew, and does not start the system again.
    session.replace(game).unwrap();
    assert_eq!(session.state("/models/journal"), expected);
    assert_eq!(session.run(&["wait(1)", "assets.owners(red.png)"])["owners"], json!(["measured"]));
}

#[test]
fn every_mistake_in_a_definition_is_reported_at_once() {
    struct Orphan;
    impl greenroom::Plugin for Orphan {
        fn requires(&self) -> Vec<PluginId> {
            vec![PluginId::of_val(&parent)]
        }
        fn install(self, game: Game) -> Game {
            game
        }
    }
    fn parent(game: Game) -> Game {
        game
    }

    let game = || {
        Game::new("Test")
            .tick_rate(0)
            .model(Purse::default())
            .model(Purse::default())
            .plugin(Orphan)
    };
    let Some(started) = rig::start(game, Rig::new().flags()) else { return };
    let expected = [
        "`orphan` requires `parent`",
        "tick 0 times",
        "`purse` is registered twice",
        "no first scene",
    ];
    assert_says(message(started), &expected);
}

#[test]
fn a_failure_in_a_tick_names_who_failed_and_why() {
    #[derive(Serialize, Deserialize)]
    struct Greedy;
    impl System for Greedy {
        fn update(&mut self, ctx: &mut Context) -> Result {
            ctx.model::<Purse>().map(drop)
        }
    }
    let rig = Rig::new();
    let Some(started) = rig::start(|| with_journal().system(Greedy), rig.flags()) else { return };
    assert_says(message(started), &["`greedy` failed to update", "Purse` is not registered"]);
}

#[test]
fn handlers_that_have_stopped_stay_stopped_after_a_restore() {
    #[derive(Serialize, Deserialize)]
    struct Guard;
    impl System for Guard {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.on(|_, ctx, _: &Alarm| note(ctx, "always"));
            setup.once(|_, ctx, _: &Alarm| note(ctx, "once")).priority(1);
            setup.bind(
                |ctx| Ok(&ctx.model::<Purse>()?.gold),
                |_, ctx, gold| note(ctx, format!("gold {}", gold.new)),
            );
            Ok(())
        }
        fn update(&mut self, ctx: &mut Context) -> Result {
            if ctx.input().pressed("confirm") {
                ctx.model_mut::<Purse>()?.gold = 3;
                ctx.send(Alarm);
            }
            if ctx.input().pressed("left") {
                ctx.unsubscribe::<Alarm>();
            }
            if ctx.input().pressed("right") {
                ctx.resubscribe::<Alarm>();
            }
            Ok(())
        }
    }
    let game = || with_journal().model(Purse::default()).system(Guard);
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    for action in ["confirm", "confirm", "left", "confirm", "right", "confirm"] {
        session.run(&[&format!("press({action})")]);
        session.replace(game).unwrap();
    }
    assert_eq!(
        session.state("/models/journal"),
        json!(["once", "always", "gold 3", "always", "once", "always"])
    );
}

#[test]
fn a_press_is_seen_in_exactly_one_tick_and_losing_focus_lets_go() {
    #[derive(Serialize, Deserialize)]
    struct Watch;
    impl System for Watch {
        fn update(&mut self, ctx: &mut Context) -> Result {
            let input = ctx.input();
            let seen =
                [(input.pressed("up"), "P"), (input.held("up"), "H"), (input.released("up"), "R")];
            note(
                ctx,
                seen.iter().filter(|(is, _)| *is).map(|(_, letter)| *letter).collect::<String>(),
            )
        }
    }
    let rig = Rig::new();
    let Some(mut session) = rig.play(|| with_journal().system(Watch)) else { return };
    let (down, up) =
        (|key: Key| InputEvent::Pressed(key.into()), |key: Key| InputEvent::Released(key.into()));
    let ticks: [&[InputEvent]; 7] = [
        &[down(Key::W), up(Key::W)],
        &[],
        &[down(Key::W)],
        &[down(Key::Up)],
        &[up(Key::W)],
        &[InputEvent::FocusLost],
        &[],
    ];
    for events in ticks {
        events.iter().for_each(|&event| session.input(event));
        session.step().unwrap();
    }
    assert_eq!(session.state("/models/journal"), json!(["", "PHR", "", "PH", "H", "H", "R", ""]));
}

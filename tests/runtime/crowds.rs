//! Commands by the thousand, and types that share a name.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    dungeon::{Journal, Purse, note},
    rig::{self, Drive, Rig, assert_says},
    versions::Idle,
};

#[test]
fn a_hundred_thousand_commands_are_saved_and_loaded() {
    #[derive(Serialize, Deserialize)]
    struct Coin(u8);
    impl AsyncCommand for Coin {
        fn poll(&mut self, ctx: &mut Context) -> Result<Poll<()>> {
            self.0 -= 1;
            ctx.model_mut::<Purse>()?.gold += u64::from(self.0 == 0);
            Ok(if self.0 == 0 { Poll::Ready(()) } else { Poll::Pending })
        }
    }
    #[derive(Serialize, Deserialize)]
    struct Rain;
    impl Scene for Rain {
        fn enter(&mut self, ctx: &mut Context) -> Result {
            (0..100_000).try_for_each(|_| ctx.start(Coin(2)))
        }
    }
    let rig = Rig::new();
    let game = || Game::new("Rain").model(Purse::default()).command::<Coin>().start(Rain);
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["wait(1)", "save(game)", "wait(1)", "load(game)", "wait(1)"]);
    assert_eq!(session.state("/models/purse/gold"), 100_000);
}

mod shop {
    pub(super) struct Hit;

    #[derive(serde::Serialize, serde::Deserialize)]
    pub(super) struct Purse;
    impl greenroom::Model for Purse {}
}

mod fight {
    pub(super) struct Hit;
}

#[test]
fn unsubscribing_from_one_type_leaves_another_of_the_same_name() {
    #[derive(Serialize, Deserialize)]
    struct Both;
    impl System for Both {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.on(|_, ctx, _: &shop::Hit| note(ctx, "shop"));
            setup.on(|_, ctx, _: &fight::Hit| note(ctx, "fight"));
            setup.once(|_, ctx, _: &fight::Hit| note(ctx, "first blood"));
            Ok(())
        }
        fn update(&mut self, ctx: &mut Context) -> Result {
            if ctx.input().pressed("left") {
                ctx.unsubscribe::<shop::Hit>();
            } else if ctx.input().pressed("right") {
                ctx.resubscribe::<shop::Hit>();
            } else {
                return Ok(());
            }
            ctx.send(shop::Hit);
            ctx.send(fight::Hit);
            Ok(())
        }
    }
    #[derive(Serialize, Deserialize)]
    struct One;
    impl System for One {
        fn setup(&self, setup: &mut Setup<Self>) -> Result {
            setup.on(|_, ctx, _: &fight::Hit| note(ctx, "one"));
            Ok(())
        }
        fn init(&mut self, ctx: &mut Context) -> Result {
            ctx.unsubscribe::<shop::Hit>();
            Ok(())
        }
    }
    let game = || Game::new("Hits").model(Journal::default()).system(Both).system(One).start(Idle);
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["press(left)"]);
    session.replace(game).unwrap();
    session.run(&["press(right)"]);
    assert_eq!(
        session.state("/models/journal"),
        json!(["fight", "first blood", "one", "shop", "fight", "one"])
    );
}

#[test]
fn saving_a_model_that_is_not_registered_does_not_save_its_namesake() {
    #[derive(Serialize, Deserialize)]
    struct Saver;
    impl Scene for Saver {
        fn enter(&mut self, ctx: &mut Context) -> Result {
            ctx.save_models::<shop::Purse>("purse")
        }
    }
    let rig = Rig::new();
    let game = || Game::new("Purses").model(Purse::default()).start(Saver);
    let Some(started) = rig::start(game, rig.flags()) else { return };
    assert_says(rig::message(started), &["shop::Purse` is not registered"]);
}

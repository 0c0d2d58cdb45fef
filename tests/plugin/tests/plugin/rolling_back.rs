//! Going back in place, on the game side alone.

use std::cell::Cell;

use greenroom::{Players, prelude::*, state::Snapshot};
use greenroom_host::{
    FolderSource, InputEvent,
    abstractions::{Inbox, IntoPlayable, Order, Outbox, Playable},
    asset_cache,
};
use greenroom_tests::assert_rolls_back_as_it_resumes;
use serde::{Deserialize, Serialize};

use crate::rig::{Rig, assert_says, message};

/// Every way in which the engine calls the game leaves its trace in `sum`.
#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    sum: u32,
    coins: u32,
    /// Derived, and kept in step.
    #[serde(skip)]
    twice_the_coins: u32,
    /// Not derived, so it begins at 0 after every restore.
    #[serde(skip)]
    writes: u32,
}

thread_local!(static IS_REFUSING: Cell<bool> = const { Cell::new(false) });

impl Model for Ledger {
    fn rebuild(&mut self, _: &Context) -> Result {
        self.twice_the_coins = 2 * self.coins;
        Ok(())
    }
}

fn write(ctx: &mut Context, what: u32) -> Result {
    let chance = ctx.random().int(0..100) as u32;
    let ledger = ctx.model_mut::<Ledger>()?;
    ledger.writes += 1;
    let entry = what + chance + ledger.writes + ledger.twice_the_coins;
    ledger.sum = ledger.sum.wrapping_mul(31).wrapping_add(entry);
    Ok(())
}

struct Knock;

#[derive(Serialize, Deserialize)]
struct Errand(u32);

impl AsyncCommand for Errand {
    fn poll(&mut self, ctx: &mut Context) -> Result<Poll<()>> {
        self.0 -= 1;
        write(ctx, self.0).map(|()| if self.0 == 0 { Poll::Ready(()) } else { Poll::Pending })
    }
}

/// What it declares depends on `mood`, which is a new game's reason to differ.
#[derive(Default, Serialize, Deserialize)]
struct Shop {
    mood: u8,
}

impl Scene for Shop {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.once(|_, ctx, _: &Knock| write(ctx, 1));
        let answer = match self.mood {
            1 => setup.on(|_, ctx, _: &Knock| write(ctx, 2)),
            _ => setup.on(|_, ctx, _: &Knock| write(ctx, 3)),
        };
        answer.priority((self.mood == 2).into());
        if self.mood == 3 {
            setup.load_bundle("stock");
        }
        setup.on_timer("bell", |_, ctx| write(ctx, 4));
        setup.bind(|ctx| Ok(&ctx.model::<Ledger>()?.coins), |_, ctx, coins| write(ctx, coins.old));
        setup.command("mood(to)", "", |shop, _, mood: u32| {
            shop.mood = mood as u8;
            Ok(())
        });
        setup.command("is_paying", "", |_, ctx, ()| Ok(ctx.input().pressed("confirm")));
        Ok(())
    }

    fn rebuild(&mut self, _: &Context) -> Result {
        assert!(!IS_REFUSING.get(), "the shop is shut");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for player in ctx.players() {
            let is_repeated = ctx.player(player)?.repeated("right");
            write(ctx, u32::from(is_repeated) * (player as u32 + 5))?;
        }
        let pressed = ["confirm", "left", "up", "down", "cancel", "fail"];
        let [pays, knocks, rings, mutes, browses, fails] =
            pressed.map(|it| ctx.input().pressed(it));
        if pays {
            let ledger = ctx.model_mut::<Ledger>()?;
            (ledger.coins, ledger.twice_the_coins) = (ledger.coins + 1, ledger.twice_the_coins + 2);
            ctx.start(Errand(9))?;
            ctx.save("shop");
        }
        if knocks || fails {
            ctx.send(Knock);
        }
        assert!(!fails, "the till jammed");
        if rings {
            ctx.every("bell", 0.05)?;
            ctx.resubscribe::<Knock>();
        }
        if mutes {
            ctx.cancel_timer("bell");
            ctx.unsubscribe::<Knock>();
        }
        if browses && ctx.switching().is_none() {
            ctx.switch(Switch::push(Shelf(4)).fade(0.1))?;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Shelf(u32);

impl Scene for Shelf {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 && ctx.switching().is_none() {
            ctx.pop()?;
        }
        Ok(())
    }
}

fn game() -> Game {
    let players = Players::new(2).bind(1, "right", [Key::L]);
    let game = Game::new("Shop").bind("fail", [Key::F1]).players(players).command::<Errand>();
    game.model(Ledger::default()).scene(Shelf(4)).start(Shop::default())
}

fn tick(game: &mut dyn Playable, actions: &[&'static str]) -> Result {
    let mut inbox = Inbox::default();
    inbox.input.extend(actions.iter().map(|&action| InputEvent::Action(Name::new(action))));
    // No scene here loads anything, but each is told so.
    let owners = game.scenes().into_iter().map(|scene| scene.owner);
    inbox.assets.extend(owners.map(greenroom_host::abstractions::AssetUpdate::Ready));
    game.tick(&inbox, &mut Outbox::default())
}

fn started() -> Box<dyn Playable> {
    let mut game = game().into_playable().expect("the game is whole");
    (0..5).for_each(|_| tick(&mut *game, &[]).expect("it starts"));
    tick(&mut *game, &["confirm", "up"]).expect("it runs");
    game
}

fn state(game: &dyn Playable) -> Snapshot {
    game.snapshot().expect("it can be captured")
}

fn run(game: &mut dyn Playable, id: &str, arguments: &[&str]) -> String {
    let arguments = arguments.iter().map(|&it| it.into()).collect();
    format!("{:?}", game.obey(&Order::Run { id: id.into(), arguments }).expect("it is obeyed"))
}

/// The state after some more play.
fn played_on(game: &mut dyn Playable) -> Snapshot {
    (0..12).for_each(|_| tick(game, &["left"]).and_then(|()| tick(game, &[])).expect("it runs"));
    state(game)
}

#[test]
fn a_game_goes_on_from_a_rollback_as_a_resumed_one_does() {
    use Key::{Down, Enter, Escape, L, Left, Right, Up};
    let rig = Rig::new();
    let assets = || asset_cache(FolderSource::new(rig.path("assets")));
    let keys = [Enter, Left, Left, Right, Up, Down, L];
    assert_eq!(assert_rolls_back_as_it_resumes(game, assets(), None, &keys, 100), 100);

    let keys = [Enter, Left, Left, Right, Up, Down, L, Escape];
    let in_place = assert_rolls_back_as_it_resumes(game, assets(), None, &keys, 100);
    assert!((20..90).contains(&in_place), "switches take a new game, {in_place}");
}

#[test]
fn a_rollback_leaves_nothing_of_a_failed_tick() {
    let [mut failed, mut other] = [started(), started()];
    let before = state(&*failed);
    assert_says(message(tick(&mut *failed, &["confirm", "fail"])), &["the till jammed"]);
    for game in [&mut failed, &mut other] {
        assert!(game.roll_back(&before).unwrap());
    }
    assert_eq!(played_on(&mut *failed).difference(&played_on(&mut *other)), None);

    tick(&mut *other, &["confirm"]).unwrap();
    assert_says(run(&mut *other, "is_paying", &[]), &["true"]);
    assert!(other.roll_back(&before).unwrap());
    assert_says(run(&mut *other, "is_paying", &[]), &["false"]);
}

#[test]
fn a_rollback_that_cannot_be_or_is_refused_leaves_the_game_whole() {
    let mut other = started();
    let [same, handler, priority, assets] = ["0", "1", "2", "3"].map(|mood| {
        run(&mut *other, "mood", &[mood]);
        played_on(&mut *other)
    });
    let without = |key: &str| same.only(|other| other != key).unwrap();

    let mut game = started();
    for state in [handler, priority, assets, without("models/ledger")] {
        assert!(!game.roll_back(&state).unwrap());
    }
    assert_says(message(game.roll_back(&without("scenes/shop#1"))), &["shop#1"]);
    IS_REFUSING.set(true);
    assert_says(message(game.roll_back(&same)), &["the shop is shut"]);
    IS_REFUSING.set(false);
    assert_eq!(played_on(&mut *game).difference(&played_on(&mut *started())), None);
    assert!(game.roll_back(&same).unwrap());
}

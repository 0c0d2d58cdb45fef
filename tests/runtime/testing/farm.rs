//! A game whose code a test can edit.

use std::{
    cell::Cell,
    collections::BTreeMap,
    sync::atomic::{AtomicU32, Ordering},
};

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

use crate::dungeon::{Cellar, RED};

/// What the code does differently. Most of it happens in the tick [`AT`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Edit {
    #[default]
    None,
    /// Changes one of the [`FIELDS`], in this tick.
    Field(usize, u64),
    Panic,
    Nan,
    BreakInvariant,
    FailSwitch,
    FailToDraw,
    FailToLeave,
    Quit,
    ReadStatic,
    /// Takes a quarter of a second more to come to the cellar.
    Dawdle,
}

pub(crate) const AT: u64 = 80;

/// For each thing that [`Edit::Field`] does, what a message then says.
pub(crate) const FIELDS: [&str; 8] = [
    "`scenes.farm#1.goats.2.at.1` is -0.0 (expected 0.0)",
    "`scenes.farm#1.goats.0.name` is \"Nan\\nny\" (expected \"Billy\")",
    "`scenes.farm#1.goats.1.mood` is Calm (expected Hungry)",
    "`scenes.farm#1.goats.1.mood.Hungry` is -4 (expected 3)",
    "`scenes.farm#1.goats` is a list of 2 (expected a list of 3)",
    "`scenes.farm#1.stores.hay.dry` is 18446744073709551615 (expected 9)",
    "`scenes.farm#1.stores.oats` is 9 (expected no such field), `scenes.farm#1.stores.hay.dry` is missing (expected 9)",
    "`scenes.farm#1.gate` is true (expected null)",
];

thread_local! {
    pub(crate) static EDIT: Cell<Edit> = Cell::default();
}

pub(crate) fn small() -> Game {
    farm(0)
}

/// Too large for a plain recording to check each tick.
pub(crate) fn large() -> Game {
    farm(2000)
}

fn farm(furrows: usize) -> Game {
    let goat = |mood| Goat { name: "Billy".into(), at: Vec2::ZERO, mood };
    Game::new("Farm").scene(Cellar { depth: 1 }).scene(Bog).start(Farm {
        goats: [Mood::Calm, Mood::Hungry(3), Mood::Calm].map(goat).into(),
        stores: [("hay.dry".into(), 9)].into(),
        furrows: vec![1000; furrows],
        ..Farm::default()
    })
}

#[derive(Default, Serialize, Deserialize)]
struct Farm {
    goats: Vec<Goat>,
    stores: BTreeMap<String, u64>,
    gate: Option<bool>,
    furrows: Vec<u32>,
    wind: f64,
    /// The ticks since the way down was asked for.
    walked: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Goat {
    name: String,
    at: Vec2,
    mood: Mood,
}

#[derive(Serialize, Deserialize)]
enum Mood {
    Calm,
    Hungry(i32),
}

impl Scene for Farm {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.invariant("the goats stay in", |farm, _| Ok(farm.gate != Some(false)));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        static READS: AtomicU32 = AtomicU32::new(0);
        self.goats[0].at += ctx.input().direction() + 0.1;
        self.wind = self.wind * -0.9 + f64::from(ctx.random().between(0.0, 1.0));
        self.walked = self.walked.map(|it| it + 1).or(ctx.input().pressed("confirm").then_some(0));
        if self.walked == Some(if EDIT.get() == Edit::Dawdle { 15 } else { 0 }) {
            ctx.goto(Cellar { depth: 2 })?;
        }
        match EDIT.get() {
            Edit::Field(field, tick) if ctx.clock().tick() == tick => self.change(field),
            _ if ctx.clock().tick() != AT => {}
            Edit::Panic => panic!("the barn is on fire"),
            Edit::Nan => self.goats[2].at.x = f32::NAN,
            Edit::BreakInvariant => self.gate = Some(false),
            Edit::FailSwitch => drop(ctx.goto(Bog)?),
            Edit::Quit => ctx.quit(),
            Edit::ReadStatic => self.wind = READS.fetch_add(1, Ordering::Relaxed).into(),
            _ => {}
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, _: &mut Canvas) -> Result {
        ensure!((EDIT.get(), ctx.clock().tick()) != (Edit::FailToDraw, AT), "the paint ran out");
        Ok(())
    }

    fn leave(&mut self, _: &mut Context) -> Result {
        ensure!(EDIT.get() != Edit::FailToLeave, "the gate is stuck");
        Ok(())
    }
}

impl Farm {
    fn change(&mut self, field: usize) {
        match field {
            0 => self.goats[2].at.y = -0.0,
            1 => self.goats[0].name = "Nan\nny".into(),
            2 => self.goats[1].mood = Mood::Calm,
            3 => self.goats[1].mood = Mood::Hungry(-4),
            4 => self.goats.truncate(2),
            5 => self.stores = [("hay.dry".into(), u64::MAX)].into(),
            6 => self.stores = [("oats".into(), 9)].into(),
            _ => self.gate = Some(true),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Bog;

impl Scene for Bog {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(RED);
        Ok(())
    }

    fn enter(&mut self, _: &mut Context) -> Result {
        bail!("it sank")
    }
}

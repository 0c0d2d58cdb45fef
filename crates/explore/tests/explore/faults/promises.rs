//! Games that cannot be saved, restored or repeated, and sound ones that look like them.

use std::{
    cell::Cell,
    collections::{HashMap, HashSet},
    hash::{BuildHasher, RandomState},
    sync::atomic::{AtomicU32, Ordering},
    time::{SystemTime, UNIX_EPOCH},
};

use greenroom::prelude::*;
use greenroom_explore::Kind;
use greenroom_host::{Flags, Host};
use serde::{Deserialize, Serialize, Serializer, ser::Error};

use super::hall::{ONE_PULL, Plant, assert_sound, explore, faulty, is_mended, mended};

const TICKS: u64 = 8000;

#[derive(Default, Serialize, Deserialize)]
struct Seal {
    #[serde(serialize_with = "unless_broken")]
    is_broken: bool,
}

fn unless_broken<S: Serializer>(&is_broken: &bool, out: S) -> Result<S::Ok, S::Error> {
    if is_broken { Err(S::Error::custom("the seal is broken")) } else { out.serialize_bool(false) }
}

impl Plant for Seal {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        self.is_broken = !is_mended(ctx);
        Ok(())
    }
}

#[test]
fn a_state_that_cannot_be_captured_is_found() {
    explore(faulty::<Seal>, TICKS)
        .expect_one(Kind::Uncapturable, ONE_PULL, &["is_broken", "the seal is broken"])
        .expect_mended_by(mended::<Seal>);
}

#[derive(Serialize, Deserialize)]
struct Basket {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    eggs: Vec<u8>,
}

impl Default for Basket {
    fn default() -> Self {
        Self { eggs: vec![1] }
    }
}

impl Plant for Basket {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        self.eggs.truncate(usize::from(is_mended(ctx)));
        Ok(())
    }
}

#[test]
fn a_state_that_does_not_load_again_is_found() {
    explore(faulty::<Basket>, TICKS)
        .expect_one(Kind::Unloadable, ONE_PULL, &["does not load again", "eggs"])
        .expect_mended_by(mended::<Basket>);
}

/// A bell that rings three ticks after the lever is pulled.
macro_rules! bell {
    ($name:ident, $attribute:meta) => {
        #[derive(Default, Serialize, Deserialize)]
        struct $name {
            rings: u32,
            #[$attribute]
            delay: u32,
        }

        impl Plant for $name {
            fn pull(&mut self, _: &mut Context) -> Result {
                self.delay = 4;
                Ok(())
            }

            fn update(&mut self, _: &mut Context) -> Result {
                self.rings += u32::from(self.delay == 1);
                self.delay = self.delay.saturating_sub(1);
                Ok(())
            }
        }
    };
}

bell!(ForgetfulBell, serde(skip));
bell!(Bell, serde(default));

#[test]
fn a_skipped_field_that_matters_is_found() {
    let words = ["`scenes.hall#1.plant.rings`, which is 0 and should be 1", "#[serde(skip)]"];
    explore(faulty::<ForgetfulBell>, TICKS)
        .expect_one(Kind::Divergence, ONE_PULL + 3, &words)
        .expect_mended_by(mended::<Bell>);
}

/// It is only hit in a window of the game's own size.
#[derive(Default, Serialize, Deserialize)]
struct Knob(ForgetfulBell);

impl Plant for Knob {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        if ctx.window_size().x < 100.0 { self.0.pull(ctx) } else { Ok(()) }
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0.update(ctx)
    }
}

#[test]
fn a_finding_shows_in_a_window_of_another_size() {
    let (found, mut flags) = (explore(faulty::<Knob>, TICKS), Flags::default());
    flags.size = Some([128, 128].into());
    let mut tester = Host::new(faulty::<Knob>).tester(flags).unwrap();
    let error = tester.test(&found.outcome.files[0]).map(drop).unwrap_err();
    assert!(greenroom::describe(error.as_ref()).contains("after a restore"), "{error:?}");
}

#[derive(Default, Serialize, Deserialize)]
struct Map<const REBUILDS: bool> {
    is_open: bool,
    #[serde(skip)]
    route: Option<u32>,
    /// Only the picture follows it.
    #[serde(skip)]
    shake: u32,
    miles: u32,
}

impl<const REBUILDS: bool> Plant for Map<REBUILDS> {
    fn pull(&mut self, _: &mut Context) -> Result {
        (self.is_open, self.route, self.shake) = (true, Some(3), 10);
        Ok(())
    }

    fn update(&mut self, _: &mut Context) -> Result {
        self.shake = self.shake.saturating_sub(1);
        if self.is_open {
            self.miles = self.route.expect("an open map has a route");
        }
        Ok(())
    }

    fn rebuild(&mut self) {
        self.route = (REBUILDS && self.is_open).then_some(3);
    }
}

#[test]
fn a_panic_that_only_follows_a_restore_is_put_down_to_the_restore() {
    explore(faulty::<Map<false>>, TICKS)
        .expect_one(Kind::Divergence, ONE_PULL + 1, &["after a restore", "an open map has a route"])
        .expect_mended_by(mended::<Map<true>>);
}

#[test]
fn a_skipped_field_that_is_rebuilt_or_does_not_matter_is_no_fault() {
    assert_sound(faulty::<Map<true>>, TICKS);
}

#[derive(Serialize, Deserialize)]
struct Raffle {
    tickets: HashMap<u8, u8>,
    winner: Option<u8>,
}

impl Default for Raffle {
    fn default() -> Self {
        Self { tickets: (0..6).map(|ticket| (ticket, 1)).collect(), winner: None }
    }
}

impl Plant for Raffle {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        let mut tickets = self.tickets.keys().copied();
        self.winner = if is_mended(ctx) { tickets.min() } else { tickets.next() };
        Ok(())
    }
}

#[test]
fn a_hash_order_that_matters_is_found() {
    let words = [
        "first in `scenes.hall.plant.winner`",
        "likely follows the order of a `HashMap`",
        "IndexMap",
    ];
    explore(faulty::<Raffle>, TICKS)
        .expect_one(Kind::Unrepeatable, ONE_PULL + 2, &words)
        .expect_mended_by(mended::<Raffle>);
}

#[derive(Default, Serialize, Deserialize)]
struct Album {
    #[serde(serialize_with = "unsorted")]
    pairs: HashSet<(u8, u8)>,
    pages: HashMap<String, HashSet<u8>>,
    count: usize,
}

/// Writes a set as one that a capture does not know, and so does not sort.
fn unsorted<S: Serializer>(set: &HashSet<(u8, u8)>, out: S) -> Result<S::Ok, S::Error> {
    Vec::from_iter(set).serialize(out)
}

impl Plant for Album {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        let [one, other] = [1, 3].map(|by| (ctx.clock().tick() / by % 3) as u8);
        self.pairs.insert((one, other));
        self.pages.entry(one.to_string()).or_default().insert(other);
        self.count = self.pairs.len() + self.pages.values().map(HashSet::len).sum::<usize>();
        Ok(())
    }
}

#[test]
fn maps_and_sets_whose_order_changes_nothing_are_no_fault() {
    assert_sound(faulty::<Album>, TICKS);
}

#[derive(Default, Serialize, Deserialize)]
struct Queue(Vec<u8>);

impl Plant for Queue {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        self.0 = HashSet::<u8>::from_iter(0..6).into_iter().collect();
        if is_mended(ctx) {
            self.0.sort_unstable();
        }
        Ok(())
    }
}

#[test]
fn a_list_in_a_hash_order_is_not_taken_for_a_set() {
    explore(faulty::<Queue>, TICKS)
        .expect_one(
            Kind::Unrepeatable,
            ONE_PULL,
            &["`scenes.hall.plant`", "only its order differs"],
        )
        .expect_mended_by(mended::<Queue>);
}

/// It takes a number from outside the game, unless it is mended.
#[derive(Default, Serialize, Deserialize)]
struct Stamp<const SOURCE: char> {
    number: u64,
}

#[derive(Default)]
struct Counter(Cell<u64>);

impl Utility for Counter {}

impl<const SOURCE: char> Plant for Stamp<SOURCE> {
    fn pull(&mut self, ctx: &mut Context) -> Result {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        self.number = match SOURCE {
            _ if is_mended(ctx) => ctx.random().between(0.0, 1e6) as u64,
            's' => NEXT.fetch_add(1, Ordering::Relaxed).into(),
            'c' => {
                SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |it| it.as_nanos() as u64)
            }
            'r' => RandomState::new().hash_one(0),
            _ => {
                let Counter(count) = ctx.utility()?;
                count.replace(count.get() + 1)
            }
        };
        Ok(())
    }

    fn install(game: Game) -> Game {
        game.utility(Counter::default())
    }
}

#[track_caller]
fn assert_blames<const SOURCE: char>(words: &str) {
    explore(faulty::<Stamp<SOURCE>>, TICKS)
        .expect_one(Kind::Unrepeatable, ONE_PULL, &["first in `scenes.hall.plant.number`", words])
        .expect_mended_by(mended::<Stamp<SOURCE>>);
}

#[test]
fn a_static_is_found() {
    assert_blames::<'s'>("likely comes from a static");
}

#[test]
fn a_clock_is_found() {
    assert_blames::<'c'>("likely comes from a clock");
}

#[test]
fn a_random_source_of_the_games_own_is_found() {
    assert_blames::<'r'>("likely comes from a random source");
}

#[test]
fn a_utility_that_changes_is_found() {
    assert_blames::<'u'>("something outlives a restore");
}

#[test]
fn the_engines_random_source_is_no_fault() {
    assert_sound(mended::<Stamp<'r'>>, TICKS);
}

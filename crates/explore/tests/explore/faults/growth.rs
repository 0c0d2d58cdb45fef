//! State that grows, with a bound and without.

use std::collections::VecDeque;

use greenroom::prelude::*;
use greenroom_explore::Kind;
use serde::{Deserialize, Serialize};

use super::hall::{ONE_PULL, Plant, assert_sound, explore, faulty, is_mended, mended};

/// Half a minute of idling is less than a fifth of the one, and five minutes of the other.
const TICKS: u64 = 16_000;
const MANY_TICKS: u64 = 110_000;

/// Once it is open, it drips so many items a tick.
#[derive(Default, Serialize, Deserialize)]
struct Tap<const ITEMS: usize> {
    is_open: bool,
    puddle: String,
}

impl<const ITEMS: usize> Plant for Tap<ITEMS> {
    fn pull(&mut self, _: &mut Context) -> Result {
        self.is_open = true;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.is_open && !(is_mended(ctx) && self.puddle.len() > 1000) {
            self.puddle += &"sixteen bytes...".repeat(ITEMS);
        }
        Ok(())
    }
}

#[track_caller]
fn assert_leak_is_found<const ITEMS: usize>(ticks: u64) {
    explore(faulty::<Tap<ITEMS>>, ticks)
        .expect_one(Kind::Growth, ONE_PULL, &["`scenes.hall.plant.puddle` grows without bound"])
        .expect_mended_by(mended::<Tap<ITEMS>>);
}

#[test]
#[ignore = "its states are large"]
fn a_field_that_grows_fast_by_itself_is_found() {
    assert_leak_is_found::<60>(3 * TICKS);
}

#[test]
#[ignore = "it idles for five minutes of the game's time"]
fn a_field_that_grows_by_an_item_a_tick_is_found() {
    assert_leak_is_found::<1>(MANY_TICKS);
}

#[derive(Default, Serialize, Deserialize)]
struct Garden {
    /// It grows whenever the player acts.
    undo: Vec<u8>,
    /// It fills at once, and levels off.
    sparks: VecDeque<u8>,
    /// It is still filling after five minutes.
    trees: Vec<()>,
    /// It grows fast, and is emptied every minute.
    log: String,
}

impl Plant for Garden {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let tick = ctx.clock().tick();
        self.undo.extend((ctx.input().direction() != Vec2::ZERO).then_some(0));
        self.sparks.push_back(0);
        self.sparks.drain(..self.sparks.len().saturating_sub(20));
        self.trees.extend((tick.is_multiple_of(60) && self.trees.len() < 400).then_some(()));
        self.log.truncate(if tick.is_multiple_of(3600) { 0 } else { usize::MAX });
        self.log.push('.');
        Ok(())
    }
}

#[test]
fn what_grows_with_the_player_or_to_a_cap_is_no_fault() {
    assert_sound(faulty::<Garden>, TICKS / 4);
}

#[test]
#[ignore = "it idles for five minutes of the game's time"]
fn a_world_that_still_fills_after_five_minutes_is_no_fault() {
    assert_sound(faulty::<Garden>, MANY_TICKS);
}

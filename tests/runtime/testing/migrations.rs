//! A recording that is older than a type.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

use super::{record, tester};
use crate::rig::{Rig, assert_says, message};

#[derive(Default, Serialize, Deserialize)]
struct Mine {
    coins: u32,
    depth: u32,
}

impl Scene for Mine {
    fn update(&mut self, _: &mut Context) -> Result {
        (self.coins, self.depth) = (self.coins + 2, self.depth + 1);
        Ok(())
    }
}

/// Has renamed a field and added one. From a depth of 9, it earns and digs so much more.
#[derive(Default, Serialize, Deserialize)]
struct Renamed<const EARNS: u32, const DIGS: u32> {
    depth: u32,
    gold: u32,
    #[serde(default)]
    lamps: Vec<bool>,
}

impl<const EARNS: u32, const DIGS: u32> Scene for Renamed<EARNS, DIGS> {
    fn schema() -> Schema {
        Schema::new("mine", 2).step(1, |data| data.rename("coins", "gold"))
    }

    fn update(&mut self, _: &mut Context) -> Result {
        let is_deep = u32::from(self.depth >= 9);
        self.gold += 2 + EARNS * is_deep;
        self.depth += 1 + DIGS * is_deep;
        Ok(())
    }
}

fn game<S: Scene + Default>() -> Game {
    Game::new("Mine").start(S::default())
}

#[test]
fn a_renamed_field_is_no_difference_and_hides_none() {
    let rig = Rig::new();
    let Some(file) = record(game::<Mine>, &rig, &["wait(20)"]) else { return };
    let migrated = "`scenes/mine#1` has gone from version 1 to 2";
    assert_says(
        message(tester(game::<Renamed<1, 0>>, &rig).test(&file)),
        &["`scenes.mine#1.gold` is 21 (expected 20)", migrated],
    );
    assert_says(
        message(tester(game::<Renamed<0, 1>>, &rig).test(&file)),
        &["`scenes.mine#1.depth` is 11 (expected 10)", migrated],
    );

    let mut tester = tester(game::<Renamed<0, 0>>, &rig);
    assert_says(tester.test(&file).unwrap().to_string(), &[migrated, "`--update`"]);
    assert!(tester.update(&file).unwrap().is_updated);
    assert_eq!(tester.test(&file).unwrap().to_string(), "21 ticks");
}

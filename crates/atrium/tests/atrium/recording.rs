//! The recording that `greenroom test` replays.

use std::fs;

use greenroom::prelude::*;
use greenroom_host::{Flags, Host};
use tempfile::TempDir;

use crate::rig::{Player, in_crate};

const RECORDING: &str = "tests/recordings/three-gems.jsonl";

#[test]
fn the_recording_passes() -> Result {
    Host::new(atrium::game).test(in_crate(RECORDING))
}

/// With `UPDATE_RECORDING=1`, what it records takes the stored one's place.
#[test]
#[ignore = "makes the recording"]
fn a_recorded_run_up_the_stairs_and_over_the_pillars_passes() -> Result {
    let folder = TempDir::new().unwrap();
    let run = folder.path().join("run.jsonl");
    let Some(mut player) = Player::start(|flags| flags.record = Some(run.clone())) else {
        return Ok(());
    };
    for (x, z) in [(1.7, 1.4), (0.8, -2.4), (0.0, -6.6), (2.8, -7.6)] {
        player.go(x, z);
    }
    player.leap(5.0, -7.2);
    player.leap(5.2, -4.9);
    assert_eq!(player.found(), 3);
    player.0.stop()?;

    Host::new(atrium::game).tester(Flags::default())?.update(&run)?;
    if std::env::var_os("UPDATE_RECORDING").is_some() {
        fs::copy(run, in_crate(RECORDING)).unwrap();
    }
    Ok(())
}

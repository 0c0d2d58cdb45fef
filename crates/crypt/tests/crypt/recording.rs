//! The recording that `greenroom test` replays.

use std::fs;

use crypt::ROOMS;
use greenroom::prelude::*;
use greenroom_host::{Flags, Host};

use crate::rig::Rig;

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recordings/first-rooms.jsonl");

#[test]
fn the_recording_passes() -> Result {
    Host::new(crypt::game).test(RECORDING)
}

/// With `UPDATE_RECORDING=1`, what it records takes the stored one's place.
#[test]
#[ignore = "makes the recording"]
fn a_recorded_run_through_two_rooms_passes() -> Result {
    let rig = Rig::new();
    let run = rig.path("run.jsonl");
    let Some(mut player) = rig.start(|flags| flags.record = Some(run.clone())) else {
        return Ok(());
    };
    player.reach("welcome");
    player.tap([Key::Enter]);
    for (room, _) in &ROOMS[..2] {
        player.reach_room(&room.name());
        player.win(&room.name());
    }
    player.reach_room(&ROOMS[2].0.name());
    player.0.stop()?;

    Host::new(crypt::game).tester(Flags::default())?.update(&run)?;
    if std::env::var_os("UPDATE_RECORDING").is_some() {
        fs::copy(run, RECORDING).unwrap();
    }
    Ok(())
}

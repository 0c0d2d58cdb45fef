//! The whole game, from its title to its ending.

use std::{fs, path::Path};

use greenroom::prelude::*;
use greenroom_host::{Flags, Host, RendererChoice};
use greenroom_tests::Comparison;
use serde_json::Value;
use tempfile::TempDir;

use crate::{
    pilot::Pilot,
    rig::{Player, in_crate},
};

const RECORDING: &str = "tests/recordings/playthrough.jsonl";

/// Gives a picture of every tenth second, and the last state.
fn replay(recording: &Path, renderer: RendererChoice) -> Option<(Vec<Image>, Value)> {
    let saves = TempDir::new().expect("there is a temporary folder");
    let mut player = Player::start(saves.path(), |flags| {
        (flags.replay, flags.renderer) = (Some(recording.into()), renderer);
    })?;
    let mut pictures = Vec::new();
    for tick in 1.. {
        player.wait(1);
        if player.0.is_over() {
            break;
        } else if tick % 600 == 0 {
            pictures.push(player.0.screenshot().expect("there is a frame"));
        }
    }
    assert_eq!(player.scene(), "ending");
    assert!(player.state("/models/best/gems").as_u64() > Some(20));
    Some((pictures, player.state("")))
}

#[test]
fn a_recording_plays_to_the_end_and_looks_alike_on_both_renderers() {
    // Checking each tick takes long, so the second run has only the input, and must end as the first.
    let (folder, text) =
        (TempDir::new().unwrap(), fs::read_to_string(in_crate(RECORDING)).unwrap());
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("{\"expect"));
    let input = folder.path().join("input.jsonl");
    fs::write(&input, String::from_iter(lines)).unwrap();

    let both = std::thread::scope(|scope| {
        let gl2 = scope.spawn(|| replay(&input, RendererChoice::Gl2));
        replay(&in_crate(RECORDING), RendererChoice::Gl1).zip(gl2.join().unwrap())
    });
    let Some(((gl1, end), (gl2, other_end))) = both else { return };
    assert_eq!(end, other_end);
    assert!(gl1.len() >= 6 && gl1.len() == gl2.len());
    for (nth, (gl1, gl2)) in gl1.iter().zip(&gl2).enumerate() {
        Comparison::new(gl1, gl2, 8).assert_at_most(16, &format!("quarry's picture {nth}"));
    }
}

#[test]
#[ignore = "looks for faults in the whole state in each tick"]
fn the_recording_passes() -> Result {
    Host::new(quarry::game).test(in_crate(RECORDING))
}

/// With `UPDATE_RECORDING=1`, what it records takes the stored one's place.
#[test]
#[ignore = "reads the whole state in each tick"]
fn the_route_leads_to_the_end_without_a_mishap() {
    let folder = TempDir::new().unwrap();
    let recording = folder.path().join("run.jsonl");
    let started = Player::start(folder.path(), |flags| flags.record = Some(recording.clone()));
    let Some(mut player) = started else { return };
    player.wait(10);
    player.hold(Key::Enter, 1);
    Pilot::new(&mut player)
        .follow(&fs::read_to_string(in_crate("tests/quarry/route.txt")).unwrap());
    player.wait(60);
    assert_eq!(player.scene(), "ending");
    player.0.stop().unwrap();
    Host::new(quarry::game).tester(Flags::default()).unwrap().update(&recording).unwrap();

    if std::env::var_os("UPDATE_RECORDING").is_some() {
        fs::copy(&recording, in_crate(RECORDING)).unwrap();
    }
    replay(&recording, RendererChoice::Gl1);
}

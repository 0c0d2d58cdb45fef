//! Prompts and rumble.

use greenroom::prelude::*;
use greenroom_host::{InputEvent::*, Session};

use super::couch::{Play, THUD, game, key, pad, pick_up, solo};
use crate::rig::{Drive, Rig};

fn rumbles(session: &mut Session) -> Vec<(u8, Rumble)> {
    std::iter::from_fn(|| session.next_rumble()).collect()
}

#[test]
fn a_prompt_follows_each_players_device_and_the_layout() {
    let Some(mut couch) = Rig::new().play(game) else { return };
    couch.tick(&pick_up(&[0])).tick(&key(Key::Left));
    let prompts = |couch: &mut Session| ["prompt(0)", "prompt(1)"].map(|it| couch.run(&[it]));
    assert_eq!(prompts(&mut couch), ["Pad north", "Numpad 0"]);

    couch.run(&["jump_with_k(1)"]);
    couch.tick(&[Labelled(Key::K, "Л".into())]);
    assert_eq!(prompts(&mut couch), ["Pad north", "Л"]);
    couch.run(&["assign(1, 3)"]);
    assert_eq!(prompts(couch.tick(&pad(3, Pad::West))), ["Pad north", "Pad north"]);
}

#[test]
fn a_lone_player_feels_only_the_gamepad_in_their_hands() {
    let Some(mut couch) = Rig::new().play(solo) else { return };
    assert_eq!(rumbles(couch.tick(&pick_up(&[0, 1])).tick(&pad(1, Pad::North))), [(1, THUD)]);
    assert_eq!(rumbles(couch.tick(&key(Key::Space))), []);
}

#[test]
fn a_rumble_is_felt_once_by_its_player_and_stops_with_the_play() {
    let rig = Rig::new();
    let (mut record, mut replay) = (rig.flags(), rig.flags());
    record.record = Some(rig.path("run.jsonl"));
    replay.replay = record.record.clone();
    let Some(couch) = rig.start(game, record) else { return };
    let mut couch = couch.unwrap();
    couch.tick(&pick_up(&[3, 5]));
    let jump = |couch: &mut Session| {
        assert_eq!(rumbles(couch.tick(&pad(5, Pad::North)).tick(&[])), [(5, THUD)]);
    };
    let stop = [(5, Rumble::STOP)];

    jump(&mut couch);
    assert_eq!(rumbles(couch.tick(&[FocusLost])), stop);
    jump(&mut couch);
    couch.run(&["pause"]);
    assert_eq!(rumbles(couch.tick(&[])), stop);
    couch.run(&["resume"]);
    jump(&mut couch);
    couch.run(&["rewind(4)", "wait(6)"]);
    assert_eq!(rumbles(couch.assert_sees("jumps", [0, 3, 0, 3])), stop);
    drop(couch);

    let mut couch = rig.start(game, replay).unwrap().unwrap();
    while !couch.is_over() {
        assert_eq!(rumbles(couch.tick(&[])), []);
    }
    couch.assert_sees("jumps", [0, 3, 0, 3]);
}

/// Asks for too much in every tick, and for a little in an `enter` that fails.
#[derive(serde::Serialize, serde::Deserialize)]
struct Quake {
    is_trap: bool,
}

impl Scene for Quake {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.rumble(THUD);
        ensure!(!self.is_trap, "it is a trap");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        ctx.rumble(Rumble { strong: 9.0, weak: f32::NAN, seconds: f32::INFINITY });
        if ctx.input().pressed("cancel") {
            ctx.goto(Self { is_trap: true })?;
        }
        Ok(())
    }
}

#[test]
fn neither_a_trial_nor_a_failed_switch_is_felt_and_no_rumble_is_endless() {
    let game = || Game::new("Quake").start(Quake { is_trap: false });
    let Some(mut quake) = Rig::new().play(game) else { return };
    let most = [(0, Rumble { strong: 1.0, weak: 0.0, seconds: Rumble::MAX_SECONDS })];
    assert_eq!(rumbles(quake.tick(&pad(0, Pad::East))), most);
    assert_eq!(rumbles(quake.tick(&[])), most);
    assert!(quake.run(&["scene.rollback"]).to_string().contains("it is a trap"));
    rumbles(&mut quake);
    quake.replace(game).unwrap();
    assert_eq!(rumbles(&mut quake), []);
    quake.run(&["quit"]);
    assert_eq!(rumbles(quake.tick(&[])), [(0, Rumble::STOP)]);
}

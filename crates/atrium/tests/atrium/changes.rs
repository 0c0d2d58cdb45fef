//! A reload, a load, a rewind and a replay, each while the hero is in the air and between two clips.

use greenroom::prelude::*;
use greenroom_host::InputEvent;
use serde_json::Value;
use tempfile::TempDir;

use crate::rig::{Court, Player};

/// By then the hero is pushing a crate.
const JUMP: u64 = 90;
/// While the run fades into the jump, and while the jump fades into the fall.
const MOMENTS: [u64; 2] = [JUMP + 3, JUMP + 26];
const DETOUR: u64 = 6;
const END: u64 = JUMP + 55;

impl Player {
    fn tick(&mut self) -> u64 {
        self.run(&["state.dump"])["engine"]["clock"]["tick"].as_u64().expect("it is a count")
    }

    fn play_until(&mut self, end: u64) -> Value {
        for tick in self.tick()..end {
            let actions = [("right", true), ("down", tick < 26), ("jump", tick == JUMP)];
            for (action, _) in actions.into_iter().filter(|&(_, is_held)| is_held) {
                self.0.input(InputEvent::Action(action.into()));
            }
            if tick > JUMP {
                self.0.input(InputEvent::MouseMoved(vec2(2.0, 1.0)));
            }
            self.wait(1);
        }
        self.run(&["state.dump"])
    }
}

#[test]
fn the_game_comes_exactly_through_each_change_in_mid_jump_and_mid_fade() {
    let Some(mut plain) = Player::start(|_| {}) else { return };
    let crates = plain.court().places("crate");
    let expected = MOMENTS.map(|tick| [tick, tick + DETOUR].map(|it| plain.play_until(it)));
    let end = plain.play_until(END);
    for ([state, _], name) in expected.iter().zip(["air.jump", "air.fall"]) {
        let court = Court::of(state);
        let animation = court.animation();
        assert!(court.hero().y > 0.1, "{}", court.hero());
        assert!(animation.is_in(name) && animation.animator().base().is_fading(), "{animation:?}");
        assert!(court.places("crate").iter().zip(&crates).any(|(a, b)| a.distance(*b) > 0.1));
    }
    drop(plain);

    let folder = TempDir::new().unwrap();
    let (saves, recording) = (folder.path().join("saves"), folder.path().join("run.jsonl"));
    let mut player = Player::start(|flags| {
        (flags.saves, flags.record) = (Some(saves), Some(recording.clone()));
    })
    .expect("it has started before");
    for (tick, [then, later]) in MOMENTS.into_iter().zip(&expected) {
        assert_eq!(&player.play_until(tick), then);
        player.0.replace(atrium::game).expect("the same code is accepted");
        assert_eq!(&player.run(&["save(jump)", "state.dump"]), then, "at a reload");
        assert_eq!(&player.play_until(tick + DETOUR), later, "after a reload");

        assert_eq!(&player.run(&["load(jump)", "state.dump"]), then, "at a load");
        assert_eq!(&player.play_until(tick + DETOUR), later, "after a load");

        assert_eq!(&player.run(&[&format!("rewind({DETOUR})"), "state.dump"]), then, "at a rewind");
        // The same input comes again by itself.
        player.wait(DETOUR as u32);
        assert_eq!(&player.run(&["state.dump"]), later, "after a rewind");
    }
    assert_eq!(player.play_until(END), end);
    player.0.stop().expect("the recording is written");

    let mut replay = Player::start(|flags| flags.replay = Some(recording)).expect("it starts");
    while !replay.0.is_over() {
        replay.wait(1);
    }
    assert_eq!(replay.run(&["state.dump"]), end, "after a replay");
}

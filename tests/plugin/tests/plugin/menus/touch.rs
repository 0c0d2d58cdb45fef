use greenroom::{Random, menus::TouchControls, prelude::*};
use greenroom_host::InputEvent::{Lifted, Resized, Touched};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{send, tap};
use crate::rig::{Drive, Rig};

const WINDOW: Vec2 = vec2(320.0, 568.0);
const STICK: Vec2 = vec2(68.0, 500.0);
const JUMP: Vec2 = vec2(271.0, 491.0);

#[derive(Default, Serialize, Deserialize)]
struct Runner {
    speed: f32,
    walked: f32,
    jumps: u32,
    clicks: u32,
}

impl Scene for Runner {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.speed = ctx.input().axis("left", "right");
        self.walked += self.speed;
        self.jumps += u32::from(ctx.input().pressed("jump"));
        self.clicks += u32::from(ctx.input().pressed("click"));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Map;

impl Scene for Map {}

fn game() -> Game {
    let touch = TouchControls::new().stick().button("jump", "Jump").only_in::<Runner>();
    Game::new("Touch").bind("jump", [Key::Space]).plugin(touch).start(Runner::default()).scene(Map)
}

#[test]
fn two_thumbs_steer_and_jump_at_once_and_neither_clicks() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["wait(1)"]);
    let mut after = |events: &[_]| {
        events.iter().for_each(|&event| session.input(event));
        session.run(&["wait(3)"]);
        let runner = session.state("/scenes/runner#1");
        json!([
            runner["speed"].as_f64().map(|it| (it * 10.0).round()),
            runner["jumps"],
            runner["clicks"]
        ])
    };
    assert_eq!(after(&[Resized(WINDOW), Touched(1, STICK + 5.0)]), json!([0.0, 0, 0]));
    assert_eq!(after(&[Touched(1, STICK - Vec2::X * 20.0)]), json!([-5.0, 0, 0]));
    // The stick keeps its finger, even over a button.
    assert_eq!(after(&[Touched(1, JUMP)]), json!([10.0, 0, 0]));
    assert_eq!(after(&[Touched(2, JUMP + 22.0), Lifted(2)]), json!([10.0, 1, 0]));
    assert_eq!(after(&[Lifted(1)]), json!([0.0, 1, 0]));
    assert_eq!(after(&[Touched(3, vec2(160.0, 100.0)), Lifted(3)]), json!([0.0, 1, 1]));
}

#[test]
fn they_show_after_a_touch_and_only_in_their_scene() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags.size = Some(uvec2(240, 160));
    let Some(started) = rig.start(game, flags) else { return };
    let mut session = started.unwrap();
    session.run(&["wait(1)"]);
    let bare = session.screenshot().unwrap();
    send(&mut session, [Touched(1, Vec2::ONE), Lifted(1)]);
    let shown = ["wait(1)", "scene.push(map)", "scene.pop"].map(|command| {
        session.run(&[command]);
        session.screenshot().unwrap().pixels() != bare.pixels()
    });
    tap(&mut session, [Key::Space]);
    assert_eq!(
        (shown, session.screenshot().unwrap().pixels()),
        ([true, false, true], bare.pixels())
    );
}

#[test]
fn a_held_stick_survives_the_five_changes() {
    // The controls keep to the corners of the rig's tiny window.
    let (stick, jump) = (STICK + (8.0 - WINDOW) * Vec2::Y, JUMP + 8.0 - WINDOW);
    let input = |tick| match Random::new(tick).int(0..8) {
        0..4 => vec![Touched(1, stick + Vec2::X * (tick % 40) as f32)],
        4 => vec![Lifted(1)],
        5 => vec![Touched(2, jump), Lifted(2)],
        _ => Vec::new(),
    };
    let Some(end) = Rig::new().assert_survives_five_changes_with(game, 64, input) else { return };
    let runner = &end["scenes"]["runner#1"];
    assert!(
        runner["walked"].as_f64() > Some(5.0) && runner["jumps"].as_u64() > Some(1),
        "{runner}"
    );
}

//! The whole game, by a gamepad alone.

use greenroom::{math::Vec3Swizzles, prelude::*};
use greenroom_host::{InputEvent, Mixer};

use crate::rig::Player;

impl Player {
    /// The camera is left looking north, so the stick's directions are the world's.
    fn tilt(&mut self, way: Vec2) {
        use Pad::*;
        let sides = [LeftStickRight, LeftStickLeft, LeftStickDown, LeftStickUp];
        for (side, tilt) in sides.into_iter().zip([way.x, -way.x, way.y, -way.y]) {
            self.0.input(InputEvent::Tilted(side, tilt.max(0.0)));
        }
    }

    fn press(&mut self, button: Pad) {
        self.0.input(InputEvent::Pressed(button.into()));
        self.0.input(InputEvent::Released(button.into()));
    }

    /// Runs to a place, and gives the height at which the hero comes to stand there.
    #[track_caller]
    pub(crate) fn go(&mut self, x: f32, z: f32) -> f32 {
        for _ in 0..40 {
            let court = self.court();
            let left = vec2(x, z) - court.hero().xz();
            let is_there = left.length() < 0.2;
            if is_there && court.animation().is_in("ground") {
                self.tilt(Vec2::ZERO);
                return court.hero().y;
            }
            self.tilt(if is_there { Vec2::ZERO } else { (left * 1.3).clamp_length(0.4, 1.0) });
            self.wait((left.length() * 8.0).max(4.0) as u32);
        }
        panic!("the hero is stuck at {} on the way to {x}, {z}", self.court().hero());
    }

    #[track_caller]
    pub(crate) fn leap(&mut self, x: f32, z: f32) -> f32 {
        self.press(Pad::South);
        self.go(x, z)
    }

    pub(crate) fn found(&mut self) -> u64 {
        self.court().0["score"]["found"].as_u64().expect("it is a count")
    }

    /// The loudness on the left and on the right, over some ticks.
    fn listen(&mut self, ticks: u32) -> Vec2 {
        let tick = |_| {
            self.wait(1);
            self.0.mixer().expect("it has one").render(1.0 / 60.0)
        };
        (0..ticks).flat_map(tick).map(|it| Vec2::from(it).abs()).fold(Vec2::ZERO, Vec2::max)
    }
}

#[track_caller]
fn assert_stands_at(height: f32, expected: f32) {
    assert!((height - expected).abs() < 0.05, "the hero is at {height}, not {expected}");
}

#[test]
fn the_hero_climbs_leaps_and_pushes_a_crate_to_find_every_gem() {
    let Some(mut player) = Player::start(|_| {}) else { return };
    assert_eq!((player.found(), player.court().places("gem").len()), (0, 5));

    // Over the kerb, through the pool, and up the stairs.
    player.go(1.7, 1.4);
    assert_eq!(player.found(), 1);
    player.go(0.8, -2.4);
    assert_stands_at(player.go(0.0, -6.6), 1.44);
    assert_eq!(player.found(), 2);

    // From the terrace to one pillar, and on to the next.
    player.go(2.8, -7.6);
    assert_stands_at(player.leap(5.0, -7.2), 1.9);
    assert_stands_at(player.leap(5.2, -4.9), 2.4);
    assert_eq!(player.found(), 3);

    // Round the crates in the gallery.
    player.go(5.2, 0.0);
    player.go(9.0, 0.0);
    player.go(9.0, 6.4);
    assert_eq!(player.found(), 4);

    // The last plinth is too high for a jump, until a crate stands against it.
    player.go(2.0, 6.4);
    player.go(-5.2, 5.0);
    player.go(-5.2, 2.0);
    let crates = player.court().places("crate");
    let pushed = crates.iter().find(|it| it.x < 0.0).expect("one is in the west");
    assert!(pushed.abs_diff_eq(vec3(-5.2, 0.45, 1.15), 0.25), "the crate is at {pushed}");
    assert_stands_at(player.leap(-5.2, 1.2), 0.9);
    assert_eq!(player.found(), 4);
    assert_stands_at(player.leap(-5.2, 0.0), 1.8);

    let score = player.court().0["score"].take();
    assert_eq!((&score["found"], player.court().places("gem").len()), (&5.into(), 0));
    player.wait(5);
    assert_eq!(player.court().0["score"], score, "the clock has stopped");
    player.press(Pad::Start);
    player.wait(70);
    assert_eq!((player.found(), player.court().places("gem").len()), (0, 5));
}

#[test]
fn the_camera_turns_and_keeps_out_of_a_wall_and_the_sounds_are_placed() {
    let Some(mut player) = Player::start(|_| {}) else { return };
    player.0.set_mixer(Mixer::offline(12_000));
    player.go(-1.0, 12.8);
    player.wait(20);
    let camera: greenroom::physics3d::FollowCamera =
        serde_json::from_value(player.court().0["camera"].take()).unwrap();
    let eye = camera.camera(1.0).transform.translation;
    assert!((12.8..13.45).contains(&eye.z), "the wall is at 13.45, and the camera at {eye}");

    // So far from the fountain, a footstep is much the louder.
    player.listen(10);
    let standing = player.listen(10).max_element();
    player.tilt(Vec2::NEG_X);
    let running = player.listen(35).max_element();
    assert!(standing > 0.0 && running > 2.0 * standing, "{standing} and {running}");

    // Looking east, the fountain is on the left.
    player.tilt(Vec2::ZERO);
    player.0.input(InputEvent::Tilted(Pad::RightStickRight, 1.0));
    player.listen(36);
    player.0.input(InputEvent::Tilted(Pad::RightStickRight, 0.0));
    let (heard, yaw) = (player.listen(10), player.court().look().x);
    assert!((yaw + 36.0 / 60.0 * 2.6).abs() < 1e-3, "{yaw}");
    assert!(heard.x > 2.0 * heard.y, "{heard}");
}

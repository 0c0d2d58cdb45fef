use std::f32::consts::FRAC_PI_2;

use glam::vec3;
use greenroom_animation::{Clip, Motion, RootJoint};
use proptest::{collection::vec, prelude::*};

use super::*;

/// Upright; lying down and in centimetres, as from Mixamo; and mirrored away from the origin.
fn armatures() -> [Placement; 3] {
    [
        Placement::default(),
        Placement::Parts(Vec3::splat(0.01), Quat::from_rotation_x(FRAC_PI_2), Vec3::ZERO),
        Placement::Parts(vec3(-2.0, 2.0, 2.0), Quat::from_rotation_y(0.4), vec3(1.0, 0.0, 2.0)),
    ]
}

/// Whatever the armature, in the model's space: `walk` goes 1 m along Z in its second, `run` 2 m in
/// half of one, and `curve` bobs along an arc while it turns by 1 radian.
fn walkers(armature: Placement) -> Assets {
    let to_parent = armature.to_affine().inverse();
    let up =
        to_parent.transform_vector3(Vec3::Y).normalize() * to_parent.matrix3.determinant().signum();
    let path = |seconds, points: &[Vec3]| {
        let hips =
            points.iter().map(|&point| to_parent.transform_point3(point + vec3(0.1, 1.0, 0.2)));
        moves(HIPS, seconds, hips.collect())
    };
    let tilted = |turn| Quat::from_axis_angle(up, turn) * Quat::from_rotation_z(0.3);
    let arc = path(1.0, &[Vec3::ZERO, vec3(0.2, 0.3, 0.9), vec3(0.8, 0.0, 1.5)]);
    let animations = vec![
        Animation::new("walk", vec![path(1.0, &[Vec3::ZERO, Vec3::Z])]),
        Animation::new("run", vec![path(0.5, &[Vec3::ZERO, Vec3::Z * 2.0])]),
        Animation::new("curve", vec![arc, turns(HIPS, 1.0, [0.0, 0.7, 1.0].map(tilted).into())]),
    ];
    BTreeMap::from([(HERO.name(), AssetData::new(rig("", armature, animations)))])
}

struct Walker {
    animator: Animator,
    position: Vec3,
    heading: f32,
}

impl Walker {
    fn new(motion: impl Into<Motion>) -> Self {
        let animator = playing(motion).with_root_motion(RootJoint::new("hips"));
        Self { animator, position: Vec3::ZERO, heading: 0.0 }
    }

    fn step(&mut self, assets: &Assets, seconds: f32) {
        self.animator.advance(assets, seconds).expect("it has its clips");
        self.animator.root_motion().apply(&mut self.position, &mut self.heading);
    }

    fn hips(&self, assets: &Assets) -> Affine3A {
        let at =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(self.heading), self.position);
        ModelInstance::new(assets, HERO, at, &self.animator).joint("hips").expect("it has hips")
    }
}

#[test]
fn the_pose_stays_over_its_place_and_keeps_what_is_not_taken() {
    for assets in armatures().map(walkers) {
        let hips = RootJoint::new("hips");
        for (joint, drawn_height, rise, turn) in
            [(hips, 1.3, 0.0, 0.7), (hips.turn(false).vertical(true), 1.0, 0.3, 0.0)]
        {
            let mut hero = playing("curve").with_root_motion(joint);
            hero.advance(&assets, 0.5).unwrap();
            let drawn = ModelInstance::new(&assets, HERO, Affine3A::IDENTITY, &hero).joint("hips");
            assert!(
                drawn.unwrap().translation.abs_diff_eq(vec3(0.1, drawn_height, 0.2).into(), 1e-5)
            );
            assert_near(hero.root_motion().movement.y, rise);
            assert_near(hero.root_motion().turn, turn);
        }
        let mut staying = Walker::new(Motion::from("walk").without_root_motion());
        staying.step(&assets, 0.5);
        assert_eq!(staying.position, Vec3::ZERO);
        assert_near(staying.hips(&assets).translation.z, 0.7);
    }
}

#[test]
fn a_blend_and_a_layer_over_the_root_give_their_mix() {
    let assets = walkers(Placement::default());
    let mut hero = Walker::new(Motion::blend([("walk", 0.0), ("run", 1.0)]).at(0.5));
    hero.step(&assets, 0.75 * 3.0);
    assert_near(hero.position.z, 1.5 * 3.0);

    let top = || Layer::new("top");
    for (layer, speed) in [(top(), 2.5), (top().mask(["spine"]), 1.0), (top().additive(), 1.0)] {
        let mut hero = Walker::new("walk");
        hero.animator = hero.animator.with_layer(layer);
        hero.animator.layer_mut("top").unwrap().play("run", 0.0);
        hero.animator.layer_mut("top").unwrap().set_weight(0.5);
        hero.step(&assets, 1.2);
        assert_near(hero.position.z, speed * 1.2);
        assert_near(hero.hips(&assets).translation.z, speed * 1.2 + 0.2);
    }
}

#[test]
fn a_layer_whose_clip_leaves_the_root_alone_leaves_its_motion_too() {
    let walk = Animation::new("walk", vec![moves(HIPS, 1.0, vec![Vec3::ZERO, Vec3::Z])]);
    let (assets, mut hero) = (assets_of(vec![walk, marked("wave", 1.0, 8.0)]), Walker::new("walk"));
    hero.animator = hero.animator.with_layer(Layer::new("top"));
    hero.animator.layer_mut("top").unwrap().play("wave", 0.0);
    hero.step(&assets, 1.2);
    assert_near(hero.position.z, 1.2);
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    /// The joint goes where the untouched clip would take it, if each loop began where the last ended.
    #[test]
    fn what_is_taken_from_the_pose_is_what_the_game_is_given(
        armature in 0..3usize,
        steps in vec(prop_oneof![1..8u32, 1..200u32], 1..20),
        backwards: bool,
    ) {
        let assets = walkers(armatures()[armature]);
        let untouched = |phase: f32| {
            let held = playing(Motion::from("curve").from_phase(phase));
            ModelInstance::new(&assets, HERO, Affine3A::IDENTITY, &held).joint("hips").unwrap()
        };
        let one_loop = untouched(1.0) * untouched(0.0).inverse();
        let mut hero = Walker::new(Motion::from("curve").speed(if backwards { -1.0 } else { 1.0 }));
        let mut time = 0.0f32;
        for step in steps {
            hero.step(&assets, step as f32 / 64.0);
            time += step as f32 / if backwards { -64.0 } else { 64.0 };
            let each = if backwards { one_loop.inverse() } else { one_loop };
            let loops = (0..time.floor().abs() as u32).fold(Affine3A::IDENTITY, |all, _| all * each);
            let (found, expected) = (hero.hips(&assets), loops * untouched(time - time.floor()));
            prop_assert!(found.translation.abs_diff_eq(expected.translation, 2e-3), "{found} {expected}");
            prop_assert!((found * expected.inverse()).matrix3.abs_diff_eq(glam::Mat3A::IDENTITY, 2e-3));
        }
    }

    #[test]
    fn an_offset_loop_ends_in_one_place_however_its_time_is_cut(
        offset in 0.0f32..1.0,
        steps in vec(0.0f32..0.7, 1..20),
    ) {
        let assets = walkers(armatures()[1]);
        let [mut cut, mut whole] = [(); 2].map(|()| Walker::new(Clip::new("curve").offset(offset)));
        steps.iter().for_each(|&seconds| cut.step(&assets, seconds));
        whole.step(&assets, steps.iter().sum());
        prop_assert!(cut.hips(&assets).abs_diff_eq(whole.hips(&assets), 1e-3));
        prop_assert!(cut.position.abs_diff_eq(whole.position, 1e-3));
    }

    /// In a fade from 1 m/s to 4 m/s, the speed rises evenly.
    #[test]
    fn a_fade_covers_the_distance_of_its_mean_speed(
        fade in 0.05f32..2.0,
        steps in vec(prop_oneof![0.0f32..0.05, 0.0f32..1.5], 1..30),
    ) {
        let (assets, mut hero, mut time) = (walkers(armatures()[2]), Walker::new("walk"), 0.0);
        hero.animator.play("run", fade);
        for seconds in steps {
            hero.step(&assets, seconds);
            time += seconds;
            let fading = fade.min(time);
            let expected = fading + 1.5 * fading * fading / fade + 4.0 * (time - fading);
            prop_assert!(hero.position.abs_diff_eq(Vec3::Z * expected, 1e-3), "{} {expected}", hero.position);
        }
    }
}

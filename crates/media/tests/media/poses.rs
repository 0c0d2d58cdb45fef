use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use glam::{Affine3A, Mat3, Quat, Vec3, vec3};
use greenroom_media::{
    Animation, Channel, GlobalPose, Interpolation, Keyframes, LocalPose, Model3d, Motion,
    Placement, portable_quat,
};
use proptest::prelude::*;

use crate::rig::{arm, bend, node, rotation, seeded, vector};

fn sampled(model: &Model3d, animation: &str, time: f32) -> LocalPose {
    let mut pose = model.rest_pose().clone();
    pose.sample(model.animation(animation).unwrap(), time);
    pose
}

#[track_caller]
fn assert_hand_at(model: &Model3d, pose: &LocalPose, expected: Vec3) {
    for bounds in [model.baked(pose).bounds(), model.posed_bounds(pose)] {
        assert!(bounds.center().abs_diff_eq(expected, 1e-5), "{bounds:?} is not at {expected}");
    }
}

const HALF_BENT: Vec3 = vec3(1.0 + FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0);

#[test]
fn a_skin_follows_its_joints_and_not_its_own_node() {
    let arm = arm("rig:");
    assert_eq!(arm.bounds().center(), Vec3::X * 2.0);
    assert_hand_at(&arm, &sampled(&arm, "wave", 0.5), HALF_BENT);
    assert_hand_at(&arm, &sampled(&arm, "reach", 1.0), Vec3::X * 2.5);
}

#[test]
fn poses_blend_under_a_mask_and_add_up() {
    let arm = arm("rig:");
    let (rest, wave, reach) =
        (arm.rest_pose(), sampled(&arm, "wave", 1.0), sampled(&arm, "reach", 2.0));
    let changed = |change: &dyn Fn(&mut LocalPose)| {
        let mut pose = reach.clone();
        change(&mut pose);
        pose
    };
    let half_way = Vec3::X + (HALF_BENT - Vec3::X) * 1.5;
    assert_hand_at(&arm, &changed(&|pose| pose.blend(&wave, 0.5)), half_way);
    assert_eq!(changed(&|pose| pose.blend(&wave, 1.0)), wave);
    let joints_only = |node| f32::from(arm.subtree(1).contains(&node));
    assert_hand_at(
        &arm,
        &changed(&|pose| pose.blend_masked(&wave, joints_only)),
        vec3(1.0, 2.0, 0.0),
    );

    let mut pose = wave.clone();
    pose.add(&wave, rest, |_| 1.0);
    pose.add(&reach, rest, |_| 0.5);
    assert_hand_at(&arm, &pose, Vec3::X * -0.5);
}

#[test]
fn a_clip_of_another_file_finds_its_joints_whatever_their_prefix_and_order() {
    let arm = arm("mixamorig:");
    for name in
        ["mixamorig:Elbow", "mixamorig12:Elbow", "mixamorigElbow", "mixamorig_Elbow", "Elbow"]
    {
        let clip = Animation::new("mixamo.com", vec![bend(0)]);
        let file = Model3d::new(vec![node(name, Vec3::ZERO, Vec::new())], vec![clip]);
        let mut pose = arm.rest_pose().clone();
        pose.sample_from(&arm, &file, &file.animations()[0], 0.5).unwrap();
        assert_hand_at(&arm, &pose, HALF_BENT);
        assert_eq!(arm.find_node(name), Some(2));
    }
    assert_eq!(Vec::from_iter(arm.nodes_named("Elbow")), [0]);
}

#[test]
fn a_clip_for_another_skeleton_names_what_is_missing_and_changes_nothing() {
    let nodes = ["Elbow", "Wing", ""].map(|name| node(name, Vec3::ZERO, Vec::new()));
    let bird = Model3d::new(nodes.into(), vec![Animation::new("flap", (0..3).map(bend).collect())]);
    let (arm, mut pose) = (arm("rig:"), LocalPose::default());
    pose.reset(&arm);
    let error = pose.sample_from(&arm, &bird, &bird.animations()[0], 0.5).unwrap_err();
    assert!(error.to_string().ends_with("lacks `Wing`, `(unnamed node 2)`"), "{error}");
    assert_eq!(&pose, arm.rest_pose());
}

#[test]
fn a_rotation_takes_the_short_way_and_leaves_a_mirroring_scale_alone() {
    let turns = vec![Quat::IDENTITY * 3.0, -Quat::from_rotation_y(FRAC_PI_2)];
    let keys = Keyframes::new(Interpolation::Linear, vec![0.0, 1.0], turns).unwrap();
    let animation = Animation::new("", vec![Channel { node: 0, motion: Motion::Rotation(keys) }]);
    let mirrored = Placement::Parts(vec3(1.0, -1.0, 1.0), Quat::IDENTITY, Vec3::X);
    let sampled = animation.sample_node(0, 0.25, mirrored.into());
    assert!(sampled.rotation.abs_diff_eq(Quat::from_rotation_y(FRAC_PI_2 / 4.0), 1e-6));
    assert_eq!((sampled.scale.y, sampled.translation), (-1.0, Vec3::X));
}

#[test]
fn the_three_ways_to_a_nodes_transform_agree_under_a_shear() {
    let mut root = node("", Vec3::ZERO, vec![node("", Vec3::Y, vec![node("", Vec3::X, vec![])])]);
    let shear = Mat3::from_cols(Vec3::X, vec3(1.0, 1.0, 0.0), Vec3::Z);
    root.placement = Placement::Matrix(Affine3A::from_mat3(shear));
    let model = Model3d::new(vec![root], vec![Animation::new("bend", vec![bend(1)])]);
    let (pose, mut global, mut visited) =
        (sampled(&model, "bend", 1.0), GlobalPose::default(), vec![]);
    global.update(&model, &pose);
    model.visit(Affine3A::IDENTITY, Some((&model.animations()[0], 1.0)), |_, at| visited.push(at));
    for at in [global.transforms()[2], pose.transform_in_model(&model, 2), visited[2]] {
        assert!(at.translation.abs_diff_eq([2.0, 2.0, 0.0].into(), 1e-6), "{at}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn portable_rotations_agree_with_trigonometry(
        a in rotation(), b in rotation(), vector in vector(), angle in -3.1_f32..3.1, t in 0.0_f32..1.0,
    ) {
        prop_assert!(portable_quat::mul(a, b).abs_diff_eq(a * b, 1e-6));
        prop_assert!(portable_quat::rotate(a, vector).abs_diff_eq(a * vector, 1e-5));
        let turned = |angle| a * Quat::from_axis_angle(b * Vec3::X, angle);
        for to in [turned(angle), -turned(angle)] {
            prop_assert!(portable_quat::slerp(a, to, t).abs_diff_eq(turned(angle * t), 2e-6));
        }
    }
}

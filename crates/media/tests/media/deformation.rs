use glam::{Affine3A, Vec3, vec3};
use greenroom_media::{Influences, MeshError, MorphTarget};
use proptest::{collection::vec, prelude::*};

use crate::rig::{points, rotation, seeded, vector};

#[test]
fn a_vertex_is_morphed_and_then_goes_to_the_mean_of_its_joints() {
    let target = MorphTarget { positions: vec![Vec3::X], normals: vec![Vec3::Z], tangents: vec![] };
    let mesh = points([Vec3::X]).with_morph_targets(vec![target]).unwrap();
    let mesh = mesh.with_influences(vec![Influences::new([(0, 1.0), (2, 3.0)])]).unwrap();
    let joints = [
        Affine3A::from_translation(Vec3::Y * 8.0),
        Affine3A::NAN,
        Affine3A::from_scale(Vec3::splat(2.0)),
    ];
    let vertex = mesh.deformed(&joints, &[1.0]).vertices()[0];
    assert_eq!(vertex.position, vec3(3.5, 2.0, 0.0));
    assert!(vertex.normal.abs_diff_eq(vec3(0.0, 1.0, 1.0).normalize(), 1e-6));
    assert_eq!(
        (mesh.used_joints(), mesh.joint_count(), mesh.most_influences()),
        (&[0, 2][..], 3, 2)
    );
}

#[test]
fn the_eight_heaviest_joints_are_kept() {
    let kept = Influences::new((0..12).map(|joint| (joint, f32::from(joint * 5 % 12))));
    assert_eq!(kept.joints, [7, 2, 9, 4, 11, 6, 1, 8]);
}

#[test]
fn weights_and_offsets_that_a_gpu_would_misread_are_refused() {
    let bound = |weights: &[f32]| {
        let second = Influences::new((0..).zip(weights.iter().copied()));
        points([Vec3::X; 2]).with_influences(vec![Influences::new([(0, 1.0)]), second])
    };
    for weights in [&[0.0][..], &[2.0, -1.0], &[1.0, f32::NAN], &[f32::MAX; 2]] {
        assert!(matches!(bound(weights), Err(MeshError::Weights(1))), "{weights:?}");
    }
    let unbound = points([Vec3::X]).with_influences(Vec::new());
    assert!(matches!(unbound, Err(MeshError::Length { count: 0, vertices: 1, .. })));

    let morphed = |normals| {
        points([Vec3::X])
            .with_morph_targets(vec![MorphTarget { normals, ..MorphTarget::default() }])
    };
    assert!(matches!(morphed(vec![Vec3::X; 2]), Err(MeshError::Length { count: 2, .. })));
    assert!(matches!(morphed(vec![Vec3::NAN]), Err(MeshError::Delta { target: 0, vertex: 0 })));
}

proptest! {
    #![proptest_config(seeded())]

    /// The lists of joints and weights may be too short.
    #[test]
    fn the_posed_box_holds_every_deformed_vertex(
        vertices in vec((vector(), vector(), vector(), vec((0..6_u16, 0.01_f32..1.0), 1..=8)), 1..6),
        joints in vec((vector(), rotation(), vector()), 0..7),
        weights in vec(-2.0_f32..2.0, 0..3),
    ) {
        let offsets = [vertices.iter().map(|it| it.1).collect(), vertices.iter().map(|it| it.2).collect()];
        let targets = offsets.map(|positions| MorphTarget { positions, ..MorphTarget::default() });
        let influences = vertices.iter().map(|it| Influences::new(it.3.clone())).collect();
        let mesh = points(vertices.iter().map(|it| it.0)).with_influences(influences).unwrap();
        let mesh = mesh.with_morph_targets(targets.into()).unwrap();
        let joints: Vec<_> =
            joints.into_iter().map(|(s, r, t)| Affine3A::from_scale_rotation_translation(s, r, t)).collect();

        let (outer, exact) = (mesh.posed_bounds(&joints, &weights), mesh.deformed(&joints, &weights).bounds());
        let room = (exact.min - outer.min).min(outer.max - exact.max);
        prop_assert!(room.min_element() > -1e-4, "{outer:?} does not hold {exact:?}");
    }
}

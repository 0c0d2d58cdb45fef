//! What the canvas does to a world before either renderer sees it. These need no device.

use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};
use greenroom_canvas::Canvas;
use greenroom_media::{Camera, Color, DrawList, Light, Material, Mesh, MeshBatch};

use crate::rig::{SIZE, record};

fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z))
}

/// The z of each instance, batch by batch.
fn depths(list: &DrawList, batches: &[MeshBatch]) -> Vec<Vec<f32>> {
    let of = |batch| {
        list.world.instances_of(batch).iter().map(|it| it.transform.translation.z).collect()
    };
    batches.iter().map(of).collect()
}

#[test]
fn solids_group_in_order_of_first_use_and_blends_follow_from_far_to_near() {
    let cube = Arc::new(Mesh::cube());
    let [one, other, glass] =
        [1.0, 1.0, 0.5].map(|alpha| Arc::new(Material::new(Color::WHITE.with_alpha(alpha))));
    // Whichever has the lower address, the picture is the same.
    for (first, second) in [(&one, &other), (&other, &one)] {
        let mut list = DrawList::default();
        record(&mut list, SIZE, |canvas| {
            for (material, z) in
                [(&glass, 7.0), (first, 1.0), (second, 2.0), (first, 3.0), (&glass, -7.0)]
            {
                canvas.mesh(&cube, material, at(0.0, 0.0, z));
            }
            canvas.mesh(&cube, first, at(0.0, 0.0, 4.0) * Affine3A::from_scale(-Vec3::ONE));
        });
        assert_eq!(
            depths(&list, &list.world.batches),
            [&[1.0, 3.0][..], &[2.0], &[4.0], &[-7.0, 7.0]]
        );
    }
}

#[test]
fn what_is_out_of_view_is_dropped_unless_its_shadow_or_light_comes_in() {
    let (cube, material, mut list) = (Arc::new(Mesh::cube()), Arc::default(), DrawList::default());
    record(&mut list, SIZE, |canvas| {
        canvas.light(Light::sun(Vec3::NEG_Y, Color::WHITE, 1.0));
        for range in [1.0, 3.0, 0.0] {
            canvas.light(Light::point(Vec3::X * 3.0, range, Color::WHITE, 1.0));
        }
        // Partly in view, overhead, underfoot, far to one side, behind the camera, and nowhere.
        for place in [
            at(1.4, 0.0, 0.0),
            at(1.0, 50.0, 0.1),
            at(1.0, -50.0, 0.2),
            at(50.0, 0.0, 0.3),
            at(0.0, 0.0, 12.0),
            Affine3A::NAN,
        ] {
            canvas.mesh(&cube, &material, place);
        }
    });
    assert_eq!(depths(&list, &list.world.batches), [[0.0]]);
    assert_eq!(depths(&list, &list.world.casters), [[0.0, 0.1]]);
    assert_eq!(list.world.lights.len(), 2);
}

#[test]
fn the_shadow_map_moves_by_whole_texels() {
    let (plane, material, mut list) =
        (Arc::new(Mesh::plane()), Arc::default(), DrawList::default());
    let [before, after] = [0.0, 0.377].map(|x| {
        record(&mut list, SIZE, |canvas| {
            canvas.camera(Camera::looking_at(vec3(x, 5.0, 10.0), Vec3::X * x));
            canvas.light(Light::sun(vec3(0.3, -1.0, 0.2), Color::WHITE, 1.0));
            canvas.mesh(&plane, &material, Affine3A::from_scale(Vec3::splat(1000.0)));
        });
        let map = &list.world.shadows[0];
        map.clip_from_world.project_point3(Vec3::ZERO).truncate() * map.side as f32 / 2.0
    });
    let moved = after - before;
    assert!(moved.length() > 1.0 && moved.abs_diff_eq(moved.round(), 0.01), "{moved}");
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let cube = Arc::new(Mesh::cube());
    let materials =
        [1.0, 1.0, 0.5].map(|alpha| Arc::new(Material::new(Color::WHITE.with_alpha(alpha))));
    let scene = |canvas: &mut Canvas<'_>| {
        canvas.light(Light::sun(Vec3::NEG_Y, Color::WHITE, 1.0));
        for (index, material) in (0..3000).zip(materials.iter().cycle()) {
            canvas.mesh(&cube, material, at(0.0, (index % 7) as f32, (index % 11) as f32));
        }
    };
    let mut list = DrawList::default();
    let mut frames = |count| (0..count).for_each(|_| record(&mut list, SIZE, scene));
    frames(2);
    assert_eq!(allocation_counter::measure(|| frames(2)).count_total, 0);
}

//! Many copies of a mesh in few draw calls, where the device can.

use std::sync::Arc;

use glam::{Affine3A, Quat, UVec2, Vec3, vec3};
use greenroom_canvas::Canvas;
use greenroom_media::{Color, Light, Material, Mesh};
use greenroom_tests::Comparison;

use crate::{
    old_devices,
    rig::{Device, place, rigs, wall},
};

const SIDE: u32 = 4;

fn middle(index: u32) -> Vec3 {
    place((UVec2::new(index % SIDE, index / SIDE).as_vec2() + 0.5) / SIDE as f32)
}

/// Tiles with gaps between them, each in its own tint.
fn tiles(canvas: &mut Canvas, mesh: impl Fn() -> Arc<Mesh>) {
    let material = Arc::new(Material::new(Color::WHITE));
    for index in 0..SIDE * SIDE {
        let turn = Quat::from_rotation_x(index as f32 / 20.0);
        let at = Affine3A::from_scale_rotation_translation(Vec3::splat(0.15), turn, middle(index));
        canvas.tinted_mesh(&mesh(), &material, at, Color::rgb(1.0, index as f32 / 16.0, 0.5));
    }
}

#[test]
fn copies_share_a_draw_call_unless_gl1_gives_them_other_lights() {
    // Twelve lamps are more than gl1 gives one copy. Each reaches one tile, and four have none.
    let lamp = |index| Light::point(middle(index) + vec3(0.05, 0.0, 0.2), 0.29, Color::WHITE, 0.3);
    let sun = Light::sun(Vec3::NEG_Z, Color::WHITE, 1.0);
    let shared = wall();
    for mut rig in rigs() {
        for (lamps, runs) in [(0, 1), (12, 13)] {
            let mut draw = |mesh: &dyn Fn() -> Arc<Mesh>| {
                let picture = rig.picture(|canvas| {
                    canvas.shadow_distance(0.0);
                    (0..lamps).map(lamp).chain([sun]).for_each(|light| canvas.light(light));
                    tiles(canvas, mesh);
                });
                (picture, rig.renderer.stats().draw_calls)
            };
            let ((apart, most), (together, fewest)) = (draw(&wall), draw(&|| shared.clone()));
            let name = rig.name(&format!("{lamps} lamps"));
            Comparison::new(&together, &apart, 0).assert_at_most(0, &name);

            let calls = SIDE * SIDE - (most - fewest);
            match rig.device {
                Device::Gl2(_) => assert_eq!(calls, 1, "{name}"),
                Device::Gl1 if old_devices::is_bare() => assert_eq!(calls, 16, "{name}"),
                // Only some versions of Mesa have an extension for it.
                Device::Gl1 if old_devices::is_es_2() => assert!([runs, 16].contains(&calls)),
                Device::Gl1 => assert_eq!(calls, runs, "{name}"),
            }
        }
    }
}

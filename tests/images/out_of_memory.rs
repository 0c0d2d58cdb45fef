//! A device that really runs out of memory, and then has some again.

use glam::{Affine3A, UVec2, Vec2, Vec3};
use greenroom_abstractions::RenderError;
use greenroom_canvas::Canvas;
use greenroom_render_gl2::Backends;
use greenroom_tests::{in_own_process, limit_memory, skip};

use crate::{
    old_devices,
    reference::{BLUE, GREEN},
    rig::{Device, image, pixel, rigs, unlit, wall},
};

const LARGE: UVec2 = UVec2::splat(2048);

fn scene(canvas: &mut Canvas<'_>) {
    canvas.mesh(&wall(), &unlit(BLUE).into(), Affine3A::from_scale(Vec3::splat(0.1)));
    canvas.sprite(&image([2, 2], |_| GREEN), Vec2::ZERO);
}

fn draws_without_its_scene_until_there_is_room(device: Device) {
    let run = || {
        let Some(mut rig) = rigs().find(|rig| rig.device == device) else { return };
        if !rig.renderer.device().description.contains("llvmpipe") {
            return skip("only a software rasteriser's memory can be limited");
        }
        // The shaders are compiled while there is room for that.
        rig.picture(scene);
        rig.renderer.resize(LARGE).unwrap();
        rig.record(scene);

        limit_memory(Some(12 << 20));
        let outcomes = [(); 2].map(|()| rig.renderer.draw(&rig.list));
        limit_memory(None);
        for outcome in outcomes {
            assert!(matches!(outcome, Err(RenderError::Device { .. })), "{outcome:?}");
        }
        assert_eq!(rig.renderer.stats().draw_calls, 1, "the sprite is drawn all the same");

        let picture = rig.capture();
        assert_eq!([pixel(&picture, [0, 0]), pixel(&picture, LARGE / 2)], [GREEN, BLUE]);
    };
    if old_devices::emulated().is_none() {
        in_own_process(|process| process, run);
    }
}

#[test]
fn gl1_draws_without_its_scene_until_there_is_room() {
    draws_without_its_scene_until_there_is_room(Device::Gl1);
}

#[test]
fn gl2_draws_without_its_scene_until_there_is_room() {
    draws_without_its_scene_until_there_is_room(Device::Gl2(Backends::PRIMARY));
}

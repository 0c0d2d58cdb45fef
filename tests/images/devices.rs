use std::{any::Any, sync::Arc};

use glam::{UVec2, Vec2, uvec2};
use greenroom_abstractions::{RenderError, RenderStats, Target};
use greenroom_media::{Color, FlatVertex, Image, Material, SpriteRun, Sprites, Texture, Triangles};
use greenroom_render_gl2::{Backends, Gl2};

use crate::{
    agreement::courtyard,
    reference::{BLUE, GREEN, RED},
    rig::{SIZE, draw_wall, image, rigs, unlit},
};

#[test]
fn sizes_that_do_not_fit_are_refused_and_change_nothing() {
    for mut rig in rigs() {
        let past = rig.renderer.device().max_side + 1;
        for size in [uvec2(0, 8), uvec2(8, past), UVec2::MAX] {
            assert!(matches!(rig.renderer.resize(size), Err(RenderError::Size { .. })));
        }
        for size in [UVec2::ZERO, uvec2(past, 8)] {
            assert!(matches!(rig.device.open(size), Err(RenderError::Size { .. })));
        }
        let long = image([past, 1], |_| RED);
        rig.record(|canvas| canvas.sprite(&long, Vec2::ZERO));
        assert!(matches!(rig.renderer.draw(&rig.list), Err(RenderError::Size { .. })));
        rig.record(|canvas| {
            draw_wall(canvas, Material::default().with_texture(Texture::new(long)))
        });
        assert!(matches!(rig.renderer.draw(&rig.list), Err(RenderError::Size { .. })));
        let picture = rig.picture(|canvas| canvas.background(GREEN));
        assert_eq!(picture.size(), SIZE);
        rig.check("after a refusal", &picture, 0, |_| GREEN);
    }
}

#[test]
fn what_the_device_refuses_is_left_out_of_a_frame_that_is_still_shown() {
    for mut rig in rigs() {
        let long = image([rig.renderer.device().max_side + 1, 1], |_| RED);
        let half = image([SIZE.x / 2, SIZE.y], |_| GREEN);
        rig.record(|canvas| {
            draw_wall(canvas, unlit(RED).with_texture(Texture::new(long.clone())));
            draw_wall(canvas, unlit(BLUE));
            canvas.sprite(&long, Vec2::ZERO);
            canvas.sprite(&half, Vec2::ZERO);
        });
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y];
        let corners = corners.map(|uv| FlatVertex { position: uv * 99.0, uv, tint: [255; 4] });
        rig.list.triangles.push(Triangles::new(long, corners.into(), vec![0, 1, 2]).unwrap());
        rig.renderer.capture_next_frame();
        assert!(matches!(rig.renderer.draw(&rig.list), Err(RenderError::Size { .. })));
        let picture = rig.renderer.take_capture().expect("the frame is shown");
        rig.check("the rest", &picture, 1, |at| if at.x < SIZE.x / 2 { GREEN } else { BLUE });
    }
}

#[test]
fn no_device_is_an_error() {
    let found = Gl2::with_backends(Target::offscreen(SIZE), Backends::empty());
    assert!(matches!(found, Err(RenderError::NoDevice { renderer: "gl2", .. })));
}

#[test]
fn the_device_holds_only_what_is_still_alive() {
    for mut rig in rigs() {
        let dot = Arc::new(Image::solid(Color::WHITE));
        rig.record(|canvas| {
            courtyard(canvas);
            canvas.sprite(&dot, Vec2::ZERO);
        });
        let retained = Sprites::Retained(rig.list.sprites.as_slice().into());
        rig.list.runs.push(SpriteRun::new(dot, retained));
        for _ in 0..2 {
            rig.capture();
            let RenderStats { textures, buffers, .. } = rig.renderer.stats();
            assert_eq!((textures, buffers), (3, 5), "{}", rig.name("in use"));
        }
        rig.picture(|_| {});
        // No draw call either: a frame with no meshes runs no 3D pass.
        assert_eq!(rig.renderer.stats(), RenderStats::default(), "{}", rig.name("let go"));
    }
}

#[test]
fn a_lost_device_is_reported_and_a_new_one_draws_the_same_list() {
    for mut rig in rigs() {
        let before = rig.picture(courtyard);
        if let Some(gl2) = (&*rig.renderer as &dyn Any).downcast_ref::<Gl2>() {
            gl2.wgpu().0.destroy();
            rig.renderer.capture_next_frame();
            // The loss is only announced once the work in flight is over.
            let outcome = (0..2).try_for_each(|_| rig.renderer.draw(&rig.list));
            assert!(matches!(outcome, Err(RenderError::Lost(_))), "{outcome:?}");
            assert_eq!(rig.renderer.take_capture(), None);
        }
        rig.renderer = rig.device.open(SIZE).unwrap();
        assert_eq!(rig.capture(), before, "{}", rig.name("a new device"));
    }
}

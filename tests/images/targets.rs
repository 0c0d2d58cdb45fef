//! Render targets, viewports and the low-resolution screen.

use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use greenroom_canvas::{Camera2d, Canvas, RenderTarget, Screen, Sprite, Viewport};
use greenroom_media::{Ambient, Camera, Color, Light, Material, Mesh, Rect, Texture, ToneMap};
use greenroom_tests::Comparison;

use crate::{
    reference::{BLUE, GREEN, RED, over},
    rig::{SIZE, draw_wall, ground, image, pixel, rigs, unlit},
    sprites::varied,
};

const SIGN: RenderTarget = RenderTarget::new("sign", 37, 21);
const SCREEN: RenderTarget = RenderTarget::new("screen", 64, 64);

#[test]
fn a_target_is_a_sprite_the_right_way_up_with_its_alpha_its_clips_and_other_targets() {
    let (art, clip) = (varied([37, 21]), Rect::new(vec2(2.0, 1.0), vec2(30.0, 12.0)));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.background(BLUE);
            canvas.draw_into(SCREEN, |canvas| {
                canvas.draw_into(SIGN, |it| it.clipped(clip, |it| it.sprite(&art, Vec2::ZERO)));
                canvas.sprite(&canvas.target(SIGN), vec2(10.0, 30.0));
            });
            canvas.sprite(&canvas.target(SCREEN), vec2(0.0, -5.0));
        });
        rig.check("targets", &picture, 1, |at| {
            let at = at.as_vec2() - vec2(10.0, 25.0);
            if clip.contains(at) { over(pixel(&art, at.as_uvec2()), BLUE) } else { BLUE }
        });
        assert_eq!(rig.renderer.stats().textures, 3);
        rig.picture(|_| {});
        assert_eq!(rig.renderer.stats().textures, 1, "a target that is not drawn is freed");
    }
}

#[test]
fn a_material_shows_what_each_frame_draws_into_its_target() {
    let material = Arc::new(unlit(Color::WHITE).with_texture(Texture::new(SCREEN.image())));
    for mut rig in rigs() {
        for art in [ground(), image([64; 2], |at| if at.y < 9 { RED } else { GREEN })] {
            let picture = rig.picture(|canvas| {
                // Another target of this size takes the last frame's texture.
                if pixel(&art, [0, 0]) == RED {
                    canvas.draw_into(RenderTarget::new("other", 64, 64), |it| it.background(BLUE));
                }
                canvas.draw_into(SCREEN, |canvas| canvas.sprite(&art, Vec2::ZERO));
                canvas.mesh(&crate::rig::wall(), &material, Affine3A::IDENTITY);
            });
            rig.check("a target as a texture", &picture, 2, |at| pixel(&art, at));
        }
    }
}

#[test]
fn a_target_that_cannot_be_shown_is_named_and_the_rest_is_drawn() {
    const HUGE: RenderTarget = RenderTarget::new("huge", 4096, 8);
    let left = Rect::new(Vec2::ZERO, vec2(32.0, 64.0));
    type Case = (&'static str, fn(&mut Canvas));
    let cases: [Case; 4] = [
        ("`screen` is shown inside itself", |canvas| {
            canvas.draw_into(SCREEN, |canvas| canvas.sprite(&canvas.target(SCREEN), Vec2::ZERO));
            canvas.sprite(&canvas.target(SCREEN), Vec2::ZERO);
        }),
        ("`screen` is shown", |canvas| canvas.sprite(&canvas.target(SCREEN), Vec2::ZERO)),
        ("`screen` is shown", |canvas| {
            draw_wall(canvas, Material::default().with_texture(Texture::new(SCREEN.image())));
        }),
        ("the render target `huge` cannot be 4096x8", |canvas| {
            canvas.draw_into(HUGE, |canvas| canvas.background(GREEN));
            canvas.sprite(&canvas.target(HUGE), Vec2::ZERO);
        }),
    ];
    for mut rig in rigs() {
        for (said, draw) in cases {
            // What the last frame drew must not show.
            rig.picture(|canvas| canvas.draw_into(SCREEN, |canvas| canvas.background(GREEN)));
            rig.record(|canvas| {
                canvas.background(BLUE);
                draw(canvas);
                canvas.rect(left, RED);
            });
            let (picture, error) = rig.capture_refused();
            assert!(error.contains(said), "{error}");
            rig.check(said, &picture, 0, |at| if at.x < 32 { RED } else { BLUE });
        }
    }
}

#[test]
fn each_pane_of_a_split_screen_shows_its_camera_where_the_pointer_finds_it() {
    let world = ground();
    let cameras = [(0, vec2(10.0, 30.0)), (1, vec2(50.0, 20.0))].map(|(pane, middle)| {
        let mut camera =
            Camera2d::new(Screen::pixel_art(32, 20)).with_viewport(Viewport::split(pane, 2));
        camera.look_at(middle);
        camera
    });
    for mut rig in rigs() {
        let mut window = None;
        let picture = rig.picture(|canvas| {
            canvas.background(BLUE);
            window = Some(canvas.window());
            for camera in &cameras {
                canvas.set_camera(camera, 1.0);
                canvas.sprite(&world, Vec2::ZERO);
            }
        });
        rig.check("split screen", &picture, 0, |at| {
            let within = uvec2(at.x % 32, at.y.wrapping_sub(12)) / 2;
            let expected =
                (within.y < 20).then(|| within + [uvec2(2, 20), uvec2(42, 10)][at.x as usize / 32]);
            let picked =
                cameras.iter().filter_map(|it| it.pick(window.unwrap(), at.as_vec2() + 0.5));
            assert_eq!(Vec::from_iter(picked.map(|it| it.as_uvec2())), Vec::from_iter(expected));
            expected.map_or(BLUE, |texel| pixel(&world, texel))
        });
    }
}

#[test]
fn a_3d_view_lies_among_the_2d_and_a_ray_finds_what_each_pixel_shows() {
    let (camera, area) = (
        Camera::looking_at(vec3(1.0, 2.0, 3.0), Vec3::ZERO),
        Rect::new(vec2(8.0, 20.0), vec2(50.0, 30.0)),
    );
    let (floor, red) = (Arc::new(Mesh::plane()), Arc::new(unlit(RED)));
    let over_it = Rect::new(vec2(30.0, 0.0), vec2(3.0, 64.0));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.rect(Rect::new(Vec2::ZERO, SIZE.as_vec2()), BLUE);
            canvas.view_3d(area, |canvas| {
                canvas.camera(camera);
                canvas.tone_map(ToneMap::Clamp, 1.0);
                canvas.anti_alias(false);
                canvas.mesh(&floor, &red, Affine3A::from_scale(vec3(3.0, 1.0, 2.0)));
            });
            canvas.rect(over_it, GREEN);
        });
        let expected = image(SIZE.into(), |at| {
            let point = at.as_vec2() + 0.5;
            let hit = camera.ray(area, point).and_then(|ray| ray.meets_plane(Vec3::ZERO, Vec3::Y));
            hit.inspect(|&hit| assert!(camera.project(area, hit).unwrap().distance(point) < 0.01));
            match hit.filter(|hit| hit.x.abs() < 1.5 && hit.z.abs() < 1.0) {
                _ if over_it.contains(point) => GREEN,
                Some(_) => RED,
                None => BLUE,
            }
        });
        assert!(expected.pixels().iter().filter(|it| **it == RED.to_bytes()).count() > 200);
        // A pixel's middle may lie right on the floor's edge.
        Comparison::new(&picture, &expected, 1).assert_at_most(1, &rig.name("a 3D view"));
    }
}

#[test]
fn a_3d_view_has_its_own_shadows_and_leaves_those_of_the_frame_alone() {
    let (cube, floor, grey) = (Arc::new(Mesh::cube()), Arc::new(Mesh::plane()), Arc::default());
    let scene = |canvas: &mut Canvas, sun: f32| {
        canvas.background(BLUE);
        canvas.camera(Camera::looking_at(vec3(1.0, 3.0, 3.0), Vec3::ZERO));
        canvas.ambient(Ambient::NONE);
        canvas.tone_map(ToneMap::Clamp, 1.0);
        canvas.anti_alias(false);
        canvas.light(Light::sun(vec3(sun, -1.0, -0.2), Color::WHITE, 3.0));
        canvas.mesh(&floor, &grey, Affine3A::from_scale(Vec3::splat(4.0)));
        canvas.mesh(&cube, &grey, Affine3A::from_translation(Vec3::Y * 0.5));
    };
    for mut rig in rigs() {
        let [outer, inner] = [1.0, -1.0].map(|sun| rig.picture(|canvas| scene(canvas, sun)));
        let picture = rig.picture(|canvas| {
            scene(canvas, 1.0);
            canvas.set_clip(Some(Rect::new(Vec2::ZERO, vec2(32.0, 64.0))));
            canvas.view_3d(Rect::new(Vec2::ZERO, SIZE.as_vec2()), |canvas| scene(canvas, -1.0));
        });
        let expected = image(SIZE.into(), |at| pixel(if at.x < 32 { &inner } else { &outer }, at));
        assert!(Comparison::new(&inner, &outer, 50).past() > 200);
        Comparison::new(&picture, &expected, 3).assert_at_most(2, &rig.name("two worlds"));
    }
}

#[test]
fn a_pixelated_view_keeps_to_its_grid_and_scrolls_by_the_displays_pixels() {
    let world = ground();
    let dot = image([1, 1], |_| RED);
    for mut rig in rigs() {
        for quarters in 0..5 {
            let mut camera = Camera2d::new(Screen::pixel_art(16, 16));
            camera.look_at(vec2(20.0 + quarters as f32 / 4.0, 30.0));
            let picture = rig.picture(|canvas| {
                canvas.pixelated(&camera, 1.0, |canvas| {
                    canvas.sprite(&world, Vec2::ZERO);
                    canvas.sprite(&dot, Sprite::at(vec2(18.3, 25.8)));
                });
            });
            rig.check(&format!("pixelated, {quarters}"), &picture, 0, |at| {
                match (at + uvec2(48 + quarters, 88)) / 4 {
                    UVec2 { x: 18, y: 26 } => RED,
                    texel => pixel(&world, texel),
                }
            });
        }
    }
}

#[test]
fn light_in_a_pixelated_view_darkens_the_background_of_each_pane() {
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.background(Color::WHITE);
            for (pane, ambient) in [RED, BLUE].into_iter().enumerate() {
                let camera = Camera2d::new(Screen::pixel_art(16, 16));
                let camera = camera.with_viewport(Viewport::split(pane, 2));
                canvas.pixelated(&camera, 1.0, |canvas| canvas.lit(ambient, |_, _| {}));
            }
        });
        rig.check("a dark sky", &picture, 1, |at| if at.x < 32 { RED } else { BLUE });
    }
}

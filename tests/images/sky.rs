//! Light from an environment and from the built-in sky, and the skybox.

use std::{
    f32::consts::{PI, TAU},
    sync::{Arc, LazyLock},
};

use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, uvec2, vec3};
use greenroom_canvas::Canvas;
use greenroom_media::{
    AlphaMode, Ambient, Camera, Color, Environment, Image, Light, Material, Mesh, Projection, Rect,
    Sky, ToneMap,
};

use crate::{
    reference::{BLUE, encode, shade},
    rig::{SIZE, draw_wall, pixel, place, plain_world, rigs, unlit, uv, wall},
};

const PANORAMA: UVec2 = uvec2(128, 64);
/// One pixel, which holds most of the light.
const SUN: Vec2 = Vec2::new(80.0, 20.0);

/// The direction of a pixel, which undoes three.js's `equirectUv`, and its solid angle.
fn seen_at(pixel: Vec2) -> (Vec3, f32) {
    let at = (pixel + 0.5) / PANORAMA.as_vec2() - 0.5;
    let (level, height) = (Vec2::from_angle(at.x * TAU), Vec2::from_angle(-at.y * PI));
    let area = height.x * TAU * PI / PANORAMA.element_product() as f32;
    (vec3(level.x * height.x, height.y, level.y * height.x), area)
}

/// The sky without its sun. Each channel tells one axis.
fn gradient(direction: Vec3) -> Vec3 {
    0.15 + 0.12 * direction
}

fn pixels() -> impl Iterator<Item = (Vec2, Vec3)> {
    let places = (0..PANORAMA.y).flat_map(|y| (0..PANORAMA.x).map(move |x| uvec2(x, y).as_vec2()));
    places
        .map(|at| (at, if at == SUN { vec3(800.0, 600.0, 300.0) } else { gradient(seen_at(at).0) }))
}

static SUNNY: LazyLock<Arc<Environment>> = LazyLock::new(|| {
    let light: Vec<_> = pixels().map(|pixel| pixel.1).collect();
    Environment::from_equirectangular(PANORAMA, &light).unwrap().into()
});

/// The sky as points, each with its direction, solid angle and light. Filtering spreads a pixel
/// into a tent, which matters only for the sun: that is four points with the tent's variance.
static POINTS: LazyLock<Vec<(Vec3, f32, Vec3)>> = LazyLock::new(|| {
    let tent = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|it| it / 3_f32.sqrt());
    let mut points = Vec::new();
    for (at, light) in pixels() {
        let offsets = if at == SUN { &tent[..] } else { &[Vec2::ZERO] };
        let seen = offsets.iter().map(|offset| seen_at(at + offset));
        points.extend(seen.map(|(toward, area)| (toward, area / offsets.len() as f32, light)));
    }
    points
});

/// The mean of the sky's light under a weight for each direction.
fn integral(weight: impl Fn(Vec3) -> f32) -> Vec3 {
    let (mut light, mut total) = (Vec3::ZERO, 0.0);
    for &(direction, area, radiance) in &*POINTS {
        let weight = weight(direction) * area;
        (light, total) = (light + radiance * weight, total + weight);
    }
    light / total
}

fn looking(toward: Vec3, fov_y: f32) -> Camera {
    let projection = Projection::Perspective { fov_y, near: 0.1, far: 20.0 };
    Camera { projection, ..Camera::looking_at(Vec3::Z * 2.0, Vec3::Z * 2.0 + toward) }
}

fn ray(camera: &Camera, pixel: UVec2) -> Vec3 {
    camera.ray(Rect { min: Vec2::ZERO, max: Vec2::ONE }, uv(pixel)).unwrap().direction
}

#[track_caller]
fn assert_near(name: &str, picture: &Image, at: UVec2, light: Vec3, bound: u8) {
    let (found, expected) = (pixel(picture, at).to_bytes(), encode(light).to_bytes());
    let is_near =
        found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= bound);
    assert!(is_near, "{name}: {found:?} at {at} should be {expected:?}");
}

#[test]
fn white_vanishes_in_a_furnace_at_every_roughness() {
    // This is wider than the rig's devices take, so the skybox has to do without the panorama.
    let (light, size) = (vec3(5.0, 3.0, 1.0), uvec2(2049, 1));
    let furnace = Environment::from_equirectangular(size, &[light; 2049]).unwrap().into();
    let (sky, ball) = (Sky::new(&furnace).with_intensity(0.1), Arc::new(Mesh::sphere()));
    for mut rig in rigs() {
        for metallic in [0.0, 0.5, 1.0] {
            for roughness in [0.0, 0.1, 0.2, 0.35, 0.5, 0.8, 1.0] {
                let material = Material::default().with_finish(metallic, roughness).into();
                let picture = rig.picture(|canvas| {
                    canvas.sky(sky.clone());
                    canvas.mesh(&ball, &material, Affine3A::from_scale(Vec3::splat(1.8)));
                });
                let is_ball = |at| pixel(&picture, at).a > 0.0 || place(uv(at)).length() < 0.85;
                rig.check(&format!("a furnace at {metallic} {roughness}"), &picture, 2, |at| {
                    if is_ball(at) { encode(light * 0.1) } else { Color::TRANSPARENT }
                });
            }
        }
        let picture = rig.picture(|canvas| canvas.sky(sky.clone().with_skybox(0.0)));
        rig.check("the furnace's walls", &picture, 2, |_| encode(light * 0.1));
    }
}

#[test]
fn the_blurred_sky_is_ggxs_lobe_summed_over_every_pixel() {
    let camera = looking(seen_at(SUN).0, 2.4);
    let places =
        [[32, 32], [35, 30], [26, 36], [44, 40], [12, 30], [30, 2], [62, 62]].map(UVec2::from);
    // 0.6 lies between two maps. The light is dimmed so that even the sun stays below white.
    let cases = [(0.354, 4), (0.5, 3), (0.6, 8), (1.0, 2)].map(|(roughness, bound): (f32, u8)| {
        let lobe = |middle: Vec3| {
            integral(|toward| {
                let half = middle.dot((middle + toward).normalize_or_zero());
                middle.dot(toward).max(0.0)
                    / (half * half * (roughness.powi(4) - 1.0) + 1.0).powi(2)
            })
        };
        (roughness, bound, places.map(|at| lobe(ray(&camera, at)) * 0.08))
    });
    for mut rig in rigs() {
        for (roughness, bound, expected) in cases {
            let picture = rig.picture(|canvas| {
                canvas.camera(camera);
                canvas.sky(Sky::new(&SUNNY).with_intensity(0.08).with_skybox(roughness));
            });
            for (at, light) in places.into_iter().zip(expected) {
                assert_near(
                    &rig.name(&format!("a blur of {roughness}")),
                    &picture,
                    at,
                    light,
                    bound,
                );
            }
        }
    }
}

#[test]
fn a_surface_is_lit_as_if_each_pixel_of_the_sky_were_a_sun() {
    let normals =
        [seen_at(SUN).0, vec3(-0.3, 0.9, 0.3), vec3(0.2, -0.9, -0.4)].map(Vec3::normalize);
    let finishes = [(0.0, 0.7), (1.0, 0.35)];
    let cases = finishes.into_iter().flat_map(|finish| normals.map(|normal| (finish, normal)));
    let case = |((metallic, roughness), normal): (_, Vec3)| {
        let material = Material::new(Color::hex(0xE0C090)).with_finish(metallic, roughness);
        let above = POINTS.iter().filter(|pixel| pixel.0.dot(normal) > 0.0);
        let sun = |&(toward, area, light): &(Vec3, f32, Vec3)| Light {
            radiance: light * area * 0.1,
            ..Light::sun(-toward, Color::WHITE, 1.0)
        };
        let light =
            shade(&material, Vec3::ZERO, normal, normal, &above.map(sun).collect::<Vec<_>>());
        (Arc::new(material), normal, light)
    };
    let cases: Vec<_> = cases.map(case).collect();
    for mut rig in rigs() {
        for (material, normal, light) in &cases {
            let picture = rig.picture(|canvas| {
                let projection = Projection::Orthographic { height: 2.0, near: 0.1, far: 20.0 };
                canvas
                    .camera(Camera { projection, ..Camera::looking_at(normal * 5.0, Vec3::ZERO) });
                canvas.sky(Sky::new(&SUNNY).with_intensity(0.1));
                canvas.mesh(
                    &wall(),
                    material,
                    Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Z, *normal)),
                );
            });
            let name = rig.name(&format!("metallic {} along {normal}", material.metallic));
            // The split sum narrows a highlight, and the reference has no second bounce. Together
            // they add up to a tenth to the middle of the sun's reflection.
            let is_glint = material.metallic > 0.0 && *normal == normals[0];
            assert_near(&name, &picture, SIZE / 2, *light, if is_glint { 8 } else { 4 });
        }
    }
}

#[test]
fn a_mirror_and_the_skybox_show_the_panorama_as_three_js_lays_it_out() {
    let mirror = Material::default().with_finish(1.0, 0.0);
    for mut rig in rigs() {
        for rotation in [0.0, 2.0] {
            let sky = Sky::new(&SUNNY).with_rotation(rotation);
            let seen =
                |along: Vec3| encode(gradient(Quat::from_rotation_y(-rotation) * along) * 2.0);
            // The sun is not in any of these views.
            for toward in [Vec3::NEG_X, Vec3::NEG_Y, vec3(1.0, -1.0, 0.3)] {
                let camera = looking(toward, 0.6);
                let picture = rig.picture(|canvas| {
                    canvas.camera(camera);
                    canvas.tone_map(ToneMap::Clamp, 2.0);
                    canvas.sky(sky.clone().with_skybox(0.0));
                });
                rig.check("a skybox", &picture, 3, |at| seen(ray(&camera, at)));
            }
            let camera = looking(Vec3::NEG_Z, 0.8);
            let picture = rig.picture(|canvas| {
                canvas.camera(camera);
                canvas.sky(sky.clone().with_intensity(2.0));
                draw_wall(canvas, mirror.clone());
            });
            rig.check("a mirror", &picture, 3, |at| seen(ray(&camera, at).reflect(Vec3::Z)));
        }
    }
}

#[test]
fn the_skybox_is_behind_solid_and_blended_meshes_in_any_view() {
    let mut glass = unlit(Color::BLACK.with_alpha(0.5));
    glass.alpha_mode = AlphaMode::Blend;
    let (solid, glass) = (Arc::new(unlit(BLUE)), Arc::new(glass));
    let draw = |canvas: &mut Canvas| {
        plain_world(canvas);
        canvas.sky(Sky::new(&SUNNY).with_skybox(0.0));
        canvas.mesh(&wall(), &solid, Affine3A::from_translation(vec3(1.5, 0.0, -9.9)));
        canvas.mesh(&wall(), &glass, Affine3A::from_translation(vec3(-1.5, 0.0, 0.0)));
    };
    // The rig's camera is orthographic.
    let lens = looking(Vec3::NEG_Z, 50_f32.to_radians());
    for mut rig in rigs() {
        let area = Rect { min: Vec2::ZERO, max: SIZE.as_vec2() };
        // Light that is kept in bytes blends darker.
        let through = if crate::old_devices::is_bare() { 0.22 } else { 0.5 };
        for picture in [rig.picture(draw), rig.picture(|canvas| canvas.view_3d(area, draw))] {
            rig.check("meshes before a skybox", &picture, 3, |at| match at.x {
                ..16 => encode(gradient(ray(&lens, at)) * through),
                16..48 => encode(gradient(ray(&lens, at))),
                _ => BLUE,
            });
        }
    }
}

#[test]
fn the_built_in_sky_has_a_bright_horizon_and_a_sun_and_gives_the_ambients_light() {
    let (ambient, camera) = (Ambient::default(), looking(Vec3::NEG_Z, 2.0));
    let (high, low, ground, sun) = (uvec2(20, 0), uvec2(20, 29), uvec2(20, 50), uvec2(50, 10));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.camera(camera);
            canvas.ambient(ambient);
            canvas.light(Light::sun(-ray(&camera, sun), Color::WHITE, 1.0));
            canvas.sky(Sky::default().with_skybox(0.0));
        });
        assert!(pixel(&picture, low).g > pixel(&picture, high).g + 0.15, "{}", rig.name("haze"));
        assert_near(&rig.name("the ground"), &picture, ground, ambient.ground, 2);
        assert_near(&rig.name("the sun"), &picture, sun, Vec3::ONE, 0);

        let picture = rig.picture(|canvas| {
            canvas.ambient(ambient);
            draw_wall(canvas, Material::default().with_finish(0.0, 1.0));
        });
        rig.check("a wall", &picture, 2, |_| encode(ambient.sky.midpoint(ambient.ground)));
    }
}

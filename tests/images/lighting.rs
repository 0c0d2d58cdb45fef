use std::{f32::consts::PI, sync::Arc};

use glam::{Affine3A, Quat, UVec2, Vec3, uvec2, vec2, vec3};
use greenroom_media::{
    AlphaMode, Ambient, Camera, Color, Light, LightKind, Material, Mesh, Projection, Texture,
    ToneMap,
};
use greenroom_tests::Comparison;

use crate::{
    reference::{BLUE, RED, encode, over, shade},
    rig::{Device, SIZE, draw_wall, image, pixel, place, rigs, unlit, uv, wall},
};

#[test]
fn every_kind_of_light_follows_the_gltf_equations() {
    let direction = vec3(0.3, -0.2, -1.0).normalize();
    let spot = LightKind::Spot {
        position: vec3(-0.6, 0.0, 1.2),
        direction,
        range: 4.0,
        inner: 0.2,
        outer: 0.5,
    };
    let lights = [
        Light::point(vec3(0.5, 0.5, 0.6), 1.1, Color::hex(0xFFAA55), 0.5),
        Light::sun(vec3(1.0, -1.0, -1.0), Color::WHITE, 0.6),
        Light::new(spot, Color::hex(0x66AAFF), 2.0),
        Light::sun(vec3(-1.0, 0.2, -0.4), RED, 0.4),
    ];
    // From here the wall just fills the view.
    let eye = Vec3::Z * 2.0;
    let projection = Projection::Perspective { fov_y: 2.0 * 0.5_f32.atan(), near: 0.1, far: 10.0 };
    for mut rig in rigs() {
        for (metallic, roughness, alpha_mode) in [
            (0.0, 0.8, AlphaMode::Opaque),
            (1.0, 0.4, AlphaMode::Opaque),
            (0.4, 0.2, AlphaMode::Opaque),
            (0.4, 0.6, AlphaMode::Blend),
        ] {
            let mut material = Material::new(Color::hex(0xE0C090)).with_finish(metallic, roughness);
            material.alpha_mode = alpha_mode;
            let picture = rig.picture(|canvas| {
                canvas.camera(Camera { projection, ..Camera::looking_at(eye, Vec3::ZERO) });
                canvas.tone_map(ToneMap::Clamp, 0.8);
                lights.iter().for_each(|&light| canvas.light(light));
                draw_wall(canvas, material.clone());
            });
            rig.check(&format!("finish {metallic} {roughness}"), &picture, 3, |pixel| {
                let at = place(uv(pixel));
                encode(shade(&material, at, Vec3::Z, (eye - at).normalize(), &lights) * 0.8)
            });
        }
    }
}

#[test]
fn hundreds_of_lamps_each_light_their_own_patch() {
    let middle = |index: u32| place((uvec2(index % 16, index / 16).as_vec2() + 0.5) / 16.0);
    let lamp = |index| {
        Light::point(middle(index).with_z(0.1), 0.13, Color::hex(0x404040 + index * 0xBF31), 0.03)
    };
    let lights: Vec<_> = (0..256).map(lamp).collect();
    let (mesh, material) = (wall(), Arc::new(Material::default()));
    for mut rig in rigs() {
        let whole = rig.device != Device::Gl1;
        let picture = rig.picture(|canvas| {
            lights.iter().for_each(|&light| canvas.light(light));
            if whole {
                return canvas.mesh(&mesh, &material, Affine3A::IDENTITY);
            }
            // gl1 chooses lights for each object, so it gets a wall of bricks that five lights reach.
            for index in 0..256 {
                let brick = Affine3A::from_translation(middle(index))
                    * Affine3A::from_scale(Vec3::splat(1.0 / 16.0));
                canvas.mesh(&mesh, &material, brick);
            }
        });
        rig.check("256 lamps", &picture, 3, |pixel| {
            let at = place(uv(pixel));
            let near = |index: &u32| middle(*index).distance_squared(at) < 0.02;
            let near: Vec<_> = (0..256).filter(near).map(|index| lights[index as usize]).collect();
            encode(shade(&material, at, Vec3::Z, Vec3::Z, &near))
        });
    }
}

#[test]
fn white_in_even_ambient_light_is_that_light_even_if_it_is_metal() {
    let (light, ball) = (vec3(0.5, 0.3, 0.1), Arc::new(Mesh::sphere()));
    for mut rig in rigs() {
        for (metallic, roughness) in [(0.0, 1.0), (1.0, 0.0), (0.5, 0.5)] {
            let material = Material::default().with_finish(metallic, roughness).into();
            let picture = rig.picture(|canvas| {
                canvas.background(encode(light));
                canvas.ambient(Ambient { sky: light, ground: light });
                canvas.mesh(&ball, &material, Affine3A::from_scale(Vec3::splat(1.8)));
            });
            rig.check("the furnace", &picture, 2, |_| encode(light));
            assert!(rig.renderer.stats().draw_calls >= 2);
        }
    }
}

#[test]
fn tone_maps_follow_their_curves_and_leave_the_background_alone() {
    let light = vec3(2.0, 0.5, 0.125);
    let neutral = {
        let (shifted, peak) = (light - 0.04, 1.96);
        let squeezed = 1.0 - 0.24 * 0.24 / (peak + 0.24 - 0.76);
        (shifted * squeezed / peak)
            .lerp(Vec3::splat(squeezed), 1.0 - 1.0 / (0.15 * (peak - squeezed) + 1.0))
    };
    let filmic = (light * 0.6).map(|x| (x * (2.51 * x + 0.03)) / (x * (2.43 * x + 0.59) + 0.14));
    let mut material = Material::new(Color::BLACK);
    material.emissive = light / 4.0;
    let (mesh, material) = (wall(), Arc::new(material));
    for mut rig in rigs() {
        for (curve, expected, ground) in [
            (ToneMap::Neutral, neutral, Color::WHITE),
            (ToneMap::Filmic, filmic, Color::TRANSPARENT),
            (ToneMap::Reinhard, light / (1.0 + light), BLUE.with_alpha(0.5)),
            (ToneMap::Clamp, light, Color::hex(0x20B2AA)),
        ] {
            let picture = rig.picture(|canvas| {
                canvas.background(ground);
                canvas.tone_map(curve, 4.0);
                canvas.mesh(&mesh, &material, Affine3A::from_translation(Vec3::X));
            });
            rig.check(&format!("{curve:?}"), &picture, 2, |at| {
                if at.x < 32 { ground } else { encode(expected) }
            });
        }
    }
}

#[test]
fn blended_surfaces_go_far_to_near_and_hide_behind_solid_ones() {
    let (near, far) = (RED.with_alpha(0.5), RED.with_alpha(0.25));
    let behind = |x, z| Affine3A::from_translation(vec3(x, 0.0, z));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.mesh(&wall(), &unlit(near).into(), behind(0.0, 1.0));
            canvas.mesh(&wall(), &unlit(far).into(), behind(0.0, 0.0));
            canvas.mesh(&wall(), &unlit(BLUE).into(), behind(1.0, 2.0));
        });
        rig.check("layers", &picture, 2, |at| if at.x < 32 { over(near, far) } else { BLUE });

        let picture = rig.picture(|canvas| {
            canvas.mesh(&wall(), &unlit(near).into(), behind(0.0, 1.0));
            canvas.mesh(&wall(), &unlit(BLUE.with_alpha(0.99)).into(), behind(0.0, 0.0));
        });
        // Linear light gives 188. Without half floats the blend is made in the packed values.
        let packed = crate::old_devices::is_bare();
        let mixed = encode(Vec3::new(1.0, 0.0, 1.0) * if packed { 0.146 } else { 0.5 });
        rig.check("a blend", &picture, 3, |_| mixed);
    }
}

#[test]
fn a_caster_out_of_view_throws_a_shadow_with_its_holes() {
    let sun = Light::sun(vec3(-1.0, 0.0, -1.0), Color::WHITE, PI);
    let ground = Material::default();
    let lit = encode(shade(&ground, Vec3::ZERO, Vec3::Z, Vec3::Z, &[sun]));
    let mut sieve = Texture::new(image([1, 2], |at| Color::WHITE.with_alpha(at.y as f32)));
    sieve.sampler = greenroom_render::shading::clamped(greenroom_media::Filter::Nearest);
    let mut sieve = Material::default().with_texture(sieve);
    sieve.alpha_mode = AlphaMode::Mask(0.5);
    // A square of side 1, whose lower half shades the wall just below its middle.
    let aloft = Affine3A::from_scale_rotation_translation(
        Vec3::splat(0.5),
        Quat::IDENTITY,
        vec3(4.0, 0.0, 4.0),
    );
    for mut rig in rigs() {
        for (case, distance, turn, shaded) in [
            ("a shadow", 30.0, Affine3A::IDENTITY, Color::BLACK),
            ("a mirrored caster", 30.0, Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)), Color::BLACK),
            ("a caster facing away", 30.0, Affine3A::from_rotation_y(PI), lit),
            ("past the shadow distance", 5.0, Affine3A::IDENTITY, lit),
            ("no shadows", 0.0, Affine3A::IDENTITY, lit),
        ] {
            let picture = rig.picture(|canvas| {
                canvas.light(sun);
                canvas.shadow_distance(distance);
                draw_wall(canvas, ground.clone());
                canvas.mesh(&wall(), &sieve.clone().into(), aloft * turn);
            });
            assert_eq!(rig.list.world.batches.len(), 1);
            let under = |at: UVec2| (16..48).contains(&at.x) && (32..48).contains(&at.y);
            rig.check(case, &picture, 2, |at| if under(at) { shaded } else { lit });
        }
    }
}

#[test]
fn a_ball_does_not_speckle_itself_with_shadow() {
    let (ball, material) = (Arc::new(Mesh::sphere()), Arc::default());
    for mut rig in rigs() {
        let [with, without] = [30.0, 0.0].map(|distance| {
            rig.picture(|canvas| {
                canvas.shadow_distance(distance);
                canvas.light(Light::sun(vec3(-0.3, -0.4, -1.0), Color::WHITE, 3.0));
                // Only the part that faces the sun is in view: facets shade each other further round.
                canvas.mesh(&ball, &material, Affine3A::from_scale(Vec3::splat(3.6)));
            })
        });
        assert!(pixel(&with, SIZE / 2).r > 0.8);
        Comparison::new(&with, &without, 2).assert_at_most(0, &rig.name("acne"));
    }
}

#[test]
fn anti_aliasing_brings_an_edge_near_its_true_coverage() {
    for mut rig in rigs() {
        for angle in [0.15_f32, 1.3, 2.6] {
            let half_plane = Affine3A::from_rotation_z(angle)
                * Affine3A::from_scale(Vec3::splat(4.0))
                * Affine3A::from_translation(Vec3::NEG_Y);
            let coverage = |pixel| {
                let sample = |i: u32| {
                    place(uv(pixel) + (vec2((i % 8) as f32, (i / 8) as f32) - 3.5) / 512.0)
                };
                let inside = |i: &u32| sample(*i).dot(vec3(-angle.sin(), angle.cos(), 0.0)) < 0.0;
                (0..64).filter(inside).count() as f32 / 64.0
            };
            let truth = image(SIZE.into(), |pixel| {
                let depth = place(uv(pixel)).dot(vec3(angle.sin(), -angle.cos(), 0.0)) * 32.0;
                Color::BLACK.with_alpha(if depth.abs() < 1.0 {
                    coverage(pixel)
                } else {
                    depth.clamp(0.0, 1.0)
                })
            });
            let [jagged, smooth] = [false, true].map(|smooth| {
                let picture = rig.picture(|canvas| {
                    canvas.anti_alias(smooth);
                    canvas.mesh(&wall(), &unlit(Color::BLACK).into(), half_plane);
                });
                Comparison::new(&picture, &truth, 56).past()
            });
            assert!(
                jagged > 30 && smooth * 4 < jagged,
                "{}: {smooth} of {jagged}",
                rig.name("edges")
            );
        }
    }
}

//! glTF's material extensions.

use std::sync::Arc;

use glam::{Affine2, Affine3A, UVec2, Vec2, Vec3, vec2, vec3};
use greenroom_media::{Ambient, Color, Filter, Image, Light, Material, Mesh, Texture};
use greenroom_render::shading::clamped;

use crate::{
    old_devices::is_bare,
    reference::{BLUE, RED, encode, shade, shade_coated},
    rig::{Device, draw_wall, image, place, rigs, unlit, uv, wall, wall_with},
};

fn lights() -> [Light; 2] {
    let lamp = Light::point(vec3(0.3, 0.2, 0.9), 4.0, Color::WHITE, 0.5);
    [lamp, Light::sun(vec3(1.0, -0.3, -0.4), Color::hex(0xFFE0C0), 1.0)]
}

fn solid(bytes: [u8; 4]) -> Option<Texture> {
    Some(Texture::new(Image::solid(Color::from_bytes(bytes)).into()))
}

fn changed(change: impl FnOnce(&mut Material)) -> Material {
    let mut material = Material::new(Color::hex(0x806040)).with_finish(0.1, 0.5);
    change(&mut material);
    material
}

fn behind() -> Affine3A {
    Affine3A::from_translation(Vec3::NEG_Z * 3.0)
}

#[test]
fn each_extension_follows_its_equations() {
    let cases = [
        ("ior", changed(|it| it.ior = 2.4)),
        ("specular", changed(|it| (it.specular, it.specular_color) = (0.6, vec3(30.0, 4.0, 0.0)))),
        (
            "gloss",
            changed(|it| (it.glossiness, it.specular_color) = (Some(0.4), vec3(0.7, 0.4, 0.1))),
        ),
        ("clearcoat", changed(|it| (it.clearcoat, it.clearcoat_roughness) = (0.8, 0.25))),
    ];
    for mut rig in rigs() {
        for (case, material) in &cases {
            let picture = rig.picture(|canvas| {
                lights().into_iter().for_each(|light| canvas.light(light));
                // A layered surface is solid: it hides what is drawn after it and behind it.
                draw_wall(canvas, material.clone());
                canvas.mesh(&wall(), &unlit(RED.with_alpha(0.5)).into(), behind());
            });
            rig.check(case, &picture, 3, |pixel| {
                encode(shade(material, place(uv(pixel)), Vec3::Z, Vec3::Z, &lights()))
            });
        }
    }
}

#[test]
fn each_extension_map_takes_its_part() {
    // The coat covers the lower half, by the second set of coordinates turned a quarter.
    let mut half = Texture::new(image([2, 1], |at| Color::rgb(at.x as f32 * 0.8, 0.0, 0.0)));
    (half.sampler, half.uv_set) = (clamped(Filter::Nearest), 1);
    half.transform = Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ZERO);
    let mapped = Arc::new(changed(|it| {
        it.base_color_texture = solid([255, 255, 0, 255]);
        (it.specular_color, it.specular_color_texture) =
            (Vec3::splat(8.0), solid([255, 0, 188, 0]));
        it.specular_texture = solid([0, 0, 0, 153]);
        (it.clearcoat, it.clearcoat_texture) = (1.0, Some(half));
        (it.clearcoat_roughness, it.clearcoat_roughness_texture) = (0.5, solid([0, 153, 0, 255]));
        (it.clearcoat_normal_scale, it.clearcoat_normal_texture) =
            (0.5, solid([153, 204, 230, 255]));
    }));
    let plain = |clearcoat| {
        changed(|it| {
            it.base_color.z = 0.0;
            (it.specular, it.specular_color) = (0.6, vec3(8.0, 0.0, 4.02));
            (it.clearcoat, it.clearcoat_roughness) = (clearcoat, 0.3);
        })
    };
    let (mesh, bent) = (wall_with(|it| it.uv[0] = Vec2::ZERO), vec3(0.1, 0.3, 0.804).normalize());
    let glossy =
        changed(|it| (it.glossiness, it.specular_color) = (Some(0.3), vec3(0.5, 0.0, 0.0)));
    let glossy_mapped = changed(|it| {
        (it.glossiness, it.specular_color_texture) = (Some(0.5), solid([188, 0, 0, 153]));
    });
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            lights().into_iter().for_each(|light| canvas.light(light));
            canvas.mesh(&mesh, &mapped, Affine3A::IDENTITY);
        });
        rig.check("layer maps", &picture, 3, |pixel| {
            let material = plain(if pixel.y < 32 { 0.0 } else { 0.8 });
            encode(shade_coated(&material, place(uv(pixel)), [Vec3::Z, bent], Vec3::Z, &lights()))
        });

        let picture = rig.picture(|canvas| {
            lights().into_iter().for_each(|light| canvas.light(light));
            draw_wall(canvas, glossy_mapped.clone());
        });
        rig.check("a glossiness map", &picture, 3, |pixel| {
            encode(shade(&glossy, place(uv(pixel)), Vec3::Z, Vec3::Z, &lights()))
        });
    }
}

#[test]
fn white_varnish_and_clear_glass_vanish_in_even_light() {
    let (light, ball) = (vec3(0.5, 0.3, 0.1), Arc::new(Mesh::sphere()));
    let smooth = Material::default().with_finish(0.0, 0.0);
    for mut rig in rigs() {
        for material in
            [Material::default().with_clearcoat(0.0), smooth.clone().with_transmission(0.5, 1.5)]
        {
            let picture = rig.picture(|canvas| {
                canvas.background(encode(light));
                canvas.ambient(Ambient { sky: light, ground: light });
                canvas.mesh(&ball, &material.into(), Affine3A::from_scale(Vec3::splat(1.8)));
            });
            rig.check("the layered furnace", &picture, 3, |_| encode(light));
        }
    }
}

#[test]
fn glass_tints_absorbs_and_bends_what_is_behind_it() {
    let ramp = |uv: Vec2| vec3(uv.x, uv.y, 0.8);
    let painted = wall_with(|it| it.color = ramp(it.uv[0]).extend(1.0).into());
    let normal = vec3(0.3, 0.4, 0.75_f32.sqrt());
    let leaning = wall_with(|it| it.normal = normal);
    let mut glass = Material::default().with_finish(0.0, 0.0).with_transmission(0.5, 1.5);
    (glass.base_color.z, glass.attenuation_distance) = (0.5, 0.4);
    glass.attenuation_color = vec3(1.0, 0.5, 1.0);
    (glass.transmission_texture, glass.thickness_texture) =
        (solid([204, 0, 0, 255]), solid([0, 204, 0, 255]));
    let glass = Arc::new(glass);

    // Snell's law, at 30 degrees, through 0.5 * 0.8 of a mesh that is twice its own size.
    let (depth, turn) = (0.8, 30_f32.to_radians() - (0.5_f32 / 1.5).asin());
    let shift = -normal.truncate().normalize() * turn.sin() * depth;
    let through = vec3(1.0, 0.5_f32.powf(depth / 0.4), 0.5) * 0.8 * 0.96;
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.mesh(&leaning, &glass, Affine3A::from_scale(Vec3::splat(2.0)));
            canvas.mesh(&painted, &unlit(Color::WHITE).into(), behind());
        });
        rig.check("refraction", &picture, 3, |pixel| {
            let seen = uv(pixel) + shift * vec2(0.5, -0.5);
            encode(ramp(seen.clamp(uv(UVec2::ZERO), uv(UVec2::splat(63)))) * through)
        });
    }
}

#[test]
fn rough_glass_blurs_and_clear_glass_shows_the_background() {
    let stripes = image([64, 1], |at| if at.x % 4 < 2 { Color::WHITE } else { Color::BLACK });
    let stripes = Arc::new(unlit(Color::WHITE).with_texture(Texture::new(stripes)));
    let pane =
        |roughness| Material::default().with_finish(0.0, roughness).with_transmission(0.0, 1.5);
    for mut rig in rigs() {
        let mut through = |roughness| {
            rig.picture(|canvas| {
                draw_wall(canvas, pane(roughness));
                canvas.mesh(&wall(), &stripes, behind());
            })
        };
        let (clear, frosted) = (through(0.0), through(0.6));
        rig.check("clear", &clear, 3, |at| {
            encode(Vec3::splat(if at.x % 4 < 2 { 0.96 } else { 0.0 }))
        });
        // Without half floats the blur is made in the packed values, as a blend is.
        let average = if is_bare() { 0.146 } else { 0.5 };
        rig.check("frosted", &frosted, 4, |_| encode(Vec3::splat(average * 0.96)));

        for (ground, expected) in
            [(BLUE, encode(Vec3::Z * 0.96)), (Color::TRANSPARENT, Color::BLACK.with_alpha(0.04))]
        {
            let picture = rig.picture(|canvas| {
                canvas.background(ground);
                draw_wall(canvas, pane(0.0));
            });
            rig.check("glass before the background", &picture, 2, |_| expected);
        }
    }
}

#[test]
fn maps_past_the_samplers_give_way_and_are_reported() {
    let white = solid([255; 4]);
    let mut material = Material::new(Color::BLACK).with_clearcoat(0.5).with_glow(BLUE, 1.0);
    for map in [
        &mut material.base_color_texture,
        &mut material.metallic_roughness_texture,
        &mut material.normal_texture,
        &mut material.occlusion_texture,
        &mut material.specular_texture,
        &mut material.specular_color_texture,
        &mut material.clearcoat_texture,
        &mut material.clearcoat_roughness_texture,
        &mut material.clearcoat_normal_texture,
    ] {
        map.clone_from(&white);
    }
    (material.emissive_texture, material.clearcoat_normal_scale) = (solid([0, 0, 188, 255]), 0.0);
    // How many gl1 has is up to the device.
    for mut rig in rigs().filter(|rig| rig.device != Device::Gl1) {
        rig.record(|canvas| draw_wall(canvas, material.clone()));
        let (picture, report) = rig.capture_refused();
        assert!(report.contains("9 of the 10"), "{report}");
        rig.check("ten maps", &picture, 2, |_| encode(Vec3::Z * 0.5 * 0.96));
    }
}

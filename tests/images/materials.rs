use std::sync::Arc;

use glam::{Affine2, Affine3A, UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use greenroom_media::{
    AlphaMode, Ambient, Color, Filter, Image, Light, Material, Mesh, Texture, Topology, Vertex,
    Wrap,
};
use greenroom_render::shading::clamped;

use crate::{
    reference::{BLUE, GREEN, RED, encode, shade},
    rig::{draw_wall, image, place, rigs, unlit, uv, wall, wall_with},
};

fn solid(bytes: [u8; 4]) -> Option<Texture> {
    Some(Texture::new(Image::solid(Color::from_bytes(bytes)).into()))
}

fn linear(color: Color) -> Vec3 {
    color.to_linear().truncate()
}

#[test]
fn every_map_and_factor_takes_its_part() {
    let (sun, ambient) = (Light::sun(vec3(-0.5, -0.6, -1.0), Color::WHITE, 2.0), Vec3::splat(0.3));
    let mut mapped =
        Material::new(Color::hex(0xFFE0C0)).with_finish(1.0, 0.8).with_glow(Color::WHITE, 0.5);
    mapped.base_color_texture = solid([200, 220, 240, 0]);
    mapped.metallic_roughness_texture = solid([0, 153, 102, 255]);
    (mapped.normal_texture, mapped.normal_scale) = (solid([153, 204, 230, 255]), 0.5);
    (mapped.occlusion_texture, mapped.occlusion_strength) = (solid([51, 255, 255, 255]), 0.5);
    mapped.emissive_texture = solid([0, 100, 0, 255]);
    let (painted, tint) =
        (wall_with(|vertex| vertex.color = [0.5, 1.0, 1.0, 1.0]), Color::hex(0xFFC0A0));

    let mut plain = Material::default().with_finish(0.4, 0.8 * 0.6);
    let color = linear(Color::hex(0xFFE0C0))
        * linear(Color::hex(0xC8DCF0))
        * vec3(0.5, 1.0, 1.0)
        * linear(tint);
    plain.base_color = color.extend(1.0);
    let glow = linear(Color::hex(0x006400)) * 0.5 * linear(tint);
    let surroundings = color.lerp(Vec3::ONE, 0.04).lerp(color, 0.4) * ambient * 0.6;

    mapped.double_sided = true;
    let (mapped, bent) = (Arc::new(mapped), vec3(0.2 * 0.5, 0.6 * 0.5, 0.804).normalize());
    for mut rig in rigs() {
        for (case, transform, normal) in [
            ("front", Affine3A::IDENTITY, bent),
            ("mirrored", Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)), bent * vec3(-1.0, 1.0, 1.0)),
            ("stretched", Affine3A::from_scale(vec3(3.0, 1.0, 0.2)), bent),
            // Turned round, and then reversed whole because its back is seen.
            ("back", Affine3A::from_rotation_y(std::f32::consts::PI), bent * vec3(1.0, -1.0, 1.0)),
        ] {
            let picture = rig.picture(|canvas| {
                canvas.light(sun);
                canvas.ambient(Ambient { sky: ambient, ground: ambient });
                canvas.tinted_mesh(&painted, &mapped, transform, tint);
            });
            let expected =
                encode(shade(&plain, Vec3::ZERO, normal, Vec3::Z, &[sun]) + surroundings + glow);
            rig.check(&format!("maps, {case}"), &picture, 2, |_| expected);
        }
    }
}

#[test]
fn normals_stay_square_to_a_squashed_surface() {
    let (sun, material) =
        (Light::sun(vec3(-1.0, 0.0, -0.5), Color::WHITE, 2.0), Material::default());
    let squashed = Affine3A::from_scale(vec3(2.0, 1.0, 0.5)) * Affine3A::from_rotation_y(0.8);
    let normal = (squashed.matrix3.inverse().transpose() * Vec3::Z).normalize();
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.light(sun);
            canvas.mesh(&wall(), &material.clone().into(), squashed);
        });
        rig.check("squashed", &picture, 2, |_| {
            encode(shade(&material, Vec3::ZERO, normal, Vec3::Z, &[sun]))
        });
    }
}

#[test]
fn textures_of_odd_sizes_wrap_and_follow_their_coordinates() {
    // Thirds of the image, each wide enough to survive being stretched to a power of two.
    let color =
        |third: UVec2| Color::from_bytes([third.x as u8 * 120, third.y as u8 * 120, 40, 255]);
    let thirds = image([96, 48], |at| color(at / uvec2(32, 16)));
    let second_set = wall_with(|vertex| vertex.uv[0] = Vec2::ZERO);
    let transform =
        Affine2::from_cols(vec2(0.0, 8.0 / 3.0), vec2(8.0 / 3.0, 0.0), vec2(-1.0, -2.0 / 3.0));
    for mut rig in rigs() {
        for wrap in [[Wrap::Repeat, Wrap::Mirror], [Wrap::Clamp, Wrap::Repeat]] {
            let mut texture = Texture::new(thirds.clone());
            (texture.sampler, texture.uv_set, texture.transform) =
                (clamped(Filter::Nearest), 1, transform);
            texture.sampler.wrap = wrap;
            let material = unlit(Color::WHITE).with_texture(texture).into();
            let picture =
                rig.picture(|canvas| canvas.mesh(&second_set, &material, Affine3A::IDENTITY));
            rig.check(&format!("{wrap:?}"), &picture, 2, |pixel| {
                let at = transform.transform_point2(uv(pixel));
                let wrapped = [0, 1].map(|axis| match wrap[axis] {
                    Wrap::Repeat => at[axis].rem_euclid(1.0),
                    Wrap::Mirror => 1.0 - (at[axis].rem_euclid(2.0) - 1.0).abs(),
                    Wrap::Clamp => at[axis].clamp(0.0, 0.99),
                });
                color((Vec2::from(wrapped) * 3.0).as_uvec2())
            });
        }
    }
}

#[test]
fn a_distant_checkerboard_fades_to_its_average() {
    let board =
        image([16, 16], |at| if (at.x + at.y) % 2 == 0 { Color::WHITE } else { Color::BLACK });
    let mut texture = Texture::new(board);
    texture.transform = Affine2::from_scale(Vec2::splat(37.0));
    // Mesa's ES 2.0 has no sRGB textures, so it averages before it decodes.
    let old = crate::old_devices::is_es_2();
    let average = if old { Color::rgb(0.5, 0.5, 0.5) } else { encode(Vec3::splat(0.5)) };
    for mut rig in rigs() {
        let picture = rig
            .picture(|canvas| draw_wall(canvas, unlit(Color::WHITE).with_texture(texture.clone())));
        rig.check("mipmaps", &picture, 3, |_| average);
    }
}

#[test]
fn masks_cut_at_their_threshold_and_backs_are_culled() {
    let fading = wall_with(|vertex| vertex.color[3] = vertex.uv[0].x);
    let mut masked = unlit(GREEN);
    masked.alpha_mode = AlphaMode::Mask(0.25);
    let masked = Arc::new(masked);
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.mesh(&fading, &masked, Affine3A::IDENTITY);
            canvas.mesh(&wall(), &unlit(RED).into(), Affine3A::from_rotation_y(3.0));
            // A mirror turns the winding round, and the front is still the front.
            let mirror = Affine3A::from_translation(vec3(0.0, 1.0, -2.0))
                * Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
            canvas.mesh(&wall(), &unlit(BLUE).into(), mirror);
        });
        rig.check("mask", &picture, 1, |at| match at {
            UVec2 { x: 16.., .. } => GREEN,
            UVec2 { y: ..32, .. } => BLUE,
            _ => Color::TRANSPARENT,
        });
    }
}

#[test]
fn points_and_lines_without_normals_are_unlit() {
    let mesh = |topology, places: [Vec2; 2]| {
        let vertices =
            places.map(|at| Vertex::new(place((at + 0.5) / 64.0), Vec3::ZERO, Vec2::ZERO));
        Arc::new(Mesh::new(topology, vertices.into(), vec![0, 1]).unwrap())
    };
    let points = mesh(Topology::Points, [vec2(5.0, 9.0), vec2(50.0, 40.0)]);
    let line = mesh(Topology::Lines, [vec2(-4.0, 20.0), vec2(70.0, 20.0)]);
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.light(Light::sun(Vec3::NEG_Z, Color::WHITE, 3.0));
            canvas.mesh(&points, &Material::new(RED).into(), Affine3A::IDENTITY);
            canvas.mesh(&line, &Material::new(BLUE).into(), Affine3A::IDENTITY);
        });
        rig.check("points and lines", &picture, 1, |at| match at.into() {
            (5, 9) | (50, 40) => RED,
            (_, 20) => BLUE,
            _ => Color::TRANSPARENT,
        });
    }
}

#[test]
fn a_mesh_past_16_bit_indices_is_drawn_whole() {
    // 257 x 257 shared vertices, coloured by their place.
    let vertex = |index: u32| {
        let uv = uvec2(index % 257, index / 257).as_vec2() / 256.0;
        Vertex { color: [uv.x, uv.y, 0.0, 1.0], ..Vertex::new(place(uv), Vec3::Z, uv) }
    };
    let quad =
        |index: u32| [0, 257, 1, 1, 257, 258].map(|step| index / 256 * 257 + index % 256 + step);
    let (vertices, indices) =
        ((0..257 * 257).map(vertex).collect(), (0..256 * 256).flat_map(quad).collect());
    let mesh = Arc::new(Mesh::new(Topology::Triangles, vertices, indices).unwrap());
    for mut rig in rigs() {
        let picture = rig
            .picture(|canvas| canvas.mesh(&mesh, &unlit(Color::WHITE).into(), Affine3A::IDENTITY));
        rig.check("a large mesh", &picture, 2, |at| encode(uv(at).extend(0.0)));
    }
}

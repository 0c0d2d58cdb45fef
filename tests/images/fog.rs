use std::sync::Arc;

use glam::{Affine3A, Vec3, vec3};
use greenroom_media::{
    Ambient, BlendMode, Camera, Color, Environment, Fog, Light, Material, Projection, Sky, ToneMap,
};
use greenroom_tests::Comparison;

use crate::{
    reference::{encode, shade},
    rig::{draw_wall, pixel, place, rigs, unlit, uv, wall},
};

const HAZE: Color = Color::hex(0x90A8C0);
const PAINT: Color = Color::hex(0xC04020);

fn linear(color: Color) -> Vec3 {
    color.to_linear().truncate()
}

#[test]
fn fog_thickens_with_distance_on_every_kind_of_surface() {
    let (eye, sun) = (Vec3::Z, Light::sun(Vec3::NEG_Z, Color::WHITE, 2.0));
    // From here the wall just fills the view, and its corners are 1.7 times as far as its middle.
    let projection = Projection::Perspective { fov_y: 90_f32.to_radians(), near: 0.1, far: 10.0 };
    let even: fn(f32) -> f32 = |distance| ((distance - 1.1) / 0.5).clamp(0.0, 1.0);
    let natural: fn(f32) -> f32 = |distance| 1.0 - (-0.5 * distance).exp();
    let fogs = [(Fog::linear(HAZE, 1.1, 1.6), even), (Fog::exponential(HAZE, 0.5), natural)];
    let glowing = Material::new(PAINT).with_glow(Color::WHITE, 0.1);
    let blended = glowing.clone().with_blend(BlendMode::Normal);
    for mut rig in rigs() {
        for (fog, amount) in fogs {
            for (case, material) in
                [("lit", &glowing), ("blended", &blended), ("unlit", &unlit(PAINT))]
            {
                let picture = rig.picture(|canvas| {
                    canvas.camera(Camera { projection, ..Camera::looking_at(eye, Vec3::ZERO) });
                    canvas.fog(fog);
                    canvas.light(sun);
                    draw_wall(canvas, material.clone());
                });
                rig.check(&format!("fog on {case}"), &picture, 3, |pixel| {
                    let at = place(uv(pixel));
                    let lit = shade(material, at, Vec3::Z, (eye - at).normalize(), &[sun]) + 0.1;
                    let light = if material.unlit { linear(PAINT) } else { lit };
                    encode(light.lerp(linear(HAZE), amount(at.distance(eye))))
                });
            }
        }
    }
}

#[test]
fn a_glow_fades_in_fog_and_adds_none_of_its_colour() {
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.background(Color::BLACK);
            // The flat view is 10 away.
            canvas.fog(Fog::linear(HAZE, 4.0, 12.0));
            draw_wall(canvas, unlit(Color::hex(0xFF0000)).with_blend(BlendMode::Add));
        });
        rig.check("a glow in fog", &picture, 2, |_| Color::rgb(0.25, 0.0, 0.0));
    }
}

#[test]
fn thick_fog_meets_the_background_under_every_tone_map() {
    let (mesh, material) = (wall(), Arc::new(Material::new(PAINT)));
    for mut rig in rigs() {
        for curve in [ToneMap::Neutral, ToneMap::Filmic, ToneMap::Reinhard, ToneMap::Clamp] {
            for color in [0x90A8C0, 0x101828, 0xB0D8F8, 0xFFFFFF].map(Color::hex) {
                let picture = rig.picture(|canvas| {
                    canvas.background(color);
                    canvas.tone_map(curve, 3.0);
                    canvas.fog(Fog::linear(color, 0.0, 5.0));
                    canvas.mesh(&mesh, &material, Affine3A::from_translation(Vec3::X));
                });
                rig.check(&format!("{color:?} fog under {curve:?}"), &picture, 3, |_| color);
            }
        }
    }
}

#[test]
fn thick_fog_meets_the_skybox() {
    let environment = Arc::new(Environment::from_fn(|way| way * 0.4 + 0.4));
    for mut rig in rigs() {
        let turned = Sky::new(&environment).with_rotation(1.0);
        for (sky, blur) in [(Sky::default(), 0.0), (Sky::default(), -1.0), (turned, 0.0)] {
            let [clear, hidden] = [false, true].map(|has_wall| {
                rig.picture(|canvas| {
                    canvas.camera(Camera::looking_at(vec3(0.0, 0.0, 3.0), Vec3::ZERO));
                    canvas.ambient(Ambient::default());
                    canvas.sky(sky.clone().with_skybox(blur));
                    canvas.fog(Fog::linear(PAINT, 0.0, 2.0));
                    if has_wall {
                        draw_wall(canvas, Material::new(PAINT));
                    }
                })
            });
            assert!(pixel(&clear, [32, 8]).g > pixel(&clear, [32, 56]).g + 0.1, "the sky is drawn");
            Comparison::new(&hidden, &clear, 3).assert_at_most(0, &rig.name("fog before a skybox"));
        }
    }
}

use std::sync::Arc;

use glam::{Affine2, Affine3A, Quat, Vec2, Vec3, uvec2, vec3};
use greenroom_canvas::Canvas;
use greenroom_media::{
    Ambient, Camera, Color, Environment, Fog, Light, LightKind, Material, Mesh, Rect, Sky, Texture,
    ToneMap,
};
use greenroom_tests::Comparison;

use crate::rig::{image, plain_world, rigs};

/// Textures, normal maps, metals, glow, shadows and each kind of light.
pub(crate) fn courtyard(canvas: &mut Canvas<'_>) {
    canvas.camera(Camera::looking_at(vec3(3.0, 3.5, 6.0), vec3(0.0, 0.3, 0.0)));
    canvas.ambient(Ambient::default());
    canvas.tone_map(ToneMap::Neutral, 1.0);
    canvas.light(Light::sun(vec3(0.6, -1.0, -0.5), Color::hex(0xFFF0DD), 2.0));
    canvas.light(Light::point(vec3(-2.0, 0.6, 1.5), 4.0, Color::hex(0xFF6030), 3.0));
    let (position, direction) = (vec3(2.0, 3.0, 1.5), Vec3::NEG_Y);
    let spot = LightKind::Spot { position, direction, range: 8.0, inner: 0.2, outer: 0.4 };
    canvas.light(Light::new(spot, Color::hex(0x4080FF), 30.0));

    let tiles = image([32, 32], |at| {
        Color::hex(if (at.x < 16) == (at.y < 16) { 0xB0A898 } else { 0x887F70 })
    });
    let mut tiles = Texture::new(tiles);
    tiles.transform = Affine2::from_scale(Vec2::splat(4.0));
    let floor = Material::default().with_texture(tiles).into();
    canvas.mesh(&Mesh::plane().into(), &floor, Affine3A::from_scale(Vec3::splat(14.0)));

    let ripples =
        image([32, 32], |at| Color::rgb(0.5 + 0.2 * (at.x as f32 * 0.785).sin(), 0.5, 0.95));
    let shapes = [Mesh::sphere(), Mesh::cube(), Mesh::cylinder()].map(Arc::new);
    for index in 0..9 {
        let (column, row) = ((index % 3) as f32, (index / 3) as f32);
        let mut material = Material::new(Color::rgb(0.9 - row * 0.3, 0.6, 0.3 + column * 0.3))
            .with_finish(row / 2.0, 0.2 + column * 0.3)
            .with_glow(Color::hex(0xFFA040), if index == 6 { 6.0 } else { 0.0 });
        material.normal_texture = (index % 2 == 1).then(|| Texture::new(ripples.clone()));
        let at = vec3(column * 1.8 - 1.8, 0.5, row * 1.8 - 1.8);
        let transform = Affine3A::from_rotation_translation(Quat::from_rotation_y(row), at);
        canvas.mesh(&shapes[(index + index / 3) % 3], &material.into(), transform);
    }
}

#[test]
fn the_renderers_agree_on_99_percent_of_covered_pixels() {
    let size = uvec2(320, 180);
    // gl1 stays open while the others draw, and draws again after each: they share the thread.
    let mut rigs = rigs();
    let Some(mut first) = rigs.next() else { return };
    first.renderer.resize(size).unwrap();
    for mut rig in rigs {
        rig.renderer.resize(size).unwrap();
        let (actual, expected) = (rig.picture(courtyard), first.picture(courtyard));
        let comparison = Comparison::new(&actual, &expected, 8);
        assert!(comparison.covered() > actual.pixels().len() / 2);
        comparison.assert_at_most(comparison.covered() / 100, &rig.name("agreement"));
    }
}

#[test]
fn every_feature_at_once_is_the_same_in_a_view_and_on_each_renderer() {
    let size = uvec2(150, 90);
    let environment = Arc::new(Environment::from_fn(|way| way * 0.3 + 0.4));
    let text = "uniform sampler2D one; uniform sampler2D other;
        void surface(inout Surface s, vec2 uv) { s.color *= texture(one, uv).rgb * texture(other, uv).gbr; }";
    let shader = Arc::new(greenroom_render::shaders::parse("test.glsl", text).unwrap().shader);
    let tint = image([2, 2], |_| Color::rgb(1.0, 0.9, 0.6));
    // With the shader's two, the shadows, the environment and the backdrop, these fill 8 samplers.
    let mut glass = Material::default().with_finish(0.0, 0.3).with_transmission(0.4, 1.5);
    glass = glass.with_clearcoat(0.3).with_texture(Texture::new(tint.clone()));
    glass.clearcoat_texture = Some(Texture::new(tint.clone()));
    glass.thickness_texture = Some(Texture::new(tint.clone()));
    let (ball, glass) = (Arc::new(Mesh::sphere()), Arc::new(glass));
    let scene = |canvas: &mut Canvas<'_>| {
        plain_world(canvas);
        courtyard(canvas);
        canvas.sky(Sky::new(&environment).with_skybox(0.2));
        canvas.fog(Fog::exponential(Color::WHITE, 0.04));
        let from = vec3(-3.0, 3.0, 3.0);
        canvas.shadowed_light(Light::spot(from, -from, 12.0, 0.5, Color::WHITE, 20.0));
        canvas.set_shader(&shader).texture("one", &tint).texture("other", &tint);
        canvas.mesh(&ball, &glass, Affine3A::from_translation(vec3(2.0, 2.6, 3.0)));
    };
    let mut first = None;
    for mut rig in rigs() {
        rig.renderer.resize(size).unwrap();
        let direct = rig.picture(scene);
        let area = Rect::new(Vec2::ZERO, size.as_vec2());
        let viewed = rig.picture(|canvas| canvas.view_3d(area, scene));
        for (case, picture) in [("all in a view", &viewed), ("all at once", &direct)] {
            let comparison =
                Comparison::new(picture, first.get_or_insert_with(|| direct.clone()), 8);
            comparison.assert_at_most(picture.pixels().len() / 100, &rig.name(case));
        }
    }
}

use std::sync::Arc;

use glam::{Affine2, Affine3A, Quat, Vec2, Vec3, uvec2, vec3};
use greenroom_canvas::Canvas;
use greenroom_media::{Ambient, Camera, Color, Light, LightKind, Material, Mesh, Texture, ToneMap};
use greenroom_tests::Comparison;

use crate::rig::{image, rigs};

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

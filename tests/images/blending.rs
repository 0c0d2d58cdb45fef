//! Blend modes and masks.

use std::sync::Arc;

use glam::{Affine2, Affine3A, Vec2, Vec3, Vec4Swizzles, vec2};
use greenroom_canvas::{Canvas, Sprite};
use greenroom_media::{BlendMode, Color, Filter, Grid, Layer, LayerContent, Rect, TileMap};

use crate::{
    old_devices,
    reference::{BLUE, RED, encode, over},
    rig::{SIZE, draw_wall, ground, image, pixel, rigs, unlit, uv, wall},
    sprites::varied,
};

/// `top` over an opaque colour.
pub(crate) fn blended(mode: BlendMode, top: Color, below: Color) -> Color {
    let (source, backdrop) = (Vec3::new(top.r, top.g, top.b), Vec3::new(below.r, below.g, below.b));
    let Vec3 { x, y, z } = match mode {
        BlendMode::Normal => backdrop.lerp(source, top.a),
        BlendMode::Add => (backdrop + source * top.a).min(Vec3::ONE),
        BlendMode::Multiply => backdrop.lerp(backdrop * source, top.a),
        BlendMode::Screen => backdrop.lerp(1.0 - (1.0 - backdrop) * (1.0 - source), top.a),
        BlendMode::Replace => return top,
        _ => return below.with_alpha(1.0 - top.a),
    };
    Color::rgb(x, y, z)
}

#[test]
fn each_mode_follows_its_formula_for_sprites_and_for_a_maps_layers() {
    use BlendMode::*;
    let (ground, top) = (ground(), varied(SIZE.into()));
    for mut rig in rigs() {
        for mode in [Normal, Add, Multiply, Screen, Replace, Erase] {
            let content =
                LayerContent::Image { image: Some(top.clone()), repeat: Default::default() };
            let mut layer = Layer::new("top", content);
            layer.blend = mode;
            let map =
                Arc::new(TileMap::new(Grid::orthogonal([4, 4], [16, 16]), vec![], vec![layer]));
            for is_map in [false, true] {
                let picture = rig.picture(|canvas| {
                    canvas.sprite(&ground, Vec2::ZERO);
                    match is_map {
                        true => canvas.tile_map(&map, Vec2::ZERO),
                        false => canvas.blended(mode, |canvas| canvas.sprite(&top, Vec2::ZERO)),
                    }
                    canvas.rect(Rect::new(Vec2::ZERO, Vec2::ONE), BLUE);
                });
                rig.check(&format!("{mode:?}, {is_map}"), &picture, 2, |at| {
                    match at.max_element() {
                        0 => BLUE,
                        _ => blended(mode, pixel(&top, at), pixel(&ground, at)),
                    }
                });
            }
        }
    }
}

#[test]
fn a_mesh_adds_its_light_or_multiplies_what_is_behind() {
    let (behind, front) = (Color::rgb(0.5, 0.3, 0.6), Color::rgba(0.4, 0.6, 0.5, 0.5));
    let (light, tint) = (behind.to_linear().xyz(), front.to_linear().xyz());
    // In bytes the scene is kept on a curve, so sums and products are only near.
    let bound = if old_devices::is_bare() { 24 } else { 2 };
    for mut rig in rigs() {
        for (mode, expected) in [
            (BlendMode::Add, light + tint * 0.5),
            (BlendMode::Multiply, light * Vec3::ONE.lerp(tint, 0.5)),
        ] {
            let picture = rig.picture(|canvas| {
                draw_wall(canvas, unlit(behind));
                let material = unlit(front).with_blend(mode).into();
                canvas.mesh(&wall(), &material, Affine3A::from_translation(Vec3::Z));
            });
            rig.check(&format!("{mode:?} in 3D"), &picture, bound, |_| encode(expected));
        }
    }
}

#[test]
fn a_mask_of_several_things_keeps_or_cuts_as_far_as_they_are_opaque() {
    let (ground, fade) = (ground(), image([20, 10], |at| RED.with_alpha(at.x as f32 / 19.0)));
    let (bar, clip) = (
        Rect::new(vec2(30.0, 35.0), vec2(4.0, 20.0)),
        Rect::new(vec2(5.0, 8.0), vec2(200.0, 42.0)),
    );
    let coverage = |at: Vec2| {
        let faded = Rect::new(vec2(20.0, 30.0), vec2(20.0, 10.0)).contains(at);
        if bar.contains(at) { 1.0 } else { f32::from(faded) * (at.x - 20.0) / 19.0 }
    };
    for mut rig in rigs() {
        // Large enough for the mask's own targets to be cut down.
        rig.renderer.resize(SIZE * 3).unwrap();
        for is_inverse in [false, true] {
            let picture = rig.picture(|canvas| {
                canvas.background(BLUE);
                canvas.set_view(Affine2::from_translation(Vec2::splat(100.0)));
                canvas.set_clip(Some(clip));
                let mask = |canvas: &mut Canvas| {
                    canvas.sprite(&fade, vec2(20.0, 30.0));
                    canvas.rect(bar, RED);
                };
                let content = |canvas: &mut Canvas| canvas.sprite(&ground, Vec2::ZERO);
                if is_inverse {
                    canvas.masked_out(mask, content)
                } else {
                    canvas.masked(mask, content)
                }
            });
            rig.check(&format!("mask, inverse: {is_inverse}"), &picture, 2, |at| {
                let at = at.as_vec2() - 100.0;
                if !clip.contains(at) || at.x >= 64.0 {
                    return BLUE;
                }
                let alpha = if is_inverse { 1.0 - coverage(at) } else { coverage(at) };
                over(pixel(&ground, at.as_uvec2()).with_alpha(alpha), BLUE)
            });
        }
    }
}

#[test]
fn a_group_blends_as_one_picture_and_a_glow_in_it_still_glows() {
    let ground = ground();
    let half = |x| Sprite::at(vec2(x, 0.0)).size(vec2(24.0, 64.0));
    let [red, blue] = [RED, BLUE].map(|color| image([1, 1], |_| color));
    let glow = image([1, 1], |_| Color::rgb(0.3, 0.2, 0.1));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.sprite(&ground, Vec2::ZERO);
            canvas.set_filter(Filter::Linear);
            canvas
                .group(|canvas| canvas.blended(BlendMode::Add, |it| it.sprite(&glow, half(40.0))));
            canvas.set_blend(BlendMode::Multiply);
            canvas.group(|canvas| {
                canvas.sprite(&red, half(0.0));
                canvas.sprite(&blue, half(16.0));
            });
        });
        rig.check("groups", &picture, 2, |at| {
            let (mode, top) = match uv(at).x * 64.0 {
                ..16.0 => (BlendMode::Multiply, RED),
                ..40.0 => (BlendMode::Multiply, BLUE),
                _ => (BlendMode::Add, pixel(&glow, [0, 0])),
            };
            blended(mode, top, pixel(&ground, at))
        });
    }
}

use std::sync::Arc;

use glam::{Affine2, IVec2, UVec2, Vec2, uvec2, vec2};
use greenroom_canvas::{Canvas, Pixmap, Sprite};
use greenroom_media::{Color, Filter, Image, Rect, SpriteRun, Sprites};

use crate::{
    reference::{BLUE, GREEN, RED, over},
    rig::{SIZE, image, pixel, rigs},
};

/// No two pixels alike, and every alpha.
pub(crate) fn varied(size: [u32; 2]) -> Arc<Image> {
    image(size, |UVec2 { x, y }| {
        Color::from_bytes([x * 4, y * 4, x * y, x * 7 + y * 29].map(|it| it as u8))
    })
}

#[test]
fn an_image_comes_back_with_its_own_pixels() {
    // Odd sides, so that nothing lines up by luck.
    let original = varied([61, 37]);
    for mut rig in rigs() {
        rig.renderer.resize(original.size()).unwrap();
        for (filter, offset) in
            [(Filter::Nearest, 0.0), (Filter::Linear, 0.0), (Filter::Nearest, 0.5)]
        {
            let picture = rig.picture(|canvas| {
                canvas.set_filter(filter);
                canvas.sprite(&original, Vec2::splat(offset));
            });
            rig.check(&format!("1:1 {filter:?} at {offset}"), &picture, 0, |at| {
                pixel(&original, at)
            });
        }
    }
}

#[test]
fn sprites_blend_in_order_and_in_srgb_with_their_tints() {
    let (below, white) = (varied(SIZE.into()), Arc::new(Image::solid(Color::WHITE)));
    let ground = Color::rgba(0.2, 0.4, 0.9, 0.5);
    for mut rig in rigs() {
        rig.record(|canvas| {
            canvas.background(ground);
            canvas.sprite(&below, Vec2::ZERO);
            canvas.sprite(
                &white,
                Sprite::at(Vec2::ZERO).size(vec2(32.0, 64.0)).tint(Color::rgba(1.0, 0.5, 0.0, 0.8)),
            );
        });
        rig.list.runs[1].tint = Color::rgba(0.5, 1.0, 1.0, 0.5);
        let picture = rig.capture();
        rig.check("blending", &picture, 2, |at| {
            let top = Color::rgba(0.5, 0.5, 0.0, if at.x < 32 { 0.4 } else { 0.0 });
            over(top, over(pixel(&below, at), ground))
        });
    }
}

#[test]
fn a_flipped_and_turned_sprite_shows_the_right_part() {
    let sheet = varied([80, 80]);
    let sprite = Sprite::at(Vec2::splat(32.0)).centered().source([5, 9], SIZE);
    for mut rig in rigs() {
        let turned = sprite.flip(true, false).rotate(std::f32::consts::FRAC_PI_2);
        let picture = rig.picture(|canvas| canvas.sprite(&sheet, turned));
        rig.check("turned", &picture, 0, |at| pixel(&sheet, uvec2(5 + 63 - at.y, 9 + 63 - at.x)));

        let empty = sprite.source([5, 9], [0, 4]).size(Vec2::splat(64.0));
        let picture = rig.picture(|canvas| canvas.sprite(&sheet, empty));
        rig.check("an empty source", &picture, 0, |_| Color::TRANSPARENT);
    }
}

#[test]
fn abutting_tiles_neither_bleed_nor_gape_nor_overlap() {
    // Translucent, so that a pixel drawn twice shows too.
    let tile = GREEN.with_alpha(0.6);
    let inside = |at: UVec2| at.min_element() >= 3 && at.max_element() < 11;
    let sheet = image([15, 15], |at| if inside(at) { tile } else { RED });
    for mut rig in rigs() {
        for filter in [Filter::Nearest, Filter::Linear] {
            for (zoom, turn, offset) in
                [(1.0, 0.0, 0.5), (1.37, 0.0, 0.21), (0.61, 0.0, 0.5), (2.5, 0.3, 0.77)]
            {
                let picture = rig.picture(|canvas| {
                    canvas.background(BLUE);
                    canvas.set_filter(filter);
                    let (zoom, offset) = (Vec2::splat(zoom), Vec2::splat(32.0 + offset));
                    canvas.set_view(Affine2::from_scale_angle_translation(zoom, turn, offset));
                    for index in 0..256 {
                        let at = (uvec2(index % 16, index / 16).as_vec2() - 8.0) * 8.0;
                        canvas.sprite(&sheet, Sprite::at(at).source([3, 3], [8, 8]));
                    }
                });
                rig.check(&format!("tiles {filter:?} at {zoom}"), &picture, 1, |_| {
                    over(tile, BLUE)
                });
            }
        }
    }
}

#[test]
fn long_runs_keep_their_order_in_few_draw_calls_whether_streamed_or_retained() {
    let (white, other) = (Arc::new(Image::solid(Color::WHITE)), Arc::new(Image::solid(BLUE)));
    // Five layers of one sprite a pixel are more than 16-bit indices can name.
    let color = |index: u32| Color::hex(index * 801);
    let area = SIZE.element_product();
    let last_layer = |at: UVec2| color(4 * area + at.y * SIZE.x + at.x);
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.sprite(&other, Vec2::ZERO);
            for index in 0..5 * area {
                let at = uvec2(index % SIZE.x, index % area / SIZE.x).as_vec2();
                canvas.sprite(&white, Sprite::at(at).tint(color(index)));
            }
        });
        rig.check("streamed", &picture, 0, last_layer);
        // gl1 sends them in five pages.
        let calls = if rig.renderer.device().renderer == "gl1" { 6 } else { 2 };
        assert_eq!(rig.renderer.stats().draw_calls, calls, "{}", rig.name("draw calls"));

        let retained = Sprites::Retained(rig.list.sprites.drain(..).collect());
        rig.list.runs = vec![SpriteRun::new(white.clone(), retained)];
        for _ in 0..2 {
            let picture = rig.capture();
            rig.check("retained", &picture, 0, last_layer);
            assert_eq!(rig.renderer.stats().buffers, 1);
        }
    }
}

#[test]
fn a_clip_holds_for_its_own_run_and_for_nothing_after_it() {
    let [below, above] = [BLUE, RED].map(|color| Arc::new(Image::solid(color)));
    let (whole, dot) = (Sprite::at(Vec2::ZERO).size(SIZE.as_vec2()), uvec2(60, 60));
    let clips = [
        Rect::new(vec2(5.0, 9.0), vec2(20.0, 11.0)),
        Rect::new(vec2(-50.0, 40.0), vec2(500.0, 500.0)),
        Rect::new(vec2(70.0, 0.0), vec2(9.0, 9.0)),
        Rect::new(vec2(9.0, 9.0), vec2(-4.0, 4.0)),
        Rect::EMPTY,
    ];
    for mut rig in rigs() {
        for clip in clips {
            rig.record(|canvas| {
                canvas.sprite(&below, whole);
                canvas.sprite(&above, whole);
                canvas.sprite(&below, dot.as_vec2());
            });
            rig.list.runs[1].clip = Some(clip);
            let picture = rig.capture();
            rig.check("clipped", &picture, 0, |at| {
                if clip.contains(at.as_vec2()) && at != dot { RED } else { BLUE }
            });
        }
        // A scissor that was left on would keep the next frame from being cleared.
        rig.list.runs[2].clip = Some(clips[0]);
        rig.capture();
        let picture = rig.picture(|_| {});
        rig.check("after a clip", &picture, 0, |_| Color::TRANSPARENT);
    }
}

#[test]
fn a_tiled_sprite_repeats_from_its_own_place_and_ends_with_its_area() {
    let (sheet, area) = (varied([20, 20]), Rect::new(vec2(3.0, 6.0), vec2(50.0, 41.0)));
    let tile = Sprite::at(vec2(-71.0, 9.0)).source([2, 4], [7, 5]).scale(2.0);
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| canvas.tiled(&sheet, area, tile));
        rig.check("tiled", &picture, 0, |at| {
            let texel = uvec2(2 + (at.x + 71) / 2 % 7, 4 + (at.y + 11) / 2 % 5);
            if area.contains(at.as_vec2()) { pixel(&sheet, texel) } else { Color::TRANSPARENT }
        });
    }
}

#[test]
fn with_mipmaps_a_small_sprite_shows_the_mean_of_its_pixels() {
    // One pixel in 16 is red, and the rest are a green that is not there.
    let is_red = |at: UVec2| at % 4 == UVec2::ZERO;
    let dots = image([256; 2], |at| if is_red(at) { RED } else { GREEN.with_alpha(0.0) });
    for mut rig in rigs() {
        let [smooth, plain] = [true, false].map(|mipmaps| {
            rig.picture(|canvas| {
                canvas.background(BLUE);
                canvas.set_mipmaps(mipmaps);
                canvas.sprite(&dots, Sprite::at(Vec2::ZERO).scale(0.25));
            })
        });
        rig.check("mipmaps", &smooth, 2, |_| over(RED.with_alpha(1.0 / 16.0), BLUE));
        rig.check("no mipmaps", &plain, 0, |_| BLUE);

        let odd = image([70, 67], |at| if (at.x + at.y) % 3 == 0 { RED } else { GREEN });
        let full = rig.picture(|canvas| {
            canvas.set_mipmaps(true);
            canvas.sprite(&odd, Sprite::at(Vec2::ZERO).scale(2.0));
        });
        rig.check("mipmaps of an odd size", &full, 0, |at| pixel(&odd, at / 2));
    }
}

#[test]
fn a_pixmap_shows_each_change_and_sends_only_the_blocks_that_changed() {
    let color = |at: IVec2| Color::from_bytes([at.x as u8, at.y as u8, 99, 255]);
    for mut rig in rigs() {
        let mut pixmap = Pixmap::new([300, 140], BLUE).unwrap();
        // The view holds the corner at which four blocks meet.
        let draw = |pixmap: &Pixmap, filter, canvas: &mut Canvas| {
            canvas.set_filter(filter);
            canvas.pixmap(pixmap, vec2(-100.0, -76.0));
        };
        rig.picture(|canvas| draw(&pixmap, Filter::Nearest, canvas));
        pixmap.paint([120, 110], [20, 500], |at, _| color(at));
        rig.picture(|canvas| draw(&pixmap, Filter::Nearest, canvas));
        let before = rig.list.clone();
        pixmap.set([130, 130], RED);

        for filter in [Filter::Linear, Filter::Nearest] {
            let picture = rig.picture(|canvas| draw(&pixmap, filter, canvas));
            rig.check(&format!("pixmap, {filter:?}"), &picture, 0, |at| {
                match at.as_ivec2() + IVec2::new(100, 76) {
                    IVec2 { x: 130, y: 130 } => RED,
                    at @ IVec2 { x: 120..140, y: 110.. } => color(at),
                    _ => BLUE,
                }
            });
        }
        let is_old =
            |run: &&SpriteRun| before.runs.iter().any(|it| Arc::ptr_eq(&it.image, &run.image));
        assert_eq!(rig.list.runs.iter().filter(|run| !is_old(run)).count(), 1);
    }
}

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine2, Vec2, vec2};
use greenroom_canvas::{Canvas, CanvasCache};
use greenroom_media::{Color, DrawList, Image, Rect, SpriteInstance};
use proptest::prelude::*;

use crate::{VIEW, drawn, image, record, seeded, sprites};

fn xs(list: &DrawList) -> Vec<f32> {
    sprites(list).iter().map(|sprite| sprite.origin.x).collect()
}

#[test]
fn layers_come_before_y_and_equals_keep_their_order() {
    let dot = image([1, 1]);
    let list = drawn(|canvas| {
        canvas.sprite(&dot, vec2(0.0, 0.0));
        canvas.sorted(|layers| {
            layers.at(1, 0.0).sprite(&dot, vec2(5.0, 0.0));
            layers.at(1, -0.0).sprite(&dot, vec2(6.0, 0.0));
            layers.at(1, -2.0).sprite(&dot, vec2(3.0, 0.0));
            layers.at(1, -1.0).sprite(&dot, vec2(4.0, 0.0));
            layers.on(1).sprite(&dot, vec2(2.0, 0.0));
            layers.at(-1, 99.0).sprite(&dot, vec2(1.0, 0.0));
        });
        canvas.sprite(&dot, vec2(7.0, 0.0));
    });
    assert_eq!(xs(&list), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
}

#[test]
fn sorting_batches_by_image_and_allocates_nothing_once_warm() {
    let (images, assets) = ([image([1, 1]), image([1, 1])], BTreeMap::new());
    let (mut list, cache) = (DrawList::default(), CanvasCache::default());
    let mut frame = || {
        let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0).with_cache(&cache);
        canvas.sorted(|layers| {
            for index in 0..2000 {
                let y = (index * 37 % 101) as f32;
                layers.at(index % 2, y).sprite(&images[index as usize % 2], vec2(0.0, y));
            }
        });
        canvas.finish().unwrap();
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
    assert_eq!((list.sprites.len(), list.runs.len()), (2000, 2));
}

#[test]
fn a_missing_image_is_reported_and_the_rest_is_sorted() {
    let (dot, mut list) = (image([1, 1]), DrawList::default());
    let result = record(&mut list, |canvas| {
        canvas.sorted(|layers| {
            layers.on(2).sprite(&dot, vec2(2.0, 0.0));
            layers
                .on(1)
                .sprite(greenroom_abstractions::Handle::<Image>::new("gone.png"), Vec2::ZERO);
            layers.on(0).sprite(&dot, vec2(1.0, 0.0));
        });
    });
    assert!(result.unwrap_err().to_string().contains("gone.png"));
    assert_eq!(xs(&list), [1.0, 2.0]);
}

/// Every kind of call that is recorded in its own way.
fn draw(canvas: &mut Canvas, images: &[Arc<Image>; 2], kind: u8, at: Vec2) {
    match kind {
        0 | 1 => canvas.sprite(&images[usize::from(kind)], at),
        2 => canvas.rect(Rect::new(at, Vec2::ONE), Color::WHITE),
        3 => canvas.clipped(Rect::new(at, Vec2::ONE), |canvas| canvas.sprite(&images[0], at)),
        4 => canvas.scoped(|canvas| {
            canvas.set_view(Affine2::from_translation(at));
            canvas.sprite(&images[0], at);
        }),
        5 => canvas.sorted(|layers| {
            layers.on(1).sprite(&images[0], at);
            layers.on(0).sprite(&images[1], at + 0.5);
        }),
        6 => canvas.tile_map(&crate::tile_map::small_map(), at),
        _ => {}
    }
}

/// Each sprite, with the size of its image and its clip.
fn contents(list: &DrawList) -> Vec<(SpriteInstance, (u32, Option<Rect>))> {
    let looks = list.runs.iter().flat_map(|run| {
        let count = list.sprites_of(run).len();
        std::iter::repeat_n((run.image.size().x, run.clip), count)
    });
    sprites(list).into_iter().zip(looks).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_sort_draws_what_the_same_calls_would_in_that_order(
        items in prop::collection::vec((-1..2, -2..3_i8, [0..8_u8, 0..8_u8]), 0..12),
    ) {
        let images = [image([1, 1]), image([2, 2])];
        let mut items: Vec<_> = items.into_iter().zip((0_u8..).map(|x| vec2(x.into(), 0.0))).collect();
        let sorted = drawn(|canvas| {
            canvas.sprite(&images[0], Vec2::ZERO);
            canvas.sorted(|layers| {
                for &((layer, y, kinds), at) in &items {
                    let canvas = layers.at(layer, y.into());
                    kinds.into_iter().for_each(|kind| draw(canvas, &images, kind, at));
                }
            });
        });
        items.sort_by_key(|&((layer, y, _), _)| (layer, y));
        let by_hand = drawn(|canvas| {
            canvas.sprite(&images[0], Vec2::ZERO);
            for &((_, _, kinds), at) in &items {
                kinds.into_iter().for_each(|kind| draw(canvas, &images, kind, at));
            }
        });
        prop_assert_eq!(contents(&sorted), contents(&by_hand));
        prop_assert!(sorted.runs.len() <= by_hand.runs.len());
    }
}

//! What the canvas records for each call, and the values that move.
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod atlas;
mod blocks;
mod built_in;
mod built_in_file;
mod camera;
mod character_maps;
mod direction;
mod effects;
mod glyph_cache;
mod layers;
mod map_text;
mod models;
mod motion;
mod rich_text;
mod shapes;
mod shaping;
mod sheets;
mod text;
mod text_cost;
mod tile_map;
mod typeset;

use std::{collections::BTreeMap, sync::Arc};

use glam::UVec2;
use greenroom_canvas::{Canvas, DrawError};
use greenroom_media::{Color, DrawList, Image, SpriteInstance};
use proptest::test_runner::{Config, RngSeed};

const VIEW: UVec2 = UVec2::new(320, 180);

fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

fn image(size: [u32; 2]) -> Arc<Image> {
    Arc::new(Image::from_fn(size, |_| Color::WHITE).unwrap())
}

fn record(list: &mut DrawList, draw: impl FnOnce(&mut Canvas)) -> Result<(), DrawError> {
    let assets = BTreeMap::new();
    let mut canvas = Canvas::new(list, &assets, VIEW, 1.0);
    draw(&mut canvas);
    canvas.finish()
}

fn drawn(draw: impl FnOnce(&mut Canvas)) -> DrawList {
    let mut list = DrawList::default();
    record(&mut list, draw).unwrap();
    list
}

/// Every sprite from back to front, with its origin in the target's pixels.
fn sprites(list: &DrawList) -> Vec<SpriteInstance> {
    let runs = list.runs.iter().flat_map(|run| {
        list.sprites_of(run)
            .iter()
            .map(|it| SpriteInstance { origin: run.transform.transform_point2(it.origin), ..*it })
    });
    runs.collect()
}

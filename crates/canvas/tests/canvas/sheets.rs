//! Grid sheets, and nine-slices from atlases.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, vec2};
use greenroom_canvas::{AssetData, Canvas, DrawError, GridSheet, Sprite};
use greenroom_media::{Atlas, AtlasFrame, Color, DrawList, Image, Rect, SliceKey, SpriteInstance};
use proptest::prelude::*;

use crate::{VIEW, drawn, image, record, seeded, sprites};

const GRID: GridSheet =
    GridSheet::new("grid.png", 8, 4).margin(1, 2).spacing(2, 1).clips(&[("run", 1..=3, 4.0)]);

/// The source of a cell's sprite, when the grid's image has this size.
fn cell(size: [u32; 2], index: u32, sprite: Sprite) -> Result<[u16; 4], DrawError> {
    let image = AssetData::new(Image::from_fn(size, |_| Color::WHITE).unwrap());
    let (assets, mut list) = (BTreeMap::from([(GRID.image().name(), image)]), DrawList::default());
    let mut canvas = Canvas::new(&mut list, &assets, VIEW, 1.0);
    canvas.cell(GRID, index, sprite);
    canvas.finish().map(|()| list.sprites[0].source)
}

#[test]
fn cells_skip_the_margin_and_spacing_and_follow_the_image() {
    let whole = Sprite::at(Vec2::ZERO);
    assert_eq!(cell([29, 11], 2, whole).unwrap(), [21, 2, 8, 4]);
    assert_eq!(cell([28, 11], 2, whole).unwrap(), [1, 7, 8, 4]);
    assert_eq!(cell([29, 11], 4, whole.source([6, 1], [9, 2])).unwrap(), [17, 8, 2, 2]);
    for (size, index) in [([29, 11], 6), ([8, 11], 0)] {
        let error = cell(size, index, whole).unwrap_err().to_string();
        assert_eq!(error, format!("`grid.png` has no frame `{index}`"));
    }
}

#[test]
fn a_clip_of_a_grid_loops_at_its_rate() {
    let cells = [0.0, 0.3, 0.5, 0.8, -0.1].map(|seconds| GRID.cell_at("run", seconds).unwrap());
    assert_eq!(cells, [1, 2, 3, 1, 3]);
    let error = GRID.cell_at("walk", 0.0).unwrap_err();
    assert_eq!(error.to_string(), "the grid of `grid.png` has no clip `walk`");
}

#[test]
fn a_grid_is_cut_into_an_atlas_if_it_fits() {
    let atlas = GRID.cut(&image([29, 11])).unwrap();
    assert_eq!(atlas.frames()[4], AtlasFrame::new("4", [11, 7], [8, 4]));
    let steps: Vec<_> = atlas.clips["run"].frames.iter().map(|it| (it.index, it.seconds)).collect();
    assert_eq!((atlas.frames().len(), steps), (6, vec![(1, 0.25), (2, 0.25), (3, 0.25)]));
    let refusal = |size| GRID.cut(&image(size)).unwrap_err().to_string();
    assert!(refusal([29, 6]).starts_with("clip `run` ends at cell 3, but `grid.png` has 3"));
    assert!(refusal([4, 4]).starts_with("`grid.png` has 0 cells"));
}

fn area([x, y, width, height]: [f32; 4]) -> Rect {
    Rect::new(vec2(x, y), vec2(width, height))
}

/// A picture of 10 by 8, with borders of 1, 2, 3 and 4 from the left and clockwise. Its first
/// column was trimmed off, and it lies upright, clockwise and counter-clockwise.
fn panels() -> Arc<Atlas> {
    let mut atlas = Atlas::default();
    atlas.add_page(image([64, 64]));
    for name in ["up", "cw", "ccw"] {
        let mut frame = AtlasFrame::new(name, [20, 30], [9, 8]);
        (frame.trim_offset.x, frame.full_size.x) = (1.0, 10.0);
        (frame.rotated, frame.counter_clockwise) = (name != "up", name == "ccw");
        frame.center = Some(area([1.0, 2.0, 6.0, 2.0]));
        atlas.add_frame(frame).unwrap();
    }
    let center = Some(area([1.0, 1.0, 2.0, 2.0]));
    let key = SliceKey { from_frame: 0, area: area([3.0, 2.0, 4.0, 4.0]), center, pivot: None };
    atlas.slices.insert("slice".into(), vec![key]);
    Arc::new(atlas)
}

/// The pixel of the page that shows at a point.
fn shown(sprites: &[SpriteInstance], at: Vec2) -> Option<[u32; 2]> {
    sprites.iter().find_map(|it| {
        let within = glam::Mat2::from_cols(it.across, it.down).inverse() * (at - it.origin);
        let source = area(it.source.map(f32::from));
        let pixel = (source.min + within * source.size()).as_uvec2();
        area([0.0, 0.0, 1.0, 1.0]).contains(within).then_some(pixel.into())
    })
}

fn nine(name: &str, place: [f32; 4], scale: f32) -> Vec<SpriteInstance> {
    sprites(&drawn(|canvas| canvas.nine_slice_from(&panels(), name, area(place), scale)))
}

#[test]
fn each_border_keeps_its_width_however_the_frame_was_packed() {
    let columns = [(2.5, 0), (13.5, 1), (61.5, 5), (62.5, 6), (64.5, 7), (67.5, 8)];
    let rows = [(0.5, 0), (3.5, 1), (4.5, 2), (31.5, 3), (32.5, 4), (39.5, 7)];
    let [up, cw, ccw] = ["up", "cw", "ccw"].map(|name| nine(name, [0.0, 0.0, 68.0, 40.0], 2.0));
    for ((x, column), (y, row)) in columns.into_iter().flat_map(|it| rows.map(|row| (it, row))) {
        assert_eq!(shown(&up, vec2(x, y)), Some([20 + column, 30 + row]));
        assert_eq!(shown(&cw, vec2(x, y)), Some([27 - row, 30 + column]));
        assert_eq!(shown(&ccw, vec2(x, y)), Some([20 + row, 38 - column]));
    }
    assert_eq!(shown(&up, vec2(1.5, 9.5)), None);
}

#[test]
fn a_slice_is_a_nine_slice_of_its_own_area() {
    let sprites = nine("slice", [0.0, 0.0, 30.0, 30.0], 1.0);
    let sources = [0, 4, 8].map(|index| sprites[index].source);
    assert_eq!(sources, [[22, 32, 1, 1], [23, 33, 2, 2], [25, 35, 1, 1]]);
    let missing =
        |canvas: &mut Canvas| canvas.nine_slice_from(&panels(), "x", Rect::default(), 1.0);
    assert!(matches!(record(&mut DrawList::default(), missing), Err(DrawError::NoFrame { .. })));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_nine_slice_fills_its_area_exactly(width in 1..40u8, height in 1..40u8, scale: f32) {
        let (width, height) = (f32::from(width), f32::from(height));
        let sprites = nine("slice", [3.0, 3.0, width, height], scale);
        prop_assert_eq!(sprites.iter().map(|it| it.across.x * it.down.y).sum::<f32>().round(), width * height);
    }
}

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, vec2};
use greenroom_abstractions::AssetData;
use greenroom_canvas::{Canvas, CanvasCache, DrawError, Paint, TextStyle};
use greenroom_media::{Color, DrawList, Name, Rect};

use crate::{
    VIEW, blocks,
    text::{LATIN, font},
};

#[derive(Default)]
struct Frames {
    list: DrawList,
    assets: BTreeMap<Name, AssetData>,
    cache: CanvasCache,
}

impl Frames {
    fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result<(), DrawError> {
        let mut canvas =
            Canvas::new(&mut self.list, &self.assets, VIEW, 1.0).with_cache(&self.cache);
        draw(&mut canvas);
        canvas.finish()
    }

    /// The alpha of each pixel of the last sprite.
    fn last_glyph(&self) -> Vec<u8> {
        let page = &self.list.runs.last().unwrap().image;
        let [left, top, width, height] = self.list.sprites.last().unwrap().source.map(usize::from);
        let rows = page.pixels().chunks(page.size().x as usize).skip(top).take(height);
        rows.flat_map(|row| &row[left..left + width]).map(|pixel| pixel[3]).collect()
    }
}

/// A letter so tall and so wide that a page has room for only one.
fn huge(canvas: &mut Canvas, index: u32) {
    canvas.text("M", TextStyle::at(Vec2::ZERO).size(460.0 + index as f32));
}

#[test]
fn a_frame_like_the_last_uploads_nothing_and_allocates_nothing() {
    let mut frames = Frames::default();
    let draw = |canvas: &mut Canvas| {
        canvas
            .rect(Rect::new(Vec2::ZERO, vec2(90.0, 30.0)), Paint::fill(Color::BLACK).rounded(6.0));
        canvas.text(format_args!("Score {}", 12), vec2(4.0, 4.0));
        canvas.circle(vec2(80.0, 15.0), 5.0, Color::WHITE);
        canvas.line(Vec2::ZERO, vec2(9.0, 30.0), 2.0, Color::WHITE);
    };
    frames.draw(draw).unwrap();
    let page = frames.list.runs[0].image.clone();
    assert_eq!(allocation_counter::measure(|| frames.draw(draw).unwrap()).count_total, 0);
    assert_eq!(frames.list.runs.len(), 1, "shapes and text are one draw call");
    assert!(Arc::ptr_eq(&page, &frames.list.runs[0].image));
}

#[test]
fn a_frame_that_overfills_the_cache_says_so_and_the_next_is_whole() {
    let mut frames = Frames::default();
    let result = frames.draw(|canvas| (0..40).for_each(|index| huge(canvas, index)));
    assert!(matches!(result, Err(DrawError::TooManyGlyphs)));
    assert_eq!(frames.list.runs.len(), 32);
    let pages: Vec<_> = frames.list.runs.iter().map(|run| Arc::downgrade(&run.image)).collect();

    let mut fresh = Frames::default();
    for frames in [&mut frames, &mut fresh] {
        frames.draw(|canvas| huge(canvas, 40)).unwrap();
    }
    assert!(frames.last_glyph() == fresh.last_glyph(), "something is left of an evicted glyph");
    assert_eq!(pages.iter().filter(|page| page.strong_count() > 0).count(), 31, "a page is reused");
}

#[test]
fn text_that_never_repeats_takes_bounded_memory() {
    let frames = Frames::default();
    let padding = "\u{200B}".repeat(300);
    let held = |texts: std::ops::Range<u32>| {
        let measure = |index| {
            _ = frames.cache.measure_text(
                &frames.assets,
                format_args!("{index}{padding}"),
                TextStyle::default(),
            )
        };
        allocation_counter::measure(|| texts.for_each(measure)).bytes_current
    };
    let (first, later) = (held(0..270), held(270..1350));
    assert!(later < first / 4, "{first} bytes at first, and {later} more later");
}

#[test]
fn a_reloaded_font_is_not_served_from_the_cache() {
    let mut frames = Frames::default();
    for advance in [10, 20] {
        frames.assets.insert(LATIN.name(), font(blocks::font_file([('A', advance)])));
        frames
            .draw(|canvas| canvas.text("A", TextStyle::default().size(20.0).fonts(&[LATIN])))
            .unwrap();
        let inked = frames.last_glyph().into_iter().filter(|&alpha| alpha == 255).count();
        assert_eq!(inked, 16 * usize::from(advance - 2));
    }
}

#[test]
fn a_glyph_that_has_gone_unused_gives_way_before_the_cache_grows() {
    for (idle_frames, is_kept) in [(1, true), (60, false)] {
        let mut frames = Frames::default();
        frames.draw(|canvas| huge(canvas, 0)).unwrap();
        let page = Arc::downgrade(&frames.list.runs[0].image);
        (0..idle_frames).for_each(|_| frames.draw(|_| {}).unwrap());
        frames.draw(|canvas| huge(canvas, 1)).unwrap();
        assert_eq!(page.strong_count() > 0, is_kept);
    }
}

#[test]
fn text_that_never_repeats_its_size_does_not_fill_the_cache() {
    let (mut frames, mut pages) = (Frames::default(), Vec::new());
    for index in 0..40 {
        frames.draw(|canvas| huge(canvas, index)).unwrap();
        pages.push(Arc::downgrade(&frames.list.runs[0].image));
    }
    assert_eq!(pages.iter().filter(|page| page.strong_count() > 0).count(), 5);
}

use std::sync::Arc;

use glam::{Vec2, vec2};
use greenroom_canvas::Sprite;
use greenroom_media::{Atlas, AtlasFrame, DrawList};
use miette::Diagnostic;

use crate::{drawn, image, record, sprites};

/// Two frames of 10 by 20, trimmed to 4 by 8 at (2, 6), of which the second lies rotated.
fn atlas() -> Arc<Atlas> {
    let mut atlas = Atlas::default();
    atlas.add_page(image([64, 64]));
    for (name, rotated) in [("upright", false), ("rotated", true)] {
        let mut frame = AtlasFrame::new(name, [30, 40], [4, 8]);
        (frame.trim_offset, frame.full_size) = (vec2(2.0, 6.0), vec2(10.0, 20.0));
        (frame.rotated, frame.pivot, frame.scale) = (rotated, vec2(0.5, 1.0), 2.0);
        atlas.add_frame(frame).unwrap();
    }
    Arc::new(atlas)
}

fn placed(name: &str, sprite: Sprite) -> ([Vec2; 3], [u16; 4]) {
    let sprite = sprites(&drawn(|canvas| canvas.frame(&atlas(), name, sprite)))[0];
    ([sprite.origin, sprite.across, sprite.down], sprite.source)
}

#[test]
fn a_trimmed_frame_stands_on_its_pivot_at_its_scale() {
    let at = Sprite::at(vec2(100.0, 100.0));
    let upright = [vec2(98.5, 93.0), vec2(2.0, 0.0), vec2(0.0, 4.0)];
    assert_eq!(placed("upright", at), (upright, [30, 40, 4, 8]));
    assert_eq!(placed("upright", at.flip(true, false)).0[0], vec2(101.5, 93.0));
    assert_eq!(placed("upright", at.anchor(Vec2::ZERO)).0[0], vec2(101.0, 103.0));
}

#[test]
fn a_rotated_frame_is_turned_back() {
    let whole = Sprite::at(Vec2::ZERO).anchor(Vec2::ZERO).scale(2.0);
    let turned = [vec2(2.0, 14.0), vec2(0.0, -8.0), vec2(4.0, 0.0)];
    assert_eq!(placed("rotated", whole), (turned, [30, 40, 8, 4]));
    // The top of the picture is on the right of the page.
    assert_eq!(placed("rotated", whole.source([3, 0], [7, 9])).1, [35, 41, 3, 3]);
}

#[test]
fn frames_of_a_page_share_a_run_and_an_unknown_one_is_reported() {
    let (atlas, mut list) = (atlas(), DrawList::default());
    let outcome = record(&mut list, |canvas| {
        canvas.frame(&atlas, 0, Vec2::ZERO);
        canvas.frame(&atlas, "rotate", Vec2::ZERO);
        canvas.frame(&atlas, 2, Vec2::ZERO);
        canvas.frame(&atlas, 1, Vec2::ZERO);
    });
    let error = outcome.unwrap_err();
    assert!(error.to_string().ends_with("has no frame `rotate`"));
    assert_eq!(error.help().unwrap().to_string(), "it has `rotated`, `upright`");
    assert_eq!((list.runs.len(), sprites(&list).len()), (1, 2));
}

use std::path::Path;

use greenroom::{media::Image, prelude::*};
use greenroom_tests::read_png;

/// Where a frame has every opaque pixel of a picture file, each as a square `scale` pixels wide.
#[track_caller]
pub(crate) fn find_sprite(frame: &Image, file: &Path, scale: u32) -> Option<UVec2> {
    let sprite = read_png(file);
    let opaque: Vec<_> = places(sprite.size()).filter(|&at| pixel(&sprite, at)[3] == 255).collect();
    assert!(opaque.len() > 30, "{} has too few opaque pixels to judge by", file.display());
    let is_at = |corner: &UVec2| {
        opaque.iter().all(|&at| pixel(frame, corner + at * scale + scale / 2) == pixel(&sprite, at))
    };
    places((frame.size() + 1).saturating_sub(sprite.size() * scale)).find(is_at)
}

fn places(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

fn pixel(image: &Image, at: UVec2) -> [u8; 4] {
    image.pixels()[(at.y * image.size().x + at.x) as usize]
}

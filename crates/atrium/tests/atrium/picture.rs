//! What a frame of the atrium must show.

use greenroom::prelude::*;
use greenroom_tests::{Comparison, read_png};

use crate::rig::in_crate;

/// Whether the opaque pixels of the title and the key caps are exactly those of their files.
/// Where the window's `scale` is over 1 the sprites are filtered, so only flat colour is compared.
pub(crate) fn has_overlay(frame: &Image, scale: u32) -> bool {
    let [title, keys] =
        ["title", "keys"].map(|name| read_png(in_crate(&format!("assets/overlay/{name}.png"))));
    let keys_top = frame.size().y / scale - 20 - keys.size().y;
    let mut same = Vec::new();
    for (corner, sprite) in [(uvec2(20, 20), &title), (uvec2(20, keys_top), &keys)] {
        for at in places(UVec2::ONE, sprite.size() - 1) {
            let color = pixel(sprite, at);
            let is_flat = || places(at - 1, at + 2).all(|near| pixel(sprite, near) == color);
            if color[3] == 255 && (scale == 1 || is_flat()) {
                same.push(pixel(frame, (corner + at) * scale) == color);
            }
        }
    }
    assert!(same.len() > 500, "the overlay has too few opaque pixels to judge by");
    !same.contains(&false)
}

/// Whether the frame, between the title and the count, has both warm light and deep shade.
pub(crate) fn is_lit(frame: &Image) -> bool {
    let (from, to) = (frame.size() * uvec2(4, 0) / 10, frame.size() * uvec2(8, 6) / 10);
    let colors = || places(from, to).map(|at| pixel(frame, at));
    let warm = colors().filter(|&[red, _, blue, _]| red > 170 && blue < red - 40).count();
    let dark = colors().filter(|&[red, ..]| red < 90).count();
    warm.min(dark) > colors().count() / 20
}

/// Whether two frames differ by more than the idle hero and the turning rings can explain.
pub(crate) fn is_another_view(a: &Image, b: &Image) -> bool {
    Comparison::new(a, b, 24).past() > a.pixels().len() / 4
}

fn places(from: UVec2, to: UVec2) -> impl Iterator<Item = UVec2> {
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| uvec2(x, y)))
}

fn pixel(image: &Image, at: UVec2) -> [u8; 4] {
    image.pixels()[(at.y * image.size().x + at.x) as usize]
}

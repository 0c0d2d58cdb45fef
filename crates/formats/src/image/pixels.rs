//! From a decoder's bytes to upright RGBA. `DynamicImage` would do it, and bring code for each pair
//! of its ten pixel types into a player's download.

use glam::{UVec2, Vec2Swizzles};
use image::{ColorType, metadata::Orientation};

/// The decoders give 8 or 16 bits a channel.
pub(super) fn to_rgba(mut bytes: Vec<u8>, color: ColorType) -> Vec<u8> {
    let channels = color.channel_count();
    if color.bytes_per_pixel() > channels {
        let narrow = |&wide| ((u32::from(u16::from_ne_bytes(wide)) + 128) / 257) as u8;
        bytes = bytes.as_chunks().0.iter().map(narrow).collect();
    }
    let pixels: Vec<_> = match channels {
        1 => bytes.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => bytes.as_chunks().0.iter().map(|&[grey, a]| [grey, grey, grey, a]).collect(),
        3 => bytes.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => return bytes,
    };
    pixels.into_flattened()
}

pub(super) fn upright(size: UVec2, rgba: Vec<u8>, orientation: Orientation) -> (UVec2, Vec<u8>) {
    use Orientation::*;
    if orientation == NoTransforms {
        return (size, rgba);
    }
    let is_turned = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    let from_right = matches!(orientation, FlipHorizontal | Rotate180 | Rotate270 | Rotate270FlipH);
    let from_below = matches!(orientation, FlipVertical | Rotate180 | Rotate90 | Rotate270FlipH);

    let shown = if is_turned { size.yx() } else { size };
    let mut turned = Vec::with_capacity(rgba.len());
    for (x, y) in (0..shown.y).flat_map(|y| (0..shown.x).map(move |x| (x, y))) {
        let (x, y) = if is_turned { (y, x) } else { (x, y) };
        let x = if from_right { size.x - 1 - x } else { x };
        let y = if from_below { size.y - 1 - y } else { y };
        turned.extend(rgba.as_chunks::<4>().0[(y * size.x + x) as usize]);
    }
    (shown, turned)
}

#[cfg(test)]
mod tests {
    use image::{DynamicImage, ImageBuffer, Rgba};

    use super::*;

    #[test]
    fn every_pixel_type_and_orientation_comes_out_as_the_image_crate_has_it() {
        let channel = |x: u32, y: u32, nth: u32| (x * 20_011 + y * 7_919 + nth * 31_337) as u16;
        let wide =
            ImageBuffer::from_fn(3, 2, |x, y| Rgba([0, 1, 2, 3].map(|it| channel(x, y, it))));
        let wide = DynamicImage::ImageRgba16(wide);
        let pictures: [DynamicImage; 8] = [
            wide.to_luma8().into(),
            wide.to_luma_alpha8().into(),
            wide.to_rgb8().into(),
            wide.to_rgba8().into(),
            wide.to_luma16().into(),
            wide.to_luma_alpha16().into(),
            wide.to_rgb16().into(),
            wide,
        ];
        for picture in pictures {
            for orientation in (1..=8).filter_map(Orientation::from_exif) {
                let rgba = to_rgba(picture.as_bytes().into(), picture.color());
                let mut expected = picture.clone();
                expected.apply_orientation(orientation);
                let size = UVec2::new(expected.width(), expected.height());
                assert_eq!(
                    upright(UVec2::new(3, 2), rgba, orientation),
                    (size, expected.into_rgba8().into_raw()),
                    "{:?}, {orientation:?}",
                    picture.color()
                );
            }
        }
    }
}

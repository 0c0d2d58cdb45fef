//! Mipmaps on the CPU, because `EXT_sRGB` gives sRGB textures but no way to generate theirs.

use glam::{UVec2, Vec4};
use greenroom_media::Color;

/// Calls `level` with each mipmap below these sRGB pixels, down to a single pixel.
pub(super) fn each_smaller(
    mut size: UVec2,
    pixels: &[[u8; 4]],
    mut level: impl FnMut(UVec2, &[[u8; 4]]),
) {
    let light: [f32; 256] =
        std::array::from_fn(|byte| Color::from_bytes([byte as u8; 4]).to_linear().x);
    let between: [f32; 255] = std::array::from_fn(|byte| light[byte].midpoint(light[byte + 1]));
    let decode = |[r, g, b, a]: [u8; 4]| {
        Vec4::new(light[usize::from(r)], light[usize::from(g)], light[usize::from(b)], a.into())
    };
    let encode = |color: Vec4| {
        let byte = |channel| between.partition_point(|&edge| edge < channel) as u8;
        [byte(color.x), byte(color.y), byte(color.z), color.w.round() as u8]
    };

    let mut pixels = std::borrow::Cow::from(pixels);
    while size != UVec2::ONE {
        let half = (size / 2).max(UVec2::ONE);
        let average = |index| {
            let corner = UVec2::new(index % half.x, index / half.x) * size / half;
            let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| {
                let at = (corner + step).min(size - 1);
                decode(pixels[(at.y * size.x + at.x) as usize])
            });
            encode(four.iter().sum::<Vec4>() / 4.0)
        };
        pixels = (0..half.element_product()).map(average).collect();
        size = half;
        level(size, &pixels);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_halve_as_gl_expects_and_average_light_not_bytes() {
        let stripes = [[0, 77, 255, 0], [255, 77, 255, 200]].repeat(9);
        let mut levels = Vec::new();
        each_smaller(UVec2::new(6, 3), &stripes, |size, pixels| {
            levels.push((size.into(), pixels.to_vec()))
        });
        let grey = [188, 77, 255, 100];
        assert_eq!(levels, [((3, 1), vec![grey; 3]), ((1, 1), vec![grey])]);
    }
}

use image::{ExtendedColorType, ImageEncoder, codecs};
use moxcms::ColorProfile;

use crate::{files::*, load, try_load};

const CLAY: [u8; 4] = [200, 100, 50, 128];
/// The same numbers in Display P3, as sRGB.
const CLAY_FROM_P3: [u8; 4] = [215, 93, 31, 128];

#[track_caller]
fn assert_shows(file: &[u8], expected: [u8; 4], tolerance: u8) {
    let image = load(file);
    let pixel = image.pixels()[0];
    assert!(pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance), "{pixel:?}");
    assert!(image.is_converted());
}

#[test]
fn an_icc_profile_is_applied_in_each_format_that_has_one() {
    let icc = ColorProfile::new_display_p3().encode().unwrap();
    assert_shows(&png_with(Some(&icc), &[], &[CLAY]), CLAY_FROM_P3, 1);

    let (mut webp, mut jpeg) = (Vec::new(), Vec::new());
    let mut encoder = codecs::webp::WebPEncoder::new_lossless(&mut webp);
    encoder.set_icc_profile(icc.clone()).unwrap();
    encoder.write_image(&CLAY, 1, 1, ExtendedColorType::Rgba8).unwrap();
    assert_shows(&webp, CLAY_FROM_P3, 1);
    let mut encoder = codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 100);
    encoder.set_icc_profile(icc).unwrap();
    encoder.write_image(&CLAY[..3], 1, 1, ExtendedColorType::Rgb8).unwrap();
    assert_shows(&jpeg, [215, 93, 31, 255], 3);
}

#[test]
fn a_png_may_give_code_points_a_gamma_or_a_grey_profile() {
    assert_shows(&png_with(None, &[(b"cICP", &[12, 13, 0, 1])], &[CLAY]), CLAY_FROM_P3, 1);
    assert_shows(&png_with(None, &[(b"cICP", &[1, 1, 0, 1])], &[[17; 4]]), [5, 5, 5, 17], 0);
    let (grey, lighter) = ([128, 128, 128, 7], [188, 188, 188, 7]);
    assert_shows(&png_with(None, &[(b"gAMA", &100_000_u32.to_be_bytes())], &[grey]), lighter, 0);
    let icc = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    assert_eq!(load(&png_with(Some(&icc), &[], &[grey])).pixels(), [grey], "it is not a grey file");
    let mut file = Vec::new();
    let mut encoder = codecs::png::PngEncoder::new(&mut file);
    encoder.set_icc_profile(icc).unwrap();
    encoder.write_image(&grey[2..], 1, 1, ExtendedColorType::La8).unwrap();
    assert_shows(&file, lighter, 0);
}

#[test]
fn what_means_srgb_leaves_every_pixel_exact() {
    let row: Vec<_> = (0..=255).map(|level| [level, 255 - level, level / 3, level]).collect();
    for file in [
        png_with(Some(&ColorProfile::new_srgb().encode().unwrap()), &[], &row),
        png_with(None, &[(b"gAMA", &45_455_u32.to_be_bytes())], &row),
        png_with(None, &[(b"sRGB", &[0]), (b"gAMA", &100_000_u32.to_be_bytes())], &row),
        png_with(None, &[(b"cICP", &[1, 13, 0, 1])], &row),
    ] {
        let image = load(&file);
        assert!(image.pixels() == row && !image.is_converted());
    }
}

#[test]
fn a_profile_that_cannot_be_used_is_left_out_with_a_warning() {
    for file in [
        png_with(Some(b"not a profile"), &[], &[CLAY]),
        png_with(None, &[(b"cICP", &[9, 16, 0, 1])], &[CLAY]),
        png_with(None, &[(b"gAMA", &[0, 1, 0, 0]), (b"cHRM", &[0; 32])], &[CLAY]),
    ] {
        let (image, warning) = try_load(&file).unwrap();
        assert_eq!(image.pixels(), [CLAY]);
        assert!(warning.starts_with("the colour profile is left out"), "{warning}");
    }
}

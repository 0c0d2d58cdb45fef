use gif::DisposalMethod::{Keep, Previous};
use greenroom_formats::{ImageLoader, Loader, image_features};
use image::ImageFormat::{Bmp, Jpeg, Png, Qoi, Tga};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::{files::*, load, try_load};

/// Two pixels of light: (0.5, 0.25, 0) and (4, 4, 4).
const RADIANCE: &[u8] =
    b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x40\0\x80\x80\x80\x80\x83";

/// A file of each kind, with the features that it needs.
fn samples() -> Vec<(Vec<u8>, Vec<&'static str>)> {
    let gamma = |gamma: u32| png_with(None, &[(b"gAMA", &gamma.to_be_bytes())], &[RED]);
    let icc = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    vec![
        (still(Png, &[RED]), vec![]),
        (gamma(45_455), vec![]),
        (gamma(100_000), vec!["color-profiles"]),
        (png_with(Some(&icc), &[], &[RED]), vec!["color-profiles"]),
        (apng(None), vec!["apng"]),
        (gif([2, 1], None, &[(0, &[0, 1], Previous), (1, &[2], Keep)]), vec!["gif"]),
        (webp(0, &[RED, BLUE].map(lossless)), vec!["webp"]),
        (still(Jpeg, &[RED]), vec!["jpeg"]),
        (still(Bmp, &[RED]), vec!["bmp"]),
        (still(Tga, &[RED]), vec!["tga"]),
        (still(Qoi, &[RED]), vec!["qoi"]),
        (RADIANCE.into(), vec!["hdr"]),
    ]
}

#[test]
fn bmp_tga_and_qoi_keep_their_pixels_and_are_refused_if_cut_off() {
    let row = [RED, [9, 8, 7, 6], BLUE];
    for format in [Bmp, Tga, Qoi] {
        let file = still(format, &row);
        assert_eq!(load(&file).pixels(), row, "{format:?}");
        assert!(try_load(&file[..file.len() - 9]).unwrap_err().contains("damaged"), "{format:?}");
    }
}

#[test]
fn radiances_light_is_encoded_as_srgb_up_to_white() {
    assert_eq!(load(RADIANCE).pixels(), [[188, 137, 0, 255], [255; 4]]);
}

#[test]
fn the_contents_say_which_features_a_file_needs() {
    for (file, features) in samples() {
        assert!(ImageLoader.recognizes(&file), "{features:?}");
        assert_eq!(image_features(&file), Some(features));
    }
    for other in [&b""[..], b"8BPS", b"BMFont is not a bitmap", b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"] {
        assert!(!ImageLoader.recognizes(other) && image_features(other).is_none());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_an_error_or_an_image_that_some_feature_reads(
        nth: Index, at: Index, bit in 0..8_u8, is_cut: bool,
    ) {
        let mut file = nth.get(&samples()).0.clone();
        let at = at.index(file.len());
        file[at] ^= 1 << bit;
        file.truncate(if is_cut { at } else { usize::MAX });
        let features = image_features(&file);
        prop_assert!(try_load(&file).is_err() || features.is_some());
    }
}

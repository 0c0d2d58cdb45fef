use std::{collections::BTreeMap, sync::Arc};

use glam::UVec2;
use greenroom_abstractions::{AssetData, describe};
use image::{DynamicImage, ExtendedColorType, ImageBuffer, ImageEncoder, Rgba, codecs, metadata};

use super::*;

/// Files in memory. One that is not there has not arrived.
#[derive(Default)]
pub(crate) struct Context {
    pub(crate) files: BTreeMap<&'static str, Vec<u8>>,
    pub(crate) asked: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl LoadContext for Context {
    fn path(&self) -> &str {
        "test"
    }

    fn read(&mut self, path: &str) -> Result<Arc<[u8]>, LoadError> {
        self.asked.push(path.into());
        self.files.get(path).map(|bytes| bytes[..].into()).ok_or(LoadError::Waiting)
    }

    fn dependency_data(&mut self, path: &str) -> Result<AssetData, LoadError> {
        ImageLoader.load(&self.read(path)?, self).map(AssetData::new)
    }

    fn warn(&mut self, message: String) {
        self.warnings.push(message);
    }
}

/// The code of a failure, and all that it says.
pub(crate) fn failure<T: std::fmt::Debug>(result: Result<T, LoadError>) -> String {
    let Err(LoadError::Failed(report)) = result else { panic!("it gave {result:?}") };
    format!("{}: {}", report.code().unwrap(), describe(report.as_ref()))
}

pub(crate) fn png([width, height]: [u32; 2], color: ExtendedColorType, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    codecs::png::PngEncoder::new(&mut file).write_image(pixels, width, height, color).unwrap();
    file
}

fn load(bytes: &[u8]) -> Result<Image, LoadError> {
    ImageLoader.load(bytes, &mut Context::default())
}

/// Black on the left and white on the right, stored as if the camera was on its side.
#[cfg(feature = "jpeg")]
fn sideways_jpeg() -> Vec<u8> {
    let pixels: Vec<u8> = (0..16 * 8).map(|at| if at % 16 < 8 { 0 } else { 255 }).collect();
    let mut file = Vec::new();
    let mut encoder = codecs::jpeg::JpegEncoder::new(&mut file);
    // It ends in an end marker, such as a thumbnail would have.
    encoder.set_exif_metadata([&exifs(6)[0][..], b"\xff\xd9"].concat()).unwrap();
    encoder.write_image(&pixels, 16, 8, ExtendedColorType::L8).unwrap();
    file
}

/// The picture's width and then its orientation, in each order of bytes.
fn exifs(orientation: u8) -> [Vec<u8>; 2] {
    let big = b"MM\0*\0\0\0\x08\0\x02\x01\0\0\x03\0\0\0\x01\0\x03\0\0\x01\x12\0\x03\0\0\0\x01";
    let little = b"II*\0\x08\0\0\0\x02\0\0\x01\x03\0\x01\0\0\0\x03\0\0\0\x12\x01\x03\0\x01\0\0\0";
    [[&big[..], &[0, orientation, 0, 0]].concat(), [&little[..], &[orientation, 0, 0, 0]].concat()]
}

fn with_exif(picture: &DynamicImage, exif: &[u8]) -> Image {
    let mut file = Vec::new();
    let mut encoder = codecs::png::PngEncoder::new(&mut file);
    encoder.set_exif_metadata(exif.into()).unwrap();
    picture.write_with_encoder(encoder).unwrap();
    load(&file).unwrap()
}

#[test]
fn every_pixel_type_and_orientation_comes_out_as_the_image_crate_has_it() {
    let channel = |x: u32, y: u32, nth: u32| (x * 20_011 + y * 7_919 + nth * 31_337) as u16;
    let wide = ImageBuffer::from_fn(3, 2, |x, y| Rgba([0, 1, 2, 3].map(|it| channel(x, y, it))));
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
        for exif in (1..=8).flat_map(exifs) {
            let (orientation, mut expected) =
                (metadata::Orientation::from_exif_chunk(&exif).unwrap(), picture.clone());
            expected.apply_orientation(orientation);
            let size = [expected.width(), expected.height()];
            let expected = Image::new(size, expected.into_rgba8().into_raw()).unwrap();
            assert!(
                with_exif(&picture, &exif) == expected,
                "{:?}, {orientation:?}",
                picture.color()
            );
        }
    }
}

#[test]
fn exif_that_is_cut_short_or_makes_no_sense_leaves_the_picture_as_it_is() {
    let (picture, [turned, _], [ninth, _]) = (DynamicImage::new_luma8(2, 1), exifs(6), exifs(9));
    let cut_short = (1..turned.len() - 2).map(|end| &turned[..end]);
    let (mut unsigned, mut textual) = (turned.clone(), turned.clone());
    (unsigned[3], textual[25]) = (0, 2);
    for exif in cut_short.chain([&ninth[..], &unsigned, &textual, &[0xFF; 40]]) {
        assert_eq!(with_exif(&picture, exif).size(), UVec2::new(2, 1), "{exif:?}");
    }
}

#[test]
fn sixteen_bits_are_rounded_to_the_nearest_eight() {
    let greys = [0x0080_u16, 0x0081, 0x8000, 0xFF00];
    let image = load(&png([4, 1], ExtendedColorType::L16, bytemuck::cast_slice(&greys))).unwrap();
    assert_eq!(image.pixels(), [0, 1, 128, 254].map(|grey| [grey, grey, grey, 255]));
}

#[test]
#[cfg(feature = "jpeg")]
fn a_jpeg_is_turned_upright_and_may_have_data_after_its_end() {
    let image = load(&[sideways_jpeg(), b"\xff\xda video".into()].concat()).unwrap();
    assert_eq!(image.size(), UVec2::new(8, 16));
    assert!(image.pixels()[7][0] < 8 && image.pixels()[8 * 15][0] > 247);
}

#[test]
#[cfg(feature = "jpeg")]
fn a_jpeg_that_is_cut_off_anywhere_is_refused() {
    let file = sideways_jpeg();
    for end in 3..file.len() {
        assert!(failure(load(&file[..end])).contains("image_damaged"), "{end}");
    }
}

#[test]
#[cfg(feature = "webp")]
fn a_webp_keeps_its_alpha() {
    let mut file = Vec::new();
    let encoder = codecs::webp::WebPEncoder::new_lossless(&mut file);
    encoder.write_image(&[9, 8, 7, 6], 1, 1, ExtendedColorType::Rgba8).unwrap();
    assert_eq!(load(&file).unwrap().pixels(), [[9, 8, 7, 6]]);
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let wide = png([Image::MAX_SIDE + 1, 1], ExtendedColorType::L8, &[0; 16_385]);
    let whole = png([2, 2], ExtendedColorType::L8, &[1, 2, 3, 4]);
    for (bytes, expected) in [
        (&wide[..], "cannot be 16385x1"),
        (&whole[..whole.len() - 20], "image_damaged"),
        (b"8BPS", "the file's format is Photoshop,"),
        (b"BMW drivers are not a bitmap", "not_an_image"),
        (b"v/1\x01", "the file's format is OpenEXR,"),
        (b"version https://git-lfs", "not_an_image"),
        (b"", "not_an_image"),
    ] {
        let said = failure(load(bytes));
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_format_that_is_switched_off_names_its_feature() {
    for (format, help) in [("GIF", "add \"gif\""), ("WebP", "add \"webp\""), ("DDS", "as a PNG")] {
        let error = error::unsupported(format);
        assert!(miette::Diagnostic::help(&error).unwrap().to_string().contains(help), "{format}");
    }
    #[cfg(not(feature = "gif"))]
    assert!(failure(load(b"GIF89a")).contains("image_format: the file's format is GIF,"));
}

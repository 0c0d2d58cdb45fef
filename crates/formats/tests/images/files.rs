use gif::{DisposalMethod, Repeat};
use image::{DynamicImage, ImageFormat, RgbaImage};
use png::{BlendOp, DisposeOp};

pub(crate) const RED: [u8; 4] = [255, 0, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 255, 255];
pub(crate) const CLEAR: [u8; 4] = [0; 4];

/// One row of pixels.
pub(crate) fn still(format: ImageFormat, row: &[[u8; 4]]) -> Vec<u8> {
    let picture =
        DynamicImage::from(RgbaImage::from_raw(row.len() as u32, 1, row.concat()).unwrap());
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Each frame is a row that starts at some x, and lasts for 50 ms. 0 is red, 1 blue and 2 clear.
pub(crate) fn gif(
    [width, height]: [u16; 2],
    repeat: Option<Repeat>,
    frames: &[(u16, &[u8], DisposalMethod)],
) -> Vec<u8> {
    let palette = [255, 0, 0, 0, 0, 255, 9, 9, 9];
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette).unwrap();
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    for &(left, row, dispose) in frames {
        let frame = gif::Frame::from_indexed_pixels(row.len() as u16, 1, row, Some(2));
        encoder.write_frame(&gif::Frame { left, dispose, delay: 5, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// Two pixels: red and red; half-clear blue over the second, which is then cleared; and blue in
/// place of the first, with no delay. `cover` is a picture that is not a frame.
pub(crate) fn apng(cover: Option<[u8; 4]>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(3, 0).unwrap();
    encoder.set_sep_def_img(cover.is_some()).unwrap();
    encoder.set_frame_delay(1, 4).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for color in cover.into_iter().chain([RED]) {
        writer.write_image_data([color; 2].as_flattened()).unwrap();
    }
    writer.set_frame_dimension(1, 1).unwrap();
    for (x, color, blend, dispose, delay) in [
        (1, [0, 0, 255, 51], BlendOp::Over, DisposeOp::Background, 50),
        (0, BLUE, BlendOp::Source, DisposeOp::None, 0),
    ] {
        writer.set_frame_position(x, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.set_frame_delay(delay, 0).unwrap();
        writer.write_image_data(&color).unwrap();
    }
    writer.finish().unwrap();
    file
}

pub(crate) fn riff_chunk(name: &[u8], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
}

/// The chunk of one pixel, for a frame of a WebP.
pub(crate) fn lossless(color: [u8; 4]) -> Vec<u8> {
    still(ImageFormat::WebP, &[color]).split_off(12)
}

/// One pixel, whose frames last for 40 ms.
pub(crate) fn webp(plays: u8, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut body = b"WEBP".to_vec();
    body.extend(riff_chunk(b"VP8X", &[0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    body.extend(riff_chunk(b"ANIM", &[0, 0, 0, 0, plays, 0]));
    for frame in frames {
        body.extend(riff_chunk(b"ANMF", &[&[0; 12][..], &[40, 0, 0, 2], frame].concat()));
    }
    riff_chunk(b"RIFF", &body)
}

/// A PNG of one row, with chunks before its pixels.
pub(crate) fn png_with(
    icc: Option<&[u8]>,
    chunks: &[(&[u8; 4], &[u8])],
    row: &[[u8; 4]],
) -> Vec<u8> {
    let (mut file, mut info) = (Vec::new(), png::Info::with_size(row.len() as u32, 1));
    (info.color_type, info.icc_profile) = (png::ColorType::Rgba, icc.map(Into::into));
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    for &(name, data) in chunks {
        writer.write_chunk(png::chunk::ChunkType(*name), data).unwrap();
    }
    writer.write_image_data(row.as_flattened()).unwrap();
    writer.finish().unwrap();
    file
}

use gif::{DisposalMethod::*, Repeat};
use greenroom_abstractions::AssetData;
use greenroom_media::{Atlas, Image, Playback};
use image::ImageFormat;

use crate::{files::*, load, try_load};

/// The top row of each frame.
fn rows(image: &Image) -> Vec<&[[u8; 4]]> {
    let atlas = image.animation().unwrap();
    let rows = atlas.frames().iter().map(|frame| {
        let page = &atlas.pages()[frame.page];
        let start = frame.corner.y * page.size().x + frame.corner.x;
        &page.pixels()[start as usize..][..frame.trimmed_size.x as usize]
    });
    rows.collect()
}

/// The milliseconds of each step of the clip, and how it ends.
fn clip(image: &Image) -> (Vec<u32>, Playback) {
    let clip = &image.animation().unwrap().clips["default"];
    (clip.frames.iter().map(|step| (step.seconds * 1000.0).round() as u32).collect(), clip.playback)
}

#[test]
fn one_file_is_both_an_image_and_an_atlas() {
    let data = AssetData::new(load(&gif([1, 1], None, &[(0, &[0], Keep), (0, &[1], Keep)])));
    assert_eq!(data.get::<Image>().unwrap().pixels(), [RED]);
    assert_eq!(data.get::<Atlas>().unwrap().index_of("1"), Some(1));
    assert!(data.bytes() >= 3 * 4);

    assert!(AssetData::new(load(&gif([1, 1], None, &[(0, &[0], Keep)]))).get::<Atlas>().is_some());
    assert!(AssetData::new(load(&still(ImageFormat::Png, &[RED]))).get::<Atlas>().is_none());
}

#[test]
fn a_gif_frame_is_kept_cleared_or_undone_and_cut_to_the_picture() {
    let frames: [(_, &[u8], _); 5] = [
        (0, &[0, 0], Keep),
        (0, &[2, 1], Previous),
        (0, &[1], Background),
        (1, &[2, 1, 1], Keep),
        (9, &[1], Keep),
    ];
    let expected = [[RED, RED], [RED, BLUE], [BLUE, RED], [CLEAR, RED], [CLEAR, RED]];
    assert_eq!(rows(&load(&gif([2, 1], None, &frames))), expected);
    assert_eq!(load(&gif([1, 1], None, &[(1, &[1], Keep)])).pixels(), [CLEAR, BLUE]);
}

#[test]
fn a_gif_plays_as_often_as_it_says() {
    for (repeat, steps, playback) in [
        (None, 2, Playback::Once),
        (Some(Repeat::Finite(2)), 6, Playback::Once),
        (Some(Repeat::Infinite), 2, Playback::Loop),
        (Some(Repeat::Finite(u16::MAX)), 2, Playback::Loop),
    ] {
        let image = load(&gif([1, 1], repeat, &[(0, &[0], Keep), (0, &[1], Keep)]));
        assert_eq!(clip(&image), (vec![50; steps], playback), "{repeat:?}");
    }
}

#[test]
fn frames_fill_rows_and_then_further_pages() {
    let frames: Vec<_> = (0..5).map(|nth| (nth, &[1_u8][..], Background)).collect();
    let image = load(&gif([700, 700], None, &frames));
    let sizes = image.animation().unwrap().pages().iter().map(|page| page.size().to_array());
    assert_eq!(Vec::from_iter(sizes), [[1400, 1400], [700, 700]]);
    for (nth, row) in rows(&image).into_iter().enumerate() {
        assert_eq!(row.iter().position(|&pixel| pixel == BLUE), Some(nth));
    }
}

#[test]
fn an_apng_is_blended_and_its_cover_is_not_a_frame() {
    for cover in [None, Some(BLUE)] {
        let image = load(&apng(cover));
        assert_eq!(image.pixels(), [cover.unwrap_or(RED); 2]);
        assert_eq!(rows(&image), [[RED, RED], [RED, [204, 0, 51, 255]], [BLUE, CLEAR]]);
        assert_eq!(clip(&image), (vec![250, 500, 100], Playback::Loop));
    }
}

#[test]
fn a_webp_is_animated() {
    let image = load(&webp(2, &[RED, BLUE].map(lossless)));
    assert_eq!(image.pixels(), [RED]);
    assert_eq!(rows(&image), [[RED], [BLUE]]);
    assert_eq!(clip(&image), (vec![40; 4], Playback::Once));
}

#[test]
fn a_lossy_webp_frame_whose_two_sizes_differ_is_damaged() {
    let two_wide = [&[0x10, 2, 0, 0x9D, 1, 0x2A, 2, 0, 1, 0][..], &[0; 40]].concat();
    let frame = [riff_chunk(b"ALPH", &[0, 255]), riff_chunk(b"VP8 ", &two_wide)].concat();
    let (_, warning) = try_load(&webp(0, &[lossless(RED), frame.clone()])).unwrap();
    assert!(warning.contains("frame 2: a picture is not the size"), "{warning}");
    assert!(try_load(&webp(0, &[frame])).unwrap_err().contains("not the size"));
}

#[test]
fn a_damaged_frame_is_named() {
    let file = gif([1, 1], None, &[(0, &[0], Keep), (0, &[1], Keep)]);
    assert_eq!(rows(&load(&file[..file.len() - 1])), [[RED], [BLUE]]);
    let error = try_load(&file[..file.len() - 3]).unwrap_err();
    assert!(error.contains("damaged: frame 2"), "{error}");

    let file = apng(None);
    let (image, warning) = try_load(&file[..file.len() - 24]).unwrap();
    assert!(image.animation().is_none() && warning.contains("frame 3"), "{warning}");
}

#[test]
fn too_many_pixels_are_refused_before_any_is_decoded() {
    let file = gif([8192, 8192], None, &[(0, &[0_u8][..], Keep); 5]);
    let used = allocation_counter::measure(|| {
        assert!(try_load(&file).unwrap_err().contains("268435456 pixels"));
    });
    assert!(used.bytes_max < 1 << 20, "{used:?}");
}

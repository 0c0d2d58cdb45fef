use glam::{UVec2, uvec2, vec2};
use greenroom_formats::AsepriteLoader;
use greenroom_media::Atlas;

use crate::{aseprite_file::*, atlas::steps, files::Files};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn plain() -> Vec<u8> {
    layer(VISIBLE, IMAGE, 0, 0, 255)
}

fn load(file: Vec<u8>) -> Atlas {
    Files::default().load(AsepriteLoader, file).unwrap()
}

/// A frame's pixels, with its trimmed margins put back.
fn pixels(atlas: &Atlas, index: usize) -> Vec<[u8; 4]> {
    let frame = &atlas.frames()[index];
    let (page, size) = (&atlas.pages()[frame.page], frame.full_size.as_uvec2());
    let pixel = |index| {
        let at = uvec2(index % size.x, index / size.x).wrapping_sub(frame.trim_offset.as_uvec2());
        at.cmplt(frame.trimmed_size).all().then(|| {
            let UVec2 { x, y } = frame.corner + at;
            page.pixels()[(y * page.size().x + x) as usize]
        })
    };
    (0..size.element_product()).map(|index| pixel(index).unwrap_or_default()).collect()
}

pub(crate) fn reds(atlas: &Atlas, index: usize) -> Vec<u8> {
    pixels(atlas, index).iter().map(|pixel| pixel[0]).collect()
}

/// The one pixel of a sprite with these chunks.
fn dot(flags: u16, chunks: Vec<Vec<u8>>) -> [u8; 4] {
    pixels(&load(file([1, 1], 32, flags, &[chunks])), 0)[0]
}

fn paint(layer: u16, color: [u8; 4]) -> Vec<u8> {
    Cel::on(layer).pixels([1, 1], &color)
}

/// An indexed sprite with a tilemap, a link, a change of palette, a tag and a slice.
pub(crate) fn everything() -> Vec<u8> {
    let first = vec![
        palette(300, 0),
        tileset(2, [2, 2], &[0, 0, 0, 0, 1, 2, 3, 4]),
        layer(VISIBLE, GROUP, 0, 0, 255),
        layer(VISIBLE, TILEMAP, 1, 0, 255),
        plain(),
        tag("back", [0, 2], 1, 2),
        slice("hand", [1, 0, 2, 2], [1, 1]),
        Cel::on(1).tiles(&[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29]),
    ];
    let second = vec![Cel::on(1).link(0)];
    let third =
        vec![palette(5, 100), Cel(2, [-1, 1], 255, 0).pixels([4, 2], &[1, 2, 0, 3, 4, 4, 4, 4])];
    file([8, 2], 8, 3, &[first, second, third])
}

#[test]
fn tiles_flip_each_way() {
    assert_eq!(reds(&load(everything()), 0), [1, 2, 2, 1, 3, 4, 1, 3, 3, 4, 4, 3, 1, 2, 2, 4]);
}

#[test]
fn a_linked_frame_shares_its_place_on_the_page() {
    let atlas = load(everything());
    let [first, second, third] = atlas.frames() else { panic!() };
    assert!(first.corner == second.corner && second.corner != third.corner);
    assert_eq!((second.seconds, third.trimmed_size), (0.1, uvec2(3, 1)));
}

#[test]
fn a_cel_is_cut_to_the_canvas_and_takes_its_frames_palette() {
    assert_eq!(reds(&load(everything()), 2)[8..12], [102, 0, 103, 0]);
}

#[test]
fn tags_and_slices_are_kept() {
    let atlas = load(everything());
    assert_eq!(steps(&atlas, "back"), [2, 1, 0, 2, 1, 0]);
    assert_eq!(atlas.slice("hand", 1).unwrap().pivot, Some(vec2(1.0, 1.0)));
}

#[test]
fn greys_and_backgrounds_have_their_colours() {
    let grey = file([1, 1], 16, 1, &[vec![plain(), Cel::on(0).pixels([1, 1], &[70, 90])]]);
    assert_eq!(pixels(&load(grey), 0), [[70, 70, 70, 90]]);
    let background =
        vec![palette(1, 9), layer(VISIBLE | 8, IMAGE, 0, 0, 255), Cel::on(0).pixels([1, 1], &[0])];
    assert_eq!(pixels(&load(file([1, 1], 8, 1, &[background])), 0), [[9, 9, 9, 255]]);
}

#[test]
fn hidden_groups_and_reference_layers_do_not_show() {
    let (group, inner) = (layer(0, GROUP, 0, 0, 255), layer(VISIBLE, IMAGE, 1, 0, 255));
    let reference = layer(VISIBLE | 64, IMAGE, 0, 0, 255);
    let cels = [paint(0, RED), paint(2, BLUE), paint(3, BLUE)];
    assert_eq!(dot(1, [&[plain(), group, inner, reference][..], &cels].concat()), RED);
}

#[test]
fn a_z_index_reorders_cels() {
    let sunk = Cel(1, [0, 0], 255, -1).pixels([1, 1], &BLUE);
    assert_eq!(dot(1, vec![plain(), plain(), paint(0, RED), sunk]), RED);
}

#[test]
fn opacity_counts_where_the_header_says_so() {
    let cel = Cel(0, [0, 0], 128, 0).pixels([1, 1], &RED);
    let faint = |flags| dot(flags, vec![layer(VISIBLE, IMAGE, 0, 0, 128), cel.clone()])[3];
    assert_eq!([faint(0), faint(1)], [128, 64]);

    let inner = layer(VISIBLE, IMAGE, 1, 0, 255);
    let group =
        vec![layer(VISIBLE, GROUP, 0, 0, 128), inner.clone(), inner, paint(1, RED), paint(2, BLUE)];
    assert_eq!([dot(1, group.clone()), dot(3, group)], [BLUE, [0, 0, 255, 128]]);
}

#[test]
fn each_blend_mode_follows_its_formula() {
    let expected = [
        [102, 153, 204], // Normal, which is the colour above.
        [82, 61, 41],    // Multiply
        [224, 194, 214], // Screen
        [194, 122, 82],  // Overlay
        [102, 102, 51],  // Darken
        [204, 153, 204], // Lighten
        [255, 255, 255], // Colour dodge
        [128, 0, 0],     // Colour burn
        [163, 133, 173], // Hard light
        [196, 114, 89],  // Soft light
        [102, 51, 153],  // Difference
        [143, 133, 173], // Exclusion
        [65, 142, 218],  // Hue
        [178, 110, 76],  // Saturation
        [86, 137, 188],  // Colour
        [220, 118, 67],  // Luminosity
        [255, 255, 255], // Addition
        [102, 0, 0],     // Subtract
        [255, 170, 64],  // Divide
    ];
    for (mode, expected) in (0..).zip(expected) {
        let (below, above) = (paint(0, [204, 102, 51, 255]), paint(1, [102, 153, 204, 255]));
        let found = dot(1, vec![plain(), layer(VISIBLE, IMAGE, 0, mode, 255), below, above]);
        assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "{mode}: {found:?}");
    }
}

#[test]
fn frames_that_do_not_fit_one_page_take_another() {
    let frame = |grey: u8| {
        vec![
            Cel::on(0).pixels([1, 1], &[grey, 255]),
            Cel(1, [1099, 1024], 255, 0).pixels([1, 1], &[1, 255]),
        ]
    };
    let frames = [[vec![plain(), plain()], frame(1)].concat(), frame(2)];
    let atlas = load(file([1100, 1025], 16, 1, &frames));
    let firsts: Vec<_> = atlas.pages().iter().map(|page| page.pixels()[0][0]).collect();
    assert_eq!((firsts, atlas.frames()[1].page), (vec![1, 2], 1));
}

#[test]
fn damage_and_excess_are_named() {
    let refusal = |file: &[u8]| Files::default().refusal(AsepriteLoader, file);
    let with = |chunk| refusal(&file([1, 1], 32, 1, &[vec![plain(), chunk]]));
    let whole = everything();
    assert_eq!(refusal(&whole[..whole.len() - 1]), "[damaged] frame 3: the file is cut short");
    let mut bad_checksum = whole.clone();
    bad_checksum[whole.len() - 1] ^= 1;
    assert!(refusal(&bad_checksum).starts_with("[damaged] frame 3: some of its pixels"));
    assert_eq!(refusal(b"\x89PNG"), "[damaged] this is not an Aseprite file");
    assert_eq!(with(Cel::on(0).link(7)), "[damaged] frame 1: a cel is linked to nothing");
    assert_eq!(with(paint(1, RED)), "[damaged] frame 1: a cel is on no layer");
    assert!(
        with(Cel::on(0).pixels([9, 9], &RED)).starts_with("[damaged] frame 1: some of its pixels")
    );
    assert!(with(layer(VISIBLE, IMAGE, 0, 99, 255)).starts_with("[unsupported] blend mode 99"));
    assert!(with(Cel::on(0).pixels([u16::MAX; 2], &RED)).starts_with("[limit]"));
    assert!(with(tileset(u32::MAX, [u16::MAX; 2], &RED)).starts_with("[limit]"));
    assert!(refusal(&file([4096; 2], 32, 1, &vec![vec![]; 17])).starts_with("[limit]"));
}

use greenroom::media::{Color, Image};
use greenroom_tests::Comparison;

use crate::{
    fixtures::{self, BLUE, RED},
    rig::{Device, Folder, GL1, GL2, GL2_ON_GL},
};

fn comes_back_with_its_own_pixels(device: &Device) {
    if !device.is_there() {
        return;
    }
    // Every alpha, at a size whose rows need padding.
    let pixel = |i: u32| [i * 7, i * 13 + 50, i * 29 + 100, i].map(|channel| channel as u8);
    let image = Image::new([37, 21], (0..37 * 21).flat_map(pixel).collect()).unwrap();
    let (shot, _) = device.view(Folder::new().png("a.png", &image), "a.png");
    Comparison::new(&shot, &image, 1).assert_at_most(0, &format!("a PNG on {}", device.name));
}

#[test]
fn a_png_comes_back_from_gl1() {
    comes_back_with_its_own_pixels(&GL1);
}

#[test]
fn a_png_comes_back_from_gl2() {
    comes_back_with_its_own_pixels(&GL2);
}

#[test]
fn a_png_comes_back_from_gl2_on_gl() {
    comes_back_with_its_own_pixels(&GL2_ON_GL);
}

#[test]
fn a_model_is_framed_and_lit() {
    let (folder, (document, buffer)) = (Folder::new(), fixtures::triangle());
    folder.file("triangle.gltf", document).file("triangle.bin", buffer);
    for device in [&GL1, &GL2].into_iter().filter(|device| device.is_there()) {
        let (shot, _) = device.view(&folder, "triangle.gltf --size 64x48");
        assert_eq!(shot.size(), [64, 48].into());
        let is_red = |&[r, g, b, _]: &[u8; 4]| r > 150 && g < 100 && b < 100;
        let rows: Vec<_> = shot.pixels().chunks(64).collect();
        assert!(is_red(&rows[24][32]), "{}: the middle is {:?}", device.name, rows[24][32]);
        assert!(shot.pixels().iter().filter(|pixel| is_red(pixel)).count() > 300);
        let sides = rows.iter().flat_map(|row| [&row[0], &row[63]]);
        assert!(!sides.chain(rows[0]).chain(rows[47]).any(is_red), "it is cut off");
    }
}

#[test]
fn a_map_is_drawn_whole_with_or_without_its_objects_and_warns_once() {
    if !GL1.is_there() {
        return;
    }
    let folder = Folder::new();
    folder.png("art/tiles.png", &fixtures::tiles());
    folder.file("maps/set.tsx", fixtures::tileset("../art/tiles.png"));
    folder.file("maps/a.tmx", fixtures::map("set.tsx", fixtures::LOOT));
    for (flag, object) in [("", BLUE), ("--no-objects", Color::TRANSPARENT)] {
        let (shot, run) = GL1.view(&folder, &format!("maps/a.tmx --assets . {flag}"));
        let cells = [RED, Color::TRANSPARENT, object];
        let expected = Image::from_fn([12, 4], |at| cells[at.x as usize / 4]).unwrap();
        Comparison::new(&shot, &expected, 0).assert_at_most(0, &format!("a map {flag}"));
        run.says_once(&["`Loot`"]);
    }
}

#[test]
fn auto_falls_back_to_gl1_and_says_why() {
    if !GL1.is_there() {
        return;
    }
    let folder = Folder::new();
    folder.png("a.png", &fixtures::red());
    // No desktop build has this backend.
    let run = folder.run_with(&[("WGPU_BACKEND", "webgpu")], "view a.png --headless --frames 1");
    run.exits(0).says(&["drawing with gl1", "because gl2 found no usable graphics device"]);
}

#[test]
fn a_bitmap_font_shows_its_text_in_white_at_64_pixels_with_all_of_its_ink() {
    if !GL1.is_there() {
        return;
    }
    let folder = Folder::new();
    // As BMFont saves 8 bits: white on black, with no alpha.
    let page = Image::from_fn([2, 1], |at| if at.x == 0 { Color::WHITE } else { Color::BLACK });
    folder.png("dots.png", &page.unwrap()).file(
        "dots.fnt",
        "info size=8\ncommon lineHeight=2 base=2\npage id=0 file=\"dots.png\"\n\
         char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=-3 xadvance=3\n",
    );
    let (shot, _) = GL1.view(&folder, "dots.fnt --text AA");
    // The glyphs lie above their line, and each has a clear border of one of its pixels.
    let is_ink = |x: u32, y: u32| y / 8 == 1 && [1, 4].contains(&(x / 8));
    let color = |x, y| if is_ink(x, y) { Color::WHITE } else { Color::TRANSPARENT };
    let expected = Image::from_fn([56, 48], |at| color(at.x, at.y)).unwrap();
    Comparison::new(&shot, &expected, 1).assert_at_most(0, "a bitmap font");
}

use glam::{uvec2, vec2};
use greenroom_formats::LibGdxLoader;
use greenroom_media::{Atlas, Color, Image, Rect};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    atlas::steps,
    files::{Files, from_windows},
};

const OLD: &str = "
one.png
size: 64, 32
format: RGBA8888
filter: Nearest, Nearest
repeat: none
walk
  rotate: true
  xy: 2, 3
  size: 4, 20
  orig: 10, 30
  offset: 1, 2
  index: 10
ui/button
  rotate: false
  xy: 30, 0
  size: 12, 10
  split: 1, 2, 3, 4
  pad: -1, -1, 0, 0
  orig: 12, 10
  offset: 0, 0
  index: -1

two.png
size: 16, 16
walk
  rotate: false
  xy: 0, 0
  size: 8, 8
  orig: 8, 8
  offset: 0, 0
  index: 2
";

pub(crate) const NEW: &str = "one.png
size:64,32
filter:Linear,Linear
walk
index:10
bounds:2,3,4,20
offsets:1,2,10,30
rotate:90
ui/button
bounds:30,0,12,10
split:1,2,3,4
origin:5,5

two.png
walk
index:2
bounds:0,0,8,8";

pub(crate) fn files() -> Files {
    Files::default().image("one.png", [64, 32]).image("two.png", [16, 16])
}

fn load(text: &str) -> Atlas {
    files().load(LibGdxLoader, text).unwrap()
}

#[test]
fn regions_keep_their_page_rotation_offset_and_split() {
    let mut files = files();
    let atlas = files.load(LibGdxLoader, OLD).unwrap();
    let names: Vec<_> = atlas.frames().iter().map(|it| (&*it.name, it.page)).collect();
    assert_eq!(names, [("walk_10", 0), ("ui/button", 0), ("walk_2", 1)]);
    let walk = &atlas.frames()[0];
    assert!(walk.rotated && walk.counter_clockwise);
    assert_eq!((walk.corner, walk.size_on_page()), (uvec2(2, 3), uvec2(20, 4)));
    assert_eq!((walk.trim_offset, walk.full_size), (vec2(1.0, 8.0), vec2(10.0, 30.0)));
    assert_eq!(atlas.frames()[1].center, Some(Rect { min: vec2(1.0, 3.0), max: vec2(10.0, 6.0) }));
    assert_eq!((files.waits, files.warnings.len()), (1, 0));
}

#[test]
fn indices_make_a_clip_in_their_order_and_the_bare_name_is_its_first_frame() {
    let atlas = load(NEW);
    assert_eq!((steps(&atlas, "walk"), atlas.clips.len()), (vec![2, 0], 1));
    assert_eq!((atlas.index_of("walk"), atlas.index_of("walk_10")), (Some(2), Some(0)));
}

#[test]
fn both_layouts_give_the_same_frames_however_they_were_saved() {
    let edited = [
        from_windows(OLD),
        OLD.replace('\n', "\r"),
        OLD.replace("true", "True").replace("\nui/", "\n \nui/"),
        format!("version: 1\n\n{NEW}\n\n\n"),
        NEW.replace(',', " ,\t"),
    ];
    for text in edited {
        assert_eq!(load(&text).frames(), load(OLD).frames(), "{text}");
    }
}

#[test]
fn a_side_of_a_nine_patch_that_has_no_mark_stretches_whole() {
    let atlas = load(&NEW.replace("split:1,2", "split:0,12"));
    assert_eq!(atlas.frames()[1].center, Some(Rect { min: vec2(0.0, 3.0), max: vec2(12.0, 6.0) }));
}

#[test]
fn a_premultiplied_page_gets_straight_alpha() {
    let image = Image::solid(Color::from_bytes([51, 0, 0, 51]));
    let mut files = Files::default().with_image("dot.png", image);
    let mut pixel = |text| files.load(LibGdxLoader, text).unwrap().pages()[0].pixels()[0];
    assert_eq!(pixel("dot.png\npma: true"), [255, 0, 0, 51]);
    assert_eq!(pixel("dot.png\npma: false"), [51, 0, 0, 51]);
}

#[test]
fn a_mistake_names_its_place() {
    let cases = [
        (NEW.replace("2,3,4,20", "2,3,4"), "[damaged] art/file:6:8: `bounds` must be 4 whole"),
        (NEW.replace("2,3,4,20", "2,3,-4,9"), "[damaged] art/file:4:1: region `walk` has a neg"),
        (NEW.replace("bounds:30", "bonds:30"), "[damaged] art/file:9:1: region `ui/button` needs"),
        (NEW.replace("0,0,8,8", "9,0,8,8"), "[damaged] art/file:15:1: frame `walk_2` reaches"),
        (NEW.replace("rotate:90", "rotate:180"), "[unsupported] art/file:8:8: a rotation of `180`"),
        (NEW.replace("two.png", "2.png"), "[dependency] art/file:14:1: cannot use `2.png`"),
        ("a\nbounds:0,0,1,1".into(), "[damaged] art/file:1:1: this region comes before"),
        ("\n".into(), "[damaged] art/file:1:1: the atlas names no image"),
        ("{ \"frames\": {} }".into(), "[unsupported] art/file:1:1: JSON"),
        ("one.png\n\n".repeat(1025), "[limit] art/file:2049:1: the limit is 1024 pages"),
        (format!("one.png{}", "\na:1".repeat(257)), "[limit] art/file:258:1: the limit is 256"),
    ];
    for (text, expected) in cases {
        let found = files().refusal(LibGdxLoader, text);
        assert!(found.starts_with(expected), "{found}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_region_reads_back_from_either_layout(
        name in "[a-zé][a-z /.-]{0,8}[a-z]",
        [x, y, width, height, left, below] in prop::array::uniform6(1..16u32),
        rotated: bool,
    ) {
        let head = format!("one.png\n{name}\nrotate: {rotated}");
        let old = format!("{head}\nxy: {x}, {y}\nsize: {width}, {height}\noffset: {left}, {below}");
        let old = load(&format!("{old}\norig: 40, 50"));
        let new = format!("{head}\nbounds:{x},{y},{width},{height}\noffsets:{left},{below},40,50");
        let (new, frame) = (load(&new), &old.frames()[0]);
        prop_assert_eq!(new.frames(), old.frames());
        prop_assert_eq!((&frame.name, frame.corner, frame.rotated), (&name, uvec2(x, y), rotated));
        prop_assert_eq!(frame.trim_offset.as_uvec2(), uvec2(left, 50 - height - below));
    }
}

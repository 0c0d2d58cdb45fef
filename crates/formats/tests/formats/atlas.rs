use glam::{uvec2, vec2};
use greenroom_abstractions::Loader;
use greenroom_formats::{AtlasLoader, JsonLoader};
use greenroom_media::{Atlas, Playback};

use crate::files::{Files, from_windows};

pub(crate) const SHEET: &str = r#"{"frames": {
  "z": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 250},
  "a": {"frame": {"x": 8, "y": 0, "w": 4, "h": 20}, "rotated": true, "pivot": {"x": 0.5, "y": 1},
        "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 20}, "sourceSize": {"w": 6, "h": 24}},
  "z": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}},
 "animations": {"spin": ["a", "far", "a"]},
 "meta": {"image": "sheet.png", "scale": "2", "related_multi_packs": ["more/1.json"],
  "frameTags": [{"name": "bob", "from": 0, "to": 2, "direction": "pingpong_reverse"},
                {"name": "thrice", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"}],
  "slices": [{"name": "hit", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}}]}]}}"#;

pub(crate) fn files() -> Files {
    let pack = r#"{"frames": [{"filename": "far", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}}],
        "meta": {"image": "1.png", "related_multi_packs": ["../file"]}}"#;
    Files::default()
        .image("sheet.png", [28, 8])
        .text("more/1.json", pack)
        .image("more/1.png", [4, 4])
}

pub(crate) fn steps(atlas: &Atlas, clip: &str) -> Vec<u32> {
    atlas.clips[clip].frames.iter().map(|frame| frame.index).collect()
}

#[test]
fn frames_keep_their_order_trim_rotation_pivot_and_page() {
    for json in [SHEET.to_owned(), from_windows(SHEET)] {
        let mut files = files();
        let atlas = files.load(AtlasLoader, json).unwrap();
        let names: Vec<_> = atlas.frames().iter().map(|it| (&*it.name, it.page)).collect();
        assert_eq!(names, [("z", 0), ("a", 0), ("z", 0), ("far", 1)]);
        let frame = &atlas.frames()[1];
        assert_eq!((frame.size_on_page(), frame.size()), (uvec2(20, 4), vec2(3.0, 12.0)));
        assert_eq!((frame.trim_offset, frame.pivot), (vec2(1.0, 2.0), vec2(0.5, 1.0)));
        assert_eq!((atlas.index_of("z"), files.waits), (Some(0), 2));
    }
}

#[test]
fn animations_and_tags_become_clips() {
    let atlas = files().load(AtlasLoader, SHEET).unwrap();
    assert_eq!(steps(&atlas, "spin"), [1, 3, 1]);
    let bob = &atlas.clips["bob"];
    assert_eq!(
        (bob.playback, bob.reverse, bob.frames[0].seconds),
        (Playback::PingPong, true, 0.25)
    );
    assert_eq!(steps(&atlas, "thrice"), [0, 1, 2, 1, 0, 1, 2]);
    assert_eq!(atlas.clips["thrice"].playback, Playback::Once);
    assert_eq!(atlas.slice("hit", 0), None);
    assert_eq!(atlas.slice("hit", 2).unwrap().area.max, vec2(4.0, 6.0));
}

#[test]
fn tags_survive_a_formatter_that_sorts_keys() {
    let frame = |number| format!(r#""a1 {number}.ase": {{"frame": {{"x":0,"y":0,"w":1,"h":1}}}}"#);
    let meta = r#""image": "sheet.png", "frameTags": [{"name": "", "from": 0.0, "to": 1.0}]"#;
    let json =
        format!(r#"{{"frames": {{{}}}, "meta": {{{meta}}}}}"#, [10, 8, 9].map(frame).join(","));
    assert_eq!(files().load(AtlasLoader, json).unwrap().index_of("a1 10.ase"), Some(2));
}

#[test]
fn one_file_may_list_several_pages() {
    let page = |image| {
        format!(r#"{{"image": "{image}", "frames": [{{"frame": {{"x":0,"y":0,"w":4,"h":4}}}}]}}"#)
    };
    let json = format!(
        r#"{{"textures": [{}, {}], "meta": {{"app": ""}}}}"#,
        page("sheet.png"),
        page("more/1.png")
    );
    assert!(AtlasLoader.accepts(json.as_bytes()));
    assert_eq!(files().load(AtlasLoader, json).unwrap().frames()[1].page, 1);
}

#[test]
fn a_games_own_data_is_not_taken_for_a_sheet() {
    assert!(!JsonLoader.accepts(from_windows(SHEET).as_bytes()));
    for data in [r#"{"frames": 3, "meta": {"author": ""}}"#, r#"[[], {"image": ""}]"#, "{\"frames"]
    {
        assert!(JsonLoader.accepts(data.as_bytes()) && !AtlasLoader.accepts(data.as_bytes()));
    }
}

#[test]
fn what_is_left_out_is_named() {
    let mut files = files();
    let json =
        SHEET.replace("\"duration\"", "\"triangles\"").replace("sheet.png", r"C:\\art\\sheet.png");
    files.load(AtlasLoader, json).unwrap();
    assert!(
        matches!(&files.warnings[..], [a, b] if a.contains("absolute") && b.contains("polygon"))
    );
}

#[test]
fn a_mistake_gives_its_line() {
    for (from, to, expected) in [
        (
            "\"h\": 20}, \"rot",
            "\"h\": 21}, \"rot",
            "[damaged] art/file:3:8: frame `a` reaches outside",
        ),
        ("\"x\": 8", "\"x\": \"8\"", "[damaged] art/file:3:26: invalid type: string"),
        ("\"far\"", "\"near\"", "[damaged] art/file:6:31: animation `spin` uses `near`"),
        ("\"to\": 2", "\"to\": 9", "[damaged] art/file:8:17: tag `bob` runs from frame 0 to 9"),
        (
            "sheet.png",
            "lost.png",
            "[dependency] art/file:7:20: cannot use `lost.png`: no such file",
        ),
        ("\"2\"", "0", "[damaged] art/file:2:8: the sheet's `scale` is 0"),
    ] {
        let refusal = files().refusal(AtlasLoader, SHEET.replace(from, to));
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn a_sheet_may_have_comments_and_trailing_commas() {
    let typed = format!(
        "// Héro\n{}",
        SHEET.replace("250}", "250, /* é */}").replace("]}]}}", "],},],},}")
    );
    assert!(AtlasLoader.accepts(typed.as_bytes()) && !JsonLoader.accepts(typed.as_bytes()));
    let load = |json: &str| format!("{:?}", files().load(AtlasLoader, json).unwrap());
    assert_eq!(load(&typed), load(SHEET));
    let refusal = files().refusal(AtlasLoader, typed.replace("\"far\"", "/* é */ \"near\""));
    assert!(refusal.starts_with("[damaged] art/file:7:39: animation `spin`"), "{refusal}");
}

#[test]
fn an_image_that_was_renamed_or_moved_with_its_sheet_is_found() {
    let sheet = |image| format!(r#"{{"frames": [], "meta": {{"image": "{image}"}}}}"#);
    for (written, present, used) in [
        ("old.png", &["file.png"][..], "file.png"),
        (r"C:\\art\\old.webp", &["file.png", "file.webp"], "file.webp"),
        ("../export/old.png", &["old.png", "file.png"], "old.png"),
        ("old.png", &["old.png", "file.png"], "old.png"),
    ] {
        let mut files = present.iter().fold(Files::default(), |files, it| files.image(it, [1, 1]));
        files.load(AtlasLoader, sheet(written)).unwrap();
        assert_eq!(Vec::from_iter(&files.dependencies), [used]);
        let warned = files.warnings.iter().any(|it| it.contains(&format!("`{used}`")));
        assert_eq!(warned, written != used, "{:?}", files.warnings);
    }
    // An image that is there but does not load is an error, and so is a lost page among several.
    let mut files = Files::default().image("file.png", [1, 1]).text("old.png", "damaged");
    assert!(files.refusal(AtlasLoader, sheet("old.png")).contains("cannot use `old.png`"));
    let pages =
        r#"{"textures": [{"image": "0.png", "frames": []}, {"image": "1.png", "frames": []}]}"#;
    assert!(files.refusal(AtlasLoader, pages).contains("cannot use `0.png`"));
}

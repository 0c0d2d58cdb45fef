//! Aseprite's exports that leave frames out, while their tags still count the sprite's own.

use greenroom_formats::AtlasLoader;
use greenroom_media::Atlas;
use serde_json::{Value, json};

use crate::{atlas::steps, files::Files};

type Tags<'a> = &'a [(&'a str, u32, u32)];

/// The frames are named by `pattern`, with each of `parts` in place of its `*`.
fn export(pattern: &str, parts: &str, tags: Tags) -> Value {
    let area = json!({ "x": 0, "y": 0, "w": 1, "h": 1 });
    let frame = |part| json!({ "filename": pattern.replace('*', part), "frame": area });
    let tag =
        |&(name, from, to): &(&str, u32, u32)| json!({ "name": name, "from": from, "to": to });
    json!({
        "frames": Value::from_iter(parts.split(',').map(frame)),
        "meta": {
            "app": "https://www.aseprite.org/",
            "version": "1.3",
            "image": "file.png",
            "frameTags": Value::from_iter(tags.iter().map(tag)),
        },
    })
}

fn load(sheet: &Value) -> (Atlas, Vec<String>) {
    let mut files = Files::default().image("file.png", [1, 1]);
    (files.load(AtlasLoader, sheet.to_string()).unwrap(), files.warnings)
}

/// Each clip with the indices of its frames, and a `!` for each warning.
fn clips(sheet: &Value) -> String {
    let (atlas, warnings) = load(sheet);
    let clips = atlas.clips.keys().map(|name| format!("{name}{:?}", steps(&atlas, name)));
    clips.chain(warnings.iter().map(|_| "!".into())).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(pattern: &str, parts: &str, tags: Tags, expected: &str) {
    assert_eq!(clips(&export(pattern, parts, tags)), expected);
}

const BAT: &str = "bat *.aseprite";

#[test]
fn tags_pass_over_the_frames_that_were_ignored_as_empty() {
    check(BAT, "0,2,3,4", &[("rest", 0, 2), ("fly", 3, 3)], "fly[2] rest[0, 1]");
    check(BAT, "0,2", &[("fly", 0, 2)], "fly[0, 1]");
    check(BAT, "1,2,3,4", &[("a", 0, 1), ("b", 2, 2)], "a[0] b[1]");
    check(BAT, "0,1,2", &[("a", 0, 0), ("die", 1, 3)], "a[0] die[1, 2]");
    check(BAT, "0,3", &[("a", 0, 0), ("gone", 1, 2), ("c", 3, 3)], "a[0] c[1] !");
    check(
        "*",
        "bat 0.ase,renamed 9,bat 3.ase,bat 4.ase",
        &[("a", 0, 2), ("b", 3, 3)],
        "a[0, 1] b[2]",
    );
    check("*", "1,3", &[("a", 0, 1), ("b", 2, 3)], "a[0] b[1]");
    check("*", "a:0,a:2,b:3", &[("a", 0, 2), ("b", 3, 3)], "a[0, 1] b[2]");
}

#[test]
fn names_may_count_from_one() {
    let tags = &[("a", 0, 1), ("b", 2, 3)];
    check(BAT, "1,2,3,4", tags, "a[0, 1] b[2, 3]");
    check("bat_00*.png", "1,2,3,4,5", tags, "a[0, 1] b[2, 3]");
    check("bat_00*.png", "1,3,4", tags, "a[0] b[1, 2]");
}

#[test]
fn split_tags_are_found_by_the_names_of_their_frames() {
    let tags = &[("rest", 0, 1), ("fly", 3, 4)];
    check(BAT, "#rest 0,#rest 1,#fly 0,#fly 1", tags, "fly[2, 3] rest[0, 1]");
    check("bat_*", "rest_0,rest_1,fly_0,fly_1", tags, "fly[2, 3] rest[0, 1]");
    check(BAT, "#fly 0,#fly 1", tags, "fly[0, 1] !");
    check(BAT, "(a) #rest 0,(a) #fly 0,(b) #rest 0,(b) #fly 0", tags, "fly[1] rest[0]");
    check(
        BAT,
        "#hit,#hit2,#big hit",
        &[("hit", 1, 1), ("hit2", 3, 3), ("big hit", 5, 5)],
        "big hit[2] hit[0] hit2[1]",
    );
    let alike = &[("hit", 1, 3), ("hit 2", 4, 5), ("1", 6, 6)];
    check(BAT, "#hit 0,#hit 1,#hit 2,#hit 2 0,#hit 2 1,#1", alike, "1[5] hit[0, 1, 2] hit 2[3, 4]");

    let nested = &[("all", 0, 2), ("mid", 1, 1)];
    check(BAT, "#all 0,#all 1,#all 2,#mid 0", nested, "all[0, 1, 2] mid[3]");
    // Where tags are not split, a frame is named after its innermost tag only.
    check(BAT, "#all 0,#mid 0,#all 2", nested, "all[0, 1, 2] mid[1]");
}

#[test]
fn an_export_of_one_tag_gives_its_frames_to_the_tags_of_that_length() {
    check(BAT, "0,1", &[("rest", 0, 3), ("fly", 4, 5)], "fly[0, 1] !");
    check(BAT, "0,1", &[("rest", 0, 1), ("fly", 2, 3)], "fly[0, 1] rest[0, 1] !");
    check("*", "bat.aseprite", &[("rest", 0, 3), ("fly", 4, 4)], "fly[0] !");
}

#[test]
fn split_layers_play_the_first_layer() {
    let frames = "(wing) 0,(wing) 2,(fly) 0,(fly) 1,(fly) 2";
    check(BAT, frames, &[("rest", 0, 1), ("fly", 2, 2)], "fly[1] rest[0]");
}

#[test]
fn older_versions_and_other_tools_count_the_frames_of_the_sheet() {
    let mut sheet = export("bat *", "0,2,3", &[("rest", 0, 1), ("fly", 2, 2)]);
    for version in ["1.2.25-x64", "1.3-beta7"] {
        sheet["meta"]["version"] = version.into();
        assert_eq!(clips(&sheet), "fly[2] rest[0, 1]");
    }
    (sheet["meta"]["version"], sheet["meta"]["app"]) = ("1.3".into(), "by hand".into());
    assert_eq!(clips(&sheet), "fly[2] rest[0, 1]");
}

#[test]
fn split_tags_survive_a_formatter_that_sorts_keys() {
    let mut sheet = export(BAT, "#fly 0,#fly 10,#fly 9,#rest 0", &[("rest", 0, 0), ("fly", 1, 11)]);
    let frames = sheet["frames"].as_array().unwrap().iter();
    sheet["frames"] = frames.map(|it| (it["filename"].as_str().unwrap(), it.clone())).collect();
    assert_eq!(clips(&sheet), "fly[0, 1, 2] rest[3]");
    assert_eq!(load(&sheet).0.index_of("bat #fly 10.aseprite"), Some(2));
}

#[test]
fn slices_follow_the_sprites_own_frames() {
    let key = |frame| json!({ "frame": frame, "bounds": { "x": frame, "y": 0, "w": 1, "h": 1 } });
    for (frames, tags, expected) in [
        ("0,2,3,4", &[][..], [None, Some(1.0), Some(3.0), Some(3.0)]),
        (
            "#a 0,#a 1,#b 0,#b 1",
            &[("a", 0, 1), ("b", 3, 4)],
            [None, Some(1.0), Some(3.0), Some(3.0)],
        ),
        ("(a) 0,(a) 3,(b) 0,(b) 1", &[], [None, Some(3.0), None, Some(1.0)]),
    ] {
        let mut sheet = export(BAT, frames, tags);
        sheet["meta"]["slices"] = json!([{ "name": "hit", "keys": [key(1), key(3)] }]);
        let (atlas, _) = load(&sheet);
        let lefts = [0, 1, 2, 3].map(|frame| atlas.slice("hit", frame).map(|it| it.area.min.x));
        assert_eq!(lefts, expected, "{frames}");
    }
}

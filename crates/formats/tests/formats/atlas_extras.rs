use glam::vec2;
use greenroom_formats::AtlasLoader;
use greenroom_media::{Color, Rect};

use crate::files::Files;

const SHEET: &str = r##"{
  "frames": {
    "pixi": { "frame": AREA, "borders": { "left": 1, "top": 2, "right": 3, "bottom": 4 } },
    "phaser": { "frame": AREA, "scale9Borders": { "x": 1, "y": 2, "w": 6, "h": 4 } },
    "odd": { "frame": AREA, "borders": { "left": 1 } }
  },
  "meta": {
    "image": "ui.png",
    "frameTags": [{ "name": "all", "from": 0, "to": 2, "data": "loud", "color": "#ff0000ff" }],
    "slices": [{ "name": "box", "data": "solid", "keys": [{ "frame": 0, "bounds": AREA }] }]
  }
}"##;

#[test]
fn a_sheet_gives_its_borders_and_user_data() {
    let mut files = Files::default().image("ui.png", [16, 16]);
    let sheet = SHEET.replace("AREA", r#"{ "x": 5, "y": 5, "w": 10, "h": 10 }"#);
    let atlas = files.load(AtlasLoader, sheet).unwrap();
    let center = Some(Rect { min: vec2(1.0, 2.0), max: vec2(7.0, 6.0) });
    assert_eq!(Vec::from_iter(atlas.frames().iter().map(|it| it.center)), [center, center, None]);
    assert_eq!(files.warnings, ["nine-slice borders that lack a side are left out"]);

    let (tag, slice) = (&atlas.user_data.tags["all"], &atlas.user_data.slices["box"]);
    assert_eq!((&*tag.text, tag.color), ("loud", Some(Color::hex(0xFF0000))));
    assert_eq!((&*slice.text, slice.color), ("solid", None));
}

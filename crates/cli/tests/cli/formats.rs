//! What `greenroom check` makes of each kind of file.

use crate::{fixtures, rig::Folder};

pub(crate) const JSON_MAP: &str = r#"{
    "type": "map", "orientation": "orthogonal", "width": 2, "height": 1,
    "tilewidth": 4, "tileheight": 4,
    "layers": [{ "type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [1, 2] }],
    "tilesets": [{ "firstgid": 1, "name": "t", "image": "tiles.png", "tilewidth": 4, "tileheight": 4 }]
}"#;

const JSON_TILESET: &str =
    r#"{ "type": "tileset", "name": "t", "image": "tiles.png", "tilewidth": 4, "tileheight": 4 }"#;

/// It does not say which image it is of.
pub(crate) const BARE_SHEET: &str =
    r#"{ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 4, "h": 4 } } } }"#;

/// One red pixel.
pub(crate) const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";

#[test]
fn no_format_is_skipped() {
    let folder = Folder::new();
    let extensions = "png apng jpg webp gif bmp tga qoi hdr gltf glb obj atlas aseprite tmx tmj tsx \
        tsj tx tj world ldtk ttf wav ogg mp3 flac";
    let files: Vec<_> = extensions.split(' ').map(|it| format!("bad.{it}")).collect();
    files.iter().for_each(|file| _ = folder.file(file, b"f 1 2 \xff\0\n"));
    let run = folder.run("check .");
    run.exits(1).prints("27 files checked, 0 skipped: 27 errors, 0 warnings\n");
    files.iter().for_each(|file| _ = run.says(&[&format!("cannot load `{file}`")]));
}

#[test]
fn maps_sheets_models_and_pictures_of_other_tools_pass() {
    let folder = Folder::new();
    folder.png("tiles.png", &fixtures::tiles()).file("dot.gif", GIF).file("renamed.png", GIF);
    folder.file("a.tmj", JSON_MAP).file("a.json", JSON_MAP).file("set.tsj", JSON_TILESET);
    folder.file("mixed.tmx", fixtures::map("set.tsj", ""));
    folder.file("door.tj", r#"{ "type": "template", "object": { "name": "door" } }"#);
    let world = r#"{ "maps": [{ "fileName": "a.tmj", "x": 0, "y": 0 }], "type": "world" }"#;
    let project = r#"{"jsonVersion":"1.5.3","defs":{"layers":[],"tilesets":[]},"levels":[]}"#;
    folder.file("all.world", world).file("empty.ldtk", project);
    folder.file("one.atlas", "tiles.png\nsize: 8,4\na\n  bounds: 0,0,4,4\n");
    folder.file("tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.run("check .").exits(0).prints("12 files checked, 0 skipped: 0 errors, 0 warnings\n");
}

#[test]
fn a_map_or_a_sheet_does_not_pass_as_data() {
    let folder = Folder::new();
    for (text, cause) in [
        (JSON_MAP.to_owned(), "there is no `tiles.png`"),
        (JSON_TILESET.to_owned(), "there is no `tiles.png`"),
        (JSON_MAP.replace("layers", "layrs"), "looks like a Tiled map"),
        (BARE_SHEET.to_owned(), "a `meta` that names its `image`"),
        (r#"{ "jsonVersion": "1.5.3", "defs": {} }"#.to_owned(), "the extension `.ldtk`"),
    ] {
        folder.file("a.json", text).run("check a.json").exits(1).says(&["a.json", cause]);
    }
    folder.file("a.json", r#"{ "layers": ["sky"], "frames": [1, 2] }"#).run("check .").exits(0);
}

#[test]
fn skipped_kinds_are_listed_with_what_to_export() {
    let folder = Folder::new();
    for file in ["a.fbx", "models/B.FBX", "a.blend", "a.psd", "notes.txt", "LICENSE"] {
        folder.file(file, "");
    }
    let run = folder.run("check . models");
    run.exits(0).prints("0 files checked, 6 skipped: 0 errors, 0 warnings\n");
    let lines = [
        "skipped 1 with no extension",
        "skipped 1 .blend (a Blender file): export it as glTF 2.0 (`.glb`)",
        "skipped 2 .fbx (an FBX model): export it as glTF 2.0 (`.glb`)",
        "skipped 1 .psd (a Photoshop file): export it as a PNG",
        "skipped 1 .txt",
    ];
    assert_eq!(Vec::from_iter(run.err.lines()), lines);
    folder.run("check a.psd").exits(1).says(&["`a.psd` is a Photoshop file", "export it as a PNG"]);
}

#[test]
fn a_libgdx_skin_is_skipped_and_not_taken_for_broken_json() {
    let folder = Folder::new();
    folder.file("uiskin.json", "{ com.badlogic.gdx.graphics.Color: { red: { r: 1 } } }");
    folder.run("check .").exits(0).prints("0 files checked, 1 skipped: 0 errors, 0 warnings\n");
}

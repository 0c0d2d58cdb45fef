//! How loading grows with the file: each format at one size, and at ten times that.
//! ffmpeg encodes the pictures and the sounds.

use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

use greenroom::{Owner, Wanted, prelude::*};
use greenroom_abstractions::{AssetRequest, AssetUpdate};
use greenroom_host::{MemorySource, asset_cache};
use serde_json::{Value, json};

const ROUNDS: usize = 5;

/// Each file's name, and what makes it at a scale. That may add the files that it refers to.
type Format = (&'static str, fn(&str, u32, &MemorySource) -> Vec<u8>);

const FORMATS: [Format; 15] = [
    ("a.tmj", |_, scale, _| tiled(100 * scale)),
    ("a.world", |_, scale, files| world(200 * scale, files)),
    ("a.ldtk", |_, scale, _| ldtk(100 * scale)),
    ("a.atlas", |_, scale, _| libgdx(5000 * scale)),
    ("a.obj", |_, scale, _| obj(100 * scale)),
    ("a.gif", animation),
    ("a.apng", animation),
    ("a.webp", animation),
    ("a.bmp", picture),
    ("a.tga", picture),
    ("a.qoi", picture),
    ("wide-gamut.png", picture),
    ("a.mp3", sound),
    ("a.flac", sound),
    ("flac.oga", sound),
];

/// The width of the maps and of the mesh, in cells.
const WIDTH: u32 = 200;

fn main() {
    for (name, make) in FORMATS {
        let folders = [1, 10].map(|scale| {
            let files = MemorySource::default();
            files.insert("tiles.png", ffmpeg("tiles.png", "testsrc2=size=64x64", "-frames:v 1"));
            files.insert(name, make(name, scale, &files));
            files
        });
        let rounds = [(); ROUNDS].map(|()| folders.each_ref().map(|files| load(files, name)));
        let [small, large] = [0, 1].map(|side| {
            let mut times = rounds.map(|round| round[side]);
            times.sort();
            times[ROUNDS / 2]
        });
        let ratio = large.div_duration_f32(small);
        println!("formats/{name:16} {small:>9.1?} {large:>9.1?} {ratio:>6.1} times");
    }
}

fn load(files: &MemorySource, name: &str) -> Duration {
    let (mut cache, began) = (asset_cache(files.clone()), Instant::now());
    let (owner, wanted) = (Owner::named("level"), vec![Wanted::Asset(Name::intern(name))]);
    cache.request(AssetRequest::Require { owner, transition: None, wanted });
    cache.wait_until_idle();
    let (time, mut updates) = (began.elapsed(), Vec::new());
    cache.poll(&mut updates, &mut Vec::new());
    assert!(matches!(updates.last(), Some(AssetUpdate::Ready(_))), "{updates:?}");
    time
}

/// Ten objects and a tile in every cell, for each row.
fn tiled(rows: u32) -> Vec<u8> {
    let cells = Value::from_iter((0..WIDTH * rows).map(|at| 1 + at % 16));
    let objects = (0..10 * rows).map(|id| json!({ "id": id + 1, "x": id % 10, "y": id }));
    let layers = json!([
        { "type": "tilelayer", "name": "ground", "width": WIDTH, "height": rows, "data": cells },
        { "type": "objectgroup", "name": "things", "objects": Value::from_iter(objects) },
    ]);
    let tileset = json!({
        "firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16, "image": "tiles.png",
    });
    let map = json!({
        "type": "map", "orientation": "orthogonal", "width": WIDTH, "height": rows,
        "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers,
    });
    map.to_string().into()
}

fn world(maps: u32, files: &MemorySource) -> Vec<u8> {
    let map = tiled(1);
    let maps = (0..maps).map(|nth| {
        let name = format!("{nth}.tmj");
        files.insert(&name, map.clone());
        json!({ "fileName": name, "x": 0, "y": 16 * nth, "width": 16 * WIDTH, "height": 16 })
    });
    json!({ "type": "world", "maps": Value::from_iter(maps) }).to_string().into()
}

/// Levels of one row each, which touch.
fn ldtk(levels: u32) -> Vec<u8> {
    let tiles = (0..WIDTH).map(|x| json!({ "px": [16 * x, 0], "src": [x % 4 * 16, 0] }));
    let layer = json!({
        "__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1, "__tilesetDefUid": 2,
        "__gridSize": 16, "__cWid": WIDTH, "__cHei": 1,
        "intGridCsv": vec![1; WIDTH as usize], "autoLayerTiles": Value::from_iter(tiles),
    });
    let levels = (0..levels).map(|nth| {
        json!({
            "identifier": format!("Level_{nth}"), "iid": nth.to_string(), "layerInstances": [layer],
            "worldX": 0, "worldY": 16 * nth, "pxWid": 16 * WIDTH, "pxHei": 16,
        })
    });
    let defs = json!({
        "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "identifier": "wall" }] }],
        "tilesets": [{ "uid": 2, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 16 }],
        "entities": [], "enums": [], "externalEnums": [],
    });
    let levels = Value::from_iter(levels);
    json!({ "worldLayout": "Free", "defs": defs, "levels": levels }).to_string().into()
}

/// Clips of ten regions each.
fn libgdx(regions: u32) -> Vec<u8> {
    let region = |nth| format!("walk{}\nindex:{}\nbounds:0,0,8,8\n", nth / 10, nth % 10);
    format!("tiles.png\nsize:64,64\n{}", String::from_iter((0..regions).map(region))).into()
}

/// A rough floor of quads, with no normals.
fn obj(rows: u32) -> Vec<u8> {
    let vertex = |at| format!("v {} 0.{} {}\n", at % WIDTH, at % 7, at / WIDTH);
    let quad = |at| format!("f {at} {} {} {}\n", at + WIDTH, at + WIDTH + 1, at + 1);
    let quads = (1..WIDTH * rows).filter(|at| at % WIDTH > 0).map(quad);
    String::from_iter((0..WIDTH * (rows + 1)).map(vertex).chain(quads)).into()
}

fn animation(name: &str, scale: u32, _: &MemorySource) -> Vec<u8> {
    ffmpeg(name, "testsrc2=size=256x256", &format!("-frames:v {}", 64 * scale))
}

fn picture(name: &str, scale: u32, _: &MemorySource) -> Vec<u8> {
    let noise = format!("testsrc2=size=8192x{},noise=alls=20", 1024 * scale);
    // Of these formats, only PNG keeps the profile.
    let profile = "setparams=color_primaries=smpte432:color_trc=bt470m";
    ffmpeg(name, &format!("{noise},{profile}"), "-frames:v 1")
}

fn sound(name: &str, scale: u32, _: &MemorySource) -> Vec<u8> {
    ffmpeg(name, &format!("anoisesrc=seed=1:color=pink:duration={}", 20 * scale), "-ac 2")
}

/// Encodes what one of ffmpeg's generators makes, in the format of this name.
fn ffmpeg(name: &str, generator: &str, options: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let (file, mut ffmpeg) = (folder.path().join(name), Command::new("ffmpeg"));
    ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", generator]).args(options.split(' '));
    assert!(ffmpeg.arg(&file).status().expect("ffmpeg is installed").success());
    fs::read(file).expect("ffmpeg wrote it")
}

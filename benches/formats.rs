//! How loading grows with the file: each format at one size, and at ten times that.
//! ffmpeg encodes the pictures and the sounds.

use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

use greenroom::{Asset, prelude::*};
use greenroom_host::{MemorySource, asset_cache};
use greenroom_media::TileWorld;
use serde_json::{Value, json};

const ROUNDS: usize = 5;

/// The width of the maps and of the mesh, in cells.
const WIDTH: u32 = 200;

fn main() {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    if filter.is_some_and(|filter| !"formats".contains(&filter)) {
        return;
    }
    let tiles = &ffmpeg("tiles.png", "testsrc2=size=64x64", "-frames:v 1");
    compare::<TileMap>("a.tmj", tiles, |_, scale, _| tiled(100 * scale));
    compare::<TileWorld>("a.world", tiles, |_, scale, files| world(200 * scale, files));
    compare::<TileWorld>("a.ldtk", tiles, |_, scale, _| ldtk(100 * scale));
    compare::<Atlas>("a.atlas", tiles, |_, scale, _| libgdx(5000 * scale));
    compare::<Model3d>("a.obj", tiles, |_, scale, _| obj(100 * scale));
    for name in ["a.gif", "a.apng", "a.webp"] {
        compare::<Image>(name, tiles, animation);
    }
    for name in ["a.bmp", "a.tga", "a.qoi", "wide-gamut.png"] {
        compare::<Image>(name, tiles, picture);
    }
    for name in ["a.mp3", "a.flac", "flac.oga"] {
        compare::<Sound>(name, tiles, sound);
    }
}

/// `make` gives the file at a scale, and may add the files that it refers to beside `tiles.png`.
fn compare<A: Asset>(
    name: &'static str,
    tiles: &[u8],
    make: fn(&str, u32, &MemorySource) -> Vec<u8>,
) {
    let folders = [1, 10].map(|scale| {
        let files = MemorySource::default();
        files.insert("tiles.png", tiles);
        files.insert(name, make(name, scale, &files));
        files
    });
    let load = |files: &MemorySource| -> Duration {
        let (mut cache, began) = (asset_cache(files.clone()), Instant::now());
        cache.load(Handle::<A>::new(name)).expect("the file loads");
        began.elapsed()
    };
    let rounds = [(); ROUNDS].map(|()| folders.each_ref().map(load));
    let [small, large] = [0, 1].map(|side| {
        let mut times = rounds.map(|round| round[side]);
        times.sort();
        times[ROUNDS / 2]
    });
    let ratio = large.div_duration_f32(small);
    println!("formats/{name:16} {small:>9.1?} {large:>9.1?} {ratio:>6.1} times");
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

use greenroom_abstractions::{AssetData, LoadContext, LoadError, Loader};
use greenroom_formats::TiledWorldLoader;
use greenroom_media::{Grid, Side, TileMap, TileWorld};

use crate::files::{Files, from_windows};

pub(crate) const WORLD: &str = r#"{
  "maps": [
    { "fileName": "inner\\hall.tmx", "x": -64, "y": 0, "width": 64, "height": 32 },
    { "fileName": "m_1_1.tmx", "x": 500, "y": 0 }
  ],
  "patterns": [
    { "regexp": "m_(-?\\d+)_(\\d+)\\.", "multiplierX": 32, "multiplierY": 16, "offsetX": 32 }
  ],
  "type": "world"
}"#;

pub(crate) fn files() -> Files {
    let names =
        ["inner/hall.tmx", "m_-1_0.tmx", "m_0_1.tmj", "m_1_1.tmx", "m_2_2.txt", "other.tmx"];
    names.into_iter().fold(Files::default(), |files, name| files.text(name, ""))
}

/// The loader of worlds, in a folder where every file is a map of 24 by 8 pixels.
pub(crate) struct WithMaps;

struct Maps<'a>(&'a mut dyn LoadContext);

impl Loader for WithMaps {
    type Asset = TileWorld;

    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<TileWorld, LoadError> {
        TiledWorldLoader.load(bytes, &mut Maps(context))
    }
}

impl LoadContext for Maps<'_> {
    fn path(&self) -> &str {
        self.0.path()
    }

    fn read(&mut self, path: &str) -> Result<std::sync::Arc<[u8]>, LoadError> {
        self.0.read(path)
    }

    fn list(&mut self, folder: &str, extension: &str) -> Result<Vec<String>, LoadError> {
        self.0.list(folder, extension)
    }

    fn dependency_data(&mut self, path: &str) -> Result<AssetData, LoadError> {
        self.0.read(path)?;
        Ok(AssetData::new(TileMap::blank(Grid::orthogonal([3, 1], [8, 8]), [], ["ground"])))
    }

    fn warn(&mut self, message: String) {
        self.0.warn(message);
    }
}

#[test]
fn maps_are_placed_by_the_list_and_then_by_patterns() {
    let mut files = files();
    let world = files.load(WithMaps, from_windows(WORLD)).unwrap();
    let places =
        world.levels.iter().map(|it| (&*it.name, it.area.min.into(), it.area.size().into()));
    let expected = [
        ("hall", [-64.0, 0.0], [64.0, 32.0]),
        ("m_1_1", [500.0, 0.0], [24.0, 8.0]),
        ("m_-1_0", [0.0, 0.0], [32.0, 16.0]),
        ("m_0_1", [32.0, 16.0], [32.0, 16.0]),
    ];
    assert_eq!(places.collect::<Vec<(&str, [f32; 2], [f32; 2])>>(), expected);
    assert_eq!((files.waits, files.warnings.len()), (2, 0));
    assert_eq!(world.level("inner/hall.tmx").unwrap().path.as_str(), "art/inner/hall.tmx");

    let near = world.neighbours(&world.levels[2]).map(|(side, level)| (side, &*level.name));
    assert_eq!(Vec::from_iter(near), [(Side::West, "hall"), (Side::SouthEast, "m_0_1")]);
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (from, to, place, expected) in [
        ("m_1_1", "m_9_9", "[dependency] art/file:4:19", "cannot use `m_9_9.tmx`"),
        ("500", "\"far\"", "[damaged] art/file:4:", "invalid type"),
        ("(-?\\\\d+)", "-?", "[unsupported] art/file:7:17", "needs 2 groups, and has 1"),
        ("m_(", "m_((", "[unsupported] art/file:7:17", "this pattern"),
        ("m_(", "(?:a{999}){999}(", "[unsupported] art/file:7:17", "size limit"),
        ("Y\": 16", "Y\": 0", "[damaged] art/file:7:17", "multiplier"),
        ("\"world\"", "\"map\"", "[damaged] art/file:1:1", "its type is `map`"),
    ] {
        let refusal = files().refusal(WithMaps, WORLD.replace(from, to));
        assert!(refusal.starts_with(place) && refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_pattern_that_fits_nothing_is_a_warning() {
    let mut files = files();
    assert_eq!(files.load(WithMaps, WORLD.replace("m_(", "n_(")).unwrap().levels.len(), 2);
    assert!(matches!(&files.warnings[..], [it] if it.contains("fits the pattern `n_(")));
}

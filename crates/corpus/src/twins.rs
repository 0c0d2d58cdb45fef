//! What Tiled has saved as JSON must load just as it does from XML.

use std::sync::Arc;

use greenroom_media::{Image, Layer, LayerContent, TileMap};
use miette::{Result, bail, ensure};

use crate::folder::Folder;

/// Gives the path of the XML twin, if this file has one.
pub(crate) fn compare(path: &str, map: &Arc<TileMap>, folder: &Folder) -> Result<Option<String>> {
    let twin = match path.rsplit_once('.') {
        Some((stem, "tmj" | "json")) => format!("{stem}.tmx"),
        Some((stem, "tsj")) => format!("{stem}.tsx"),
        Some((stem, "tj")) => format!("{stem}.tx"),
        _ => return Ok(None),
    };
    let Some(other) = folder.get::<TileMap>(&twin)? else { return Ok(None) };

    let (ours, theirs) = (fields(map), fields(&other));
    let mut pairs = ours.lines().map(str::trim).zip(theirs.lines().map(str::trim));
    if let Some((ours, theirs)) = pairs.find(|(a, b)| !is_same(a, b)) {
        bail!("it differs from `{twin}`, with `{ours}` for `{theirs}`");
    }
    let [our_cells, their_cells] = [map, &other].map(|it| it.layers().iter().map(Layer::cells));
    ensure!(our_cells.eq(their_cells), "it differs from `{twin}` in its cells");
    ensure!(images(map).eq(images(&other)), "it differs from `{twin}` in its images");
    Ok(Some(twin))
}

/// All but the cells and the pixels, with a value on each line.
fn fields(map: &TileMap) -> String {
    let own = (&map.class, &map.properties, map.background, map.parallax_origin);
    format!("{:#?}", (own, map.grid(), map.tilesets(), map.layers())).replace(".tj\"", ".tx\"")
}

/// Tiled writes six digits of a fraction to XML, and fifteen to JSON.
fn is_same(a: &str, b: &str) -> bool {
    let fraction = |line: &str| {
        let value = line.rsplit(' ').next()?.trim_end_matches(',');
        value.parse::<f64>().ok().filter(|_| value.contains(['.', 'e']))
    };
    let is_near = |(a, b): (f64, f64)| (a - b).abs() <= 1e-3 + 1e-5 * a.abs();
    a == b || fraction(a).zip(fraction(b)).is_some_and(is_near)
}

fn images(map: &TileMap) -> impl Iterator<Item = &Arc<Image>> {
    let sheets = map.tilesets().iter().filter_map(|set| Some(&set.sheet.as_ref()?.image));
    let tiles = map.tilesets().iter().flat_map(|set| set.tiles.values());
    let layers = map.layers().iter().filter_map(|layer| match &layer.content {
        LayerContent::Image { image, .. } => image.as_ref(),
        _ => None,
    });
    sheets.chain(tiles.filter_map(|tile| Some(&tile.image.as_ref()?.0))).chain(layers)
}

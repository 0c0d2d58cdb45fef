//! The pictures that LDtk exports of a project's levels, in `PROJECT/png`.

use std::sync::Arc;

use glam::Vec2;
use greenroom_abstractions::AssetData;
use greenroom_canvas::MapStyle;
use greenroom_media::{Color, Image, TileWorld, WorldLevel};
use miette::{Result, ensure};

use crate::{cases::Case, folder::Folder};

const BACKGROUND: &str = "/background";

pub(crate) fn cases(project: &AssetData, stem: &str, folder: &Folder) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for level in project.get::<TileWorld>().iter().flat_map(|world| &world.levels) {
        let exports = format!("{stem}/png/");
        for path in folder.files() {
            let name = path.strip_prefix(&exports).and_then(|it| it.strip_suffix(".png"));
            let Some(name) = name else { continue };
            let Some(part) = name.strip_prefix(&level.name) else { continue };
            let Some(expected) = folder.get(path)? else { continue };
            cases.push(match part.strip_prefix("__") {
                Some(layer) => match layer.strip_suffix("-int") {
                    Some(layer) => values(name, level, layer, expected)?,
                    None => picture(name, level, layer, Color::TRANSPARENT, expected),
                },
                None if part == "_bg" => {
                    let ground = level.map.background.unwrap_or(Color::TRANSPARENT);
                    picture(name, level, BACKGROUND, ground, expected)
                }
                None => continue,
            });
        }
    }
    Ok(cases)
}

/// One layer, at the level's size.
fn picture(
    name: &str,
    level: &WorldLevel,
    layer: &str,
    ground: Color,
    expected: Arc<Image>,
) -> Case {
    let (map, layer) = (level.map.clone(), layer.to_owned());
    Case::new(name, level.area.size(), expected, move |canvas| {
        canvas.background(ground);
        // A background may be only a colour.
        if layer != BACKGROUND || map.layer(BACKGROUND).is_some() {
            canvas.tile_map(&map, MapStyle::at(Vec2::ZERO).layer(&layer).parallax(false));
        }
    })
}

/// An IntGrid, with a pixel for each cell in the colour of its value.
fn values(name: &str, level: &WorldLevel, layer: &str, expected: Arc<Image>) -> Result<Case> {
    ensure!(level.map.layer(layer).is_some(), "`{}` has no layer `{layer}`", level.name);
    let size = expected.size().as_vec2();
    let colors = Arc::new(Image::from_fn(expected.size(), |at| {
        // The far corner is in the right cell even if the level's edge cuts the last one.
        let corner = (at + 1).as_vec2() * level.area.size() / size - 0.01;
        let value = level.map.tile_at(layer, level.map.grid().cell_at(corner));
        value.and_then(|it| it.properties().color("color")).unwrap_or(Color::TRANSPARENT)
    })?);
    Ok(Case::new(name, size, expected, move |canvas| canvas.sprite(&colors, Vec2::ZERO)))
}

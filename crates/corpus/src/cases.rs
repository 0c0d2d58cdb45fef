//! Which file is the reference for which, by the way that it is named.

use std::{cell::LazyCell, collections::HashSet, sync::Arc};

use glam::{UVec2, Vec2};
use greenroom_abstractions::AssetData;
use greenroom_canvas::{Canvas, MapStyle, Sprite};
use greenroom_media::{Atlas, Color, Image, TileMap};
use miette::{Result, miette};

use crate::{folder::Folder, ldtk, outlines, ties::Ties};

/// Blending at 8 bits rounds differently from one program to the next.
const ROUNDING: u8 = 3;
/// The JPEG standard leaves the last bits of its cosine transform and its upsampling open.
const JPEG_ROUNDING: u8 = 4;
/// A packer that saves a sheet with a palette of 256 colours has moved some of them.
const PALETTE_ROUNDING: u8 = 16;

/// Something to draw, and how it must look.
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) size: UVec2,
    pub(crate) draw: Box<dyn Fn(&mut Canvas)>,
    pub(crate) expected: Arc<Image>,
    /// How far a channel may be off, out of 255.
    pub(crate) tolerance: u8,
    /// For each pixel, whether the editor drew there what a game does not. It may be empty.
    pub(crate) exempt: Vec<bool>,
    pub(crate) ties: Ties,
    /// Other pictures of the same size, any of which a pixel may match instead.
    pub(crate) alternatives: Vec<Image>,
}

pub(crate) fn find(path: &str, asset: Option<&AssetData>, folder: &Folder) -> Result<Vec<Case>> {
    let (Some(asset), Some((stem, extension))) = (asset, path.rsplit_once('.')) else {
        return Ok(Vec::new());
    };
    match (asset.get(), asset.get(), asset.get(), extension.to_lowercase().as_str()) {
        (.., "ldtk") => ldtk::cases(asset, stem, folder),
        (Some(map), _, _, "tmx" | "tmj" | "json") => map_cases(map, stem, folder),
        (_, Some(atlas), _, "json" | "atlas") => sheet_cases(atlas, stem, folder),
        (_, Some(atlas), _, "aseprite" | "ase") => aseprite_cases(atlas, stem, folder),
        (_, _, Some(image), "jpg" | "jpeg" | "webp") => image_cases(image, stem, folder),
        _ => Ok(Vec::new()),
    }
}

impl Case {
    pub(crate) fn new(
        name: &str,
        size: Vec2,
        expected: Arc<Image>,
        draw: impl Fn(&mut Canvas) + 'static,
    ) -> Self {
        let (name, size, draw) = (name.to_owned(), size.as_uvec2(), Box::new(draw));
        Self {
            name,
            size,
            draw,
            expected,
            tolerance: ROUNDING,
            exempt: Vec::new(),
            ties: Ties::default(),
            alternatives: Vec::new(),
        }
    }

    /// A frame of an atlas, at one pixel for each of its page's.
    fn frame(atlas: &Arc<Atlas>, index: u32, expected: Arc<Image>) -> Self {
        let (atlas, size) = (atlas.clone(), atlas.frames()[index as usize].full_size);
        Self::new(&format!("frame-{}", index + 1), size, expected, move |canvas| {
            canvas.frame(&atlas, index, Sprite::at(Vec2::ZERO).anchor(Vec2::ZERO).size(size));
        })
    }
}

/// `NAME.png` is the decoded picture.
fn image_cases(image: &Arc<Image>, stem: &str, folder: &Folder) -> Result<Vec<Case>> {
    let (image, size) = (image.clone(), image.size().as_vec2());
    let case = folder.get(&format!("{stem}.png"))?.map(|expected| Case {
        tolerance: JPEG_ROUNDING,
        ..Case::new("picture", size, expected, move |canvas| canvas.sprite(&image, Vec2::ZERO))
    });
    Ok(Vec::from_iter(case))
}

/// `NAME.expected.png` is the map as Tiled draws it, and `NAME.tiles.expected.png` without objects.
fn map_cases(map: &Arc<TileMap>, stem: &str, folder: &Folder) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (name, ending, objects) in [("map", "expected", true), ("tiles", "tiles.expected", false)] {
        let Some(expected) = folder.get(&format!("{stem}.{ending}.png"))? else { continue };
        let (drawn, extent) = (map.clone(), map.extent());
        let style = MapStyle::at(-extent.min).objects(objects).parallax(false);
        let mut case =
            Case::new(name, extent.size(), expected, move |canvas| canvas.tile_map(&drawn, style));
        if objects && case.size == case.expected.size() {
            (case.exempt, case.ties) = (outlines::mask(map), Ties::of(map));
        }
        cases.push(case);
    }
    Ok(cases)
}

/// The folder `PNG` holds the pictures that were packed, under the names of their frames.
fn sheet_cases(atlas: &Arc<Atlas>, stem: &str, folder: &Folder) -> Result<Vec<Case>> {
    let parent = &stem[..stem.rfind('/').map_or(0, |slash| slash + 1)];
    let colors = |page: &Arc<Image>| HashSet::<_>::from_iter(page.pixels()).len();
    let has_palette = LazyCell::new(|| atlas.pages().iter().all(|page| colors(page) <= 256));
    let mut cases = Vec::new();
    for (index, frame) in (0..).zip(atlas.frames()) {
        let original = format!("{parent}PNG/{}.png", frame.name.trim_end_matches(".png"));
        let Some(expected) = folder.get(&original)? else { continue };
        let tolerance = if *has_palette { PALETTE_ROUNDING } else { ROUNDING };
        cases.push(Case { tolerance, ..Case::frame(atlas, index, expected) });
    }
    Ok(cases)
}

/// `NAME.json` is Aseprite's export of every frame. Without one, `NAME_01.png` and so on are single
/// frames, and without those `NAME.png` is the first.
fn aseprite_cases(atlas: &Arc<Atlas>, stem: &str, folder: &Folder) -> Result<Vec<Case>> {
    let export = folder.get::<Atlas>(&format!("{stem}.json"))?;
    let mut cases = Vec::new();
    for index in 0..atlas.frames().len() as u32 {
        let expected = match &export {
            Some(export) => Some(Arc::new(unpack(export, index)?)),
            None => folder.get(&format!("{stem}_{:02}.png", index + 1))?,
        };
        cases.extend(expected.map(|expected| Case::frame(atlas, index, expected)));
    }
    if cases.is_empty() {
        cases.extend(folder.get(&format!("{stem}.png"))?.map(|it| Case::frame(atlas, 0, it)));
    }
    Ok(cases)
}

/// Cuts a frame out of one of Aseprite's exports, which never rotates them.
fn unpack(export: &Atlas, index: u32) -> Result<Image> {
    let frame = export.frames().get(index as usize);
    let frame = frame.ok_or_else(|| miette!("its export has only {index} frames"))?;
    let page = &export.pages()[frame.page];
    Ok(Image::from_fn(frame.full_size.as_uvec2(), |at| {
        let inside = at.wrapping_sub(frame.trim_offset.as_uvec2());
        if inside.cmpge(frame.size_on_page()).any() {
            return Color::TRANSPARENT;
        }
        let UVec2 { x, y } = frame.corner + inside;
        Color::from_bytes(page.pixels()[(y * page.size().x + x) as usize])
    })?)
}

use std::{collections::hash_map::Entry, sync::Arc};

use glam::UVec2;
use greenroom_media::{Image, Property, TileData, TileSheet, Tileset};

use super::{level::MapBuilder, schema::TilesetDef};
use crate::problem::{Budget, Problem};

impl MapBuilder<'_, '_> {
    /// The index in the map of one of the project's tilesets, unless it has no image.
    pub(super) fn sheet(&mut self, uid: i64) -> Result<Option<usize>, Problem> {
        if let Some(&index) = self.sheets.get(&uid) {
            return Ok(Some(index));
        }
        let project = &mut *self.project;
        let Some((def, Some(path))) = project.tileset_defs.get(&uid) else { return Ok(None) };
        let tileset = match project.tilesets.entry(uid) {
            Entry::Occupied(made) => made.into_mut(),
            Entry::Vacant(room) => {
                room.insert(make(def, &project.images[path], &mut project.copies)?)
            }
        };
        let copy = copy(tileset, &mut project.copies)?;
        let index = self.add_tileset(copy)?;
        self.sheets.insert(uid, index);
        Ok(Some(index))
    }
}

pub(super) fn copy(tileset: &Tileset, copies: &mut Budget) -> Result<Tileset, Problem> {
    let size = |tile: &TileData| size_of::<TileData>() + tile.class.len() + tile.properties.bytes();
    copies.spend((tileset.name.len() + tileset.tiles.values().map(size).sum::<usize>()) as u64)?;
    Ok(tileset.clone())
}

/// How many columns and rows of whole tiles a sheet has.
pub(super) fn count(sheet: &TileSheet) -> UVec2 {
    let room = sheet.image.size().saturating_sub(UVec2::splat(sheet.margin));
    (room + sheet.spacing) / (sheet.tile_size + sheet.spacing)
}

fn make(def: &TilesetDef, image: &Arc<Image>, copies: &mut Budget) -> Result<Tileset, Problem> {
    let [side, spacing, margin] = [def.tile_grid_size, def.spacing, def.padding].map(u32::from);
    if side == 0 {
        return Err(Problem::damaged(format!("the tiles of `{}` have no size", def.identifier)));
    }
    let mut sheet =
        TileSheet { image: image.clone(), tile_size: UVec2::splat(side), margin, spacing };
    // LDtk counts a tile that the image's edge cuts off, so the image is made to hold all of it.
    let wanted =
        image.size().map(|it| it.saturating_sub(2 * margin).div_ceil(side + spacing).max(1));
    if count(&sheet) != wanted {
        sheet.image = resized(image, wanted * (side + spacing) - spacing + margin, copies)?;
    }
    let mut tileset =
        Tileset { name: def.identifier.clone(), sheet: Some(sheet), ..Tileset::default() };

    // The image may have been widened since the project was saved.
    let columns = def.columns.unwrap_or(wanted.x).max(1);
    let id = |saved: u32| {
        let at = UVec2::new(saved % columns, saved / columns);
        at.cmplt(wanted).all().then(|| at.y * wanted.x + at.x)
    };
    for tag in &def.enum_tags {
        let name = &tag.enum_value_id;
        let rule =
            ["solid", "sensor", "one_way"].into_iter().find(|it| it.eq_ignore_ascii_case(name));
        for id in tag.tile_ids.iter().copied().filter_map(id) {
            copies.spend((size_of::<TileData>() + 2 * name.len()) as u64)?;
            let tile = tileset.tiles.entry(id).or_default();
            if tile.class.is_empty() {
                tile.class.clone_from(name);
            }
            let names = [name.as_str()].into_iter().chain(rule);
            tile.properties.0.extend(names.map(|name| (name.to_owned(), Property::Bool(true))));
        }
    }
    for (id, custom) in def.custom_data.iter().filter_map(|it| Some((id(it.tile_id)?, it))) {
        let properties = &mut tileset.tiles.entry(id).or_default().properties;
        properties.0.insert("data".to_owned(), Property::Text(custom.data.clone()));
    }
    Ok(tileset)
}

/// The image cut to a size, or filled out to it with transparent pixels.
fn resized(image: &Image, size: UVec2, copies: &mut Budget) -> Result<Arc<Image>, Problem> {
    let area = Image::checked_area(size).map_err(Problem::damaged)?;
    copies.spend(area as u64 * 4)?;
    let (mut pixels, kept) = (vec![[0; 4]; area], size.x.min(image.size().x) as usize);
    let rows = image.pixels().chunks(image.size().x as usize);
    for (to, from) in pixels.chunks_mut(size.x as usize).zip(rows) {
        to[..kept].copy_from_slice(&from[..kept]);
    }
    Image::new(size, pixels.into_flattened()).map(Arc::new).map_err(Problem::damaged)
}

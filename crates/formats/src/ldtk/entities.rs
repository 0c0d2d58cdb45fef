use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{Affine2, IVec2, Vec2, uvec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Cell, Layer, LayerContent, MapObject, ObjectShape, TileData, Tileset};

use super::{
    fields::PointGrid,
    files::Source,
    level::MapBuilder,
    schema::{LayerInstance, TilesetRect},
};
use crate::problem::Problem;

/// The objects' ids. Each is a hash of its entity's `iid`, so that a game can keep one in a save.
#[derive(Default)]
pub(super) struct Ids {
    by_iid: HashMap<String, u32>,
    taken: HashSet<u32>,
    last_spare: u32,
}

impl Ids {
    pub(super) fn new(levels: &[Source]) -> Self {
        let mut ids = Self::default();
        for iid in levels.iter().flat_map(Source::entities).filter_map(|it| it.iid.as_ref()) {
            let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            let hash = iid.bytes().fold(0x811C_9DC5, fnv);
            if !ids.by_iid.contains_key(iid) {
                let id = if hash != 0 && ids.taken.insert(hash) { hash } else { ids.spare() };
                ids.by_iid.insert(iid.clone(), id);
            }
        }
        ids
    }

    pub(super) fn get(&self, iid: &str) -> Option<u32> {
        self.by_iid.get(iid).copied()
    }

    fn spare(&mut self) -> u32 {
        loop {
            self.last_spare += 1;
            if self.taken.insert(self.last_spare) {
                return self.last_spare;
            }
        }
    }
}

impl MapBuilder<'_, '_> {
    pub(super) fn add_entities(
        &mut self,
        source: &Source,
        instance: &LayerInstance,
        mut layer: Layer,
    ) -> Result<(), LoadError> {
        let points = PointGrid { cell: instance.grid_size.get().into(), offset: layer.offset };
        let (mut objects, mut pictures) = (Vec::new(), HashMap::new());
        for entity in &instance.entity_instances {
            let fail = |problem| source.error_at(instance.name, problem);
            let Some(&def) = self.project.entity_defs.get(&entity.def_uid) else {
                let problem = format!("the project defines no entity `{}`", entity.name);
                return Err(fail(Problem::damaged(problem)));
            };
            let is_fitted = def.tile_render_mode == "FitInside";
            let picture = match &entity.tile {
                Some(rect) => match pictures.get(&(rect, is_fitted)) {
                    Some(&known) => known,
                    None => {
                        let cell = self.picture(rect, is_fitted).map_err(fail)?;
                        *pictures.entry((rect, is_fitted)).or_insert(cell)
                    }
                },
                None => None,
            };
            let shape = match picture {
                Some(cell) => ObjectShape::Tile(cell),
                None if def.render_mode == "Ellipse" => ObjectShape::Ellipse,
                None => ObjectShape::Rectangle,
            };
            let size =
                uvec2(entity.width.unwrap_or(def.width), entity.height.unwrap_or(def.height));
            if let Some(rect) = entity.tile.as_ref().filter(|_| picture.is_some())
                && uvec2(rect.w, rect.h) != size
                && !matches!(&*def.tile_render_mode, "FitInside" | "Stretch" | "")
            {
                let (name, mode) = (&entity.name, &def.tile_render_mode);
                let warning =
                    format!("the tile of `{name}` is stretched, and not drawn as `{mode:.40}`");
                self.project.warnings.insert(warning);
            }
            let (size, position) =
                (size.as_vec2(), IVec2::from(entity.px).as_vec2() + layer.offset);
            let pivot = Vec2::from(entity.pivot).clamp(Vec2::ZERO, Vec2::ONE);
            let id = entity.iid.as_ref().and_then(|iid| self.project.ids.get(iid));
            objects.push(MapObject {
                id: id.unwrap_or_else(|| self.project.ids.spare()),
                name: entity.name.clone(),
                class: entity.name.clone(),
                properties: self.project.properties(source, &entity.field_instances, points)?,
                template: None,
                shape,
                position,
                size,
                rotation: 0.0,
                transform: Affine2::from_translation(position - pivot * size),
                visible: true,
                opacity: def.tile_opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            });
        }
        layer.content = LayerContent::Objects(objects);
        self.layers.push(layer);
        Ok(())
    }

    /// An entity may show any rectangle of a sheet, so each becomes a tileset of one tile. The icons
    /// that are built into LDtk only mark entities in the editor, and are passed over in silence.
    fn picture(&mut self, rect: &TilesetRect, is_fitted: bool) -> Result<Option<Cell>, Problem> {
        let project = &mut *self.project;
        let Some((def, Some(path))) = project.tileset_defs.get(&rect.tileset_uid) else {
            return Ok(None);
        };
        let (image, corner) = (project.images[path].clone(), uvec2(rect.x, rect.y));
        let size = uvec2(rect.w, rect.h).min(image.size().saturating_sub(corner));
        if size.min_element() == 0 {
            return Ok(None);
        }
        project.copies.spend((size_of::<Tileset>() + def.identifier.len()) as u64)?;
        let tile = TileData { image: Some((image, corner, size)), ..TileData::default() };
        let tileset = Tileset {
            name: format!("{}/{},{}", def.identifier, rect.x, rect.y),
            tiles: BTreeMap::from([(0, tile)]),
            keep_aspect: is_fitted,
            ..Tileset::default()
        };
        let index = self.add_tileset(tileset)?;
        Ok(Some(Cell(self.tilesets[index].first_number)))
    }
}

//! Makes a level's map.

use std::collections::HashMap;

use glam::{Vec2, uvec2, vec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Cell, Color, Grid, Layer, LayerContent, TileMap, Tileset};

use super::{
    LEVEL_SIDE, Reader,
    fields::{self, PointGrid},
    files::Source,
    schema::{LayerInstance, LayerKind},
};
use crate::problem::{Budget, Problem};

const TILES: Budget = Budget::new(Cell::MAX_NUMBER as u64, "tiles in the tilesets of a level");

/// A level's map as far as it has been read.
pub(super) struct MapBuilder<'r, 'a> {
    pub(super) project: &'r mut Reader<'a>,
    /// The side of the map's cells, in pixels.
    pub(super) cell: u32,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: Vec<Tileset>,
    /// The index among those of each of the project's tilesets, by its `uid`.
    pub(super) sheets: HashMap<i64, usize>,
    numbers_taken: u32,
}

pub(super) fn read(project: &mut Reader, source: &Source) -> Result<TileMap, LoadError> {
    let (level, cell) = (&source.level, cell_size(source.layers()));
    let size = uvec2(level.px_wid, level.px_hei);
    let cells = size.map(|side| side.div_ceil(cell));
    LEVEL_SIDE.check(cells.max_element().into()).map_err(|problem| source.error(problem))?;

    let mut map = MapBuilder {
        layers: Vec::from_iter(project.background(source)?),
        project,
        cell,
        tilesets: Vec::new(),
        sheets: HashMap::new(),
        numbers_taken: 0,
    };
    for layer in source.layers().iter().rev() {
        map.read_layer(source, layer)?;
    }

    let MapBuilder { project, tilesets, layers, .. } = map;
    let mut map = TileMap::new(Grid::orthogonal(cells, [cell; 2]), tilesets, layers);
    let points = PointGrid { cell: cell as f32, offset: Vec2::ZERO };
    map.properties = project.properties(source, &level.field_instances, points)?;
    map.background = level.bg_color.map(|raw| fields::color(source, raw)).transpose()?;
    map.parallax_origin = size.as_vec2() / 2.0;
    Ok(map)
}

/// Tiles can be drawn between cells, but a value that collides must fill whole ones.
fn cell_size(layers: &[LayerInstance]) -> u32 {
    let sizes = |wanted: fn(LayerKind) -> bool| {
        layers.iter().filter(move |it| wanted(it.kind)).map(|it| u32::from(it.grid_size.get()))
    };
    let divisor = |mut a: u32, mut b: u32| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let of_values = sizes(|kind| kind == LayerKind::IntGrid).reduce(divisor);
    let of_tiles = || sizes(|kind| kind != LayerKind::Entities).min();
    of_values.or_else(of_tiles).or_else(|| sizes(|_| true).min()).unwrap_or(16)
}

impl MapBuilder<'_, '_> {
    fn read_layer(&mut self, source: &Source, instance: &LayerInstance) -> Result<(), LoadError> {
        let name: String = source.text.json(instance.name.get())?;
        let fail = |problem| source.error_at(instance.name, problem);
        let Some(&def) = self.project.layer_defs.get(&instance.layer_def_uid) else {
            return Err(fail(Problem::damaged(format!("the project defines no layer `{name}`"))));
        };
        let factor = vec2(def.parallax_factor_x, def.parallax_factor_y);
        if def.parallax_scaling && factor != Vec2::ZERO {
            let warning =
                format!("the layer `{name}` scrolls with parallax, but is not scaled by it");
            self.project.warnings.insert(warning);
        }
        let mut layer = Layer::new(name, LayerContent::Group);
        layer.visible = instance.visible.unwrap_or(true);
        layer.offset = vec2(instance.offset_x as f32, instance.offset_y as f32);
        layer.tint = Color::WHITE.with_alpha(instance.opacity.unwrap_or(1.0).clamp(0.0, 1.0));
        layer.parallax = 1.0 - factor.clamp(-Vec2::ONE, Vec2::ONE);

        match instance.kind {
            LayerKind::Entities => self.add_entities(source, instance, layer),
            LayerKind::Tiles | LayerKind::AutoLayer => {
                self.add_tiles(instance, def, layer).map_err(fail)
            }
            LayerKind::IntGrid => {
                let index = self.layers.len();
                self.add_values(instance, def, layer.clone()).map_err(fail)?;
                if instance.tileset.is_none() && instance.auto_layer_tiles.is_empty() {
                    return Ok(());
                }
                layer.name += "/tiles";
                layer.group = Some(index);
                self.add_tiles(instance, def, layer).map_err(fail)
            }
        }
    }

    /// Numbers a tileset after the others, and gives its index.
    pub(super) fn add_tileset(&mut self, mut tileset: Tileset) -> Result<usize, Problem> {
        let count = tileset.id_count().max(1);
        TILES.check(u64::from(self.numbers_taken) + u64::from(count))?;
        tileset.first_number = self.numbers_taken + 1;
        self.numbers_taken += count;
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }
}

use glam::{IVec2, UVec2, Vec2, vec2};
use greenroom_media::{Cell, Cells, Layer, LayerContent};

use super::{
    level::MapBuilder,
    schema::{LayerDef, LayerInstance},
    stack::{Look, Stack},
    tilesets,
};
use crate::problem::Problem;

impl MapBuilder<'_, '_> {
    /// Adds `layer` with the tiles that were painted by hand or by rules, and more like it for those
    /// that do not fit on it.
    pub(super) fn add_tiles(
        &mut self,
        instance: &LayerInstance,
        def: &LayerDef,
        mut layer: Layer,
    ) -> Result<(), Problem> {
        let first = self.layers.len();
        layer.content = LayerContent::Tiles(Cells::default());
        let Some(stack) = self.stack(instance, def, &layer.name)? else {
            self.layers.push(layer);
            return Ok(());
        };
        for (index, (Look { shift, alpha }, cells)) in stack.layers.into_iter().enumerate() {
            self.project.copies.spend((size_of::<Layer>() + layer.name.len()) as u64)?;
            let mut part = layer.clone();
            if index > 0 {
                (part.name, part.group) = (format!("{}/{}", layer.name, index + 1), Some(first));
            }
            part.offset += shift.as_vec2();
            part.tint.a *= f32::from(alpha) / 255.0;
            part.content = LayerContent::Tiles(cells);
            self.layers.push(part);
        }
        Ok(())
    }

    fn stack(
        &mut self,
        instance: &LayerInstance,
        def: &LayerDef,
        name: &str,
    ) -> Result<Option<Stack>, Problem> {
        let mut tiles = instance.auto_layer_tiles.iter().chain(&instance.grid_tiles);
        let index = instance.tileset.map(|uid| self.sheet(uid)).transpose()?.flatten();
        let tileset = index.map(|index| &self.tilesets[index]);
        let Some((tileset, sheet)) = tileset.and_then(|it| Some((it, it.sheet.as_ref()?))) else {
            if tiles.next().is_some() {
                let why = "their tileset has no image, or is the icons that are built into LDtk";
                self.project.warnings.insert(format!("the tiles of `{name}` are left out: {why}"));
            }
            return Ok(None);
        };
        let (side, count) = (sheet.tile_size.x, tilesets::count(sheet));
        let pivot = vec2(def.tile_pivot_x, def.tile_pivot_y).clamp(Vec2::ZERO, Vec2::ONE);
        let origin = (pivot * (f32::from(instance.grid_size.get()) - side as f32)).as_ivec2();

        let (mut stack, mut has_strays) =
            (Stack::new(self.cell as i32, side as i32, origin), false);
        for tile in tiles {
            let inside = UVec2::from(tile.src).saturating_sub(UVec2::splat(sheet.margin));
            let at = inside / (side + sheet.spacing);
            if at.cmpge(count).any() {
                has_strays = true;
                continue;
            }
            let cell = Cell(tileset.first_number + at.y * count.x + at.x);
            let cell = cell.flipped(tile.flips & 1 != 0, tile.flips & 2 != 0);
            let alpha = (tile.alpha.unwrap_or(1.0) * 255.0).round() as u8;
            let corner = IVec2::from(tile.px).saturating_add(origin);
            stack.push(corner, cell, alpha, &mut self.project.cells)?;
        }
        if has_strays {
            let warning = format!("`{name}` has tiles from beyond the image of `{}`", tileset.name);
            self.project.warnings.insert(warning + ", which are left out");
        }
        Ok(Some(stack))
    }
}

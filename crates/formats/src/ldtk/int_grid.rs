//! An IntGrid's values, as tiles that are not shown.

use std::{
    collections::{BTreeMap, HashMap, hash_map::Entry},
    sync::Arc,
};

use glam::UVec2;
use greenroom_media::{
    Cell, Cells, Color, Image, Layer, LayerContent, Properties, Property, TileData, Tileset,
};

use super::{
    LEVEL_SIDE,
    level::MapBuilder,
    schema::{LayerDef, LayerInstance},
    tilesets,
};
use crate::problem::{Budget, Problem};

const VALUE: Budget = Budget::new(1 << 20, "for a value of an IntGrid");

/// The properties that physics reads, and the words that ask for each.
const RULES: [(Option<&str>, &[&str]); 4] = [
    (None, &["no", "non", "not", "bg", "background"]),
    (Some("one_way"), &["oneway"]),
    (Some("sensor"), &["sensor", "trigger", "ladder", "water", "lava"]),
    (Some("solid"), &["solid", "wall", "collision", "collider"]),
];

impl MapBuilder<'_, '_> {
    pub(super) fn add_values(
        &mut self,
        instance: &LayerInstance,
        def: &LayerDef,
        mut layer: Layer,
    ) -> Result<(), Problem> {
        if instance.int_grid_csv.is_none() && instance.int_grid.is_some() {
            let instead = "open the project in a newer LDtk, and save it";
            return Err(Problem::unsupported("an IntGrid from before LDtk 0.8", instead));
        }
        let values = instance.int_grid_csv.as_deref().unwrap_or_default();
        let (columns, rows) = (u64::from(instance.columns), u64::from(instance.rows));
        let scale = u64::from(u32::from(instance.grid_size.get()) / self.cell);
        LEVEL_SIDE.check(columns.max(rows) * scale)?;
        if values.len() as u64 != columns * rows {
            let (name, count) = (&layer.name, values.len());
            return Err(Problem::damaged(format!(
                "`{name}` has {count} values for {columns}x{rows} cells"
            )));
        }
        self.project.cells.spend(columns * scale * rows * scale)?;

        let project = &mut *self.project;
        let tileset = match project.value_sets.entry(def.uid) {
            Entry::Occupied(made) => made.into_mut(),
            Entry::Vacant(room) => room.insert(value_set(def, &layer.name, &mut project.copies)?),
        };
        let copy = tilesets::copy(tileset, &mut project.copies)?;
        let index = self.add_tileset(copy)?;
        let tileset = &self.tilesets[index];

        let (mut cells, mut row, mut stray) = (Cells::default(), Vec::new(), None);
        for (y, values) in (0..).zip(values.chunks(columns.max(1) as usize)) {
            row.clear();
            for &value in values {
                let is_known = tileset.tiles.contains_key(&value);
                stray = stray.or((value != 0 && !is_known).then_some(value));
                let cell = Cell(if is_known { tileset.first_number + value } else { 0 });
                row.extend(std::iter::repeat_n(cell, scale as usize));
            }
            (y * scale..(y + 1) * scale).for_each(|y| cells.set_row([0, y as i32], &row));
        }
        if let Some(value) = stray {
            let warning =
                format!("`{}` does not define its value {value}, which is left out", layer.name);
            self.project.warnings.insert(warning);
        }
        (layer.visible, layer.content) = (false, LayerContent::Tiles(cells));
        self.layers.push(layer);
        Ok(())
    }
}

/// A tile for each value: a pixel of its colour, stretched over the cell.
fn value_set(def: &LayerDef, layer: &str, copies: &mut Budget) -> Result<Tileset, Problem> {
    let groups = def.int_grid_values_groups.iter();
    let groups: HashMap<_, _> =
        groups.filter_map(|it| Some((it.uid, it.identifier.as_deref()?))).collect();
    let (of_layer, mut tiles) = (rule(layer), BTreeMap::new());
    for (position, value) in (1..).zip(&def.int_grid_values) {
        let id = value.value.unwrap_or(position);
        VALUE.check(id.into())?;
        let class = value.identifier.clone().unwrap_or_default();
        let group = groups.get(&value.group_uid).copied();
        copies.spend(group.map_or(0, str::len) as u64)?;
        let color = value.color.parse().unwrap_or(Color::WHITE);

        let rule = rule(&class).or_else(|| rule(group?)).or(of_layer).flatten();
        let properties = [("value", Property::Int(id.into())), ("color", Property::Color(color))]
            .into_iter()
            .chain(group.map(|group| ("group", Property::Text(group.to_owned()))))
            .chain(rule.map(|rule| (rule, Property::Bool(true))));
        let properties = Properties(properties.map(|(name, it)| (name.to_owned(), it)).collect());
        let image = Some((Arc::new(Image::solid(color)), UVec2::ZERO, UVec2::ONE));
        tiles.insert(id, TileData { class, properties, image, ..TileData::default() });
    }
    // It is an empty cell, whatever the definitions say.
    tiles.remove(&0);
    Ok(Tileset { name: format!("{layer}/values"), tiles, fit_cell: true, ..Tileset::default() })
}

/// The property that a name asks for, as `Stone_walls` and `oneWayPlatform` do. `bg_wall` asks for none.
fn rule(name: &str) -> Option<Option<&'static str>> {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let spaced = spaced.replace("one way", "oneway");
    let words = || spaced.split(' ').map(|word| word.strip_suffix('s').unwrap_or(word));
    let found = RULES.iter().find(|(_, asking)| words().any(|word| asking.contains(&word)));
    found.map(|(property, _)| *property)
}

//! The fields of entities and levels, as custom properties.

use glam::{Vec2, ivec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Color, Properties, Property};
use greenroom_syntax::resolve_path;

use super::{
    Reader,
    files::Source,
    schema::{EntityRef, Field, Point, Raw, TilesetRect},
};
use crate::problem::Problem;

/// The cells that a point counts.
#[derive(Clone, Copy)]
pub(super) struct PointGrid {
    pub(super) cell: f32,
    pub(super) offset: Vec2,
}

impl Reader<'_> {
    pub(super) fn properties(
        &mut self,
        source: &Source,
        fields: &[Field],
        points: PointGrid,
    ) -> Result<Properties, LoadError> {
        let mut properties = Properties::default();
        for Field { name, kind, value } in fields {
            let Some(raw) = *value else { continue };
            let property = match kind.strip_prefix("Array<").and_then(|it| it.strip_suffix('>')) {
                None => self.value(source, kind, raw, points)?,
                Some(kind) => {
                    let mut items = Vec::new();
                    for item in source.text.json::<Vec<Option<Raw>>>(raw.get())? {
                        let item = item.map(|raw| self.value(source, kind, raw, points));
                        // A game reads this as `None`, and the other items keep their places.
                        items.push(
                            item.transpose()?.flatten().unwrap_or(Property::Text(String::new())),
                        );
                    }
                    Some(Property::List(items))
                }
            };
            properties.0.extend(property.map(|property| (name.clone(), property)));
        }
        Ok(properties)
    }

    fn value(
        &mut self,
        source: &Source,
        kind: &str,
        raw: Raw,
        points: PointGrid,
    ) -> Result<Option<Property>, LoadError> {
        let (text, json) = (source.text, raw.get());
        Ok(Some(match kind {
            "Int" => Property::Int(text.json(json)?),
            "Float" => Property::Float(text.json(json)?),
            "Bool" => Property::Bool(text.json(json)?),
            "String" | "Multilines" | "Text" => Property::Text(text.json(json)?),
            _ if kind.contains("Enum") => Property::Text(text.json(json)?),
            "Color" => Property::Color(color(source, raw)?),
            "FilePath" => Property::File(resolve_path("", &text.json::<String>(json)?)),
            "Point" => {
                let Point { cx, cy } = text.json(json)?;
                let at = (ivec2(cx, cy).as_vec2() + 0.5) * points.cell + points.offset;
                class([("x", Property::Float(at.x.into())), ("y", Property::Float(at.y.into()))])
            }
            "EntityRef" => {
                let EntityRef { entity_iid } = text.json(json)?;
                Property::Object(self.ids.get(&entity_iid).unwrap_or_else(|| {
                    let warning = format!(
                        "a field refers to the entity `{entity_iid:.40}`, which no level has"
                    );
                    self.warnings.insert(warning);
                    0
                }))
            }
            "Tile" => self.tile(text.json(json)?).map_err(|it| source.error_at(raw, it))?,
            _ => {
                self.warnings.insert(format!("fields of the type `{kind:.40}` are left out"));
                return Ok(None);
            }
        }))
    }

    fn tile(&mut self, rect: TilesetRect) -> Result<Property, Problem> {
        let def = self.tileset_defs.get(&rect.tileset_uid);
        let tileset = def.map_or("", |(def, _)| &def.identifier);
        let image = def.and_then(|(_, path)| path.as_deref()).unwrap_or_default();
        self.copies.spend((tileset.len() + image.len()) as u64)?;
        Ok(class([
            ("tileset", Property::Text(tileset.to_owned())),
            ("image", Property::File(image.to_owned())),
            ("x", Property::Int(rect.x.into())),
            ("y", Property::Int(rect.y.into())),
            ("width", Property::Int(rect.w.into())),
            ("height", Property::Int(rect.h.into())),
        ]))
    }
}

fn class<const N: usize>(members: [(&str, Property); N]) -> Property {
    Property::Class(Properties(members.map(|(name, value)| (name.to_owned(), value)).into()))
}

pub(super) fn color(source: &Source, raw: Raw) -> Result<Color, LoadError> {
    let written: String = source.text.json(raw.get())?;
    written.parse().map_err(|error| source.error_at(raw, Problem::damaged(error)))
}

use glam::{Affine2, Vec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Cell, MapObject, ObjectShape, Properties, Tile};

use super::{
    Reader,
    properties::properties,
    xml::{Element, finite},
};
use crate::problem::Problem;

/// An object, and the one in its template that supplies whatever it leaves out.
#[derive(Clone, Copy)]
struct Instance<'a> {
    own: Element<'a>,
    template: Option<Element<'a>>,
    model: Element<'a>,
}

impl<'a> Instance<'a> {
    /// Whichever of the two gives this attribute.
    fn with(self, attribute: &str) -> Element<'a> {
        if self.own.attribute(attribute).is_some() { self.own } else { self.model }
    }

    fn number(self, name: &str) -> Result<Option<f32>, LoadError> {
        self.with(name).number(name)
    }
}

impl<'a> Reader<'a> {
    /// The objects of a group from back to front, carried from the `ground` and then offset.
    pub(super) fn objects(
        &mut self,
        group: Element,
        ground: Affine2,
        offset: Vec2,
    ) -> Result<Vec<MapObject>, LoadError> {
        let ground = Affine2::from_translation(offset) * ground;
        let mut objects = Vec::new();
        for element in group.all("object") {
            let instance = self.instance(element)?;
            let place = element.pair(["x", "y"], Vec2::ZERO)?;
            objects.push((place.y, self.object(instance, place, ground)?));
        }
        if group.attribute("draworder") != Some("index") {
            objects.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(objects.into_iter().map(|(_, object)| object).collect())
    }

    fn instance<'e>(&mut self, own: Element<'e>) -> Result<Instance<'e>, LoadError>
    where
        'a: 'e,
    {
        let Some(path) = own.path("template") else {
            return Ok(Instance { own, template: None, model: own });
        };
        let template = self.files.get(path.as_str()).copied().ok_or_else(|| {
            let what = "a template among a tileset's collision shapes";
            own.error("template", Problem::unsupported(what, "detach it in Tiled"))
        })?;
        self.copy(own, template.length())?;
        let empty = || template.error("", Problem::damaged("the template has no object"));
        Ok(Instance {
            own,
            template: Some(template),
            model: template.child("object").ok_or_else(empty)?,
        })
    }

    fn object(
        &mut self,
        from: Instance,
        place: Vec2,
        ground: Affine2,
    ) -> Result<MapObject, LoadError> {
        let shape = self.shape(from)?;
        let tile = match shape {
            ObjectShape::Tile(cell) => Tile::find(&self.tilesets, cell),
            _ => None,
        };
        // Older maps give a tile object no size.
        let natural = tile.map_or(Vec2::ZERO, |tile| tile.image.size());
        let side = |name| Ok::<_, LoadError>(from.number(name)?.unwrap_or(0.0));
        let size = Vec2::new(side("width")?, side("height")?);
        let size = Vec2::select(size.cmpeq(Vec2::ZERO), natural, size);

        let position = ground.transform_point2(place);
        let rotation = side("rotation")?.to_radians();
        // Pictures and words stand upright. Other shapes lie on the ground.
        let lie = match (tile, &shape) {
            (Some(tile), _) => Affine2::from_translation(-tile.tileset.object_anchor * size),
            (_, ObjectShape::Text(_)) => Affine2::IDENTITY,
            _ => Affine2::from_mat2(ground.matrix2),
        };

        let class = from.own.class().or(from.model.class()).or(tile.map(Tile::class));
        let class = class.unwrap_or_default().to_owned();
        let mut merged = tile.map(Tile::properties).cloned().unwrap_or_default();
        self.copy(from.own, (merged.bytes() + class.len()) as u64)?;
        for element in from.template.map(|_| from.model).into_iter().chain([from.own]) {
            override_with(&mut merged, properties(element)?);
        }
        Ok(MapObject {
            id: from.own.whole("id")?.unwrap_or(0),
            name: from.with("name").string("name"),
            class,
            properties: merged,
            template: from.own.path("template"),
            shape,
            position,
            size,
            rotation,
            transform: Affine2::from_angle_translation(rotation, position) * lie,
            visible: from.with("visible").flag("visible")?.unwrap_or(true),
            opacity: from.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
        })
    }

    fn shape(&self, Instance { own, template, model }: Instance) -> Result<ObjectShape, LoadError> {
        let cell = |element: Element| {
            Ok::<_, LoadError>(element.whole("gid")?.map(Cell).filter(|cell| cell.number() != 0))
        };
        match (cell(own)?, cell(model)?, template) {
            (Some(cell), ..) => return Ok(ObjectShape::Tile(cell)),
            (_, Some(cell), Some(template)) => {
                return self.renumber(cell, template).map(ObjectShape::Tile);
            }
            _ => {}
        }
        for child in own.children().chain(model.children()) {
            return Ok(match child.name() {
                "ellipse" => ObjectShape::Ellipse,
                "capsule" => ObjectShape::Capsule,
                "point" => ObjectShape::Point,
                "polygon" => ObjectShape::Polygon(points(child)?),
                "polyline" => ObjectShape::Polyline(points(child)?),
                "text" => ObjectShape::Text(child.text()),
                _ => continue,
            });
        }
        Ok(ObjectShape::Rectangle)
    }
}

fn points(outline: Element) -> Result<Vec<Vec2>, LoadError> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vec2::new(finite(x)?, finite(y)?))
    };
    let list = |list: &str| list.split_whitespace().map(point).collect();
    Ok(outline.read("points", "pairs such as `0,0 8,4`", list)?.unwrap_or_default())
}

/// A class lists only the members that were changed, so those are merged one by one.
fn override_with(base: &mut Properties, changes: Properties) {
    use greenroom_media::Property::Class;
    for (name, value) in changes.0 {
        match (base.0.get_mut(&name), value) {
            (Some(Class(members)), Class(changes)) => override_with(members, changes),
            (_, value) => _ = base.0.insert(name, value),
        }
    }
}

use std::collections::BTreeMap;

use glam::{Affine2, Vec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{Cell, MapObject, MapTextStyle, ObjectShape, Properties, Tile};

use super::{
    Reader,
    element::{Element, finite},
    properties::Members,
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
    /// The objects of a group from back to front, carried from the `ground` and then offset. With
    /// them come the styles of those that are text, by index.
    pub(super) fn objects(
        &mut self,
        group: Element,
        ground: Affine2,
        offset: Vec2,
    ) -> Result<(Vec<MapObject>, BTreeMap<usize, MapTextStyle>), LoadError> {
        let ground = Affine2::from_translation(offset) * ground;
        let mut objects = Vec::new();
        for element in group.all("object") {
            let instance = self.instance(element)?;
            let place = element.pair(["x", "y"], Vec2::ZERO)?;
            let object = self.object(instance, place, ground)?;
            let text = element.child("text").or_else(|| instance.model.child("text"));
            let text = text.filter(|_| matches!(object.shape, ObjectShape::Text(_)));
            objects.push((object, text.map(|text| self.text_style(text)).transpose()?));
        }
        if group.attribute("draworder") != Some("index") {
            // On an isometric map this is not the `y` in the file, but the editor goes by it.
            objects.sort_by(|(a, _), (b, _)| a.position.y.total_cmp(&b.position.y));
        }
        let styles = objects.iter().enumerate().filter_map(|(index, it)| Some((index, it.1?)));
        let styles = styles.collect();
        Ok((objects.into_iter().map(|(object, _)| object).collect(), styles))
    }

    fn instance<'e>(&mut self, own: Element<'e>) -> Result<Instance<'e>, LoadError>
    where
        'a: 'e,
    {
        let Some(path) = own.path("template") else {
            return Ok(Instance { own, template: None, model: own });
        };
        let template = self.files[path.as_str()];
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
        let tile = tile.map(|tile| (tile.tileset.first_number, tile.id));
        let properties = self.object_properties(from, tile, &class)?;
        Ok(MapObject {
            id: from.own.whole("id")?.unwrap_or(0),
            name: from.with("name").string("name"),
            class,
            properties,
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

    /// Its own, and then those of its template, its tile and its class.
    fn object_properties(
        &mut self,
        from: Instance,
        tile: Option<(u32, u32)>,
        class: &str,
    ) -> Result<Properties, LoadError> {
        let fail = |problem| from.own.error("", problem);
        let mut set = Members::of(from.own, &self.project)?;
        if from.template.is_some() {
            set.inherit(&Members::of(from.model, &self.project)?);
        }
        if let Some(of_tile) = tile.and_then(|tile| self.set_on_tiles.get(&tile)) {
            self.copies.spend((of_tile.bytes() + class.len()) as u64).map_err(fail)?;
            set.inherit(of_tile);
        }
        self.with_defaults(set, class, "object", 0).map_err(fail)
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

use glam::{Affine2, Vec2};

use crate::{Cell, Properties, Rect};

/// Something that a designer placed freely: a spawn point, a trigger, a path, a prop.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    /// The object's id, unique in its map. Maps from before Tiled 0.11 have none, and give 0.
    pub id: u32,
    /// The object's name.
    pub name: String,
    /// The object's custom class, or else its tile's. Older versions of Tiled call this its type.
    pub class: String,
    /// The object's custom properties, with those of its template, its tile and its class.
    pub properties: Properties,
    /// The path, from the map's folder, of the template that it was made from.
    pub template: Option<String>,
    /// What it looks like.
    pub shape: ObjectShape,
    /// The point that Tiled places it by and turns it about, in the map's pixels.
    pub position: Vec2,
    /// The object's width and height, before [`transform`](Self::transform).
    pub size: Vec2,
    /// How far it is turned clockwise, in radians.
    pub rotation: f32,
    /// To the map's pixels from its own coordinates, in which its box runs from (0, 0) to its size.
    /// The transform includes its rotation, its layer's offset and an isometric map's slant.
    pub transform: Affine2,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
}

/// What a [`MapObject`] looks like. Only tiles and text are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// The object's whole box.
    Rectangle,
    /// The ellipse that fits its box.
    Ellipse,
    /// The object's box, with the shorter sides rounded.
    Capsule,
    /// The object's position alone.
    Point,
    /// A closed outline, in the object's own coordinates.
    Polygon(Vec<Vec2>),
    /// An open path, in the object's own coordinates.
    Polyline(Vec<Vec2>),
    /// Words in its box. Their style is in [`Layer::text_styles`](crate::Layer::text_styles).
    Text(String),
    /// A tile, stretched over its box.
    Tile(Cell),
}

impl MapObject {
    /// The points of its polygon or polyline, or else the corners of its box, in the map's pixels.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let (listed, corners) = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => (&points[..], 0),
            ObjectShape::Point => (&[][..], 1),
            _ => (&[][..], 4),
        };
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().take(corners);
        let own = listed.iter().copied().chain(corners.map(|corner| corner * self.size));
        own.map(|point| self.transform.transform_point2(point))
    }

    /// The middle of its box, in the map's pixels. A point, a polygon or a polyline gives its position.
    pub fn center(&self) -> Vec2 {
        match self.shape {
            ObjectShape::Point | ObjectShape::Polygon(_) | ObjectShape::Polyline(_) => {
                self.position
            }
            _ => self.transform.transform_point2(self.size / 2.0),
        }
    }

    /// The rectangle around it, in the map's pixels.
    pub fn area(&self) -> Rect {
        Rect::around(self.points())
    }

    pub(super) fn bytes(&self) -> usize {
        let shape = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(&**points),
            ObjectShape::Text(text) => text.len(),
            _ => 0,
        };
        size_of::<Self>() + self.name.len() + self.class.len() + self.properties.bytes() + shape
    }
}

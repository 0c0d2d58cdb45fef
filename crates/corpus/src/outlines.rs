//! Where Tiled draws the outlines of shapes and the words of text objects, which a game does not.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, vec2};
use greenroom_media::{MapObject, ObjectShape, Orientation, Rect, TileMap};

/// How far the ink reaches from a line, with its shadow.
const LINE: f32 = 3.5;
/// The same for the dot on the first point of a path.
const DOT: f32 = 7.5;
/// What stands for a shape that has no size.
const PLACEHOLDER: Rect = Rect { min: vec2(-10.0, -10.0), max: vec2(10.0, 10.0) };
/// The pin that marks a point.
const PIN: Rect = Rect { min: vec2(-10.0, -30.0), max: vec2(10.0, 0.0) };

/// For each pixel of the map's extent, whether it is exempt.
pub(crate) fn mask(map: &TileMap) -> Vec<bool> {
    let extent = map.extent();
    let size = extent.size().as_uvec2();
    let mut mask = vec![false; size.element_product() as usize];
    let mut exempt = |points: &[Vec2], filled, reach: f32| {
        let area = Rect::around(points.iter().map(|&at| at - extent.min));
        let (first, end) =
            ((area.min - reach).as_uvec2(), (area.max + reach + 1.0).as_uvec2().min(size));
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let at = extent.min + vec2(x as f32, y as f32) + 0.5;
            mask[(y * size.x + x) as usize] |= covers(points, filled, reach, at);
        }
    };

    let layers = map.layers().iter().filter(|layer| layer.visible);
    for object in layers.flat_map(|layer| layer.objects()).filter(|object| object.visible) {
        let points = outline(object, map);
        match object.shape {
            ObjectShape::Tile(_) if object.template.is_none() => continue,
            ObjectShape::Polygon(_) | ObjectShape::Polyline(_) => {
                exempt(&points[..points.len().min(1)], false, DOT);
            }
            _ => {}
        }
        exempt(&points, !matches!(object.shape, ObjectShape::Polyline(_)), LINE);
        // `tmxrasterizer` 1.8 reads no templates. It draws an outline in place of such an object,
        // of the size that the map itself gives it, if any.
        if object.template.is_some() {
            exempt(&marker(object, PLACEHOLDER), true, LINE);
            exempt(&marker(object, Rect::new(Vec2::ZERO, object.size)), true, LINE);
        }
    }
    mask
}

/// The corners of a rectangle that is measured from an object's position.
fn marker(object: &MapObject, Rect { min, max }: Rect) -> Vec<Vec2> {
    let place = Affine2::from_angle_translation(object.rotation, object.position);
    [min, min.with_x(max.x), max, min.with_y(max.y)].map(|at| place.transform_point2(at)).into()
}

fn outline(object: &MapObject, map: &TileMap) -> Vec<Vec2> {
    match object.shape {
        ObjectShape::Point => marker(object, PIN),
        ObjectShape::Rectangle | ObjectShape::Ellipse if object.size == Vec2::ZERO => {
            marker(object, PLACEHOLDER)
        }
        // On an isometric map, Tiled also draws the box around an ellipse.
        ObjectShape::Ellipse if map.grid().orientation != Orientation::Isometric => {
            let rim = (0..48).map(|step| Vec2::from_angle(step as f32 * TAU / 48.0) + 1.0);
            rim.map(|at| object.transform.transform_point2(at * object.size / 2.0)).collect()
        }
        _ => object.points().collect(),
    }
}

fn covers(points: &[Vec2], filled: bool, reach: f32, at: Vec2) -> bool {
    let count = points.len() - usize::from(!filled && points.len() > 1);
    let mut edges = (0..count).map(|index| (points[index], points[(index + 1) % points.len()]));
    let crosses = |&(a, b): &(Vec2, Vec2)| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
    };
    (filled && edges.clone().filter(crosses).count() % 2 == 1)
        || edges.any(|(a, b)| {
            let along = (at - a).dot(b - a) / (b - a).length_squared().max(f32::EPSILON);
            at.distance(a.lerp(b, along.clamp(0.0, 1.0))) <= reach
        })
}

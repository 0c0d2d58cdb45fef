//! Picking among sprites.

use glam::{Mat2, Vec2};
use greenroom_abstractions::View;
use greenroom_canvas::Window;
use greenroom_media::{DrawList, Sprites};

use super::{Found, least};

/// How near an entity that has no sprite under the pointer must be, in logical pixels.
const REACH: f32 = 20.0;

pub(super) fn pick<'a>(
    found: &'a Found,
    list: &DrawList,
    view: View,
    point: Vec2,
) -> Option<&'a str> {
    let window = Window { size: view.pixels.as_vec2() / view.scale, scale: view.scale };
    // Of the panes of a split screen, the one that the point is in.
    let camera = found.cameras.iter().find(|camera| camera.pick(window, point).is_some());
    let to_world = |point| camera.map_or(point, |camera| camera.to_world(window, point));
    let nearest = |to: Vec2, is_near: &dyn Fn(Vec2) -> bool| {
        let near = found.flat.iter().filter(|(_, position)| is_near(*position));
        least(near.map(|(path, position)| (position.distance(to), path.as_str()))).map(|it| it.1)
    };

    // What is uploaded once is a map.
    let runs = list.runs.iter().filter(|run| matches!(run.sprites, Sprites::Frame(_)));
    let quads = runs.flat_map(|run| {
        let on_screen = |corner| run.transform.transform_point2(corner) / view.scale;
        list.sprites_of(run).iter().map(move |sprite| sprite.corners().map(on_screen))
    });
    let owned = quads.rev().filter(|&quad| contains(quad, point, 0.0)).filter_map(|quad| {
        let area = (quad[1] - quad[0]).perp_dot(quad[2] - quad[0]).abs();
        let quad = quad.map(to_world);
        // The margin is for a sprite that stands on its entity's position.
        let owner = nearest((quad[0] + quad[3]) / 2.0, &|it| contains(quad, it, 0.1))?;
        // A backdrop or a layer of light belongs to nobody.
        (area < window.size.element_product() / 4.0).then_some((area, owner))
    });
    let (at, reach) =
        (to_world(point), to_world(point + Vec2::X * REACH).distance(to_world(point)));
    least(owned).map(|it| it.1).or_else(|| nearest(at, &|it| it.distance(at) <= reach))
}

/// Whether a parallelogram has the point, when it is wider by a share of itself at each side.
fn contains([origin, across, down, _]: [Vec2; 4], point: Vec2, margin: f32) -> bool {
    let sides = Mat2::from_cols(across - origin, down - origin);
    sides.determinant() != 0.0
        && (sides.inverse() * (point - origin) - 0.5).abs().cmple(Vec2::splat(0.5 + margin)).all()
}

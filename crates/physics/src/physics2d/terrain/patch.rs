//! Turns a map's objects and tiles into convex pieces.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use glam::{Affine2, Mat2, Vec2, vec2};
use greenroom_media::{Grid, MapObject, ObjectShape, Orientation, Rect, Tile, TileMap};

use super::properties::Rules;
use crate::physics2d::{
    Collidable,
    check::{self, Flaw},
    geometry::{Hull, chain, convex_parts, direction},
    surface::Surface,
};

/// One convex piece of a tile or an object, where it lies on the map.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) owner: Collidable,
    pub(crate) hull: Hull,
    pub(crate) bounds: Rect,
    pub(crate) surface: Surface,
}

/// Convex pieces that are yet to be placed.
pub(super) type Pieces = Vec<(Hull, Surface)>;

impl Patch {
    pub(super) fn new(owner: Collidable, hull: Hull, surface: Surface) -> Self {
        Self { owner, bounds: hull.bounds(), hull, surface }
    }
}

/// An object's pieces. It must ask to collide, since most objects only mark a place.
pub(super) fn of_object(map: &TileMap, object: &MapObject, layer: &Rules) -> Result<Pieces, Flaw> {
    let rules = layer.under(&object.properties);
    let Some(surface) = rules.surface(rules.flag("one_way")? == Some(true))? else {
        return Ok(Vec::new());
    };
    if let ObjectShape::Tile(cell) = object.shape
        && let Some(tile) = map.tile(cell).filter(|tile| !tile.shapes().is_empty())
    {
        let place = object.transform * stretch(tile, map.grid(), object.size);
        return of_shapes(tile, place, &rules);
    }
    Ok(hulls(object, Affine2::IDENTITY)?.into_iter().map(|hull| (hull, surface)).collect())
}

/// A tile's pieces, from the top left corner of its cell.
pub(super) fn of_tile(tile: Tile, grid: &Grid, layer: &Rules) -> Result<Pieces, Flaw> {
    let (rules, cell) = (layer.under(tile.properties()), grid.cell_area([0, 0]).size());
    if tile.shapes().is_empty() {
        let Some(surface) = rules.surface(rules.flag("one_way")? == Some(true))? else {
            return Ok(Vec::new());
        };
        let parts = convex_parts(&grid.cell_outline())?;
        return Ok(parts.into_iter().map(|hull| (hull, surface)).collect());
    }
    // A tile stands on the bottom left corner of its cell.
    let size = if tile.tileset.fit_cell { cell } else { tile.image.size() };
    let stand = Affine2::from_translation(vec2(0.0, cell.y - size.y));
    of_shapes(tile, stand * stretch(tile, grid, size), &rules)
}

fn of_shapes(tile: Tile, place: Affine2, rules: &Rules) -> Result<Pieces, Flaw> {
    let mut pieces = Vec::new();
    for shape in tile.shapes() {
        if let Some(surface) = rules.under(&shape.properties).surface(true)? {
            pieces.extend(hulls(shape, place)?.into_iter().map(|hull| (hull, surface)));
        }
    }
    Ok(pieces)
}

/// From a tile's own pixels to a box of this size, flipped as its picture is.
fn stretch(Tile { tileset, cell, image, .. }: Tile, grid: &Grid, size: Vec2) -> Affine2 {
    let scale = size / image.size();
    let scale = if tileset.keep_aspect { Vec2::splat(scale.min_element()) } else { scale };
    let mut center = size / 2.0 + tileset.offset * scale;

    let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
    let mut turn = Mat2::from_diagonal(vec2(sign(cell.flip_x()), sign(cell.flip_y())));
    if let Orientation::Hexagonal { .. } = grid.orientation {
        let sixths = u8::from(cell.flip_diagonal()) + 2 * u8::from(cell.turn_120());
        let along = direction(f32::from(sixths) * FRAC_PI_3);
        turn = Mat2::from_cols(along, along.perp()) * turn;
    } else if cell.flip_diagonal() {
        turn *= Mat2::from_cols(Vec2::Y, Vec2::X);
        center += (size.y - size.x) / 2.0;
    }
    Affine2::from_mat2_translation(turn * Mat2::from_diagonal(scale), center)
        * Affine2::from_translation(image.size() / -2.0)
}

fn hulls(object: &MapObject, place: Affine2) -> Result<Vec<Hull>, Flaw> {
    let (size, place) = (object.size, place * object.transform);
    let placed =
        |points: &[Vec2]| Vec::from_iter(points.iter().map(|&it| place.transform_point2(it)));
    let radii = match &object.shape {
        ObjectShape::Polygon(points) => return convex_parts(&placed(points)),
        ObjectShape::Polyline(points) => return chain(&placed(points)),
        ObjectShape::Rectangle | ObjectShape::Tile(_) => Vec2::ZERO,
        ObjectShape::Ellipse => size / 2.0,
        ObjectShape::Capsule => Vec2::splat(size.min_element() / 2.0),
        _ => return Ok(Vec::new()),
    };
    check::size("the shape's width", size.x.abs())?;
    check::size("the shape's height", size.y.abs())?;
    convex_parts(&placed(&rounded_box(size, radii)))
}

/// The outline of a box with rounded corners, within about a quarter of a pixel.
fn rounded_box(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let steps = (radii.max_element().sqrt() * 1.2).ceil().clamp(2.0, 32.0) as usize;
    let quarter = (0..=steps).map(|step| direction(step as f32 / steps as f32 * FRAC_PI_2));
    let (low, high) = (radii, size - radii);
    let centers = [high, low.with_y(high.y), low, low.with_x(high.x)];
    let corners = centers.into_iter().zip([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]);
    let arc = |(center, start): (Vec2, Vec2)| {
        quarter.clone().map(move |along| center + start.rotate(along) * radii)
    };
    corners.flat_map(arc).collect()
}

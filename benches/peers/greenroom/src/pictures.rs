//! Each scene, through the canvas.

use std::sync::Arc;

use greenroom::{
    media::{
        Cell, Cells, Grid, Layer, LayerContent, LightKind, Orientation, Projection, TileSheet,
        Tileset, ToneMap,
    },
    prelude::*,
};
use scenes::{SIZE, Scene, sprites, world};

/// Draws the frame of a number.
pub type Picture = Box<dyn Fn(&mut Canvas, u32)>;

pub fn of(scene: Scene, is_tinted: bool) -> Picture {
    match scene {
        Scene::Sprites(count) => swarm(count, is_tinted),
        Scene::Tiles(side) => tiles(side),
        Scene::Cubes | Scene::Lights => cubes(scene),
    }
}

fn swarm(count: u32, is_tinted: bool) -> Picture {
    let image = Image::new([sprites::SIDE; 2], sprites::texture()).expect("the size is valid");
    let (image, swarm) = (Arc::new(image), sprites::swarm(count));
    let tint = Color::rgb(1.0, 0.9, 1.0);
    Box::new(move |canvas, frame| {
        for drifter in &swarm {
            let sprite = Sprite::at(drifter.at(frame).into());
            canvas.sprite(&image, if is_tinted { sprite.tint(tint) } else { sprite });
        }
    })
}

/// The view bounces between the map's edges, so on the large one it keeps meeting new tiles.
fn tiles(side: u32) -> Picture {
    const TILE: UVec2 = UVec2::splat(16);
    const PIXELS_A_FRAME: f32 = 20.0;
    let shade = |at: UVec2| Color::rgb(0.3 + at.x as f32 / 200.0, 0.3 + at.y as f32 / 200.0, 0.4);
    let image = Arc::new(Image::from_fn(TILE * 8, shade).expect("the size is valid"));
    let sheet = Some(TileSheet { image, tile_size: TILE, margin: 0, spacing: 0 });
    let mut cells = Cells::default();
    for y in 0..side {
        let row: Vec<_> = (0..side).map(|x| Cell(1 + (x * 7 + y * 13) % 64)).collect();
        cells.set_row([0, y as i32], &row);
    }
    let orientation = Orientation::Orthogonal { leftward: false, upward: false };
    let map = Arc::new(TileMap::new(
        Grid { orientation, size: UVec2::splat(side), cell_size: TILE, endless: false },
        vec![Tileset { first_number: 1, sheet, ..Tileset::default() }],
        vec![Layer::new("ground", LayerContent::Tiles(cells))],
    ));
    let room = (TILE * side - UVec2::from(SIZE)).as_vec2();
    Box::new(move |canvas, frame| {
        let way = Vec2::splat(frame as f32 * PIXELS_A_FRAME) % (room * 2.0);
        canvas.tile_map(&map, (way - room).abs() - room);
    })
}

fn cubes(scene: Scene) -> Picture {
    let rgb = |[r, g, b]: [f32; 3]| Color::rgb(r, g, b);
    let (cube, floor) = (Arc::new(Mesh::cube()), Arc::new(Mesh::plane()));
    let material = Arc::new(Material::new(rgb(world::COLOR)).with_finish(0.0, world::ROUGHNESS));
    let camera = Camera {
        projection: Projection::Perspective {
            fov_y: world::FIELD_OF_VIEW,
            near: world::NEAR,
            far: world::FAR,
        },
        ..Camera::looking_at(world::eye(scene).into(), Vec3::ZERO)
    };
    Box::new(move |canvas, frame| {
        canvas.camera(camera);
        canvas.ambient(Ambient::NONE);
        canvas.anti_alias(false);
        canvas.tone_map(ToneMap::Clamp, 1.0);
        for place in world::cubes(scene) {
            canvas.mesh(&cube, &material, Affine3A::from_translation(place.into()));
        }
        if scene == Scene::Cubes {
            let direction = Vec3::from(world::SUN_DIRECTION).normalize();
            let sun = LightKind::Sun { direction, shadows: false };
            return canvas.light(Light::new(sun, Color::WHITE, world::SUN_INTENSITY));
        }
        canvas.mesh(&floor, &material, Affine3A::from_scale(Vec3::splat(world::FLOOR_SIDE)));
        for index in 0..world::LAMPS {
            let (place, color) = (world::lamp(index, frame).into(), rgb(world::lamp_color(index)));
            canvas.light(Light::point(place, world::LAMP_RANGE, color, world::LAMP_INTENSITY));
        }
    })
}

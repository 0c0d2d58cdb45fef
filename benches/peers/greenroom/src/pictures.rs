//! Each scene, through the canvas.

use std::sync::Arc;

use greenroom::{
    media::{LightKind, Projection, ToneMap},
    prelude::*,
};
use scenes::{SIZE, Scene, sprites, world};

use crate::tiles;

/// Draws the frame of a number.
pub type Picture = Box<dyn Fn(&mut Canvas, u32)>;

pub fn of(scene: Scene, is_tinted: bool) -> Picture {
    match scene {
        Scene::Sprites(count) => swarm(count, is_tinted),
        Scene::Tiles(side) => scroll(side),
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
fn scroll(side: u32) -> Picture {
    const PIXELS_A_FRAME: f32 = 20.0;
    let map = tiles::map(side, 1);
    let room = (tiles::TILE * side - UVec2::from(SIZE)).as_vec2();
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

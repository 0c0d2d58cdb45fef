//! Each scene, through the canvas.

use std::sync::Arc;

use greenroom::{
    canvas::Pose,
    media::{
        AtlasFrame, EmitterSettings, EmitterShape, LightKind, ParticleLook, Projection, ToneMap,
    },
    prelude::*,
};
use scenes::{SIZE, Scene, foxes, particles, sprites, world};

use crate::{
    foxes::{CLIP, model},
    tiles,
};

/// Draws the frame of a number.
pub type Picture = Box<dyn Fn(&mut Canvas, u32)>;

pub fn of(scene: Scene) -> Picture {
    match scene {
        Scene::Sprites(count) => swarm(count),
        Scene::Particles => cloud(),
        Scene::Tiles(side) => scroll(side),
        Scene::Cubes | Scene::Lights | Scene::Foxes => meshes(scene),
    }
}

fn atlas() -> Arc<Atlas> {
    let page = Image::new([sprites::ATLAS_SIDE; 2], sprites::atlas()).expect("the size is valid");
    let mut atlas = Atlas::default();
    atlas.add_page(page.into());
    for index in 0..sprites::FRAMES {
        let frame = AtlasFrame::new(index.to_string(), sprites::corner(index), [sprites::SIDE; 2]);
        atlas.add_frame(frame).expect("the frame is on the page");
    }
    atlas.into()
}

fn swarm(count: u32) -> Picture {
    let (atlas, swarm) = (atlas(), sprites::swarm(count));
    Box::new(move |canvas, frame| {
        for drifter in &swarm {
            let sprite =
                Sprite::at(drifter.at(frame).into()).centered().rotate(drifter.angle(frame));
            canvas.frame(
                &atlas,
                u32::from(drifter.frame),
                sprite.tint(Color::from_bytes(drifter.tint)),
            );
        }
    })
}

fn cloud() -> Picture {
    let (size, mut it) = (UVec2::from(SIZE).as_vec2(), EmitterSettings::default());
    let frames = (0..sprites::FRAMES).collect();
    it.look = ParticleLook::Frames { atlas: atlas(), frames, is_animated: true };
    (it.rate, it.life) = (particles::COUNT as f32 / particles::LIFE, [particles::LIFE; 2]);
    (it.shape, it.size) = (EmitterShape::Box(size.extend(0.0)), [sprites::SIDE as f32; 2]);
    (it.speed, it.gravity) = ([particles::SPEED; 2], Vec3::Y * particles::GRAVITY);
    (it.rotation, it.spin) = ([0.0, std::f32::consts::TAU], [0.0, particles::SPIN]);
    let colors = particles::COLORS.map(|[r, g, b]| Color::rgb(r, g, b));
    it.color = [0.0, 0.5, 1.0].into_iter().zip(colors).collect();
    let emitter = Arc::new(Emitter::new(it).expect("the settings are valid"));
    Box::new(move |canvas, frame| canvas.emitter(&emitter, size / 2.0, f64::from(frame) / 60.0))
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

fn meshes(scene: Scene) -> Picture {
    let rgb = |[r, g, b]: [f32; 3]| Color::rgb(r, g, b);
    let (cube, floor) = (Arc::new(Mesh::cube()), Arc::new(Mesh::plane()));
    let material = Arc::new(Material::new(rgb(world::COLOR)).with_finish(0.0, world::ROUGHNESS));
    let fox = Arc::new(model(material.clone()));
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
        if scene == Scene::Foxes {
            for index in 0..foxes::COUNT {
                let place = Affine3A::from_translation(foxes::place(index).into());
                canvas.posed_model(&fox, place, Pose::looping(CLIP, foxes::time(index, frame)));
            }
        }
        if scene != Scene::Lights {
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

//! 2D light, against rays that are cast from each pixel.

use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2, Vec3, vec2, vec3};
use greenroom_canvas::{Lamp, Sprite};
use greenroom_media::{Cell, Cells, Color, Grid, Layer, LayerContent, Rect, TileMap, Tileset};

use crate::{
    reference::RED,
    rig::{SIZE, ground, image, pixel, rigs},
};

const AMBIENT: Color = Color::rgb(0.1, 0.15, 0.3);
const WARM: Color = Color::rgb(1.0, 0.8, 0.4);

fn rgb(Color { r, g, b, .. }: Color) -> Vec3 {
    vec3(r, g, b)
}

fn lit(own: Color, light: Vec3) -> Color {
    let Vec3 { x, y, z } = (rgb(own) * (rgb(AMBIENT) + light).min(Vec3::splat(2.0))).min(Vec3::ONE);
    Color::rgb(x, y, z)
}

fn middle(pixel: UVec2) -> Vec2 {
    pixel.as_vec2() + 0.5
}

fn falloff(at: Vec2, lamp: Vec2, range: f32) -> f32 {
    (1.0 - at.distance_squared(lamp) / (range * range)).max(0.0).powi(2)
}

/// Whether the way from one point to another leads into a box.
fn enters(from: Vec2, to: Vec2, wall: Rect) -> bool {
    let [a, b] = [wall.min, wall.max].map(|side| (side - from) / (to - from));
    let (near, far) = (a.min(b).max_element(), a.max(b).min_element());
    (0.0..far.min(1.0)).contains(&near)
}

/// How much of a lamp is seen. It is a line that faces the point, and is brightest in its middle.
fn seen(at: Vec2, lamp: Vec2, radius: f32, walls: &[Rect]) -> f32 {
    let across = (lamp - at).normalize().perp() * radius;
    let places = (0..400).map(|it| (it as f32 + 0.5) / 200.0 - 1.0);
    let clear =
        places.filter(|&it| !walls.iter().any(|&wall| enters(at, lamp + across * it, wall)));
    clear.map(|it| 0.75 * (1.0 - it * it) / 200.0).sum()
}

#[test]
fn lamps_and_cones_add_to_the_ambient_light_and_a_menu_stays_unlit() {
    let (ground, pane) = (ground(), Rect::new(vec2(6.0, 2.0), vec2(58.0, 56.0)));
    let (lamp, torch, way) = (vec2(20.0, 44.0), vec2(-6.0, 10.0), vec2(1.0, 0.3));
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.set_clip(Some(pane));
            canvas.set_view(Affine2::from_scale(Vec2::splat(2.0)));
            canvas.lit(AMBIENT, |canvas, lights| {
                lights.lamp(Lamp::point(lamp / 2.0, 15.0, WARM).intensity(1.6));
                lights.lamp(Lamp::point(torch / 2.0, 40.0, Color::WHITE).cone(way, 0.5));
                canvas.set_clip(None);
                canvas.sprite(&ground, Sprite::at(Vec2::ZERO).scale(0.5));
            });
            canvas.rect(Rect::new(vec2(20.0, 20.0), vec2(2.0, 2.0)), RED);
        });
        rig.check("lamps", &picture, 4, |pixel_at| {
            let (at, own) = (middle(pixel_at), pixel(&ground, pixel_at));
            let cosine = way.angle_to(at - torch).cos();
            let beam = ((cosine - 0.5_f32.cos()) / (0.4_f32.cos() - 0.5_f32.cos())).clamp(0.0, 1.0);
            match pane.contains(at) {
                _ if pixel_at / 4 == UVec2::splat(10) => RED,
                true => lit(
                    own,
                    rgb(WARM) * 1.6 * falloff(at, lamp, 30.0) + beam * falloff(at, torch, 80.0),
                ),
                false => own,
            }
        });
    }
}

#[test]
fn shapes_and_a_maps_walls_cast_soft_shadows_and_are_lit_themselves() {
    // Three tiles in a row, which must be one wall.
    let mut cells = Cells::default();
    (2..5).for_each(|x| cells.set([x, 5], Cell::default().with_number(1)));
    let tiles = Tileset::from_sheet("tiles", image([8, 8], |_| RED), [8, 8]);
    let layer = Layer::new("walls", LayerContent::Tiles(cells));
    let map = Arc::new(TileMap::new(Grid::orthogonal([8, 8], [8, 8]), vec![tiles], vec![layer]));
    let walls =
        [Rect::new(vec2(18.0, 41.0), vec2(24.0, 8.0)), Rect::new(vec2(34.0, 8.0), vec2(6.0, 9.0))];
    let lamps = [(vec2(22.0, 22.2), 4.0), (vec2(-5.0, 44.3), 2.0)];
    for mut rig in rigs() {
        for mirror in [1.0, -1.0] {
            let view = Affine2::from_scale_angle_translation(
                vec2(mirror, 1.0),
                0.0,
                vec2(32.0 - 32.0 * mirror, 0.0),
            );
            let picture = rig.picture(|canvas| {
                canvas.background(Color::rgb(0.6, 0.6, 0.6));
                canvas.set_view(view);
                canvas.lit(AMBIENT, |_, lights| {
                    lights.walls(&map, "walls", vec2(2.0, 1.0));
                    lights.rect(walls[1]);
                    for (at, radius) in lamps {
                        lights.lamp(Lamp::point(at, 90.0, WARM).softness(radius).intensity(0.6));
                    }
                });
            });
            rig.check(&format!("shadows, {mirror}"), &picture, 4, |at| {
                let at = view.transform_point2(middle(at));
                let light = lamps
                    .map(|(lamp, radius)| falloff(at, lamp, 90.0) * seen(at, lamp, radius, &walls));
                lit(Color::rgb(0.6, 0.6, 0.6), rgb(WARM) * 0.6 * (light[0] + light[1]))
            });
        }
    }
}

#[test]
fn a_normal_map_turns_with_its_sprite_and_is_hidden_by_what_covers_it() {
    let grey = Color::rgb(0.4, 0.4, 0.4);
    let [sheet, cover] = [(); 2].map(|()| image([64; 2], |_| grey));
    let slope = |at: UVec2| (middle(at) - 32.0) / 50.0 * vec2(1.0, 0.5);
    let normals = image([64; 2], |at| {
        let stored = (slope(at) * vec2(127.0, -127.0) + 128.0) / 255.0;
        Color::rgb(stored.x, stored.y, 1.0)
    });
    let lamp = vec2(10.0, 20.0);
    for mut rig in rigs() {
        let picture = rig.picture(|canvas| {
            canvas.lit(AMBIENT, |canvas, lights| {
                lights.normal_map(&sheet, &normals);
                lights.lamp(Lamp::point(lamp, 100.0, WARM).height(15.0));
                let sprite = Sprite::at(SIZE.as_vec2() / 2.0).centered().flip(true, false);
                canvas.sprite(&sheet, sprite.rotate(std::f32::consts::FRAC_PI_2));
                canvas.sprite(&cover, vec2(0.0, 50.0));
            });
        });
        rig.check("normals", &picture, 3, |at| {
            let own = slope(UVec2::new(63 - at.y, 63 - at.x));
            let turned = if at.y < 50 { -vec2(own.y, own.x) } else { Vec2::ZERO };
            let normal = turned.extend((1.0 - turned.length_squared()).sqrt());
            let toward = (lamp - middle(at)).extend(15.0).normalize();
            let facing = (1.0 + normal.dot(toward) - toward.z).max(0.0);
            lit(grey, rgb(WARM) * facing * falloff(middle(at), lamp, 100.0))
        });
    }
}

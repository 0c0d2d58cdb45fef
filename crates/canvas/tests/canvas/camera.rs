use std::collections::BTreeMap;

use glam::{Affine2, UVec2, Vec2, uvec2, vec2};
use greenroom_canvas::{Camera2d, Canvas, Screen, Window};
use greenroom_media::{DrawList, Rect};
use proptest::prelude::*;

use crate::{image, seeded, shapes::awkward};

const SCREEN: Screen = Screen::pixel_art(320, 180);
const WINDOW: Window = Window { size: vec2(320.0, 180.0), scale: 1.0 };
const DT: f32 = 1.0 / 60.0;

/// From the world to a target's pixels, and the clip.
fn shown(camera: &Camera2d, between: f32, pixels: UVec2, scale: f32) -> (Affine2, Option<Rect>) {
    let (mut list, assets) = (DrawList::default(), BTreeMap::new());
    let mut canvas = Canvas::new(&mut list, &assets, pixels, scale);
    canvas.set_camera(camera, between);
    canvas.sprite(&image([1, 1]), Vec2::ZERO);
    canvas.finish().unwrap();
    (list.runs[0].transform, list.runs[0].clip)
}

fn origin(camera: &Camera2d, between: f32) -> Vec2 {
    shown(camera, between, uvec2(320, 180), 1.0).0.translation
}

#[test]
fn a_screen_is_fitted_to_the_pixels_of_the_display() {
    let fit = |screen, pixels, scale| {
        let (view, clip) = shown(&Camera2d::new(screen), 0.0, pixels, scale);
        assert_eq!(Some(Rect::new(Vec2::ZERO, WINDOW.size).transformed(view)), clip);
        (view.matrix2.x_axis.x, view.translation)
    };
    assert_eq!(fit(SCREEN, uvec2(1001, 700), 1.0), (3.0, vec2(20.0, 80.0)));
    assert_eq!(fit(SCREEN, uvec2(1001, 700), 1.25), (3.0, vec2(20.0, 80.0)));
    assert_eq!(fit(SCREEN, uvec2(1600, 900), 1.1), (5.0, Vec2::ZERO));
    assert_eq!(fit(SCREEN, uvec2(160, 100), 1.0), (0.5, vec2(0.0, 5.0)));
    assert_eq!(fit(Screen::letterboxed(320, 180), uvec2(800, 500), 2.0), (2.5, vec2(0.0, 25.0)));
}

#[test]
fn it_trails_what_it_follows_and_settles_within_its_slack() {
    let mut camera = Camera2d::new(SCREEN).lag(0.25).slack(vec2(20.0, 20.0));
    camera.follow(vec2(280.0, 100.0));
    (0..15).for_each(|_| camera.advance(DT));
    let travelled = camera.view(WINDOW).min;
    assert!((60.0..66.0).contains(&travelled.x) && travelled.y == 0.0, "{travelled}");
    (0..300).for_each(|_| camera.advance(DT));
    assert_eq!(origin(&camera, 0.5), vec2(-100.0, 0.0));
}

#[test]
fn it_moves_between_ticks_but_a_cut_shows_nothing_on_the_way() {
    let mut camera = Camera2d::new(SCREEN);
    camera.follow(vec2(168.0, 90.0));
    camera.advance(DT);
    assert_eq!([0.0, 0.25, 1.0].map(|between| origin(&camera, between).x), [0.0, -2.0, -8.0]);
    camera.look_at(vec2(660.0, 90.0));
    assert_eq!(origin(&camera, 0.0).x, -500.0);
}

#[test]
fn it_stays_within_its_bounds_at_any_zoom_and_centres_small_ones() {
    let mut camera = Camera2d::new(SCREEN);
    camera.set_bounds(Some(Rect::new(Vec2::ZERO, vec2(1000.0, 100.0))));
    camera.look_at(vec2(5000.0, 5000.0));
    assert_eq!(camera.view(WINDOW), Rect::new(vec2(680.0, -40.0), WINDOW.size));
    camera.zoom_to(2.0, 0.0);
    assert_eq!(camera.view(WINDOW), Rect::new(vec2(840.0, 10.0), WINDOW.size / 2.0));
}

#[test]
fn a_shake_dies_away_and_goes_on_alike_after_being_stored() {
    let mut camera = Camera2d::new(SCREEN);
    camera.shake(8.0, 0.5);
    camera.advance(DT);
    camera.shake(1.0, 9.0);
    let stored = serde_json::from_str(&serde_json::to_string(&camera).unwrap()).unwrap();
    let [path, again] = [camera, stored].map(|mut camera: Camera2d| {
        [(); 32].map(|()| (camera.advance(DT), origin(&camera, 1.0)).1)
    });
    assert_eq!(path, again);
    let reach = |part: &[Vec2]| part.iter().map(|it| it.length()).fold(0.0, f32::max);
    assert!((6.0..=8.5).contains(&reach(&path[..8])) && reach(&path[20..]) < 3.5, "{path:?}");
    assert_eq!(reach(&path[29..]), 0.0);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_pointer_finds_what_is_drawn_under_it(
        screen in prop::sample::select(vec![SCREEN, Screen::letterboxed(200, 300), Screen::WINDOW]),
        pixels in [50..2000_u32, 50..2000_u32],
        scale in 1.0..3_f32,
        zoom in 0.25..4_f32,
        [center, pointer] in prop::array::uniform2([0.0..900_f32, 0.0..900_f32]),
    ) {
        let (mut camera, pointer) = (Camera2d::new(screen), Vec2::from(pointer));
        camera.look_at(center.into());
        camera.zoom_to(zoom, 0.0);
        let (view, _) = shown(&camera, 1.0, pixels.into(), scale);
        let window = Window { size: UVec2::from(pixels).as_vec2() / scale, scale };
        let drawn_at = view.transform_point2(camera.to_world(window, pointer));
        prop_assert!(drawn_at.abs_diff_eq(pointer * scale, 0.51));
    }

    #[test]
    fn no_number_breaks_it_for_good([a, b, c, d, dt] in prop::array::uniform5(awkward())) {
        let mut camera = Camera2d::new(SCREEN).lag(a).slack(vec2(b, c));
        camera.set_bounds(Some(Rect::new(vec2(c, a), vec2(d, b))));
        camera.follow(vec2(a, d));
        camera.zoom_to(b, c);
        camera.shake(d, a);
        camera.advance(dt);
        prop_assert!(shown(&camera, 0.5, uvec2(320, 180), 1.0).0.is_finite());
    }
}

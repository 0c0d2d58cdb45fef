use greenroom::prelude::*;

use crate::rig::{area, check, white};

#[test]
fn a_camera_shows_whole_pixels_between_bars() {
    // Three times the size, from (2, 5) to (98, 59).
    let expected = white(uvec2(100, 64), &[[2, 5, 12, 9], [50, 32, 3, 3], [92, 53, 6, 6]]);
    check("camera", &expected, 0, |canvas| {
        let mut camera = Camera2d::new(Screen::pixel_art(32, 18));
        camera.look_at(vec2(116.0, 109.0));
        canvas.set_camera(&camera, 0.0);
        for sides in [[0, 0, 104, 103], [116, 109, 1, 1], [130, 116, 99, 99]] {
            canvas.rect(area(sides), Color::WHITE);
        }
    });
}

#[test]
fn what_stands_lower_covers_what_stands_higher() {
    let expected = white(uvec2(32, 32), &[[0, 0, 20, 10], [0, 10, 10, 10], [24, 24, 4, 4]]);
    check("sorted", &expected, 0, |canvas| {
        canvas.sorted(|layers| {
            layers.on(1).rect(area([24, 24, 4, 4]), Color::WHITE);
            layers.at(0, 30.0).rect(area([10, 10, 20, 20]), Color::BLACK);
            layers.at(0, 20.0).rect(area([0, 0, 20, 20]), Color::WHITE);
        });
    });
}

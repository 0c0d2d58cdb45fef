use glam::{UVec2, Vec2};
use greenroom_abstractions::RenderError;
use greenroom_media::Color;

use crate::{
    reference::{BLUE, GREEN, RED},
    rig::{image, pixel, rigs},
};

#[test]
fn an_image_is_whole_however_much_of_it_was_uploaded_ahead() {
    let color =
        |UVec2 { x, y }| Color::from_bytes([x, y, x / 256 + y / 256 * 9, 255].map(|it| it as u8));
    for mut rig in rigs() {
        for (steps, is_whole) in [(0, false), (1, false), (2, false), (3, true), (4, true)] {
            let large = image([509, 301], color);
            let said = (0..steps).map(|_| rig.renderer.upload(&large).unwrap()).last();
            assert_eq!(said.unwrap_or(false), is_whole, "{}", rig.name(&format!("{steps} steps")));

            rig.renderer.resize(large.size()).unwrap();
            let picture = rig.picture(|canvas| canvas.sprite(&large, Vec2::ZERO));
            rig.check(&format!("after {steps} steps"), &picture, 0, |at| pixel(&large, at));
        }
        let too_wide = rig.renderer.upload(&image([2049, 1], color));
        assert!(matches!(too_wide, Err(RenderError::Size { .. })));
    }
}

#[test]
fn an_image_that_is_made_anew_in_each_frame_shows_nothing_of_the_last() {
    for mut rig in rigs() {
        for (color, width) in [(RED, 64), (GREEN, 64), (Color::TRANSPARENT, 64), (BLUE, 65)] {
            let fresh = image([width, 64], |_| color);
            let picture = rig.picture(|canvas| canvas.sprite(&fresh, Vec2::ZERO));
            rig.check("a new image", &picture, 0, |_| color);
            assert_eq!(rig.renderer.stats().textures, 1);
        }
    }
}

use greenroom::prelude::*;

use crate::walker::Walker;

const TITLE: Handle<Image> = Handle::new("overlay/title.png");
const KEYS: Handle<Image> = Handle::new("overlay/keys.png");
const MAP: Handle<Image> = Handle::new("overlay/map.png");
const MARKER: Handle<Image> = Handle::new("overlay/marker.png");
pub(crate) const IMAGES: [Handle<Image>; 4] = [TITLE, KEYS, MAP, MARKER];

const MARGIN: f32 = 20.0;
const KEYS_WIDTH: f32 = 490.0;
const MAP_SIZE: Vec2 = vec2(80.0, 104.0);
const MAP_PIXELS_A_METRE: f32 = 4.0;

/// Draws the title, the controls and the map, each in a corner of the window.
pub(crate) fn draw(canvas: &mut Canvas, walker: Walker) {
    let far = canvas.size() - MARGIN;
    canvas.set_filter(Filter::Linear);
    canvas.sprite(TITLE, Vec2::splat(MARGIN));
    let fit = ((far.x - MAP_SIZE.x - 2.0 * MARGIN) / KEYS_WIDTH).clamp(0.0, 1.0);
    canvas.sprite(KEYS, Sprite::at(vec2(MARGIN, far.y)).anchor(Vec2::Y).scale(fit));

    let middle = far - MAP_SIZE / 2.0;
    let here = middle + walker.position * MAP_PIXELS_A_METRE;
    canvas.sprite(MAP, Sprite::at(middle).centered());
    canvas.sprite(MARKER, Sprite::at(here).centered().rotate(walker.heading));
}

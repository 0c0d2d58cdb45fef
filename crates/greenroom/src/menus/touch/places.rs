//! Where the controls are in a window, in logical pixels.

use glam::{Vec2, vec2};

use super::TouchControls;

const MARGIN: f32 = 20.0;
const GAP: f32 = 12.0;
const CORNER_RADIUS: f32 = 26.0;

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub(super) center: Vec2,
    pub(super) radius: f32,
}

impl Circle {
    pub(super) fn stick(window: Vec2) -> Self {
        let radius = (window.min_element() * 0.15).clamp(48.0, 80.0);
        Self { center: vec2(MARGIN + radius, window.y - MARGIN - radius), radius }
    }

    /// A thumb cannot feel its edge, so this reaches half way to the next button.
    pub(super) fn is_pressed_at(self, point: Vec2) -> bool {
        self.center.distance(point) <= self.radius + GAP / 2.0
    }
}

impl TouchControls {
    /// The place of each of [`all_buttons`](Self::all_buttons). The thumb's are two abreast.
    pub(super) fn button_places(&self, window: Vec2) -> impl Iterator<Item = Circle> + use<> {
        let radius = Circle::stick(window).radius * 0.6;
        let thumb = (0..self.buttons.len()).map(move |nth| {
            // The outer one is higher, along the arc of a thumb.
            let steps = vec2((nth % 2) as f32, (nth / 2) as f32 + 0.4 * (1 - nth % 2) as f32);
            Circle { center: window - MARGIN - radius - steps * (2.0 * radius + GAP), radius }
        });
        let corner = (0..self.corner_buttons.len()).map(move |nth| {
            let inset = GAP + CORNER_RADIUS;
            let x = window.x - inset - nth as f32 * (2.0 * CORNER_RADIUS + GAP);
            Circle { center: vec2(x, inset), radius: CORNER_RADIUS }
        });
        thumb.chain(corner)
    }
}

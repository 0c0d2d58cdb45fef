//! Runs egui, and lays the overlay's three cards out: the palette, the panels and the troubles.

use std::collections::VecDeque;

use egui::{Context, Event, RawInput, Rect, Ui, ViewportId, pos2, vec2};
use glam::Vec2;
use greenroom_abstractions::View;

use crate::{
    Inspect, banner,
    paint::Painter,
    palette::{Action, Palette},
    panels::Panels,
    theme,
    widgets::card,
};

/// How long a picture is reused when there is no input. Numbers that change faster cannot be read.
const REFRESH_SECONDS: f64 = 0.1;
/// In a smaller window, nothing could be read.
const LEAST_SIZE: Vec2 = Vec2::new(320.0, 160.0);
const GAP: f32 = 10.0;

/// Input, in the order in which it came.
pub(crate) enum Queued {
    Egui(Event),
    Palette(Action),
    /// The overlay has got the keyboard, or has lost it.
    Keyboard(bool),
}

pub(crate) struct Contents<'a> {
    pub(crate) is_open: bool,
    pub(crate) palette: &'a mut Palette,
    pub(crate) panels: &'a mut Panels,
    pub(crate) game: &'a mut dyn Inspect,
}

#[derive(Default)]
pub(crate) struct Screen {
    context: Context,
    pub(crate) painter: Painter,
    banner_height: f32,
    /// The cards that take clicks.
    cards: Vec<Rect>,
    has_keyboard: bool,
    /// What the picture is for, and the time until which it will do.
    painted: Option<((glam::UVec2, f32), f64)>,
}

impl Screen {
    pub(crate) fn themed() -> Self {
        Self { context: theme::context(), ..Self::default() }
    }

    pub(crate) fn covers(&self, point: Vec2) -> bool {
        self.cards.iter().any(|card| card.contains(pos2(point.x, point.y)))
    }

    pub(crate) fn invalidate(&mut self) {
        self.painted = None;
    }

    pub(crate) fn clear(&mut self) {
        self.painter.clear();
        self.cards.clear();
        self.invalidate();
    }

    pub(crate) fn update(
        &mut self,
        mut contents: Contents,
        queue: &mut VecDeque<Queued>,
        view: View,
        seconds: f64,
    ) {
        let target = (view.pixels, view.scale);
        if queue.is_empty() && self.painted.is_some_and(|it| it.0 == target && seconds < it.1) {
            return;
        }
        if (view.pixels.as_vec2() / view.scale).cmplt(LEAST_SIZE).any() {
            queue.clear();
            return self.clear();
        }

        // A slow frame can bring a whole command and its Enter, so egui has to catch up before each
        // key that the palette handles by itself. And a slider misses a click that is over in one pass.
        let mut events = Vec::new();
        for queued in queue.drain(..) {
            let needs_a_pass = match &queued {
                Queued::Egui(event) => matches!(event, Event::PointerButton { .. }),
                Queued::Palette(_) | Queued::Keyboard(_) => true,
            };
            if needs_a_pass && !events.is_empty() {
                self.pass(&mut contents, true, std::mem::take(&mut events), view, seconds);
            }
            match queued {
                Queued::Egui(event) => events.push(event),
                Queued::Palette(action) => {
                    contents.palette.act(&self.context, action, contents.game)
                }
                Queued::Keyboard(has_keyboard) => self.has_keyboard = has_keyboard,
            }
        }
        // What input changes is often seen only in the next pass.
        let (had_input, is_open) = (!events.is_empty(), contents.is_open);
        let (shapes, delay) = self.pass(&mut contents, is_open, events, view, seconds);
        self.painter.paint(&self.context, shapes, view.scale);
        self.painted = (!had_input).then_some((target, seconds + delay.min(REFRESH_SECONDS)));
    }

    /// Gives what to paint, and the seconds until egui wants to run again.
    fn pass(
        &mut self,
        contents: &mut Contents,
        is_open: bool,
        events: Vec<Event>,
        view: View,
        seconds: f64,
    ) -> (Vec<egui::epaint::ClippedShape>, f64) {
        let size = view.pixels.as_vec2() / view.scale;
        let window = Rect::from_min_size(pos2(0.0, 0.0), vec2(size.x, size.y));
        let mut input = RawInput {
            screen_rect: Some(window),
            // Every new glyph copies the atlas, so it is kept narrow.
            max_texture_side: Some(if view.scale > 1.5 { 2048 } else { 1024 }),
            time: Some(seconds),
            events,
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(view.scale);

        let context = self.context.clone();
        let mut output =
            context.run_ui(input, |ui| self.show(ui, contents, is_open, window.shrink(GAP)));
        self.painter.apply(&mut output.textures_delta);
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay);
        (output.shapes, delay.map_or(REFRESH_SECONDS, |delay| delay.as_secs_f64()))
    }

    fn show(&mut self, ui: &mut Ui, contents: &mut Contents, is_open: bool, room: Rect) {
        let Contents { palette, panels, game, .. } = contents;
        self.cards.clear();
        self.painter.previews.clear();
        if !is_open {
            banner::show(ui, &mut self.banner_height, room, &game.troubles(), false);
            return;
        }

        let dock = room.with_min_x(room.max.x - (room.width() / 2.0).min(440.0).round());
        let mut left = room.with_max_x(dock.min.x - GAP);
        let banner = banner::show(ui, &mut self.banner_height, left, &game.troubles(), true);
        if let Some(banner) = banner {
            left.max.y = banner.min.y - GAP;
            self.cards.push(banner);
        }
        left.max.x = left.max.x.min(left.min.x + 620.0);
        let (has_keyboard, previews) = (self.has_keyboard, &mut self.painter.previews);
        self.cards.extend([
            card(ui, "palette", left, theme::EDGE, |ui| palette.show(ui, *game, has_keyboard)),
            card(ui, "panels", dock, theme::EDGE, |ui| {
                panels.show(ui, *game, &mut palette.transcript, previews);
            }),
        ]);
    }
}

//! Menus, played tick by tick without a host.
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod adapting;
mod controls;
mod fields;
mod keys;
mod layout;
mod lists;
mod monkey;
mod pointer;
mod scrolling;
mod skins;

use std::collections::BTreeMap;

use glam::{Vec2, vec2};
use greenroom_canvas::{Canvas, CanvasCache};
use greenroom_media::DrawList;
use greenroom_ui::{Anchor, Controls, Outcome, Signal, Theme, Ui, Widget};

const WINDOW: Vec2 = vec2(400.0, 300.0);

/// With no room between things, so that their places are round numbers.
const TIGHT: Theme = {
    let mut theme = Theme::DARK;
    (theme.margin, theme.padding, theme.gap, theme.list_padding) = (0.0, 0.0, 0.0, 0.0);
    (theme.button_padding, theme.row_height) = (Vec2::ZERO, 20.0);
    theme
};

fn in_corner<C>(menu: Widget<C>) -> Widget<C> {
    menu.theme(&TIGHT).anchor(Anchor::TopLeft)
}

/// Plays a menu that is made anew for each tick.
struct Player<'a, C> {
    menu: Box<dyn Fn() -> Widget<'a, C> + 'a>,
    ui: Ui,
    pointer: Option<Vec2>,
    is_right_to_left: bool,
    cache: CanvasCache,
}

impl<'a, C> Player<'a, C> {
    fn new(menu: impl Fn() -> Widget<'a, C> + 'a) -> Self {
        Self {
            menu: Box::new(menu),
            ui: Ui::default(),
            pointer: None,
            is_right_to_left: false,
            cache: CanvasCache::default(),
        }
    }

    fn tick(&mut self, act: impl FnOnce(&mut Controls)) -> Outcome<C> {
        let (mut controls, assets) = (Controls::new(WINDOW, 1.0 / 60.0), BTreeMap::new());
        (controls.pointer, controls.is_right_to_left) = (self.pointer, self.is_right_to_left);
        act(&mut controls);
        self.ui.update((self.menu)(), &controls, &|text, style| {
            self.cache.measure_text(&assets, text, style)
        })
    }

    fn key(&mut self, key: char, signal: Signal) -> Option<C> {
        let outcome = self.tick(|controls| match key {
            '^' => controls.up = signal,
            'v' => controls.down = signal,
            '<' => controls.left = signal,
            '>' => controls.right = signal,
            '!' => controls.confirm = signal,
            _ => {}
        });
        outcome.choice
    }

    /// Taps `^`, `v`, `<`, `>` and `!` for confirm, or waits for `.`, and gives the choices.
    fn keys(&mut self, keys: &str) -> Vec<C> {
        keys.chars().filter_map(|key| self.key(key, Signal::TAP)).collect()
    }

    fn point(&mut self, at: [f32; 2], click: Signal) -> Outcome<C> {
        self.pointer = Some(at.into());
        self.tick(|controls| controls.click = click)
    }

    fn tap(&mut self, at: [f32; 2]) -> Option<C> {
        self.point(at, Signal::TAP).choice
    }

    fn draw(&self) -> DrawList {
        let (mut list, assets) = (DrawList::default(), BTreeMap::new());
        let mut canvas = Canvas::new(&mut list, &assets, WINDOW.as_uvec2(), 1.0)
            .with_cache(&self.cache)
            .with_right_to_left(self.is_right_to_left);
        self.ui.draw(&mut canvas, (self.menu)());
        canvas.finish().unwrap();
        list
    }
}

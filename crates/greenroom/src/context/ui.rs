use std::fmt::Display;

use glam::Vec2;
use greenroom_canvas::TextStyle;
use greenroom_media::Name;
use greenroom_ui::{Controls, Signal, TextInput, Ui, Widget};

use crate::{Context, Key};

const CLICK: Name = Name::new("click");
const CANCEL: Name = Name::new("cancel");
const KEYS: [Name; 5] = [
    Name::new("up"),
    Name::new("down"),
    Name::new("left"),
    Name::new("right"),
    Name::new("confirm"),
];

/// Text and menus.
impl Context {
    /// The size that text would take, as [`Canvas::measure_text`](greenroom_canvas::Canvas::measure_text) gives it.
    pub fn measure_text(&self, text: impl Display, style: TextStyle) -> Vec2 {
        self.canvas_cache.measure_text(&self.assets.loaded, text, style)
    }

    /// Runs one tick of a menu, and gives what the player chose.
    ///
    /// Whatever input the menu takes, [`input`](Self::input) no longer shows, so call this before
    /// reading that. The context is only shared so that the menu can borrow from models.
    ///
    /// ```
    /// use greenroom::{prelude::*, ui::*};
    ///
    /// #[derive(Default, serde::Serialize, serde::Deserialize)]
    /// struct Title {
    ///     ui: Ui,
    /// }
    /// # #[derive(serde::Serialize, serde::Deserialize)]
    /// # struct Level;
    /// # impl Scene for Level {}
    ///
    /// enum Choice {
    ///     Play,
    ///     Quit,
    /// }
    ///
    /// fn menu() -> Widget<'static, Choice> {
    ///     panel([heading("Crypt"), button("Play", Choice::Play), button("Quit", Choice::Quit)])
    /// }
    ///
    /// impl Scene for Title {
    ///     fn update(&mut self, ctx: &mut Context) -> Result {
    ///         match ctx.interact(&mut self.ui, menu()) {
    ///             Some(Choice::Play) => ctx.goto(Level)?,
    ///             Some(Choice::Quit) => ctx.quit(),
    ///             None => {}
    ///         }
    ///         Ok(())
    ///     }
    ///     fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
    ///         self.ui.draw(canvas, menu());
    ///         Ok(())
    ///     }
    /// }
    /// ```
    pub fn interact<C>(&self, ui: &mut Ui, menu: Widget<C>) -> Option<C> {
        let input = &self.input;
        let mut controls = Controls::new(self.window_size(), self.clock().real_dt());
        (controls.pointer, controls.wheel) = (input.pointer(), input.wheel());
        controls.scale = self.window().scale;
        controls.is_right_to_left = self.is_right_to_left();
        (controls.click, controls.cancel) = (input.signal(CLICK), input.signal(CANCEL));
        [controls.up, controls.down, controls.left, controls.right, controls.confirm] =
            KEYS.map(|action| input.signal(action));

        if ui.is_editing() && input.pressed_button() == Some(Key::Tab.into()) {
            controls.down = Signal::TAP;
        }

        let carets = |text: &str, style: TextStyle| {
            self.canvas_cache.carets(&self.assets.loaded, text, style)
        };
        let mut text = TextInput::new(&carets);
        (text.typing, text.composition) = (input.typing(), input.composition());
        let measure = |text: &str, style: TextStyle| self.measure_text(text, style);
        let outcome = ui.update_with_text(menu, &controls, &measure, &mut text);
        if let Some(area) = text.wanted_at {
            self.want_text(area);
        }
        if let Some(copied) = text.copied {
            self.copy_text(copied);
        }
        if outcome.took_click {
            input.take(CLICK);
        }
        if outcome.took_cancel {
            input.take(CANCEL);
        }
        if outcome.took_wheel {
            input.take_wheel();
        }
        if outcome.took_keys {
            KEYS.into_iter().for_each(|action| input.take(action));
        }
        outcome.choice
    }
}

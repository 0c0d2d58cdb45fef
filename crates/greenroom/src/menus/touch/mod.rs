mod places;
mod system;

use greenroom_abstractions::Handle;
use greenroom_media::{Font, Name};
use system::TouchInput;

use super::Labelled;
use crate::{Context, Device, Game, Plugin, Scene, Utility};

/// The plugin that puts a stick and buttons on the screen, which hold actions as a gamepad would.
///
/// They show from a touch until a press on another device. They are placed in the window, not on the
/// game's screen, and each is at least 44 logical pixels across.
///
/// ```
/// use greenroom::{menus::TouchControls, prelude::*};
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Level;
/// # impl Scene for Level {}
///
/// let touch = TouchControls::new().stick().button("jump", "Jump").only_in::<Level>();
/// Game::new("Hop").bind("jump", [Key::Space]).plugin(touch);
/// ```
#[derive(Default)]
#[must_use]
pub struct TouchControls {
    /// Left, right, up and down.
    stick: Option<[Name; 4]>,
    buttons: Vec<Labelled>,
    corner_buttons: Vec<Labelled>,
    scenes: Vec<Name>,
    are_shown_at_first: bool,
    fonts: &'static [Handle<Font>],
}

impl Utility for TouchControls {}

impl TouchControls {
    /// With no controls yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a stick for the left thumb, which holds `left`, `right`, `up` and `down`.
    pub fn stick(self) -> Self {
        self.stick_for(["left", "right", "up", "down"])
    }

    /// The same for other actions, in that order.
    pub fn stick_for(self, actions: [impl Into<Name>; 4]) -> Self {
        Self { stick: Some(actions.map(Into::into)), ..self }
    }

    /// Adds a button for the right thumb, the first nearest the corner. The key
    /// `greenroom-action-NAME` translates the label.
    pub fn button(mut self, action: impl Into<Name>, label: &'static str) -> Self {
        self.buttons.push(Labelled::new("action", action, label));
        self
    }

    /// Adds a button at the top right, out of the thumbs' way, as for a pause.
    pub fn corner_button(mut self, action: impl Into<Name>, label: &'static str) -> Self {
        self.corner_buttons.push(Labelled::new("action", action, label));
        self
    }

    /// Has them only while this scene, or another that is named so, is on top. Otherwise every scene
    /// has them.
    pub fn only_in<S: Scene>(mut self) -> Self {
        self.scenes.push(S::schema().name().into());
        self
    }

    /// Shows them before anything has been pressed, for a game that opens without a menu to touch.
    pub fn shown_at_first(self) -> Self {
        Self { are_shown_at_first: true, ..self }
    }

    /// Sets the fonts of the labels. The game has to keep them loaded.
    pub fn fonts(self, fonts: &'static [Handle<Font>]) -> Self {
        Self { fonts, ..self }
    }
}

impl Plugin for TouchControls {
    fn install(self, game: Game) -> Game {
        game.utility(self).system(TouchInput::default())
    }
}

impl TouchControls {
    fn are_shown(&self, ctx: &Context) -> bool {
        let is_in_scene = ctx.scene_name().is_some_and(|top| self.scenes.contains(&top));
        let is_wanted =
            ctx.input().last_device().map_or(self.are_shown_at_first, |it| it == Device::Touch);
        is_wanted && (is_in_scene || self.scenes.is_empty())
    }

    fn all_buttons(&self) -> impl Iterator<Item = &Labelled> {
        self.buttons.iter().chain(&self.corner_buttons)
    }
}

use glam::{Vec2, vec2};
use greenroom_abstractions::Handle;
use greenroom_canvas::{Screen, Window};
use greenroom_media::{Color, Font};

use crate::Skin;

/// A button in one of its states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Its background.
    pub skin: Skin,
    /// The colour of its label.
    pub text: Color,
}

/// How widgets look. Start from [`Theme::DARK`]. Lengths are in its screen's pixels.
///
/// ```
/// # use greenroom_media::Color;
/// # use greenroom_ui::{Skin, Theme};
/// const MINT: Theme = {
///     let mut theme = Theme::DARK;
///     theme.focused.skin = Skin::flat(Color::hex(0x6EE7B7), 20.0);
///     theme
/// };
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// What a menu is laid out on. Only the outermost widget's theme has a say in this.
    pub screen: Screen,
    /// What it is laid out on instead while the window is taller than wide, as a phone's often is.
    pub upright: Option<Screen>,
    /// The least width and height of what can be pressed, in the window's logical pixels, which are a
    /// browser's CSS pixels. A window under 300 on a side ignores it.
    pub min_target: f32,
    /// The fonts, before the built-in one. The scene has to load them.
    pub fonts: &'static [Handle<Font>],
    /// The size of text and of labels.
    pub text_size: f32,
    /// The size of headings.
    pub heading_size: f32,
    /// The colour of text and headings.
    pub text: Color,
    /// Behind a panel.
    pub panel: Skin,
    /// A button at rest.
    pub button: Look,
    /// A button that has the focus, or the pointer.
    pub focused: Look,
    /// A button that is held down.
    pub pressed: Look,
    /// A button that cannot be chosen.
    pub disabled: Look,
    /// Behind a list.
    pub list: Skin,
    /// Behind the selected row of a list.
    pub selected_row: Skin,
    /// The selected row, while the list has the focus.
    pub focused_row: Skin,
    /// The thumb of a scroll bar.
    pub thumb: Skin,
    /// Over what a dialog covers.
    pub veil: Color,
    /// Between the screen's edge and the outermost widget.
    pub margin: f32,
    /// Between a panel's edge and what it holds.
    pub padding: f32,
    /// Between the widgets of a row, a column or a panel.
    pub gap: f32,
    /// Between a button's edge and its label.
    pub button_padding: Vec2,
    /// Between a list's edge and its rows.
    pub list_padding: f32,
    /// The height of each row of a list.
    pub row_height: f32,
}

impl Theme {
    /// Slate, with amber for the focus. This is the default.
    pub const DARK: Self = {
        const AMBER: Color = Color::hex(0xF5B942);
        const INK: Color = Color::hex(0x1A1408);
        const PAPER: Color = Color::hex(0xE9ECF4);
        const fn edged(fill: Color, edge: Color, radius: f32) -> Skin {
            Skin::Plain { fill, edge, radius }
        }
        const fn slate(fill: u32, edge: u32, radius: f32) -> Skin {
            edged(Color::hex(fill), Color::hex(edge), radius)
        }
        Self {
            screen: Screen::WINDOW,
            upright: None,
            min_target: 0.0,
            fonts: &[],
            text_size: 16.0,
            heading_size: 32.0,
            text: PAPER,
            panel: slate(0x1C202C, 0x343B50, 12.0),
            button: Look { skin: slate(0x2C3246, 0x3D4560, 8.0), text: PAPER },
            focused: Look { skin: Skin::flat(AMBER, 8.0), text: INK },
            pressed: Look { skin: Skin::flat(Color::hex(0xC98F22), 8.0), text: INK },
            disabled: Look { skin: slate(0x212634, 0x2A3042, 8.0), text: Color::hex(0x6B7490) },
            list: slate(0x13161F, 0x2A3042, 8.0),
            selected_row: Skin::flat(Color::hex(0x262C3D), 5.0),
            focused_row: edged(AMBER.with_alpha(0.16), AMBER, 5.0),
            thumb: Skin::flat(Color::hex(0x566080), 3.0),
            veil: Color::BLACK.with_alpha(0.6),
            margin: 16.0,
            padding: 20.0,
            gap: 10.0,
            button_padding: vec2(24.0, 10.0),
            list_padding: 4.0,
            row_height: 36.0,
        }
    };

    /// The same look on another screen, with its lengths and its text multiplied by `factor`.
    /// Nine-slice skins keep their own scale.
    ///
    /// ```
    /// # use greenroom_canvas::Screen;
    /// # use greenroom_ui::Theme;
    /// const SMALL: Theme = Theme::DARK.on(Screen::pixel_art(320, 180), 0.5);
    /// ```
    #[must_use]
    pub const fn on(self, screen: Screen, factor: f32) -> Self {
        const fn look(look: Look, factor: f32) -> Look {
            Look { skin: look.skin.scaled(factor), ..look }
        }
        Self {
            screen,
            text_size: self.text_size * factor,
            heading_size: self.heading_size * factor,
            panel: self.panel.scaled(factor),
            button: look(self.button, factor),
            focused: look(self.focused, factor),
            pressed: look(self.pressed, factor),
            disabled: look(self.disabled, factor),
            list: self.list.scaled(factor),
            selected_row: self.selected_row.scaled(factor),
            focused_row: self.focused_row.scaled(factor),
            thumb: self.thumb.scaled(factor),
            margin: self.margin * factor,
            padding: self.padding * factor,
            gap: self.gap * factor,
            button_padding: vec2(self.button_padding.x * factor, self.button_padding.y * factor),
            list_padding: self.list_padding * factor,
            row_height: self.row_height * factor,
            ..self
        }
    }

    /// The same look, fit for a phone: whatever can be pressed is at least 44 logical pixels each way,
    /// and an upright window has its own screen.
    ///
    /// ```
    /// # use greenroom_canvas::Screen;
    /// # use greenroom_ui::Theme;
    /// const SMALL: Theme =
    ///     Theme::DARK.on(Screen::pixel_art(320, 180), 0.5).for_touch(Screen::pixel_art(180, 320));
    /// ```
    #[must_use]
    pub const fn for_touch(self, upright: Screen) -> Self {
        Self { upright: Some(upright), min_target: 44.0, ..self }
    }

    /// The screen that a menu has in this window.
    pub fn screen_for(&self, window: Window) -> Screen {
        self.upright.filter(|_| window.size.y > window.size.x).unwrap_or(self.screen)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::DARK
    }
}

use glam::Vec2;

/// What the player does in one tick, as far as a menu cares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// The window's size, in logical pixels.
    pub window: Vec2,
    /// How many of the display's pixels make a logical one.
    pub scale: f32,
    /// Whether the player's language reads from right to left, so that the menu is mirrored.
    pub is_right_to_left: bool,
    /// The seconds in this tick. Menus move even while the game is paused.
    pub dt: f32,
    /// Where the mouse is, or where a finger last was.
    pub pointer: Option<Vec2>,
    /// The lines that the wheel turned, counting away from the player.
    pub wheel: f32,
    /// The mouse button, or a touch.
    pub click: Signal,
    /// Chooses what has the focus.
    pub confirm: Signal,
    /// Closes a drop-down, or leaves a text field.
    pub cancel: Signal,
    /// Moves the focus up.
    pub up: Signal,
    /// Moves the focus down.
    pub down: Signal,
    /// Moves the focus left.
    pub left: Signal,
    /// Moves the focus right.
    pub right: Signal,
}

impl Controls {
    /// A tick in which the player does nothing, at a scale of 1.
    pub fn new(window: Vec2, dt: f32) -> Self {
        Self { window, scale: 1.0, dt, ..Self::default() }
    }
}

/// One action in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signal {
    /// The press began during the tick.
    pub pressed: bool,
    /// The control is down at the end of the tick.
    pub held: bool,
    /// The press ended during the tick.
    pub released: bool,
}

impl Signal {
    /// A control that has just gone down.
    pub const PRESS: Self = Self { pressed: true, held: true, released: false };
    /// A control that stays down.
    pub const HOLD: Self = Self { pressed: false, held: true, released: false };
    /// A control that has just come up.
    pub const RELEASE: Self = Self { pressed: false, held: false, released: true };
    /// A control that went down and came up again.
    pub const TAP: Self = Self { pressed: true, held: false, released: true };
}

/// What came of a tick, and which input the rest of the game should not see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<C> {
    /// What the player chose.
    pub choice: Option<C>,
    /// Whether the click began on a widget.
    pub took_click: bool,
    /// Whether the pointer is over a widget.
    pub took_wheel: bool,
    /// Whether a widget has the focus, and so the four directions and `confirm`.
    pub took_keys: bool,
    /// Whether `cancel` was for something within the menu, such as an open drop-down or a text field.
    pub took_cancel: bool,
}

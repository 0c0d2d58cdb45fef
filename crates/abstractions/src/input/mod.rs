mod button;
mod hardware;
mod rumble;
mod typing;

pub use button::{Button, Key, Mouse, Pad};
use glam::Vec2;
use greenroom_media::Name;
pub use hardware::Hardware;
pub use rumble::Rumble;
use serde::{Deserialize, Serialize};
pub use typing::{Composition, Edit, Typing};

use crate::WindowOptions;

/// Something that the player did. Places and sizes are in logical pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// A trigger is pulled, or a stick is pushed one way, this far from 0 to 1, on gamepad 0.
    Tilted(Pad, f32),
    /// The pointer is now here.
    PointerMoved(Vec2),
    /// The wheel turned by this many lines, counting away from the player.
    Wheel(f32),
    /// The finger with this id has come down or moved, and is here.
    Touched(u64, Vec2),
    /// The finger with this id has left the screen.
    Lifted(u64),
    /// Whatever is held is let go, because its release will not arrive. A load and the end of a
    /// rewind send it too, so a window that loses the keyboard says [`Focused`](Self::Focused).
    FocusLost,
    /// The window has this size now.
    Resized(Vec2),
    /// So many of the display's pixels make a logical one now.
    Rescaled(f32),
    /// An action is held for one tick, whatever it is bound to. Scripts and tests play this way.
    Action(Name),
    /// The same for the player of this number, who joins if need be.
    PlayerAction(u8, Name),
    /// An action that a script held in the last tick stays down for this one, with no new press.
    /// It has a player's number if it began as a [`PlayerAction`](Self::PlayerAction).
    StillHeld(Option<u8>, Name),
    /// A control of the gamepad with this number is down this far, from 0 to 1.
    Gamepad(u8, Pad, f32),
    /// A gamepad is plugged in. One that comes back has the number that it had.
    Connected(u8),
    /// A gamepad is unplugged, which releases its controls.
    Disconnected(u8),
    /// The keyboard's layout has this on a key. An empty label means that it is not known.
    Labelled(Key, Name),
    /// The mouse moved this far in its own units, while the cursor is captured.
    MouseMoved(Vec2),
    /// A character of finished text. [`typed`](Self::typed) makes these from a string.
    Typed(char),
    /// An editing key was pressed or repeats, and Shift is held or not.
    Edited(Edit, bool),
    /// The text being composed starts afresh, with its caret after so many characters.
    /// [`composing`](Self::composing) makes this and the characters that follow it.
    Composing(u16),
    /// The next character of the text being composed.
    Composed(char),
    /// The window has gained or lost the keyboard.
    Focused(bool),
    /// The player wants to close the window, and the game has asked to decide.
    CloseRequested,
    /// These are the player's choices about the window now.
    WindowOptions(WindowOptions),
    /// The language that the player ranks so, from 0, as a BCP 47 tag. An empty tag means none.
    Language(u8, Name),
    /// Whether quitting closes anything. In a page it does not.
    CanQuit(bool),
}

impl InputEvent {
    /// The gamepad and the control that it is about, and how far that is down.
    pub fn tilt(self) -> Option<(u8, Pad, f32)> {
        match self {
            Self::Gamepad(gamepad, control, tilt) => Some((gamepad, control, tilt)),
            Self::Tilted(control, tilt) => Some((0, control, tilt)),
            Self::Pressed(Button::Pad(control)) => Some((0, control, 1.0)),
            Self::Released(Button::Pad(control)) => Some((0, control, 0.0)),
            _ => None,
        }
    }

    /// Whether someone means to act by it, which a release, a tremor or a move of the mouse does not show.
    pub fn is_deliberate(self) -> bool {
        matches!(
            self,
            Self::Pressed(_)
                | Self::Tilted(_, 0.5..)
                | Self::Gamepad(_, _, 0.5..)
                | Self::Touched(..)
                | Self::Action(_)
                | Self::PlayerAction(..)
                | Self::Typed(_)
                | Self::Edited(..)
                | Self::Composed(_)
                | Self::CloseRequested
        )
    }
}

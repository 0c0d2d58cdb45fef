mod button;

pub use button::{Button, Key, Mouse, Pad};
use glam::Vec2;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

/// Something that the player did. Places and sizes are in logical pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// A trigger is pulled, or a stick is pushed one way, this far from 0 to 1.
    Tilted(Pad, f32),
    /// The pointer is now here.
    PointerMoved(Vec2),
    /// The wheel turned by this many lines, counting away from the player.
    Wheel(f32),
    /// The finger with this id has come down or moved, and is here.
    Touched(u64, Vec2),
    /// The finger with this id has left the screen.
    Lifted(u64),
    /// The window lost the keyboard, so releases will not arrive.
    FocusLost,
    /// The window has this size now.
    Resized(Vec2),
    /// So many of the display's pixels make a logical one now.
    Rescaled(f32),
    /// An action is held for one tick, whatever it is bound to. Scripts and tests play this way.
    Action(Name),
}

//! The colours of the outlines.

use greenroom_media::Color;

pub(crate) const FIXED: Color = Color::hex(0x5FD068);
pub(crate) const SENSOR: Color = Color::hex(0xF2D04B);
pub(crate) const DYNAMIC: Color = Color::hex(0xFF8FB0);
pub(crate) const ASLEEP: Color = Color::hex(0x9A93A8);
pub(crate) const KINEMATIC: Color = Color::hex(0x6FA8FF);
pub(crate) const CHARACTER: Color = Color::WHITE;
pub(crate) const JOINT: Color = Color::hex(0xC792FF);
pub(crate) const CONTACT: Color = Color::hex(0xFF4B3E);

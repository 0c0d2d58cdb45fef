//! The screen, the colours and the menus' theme, which every scene shares.

use greenroom::{prelude::*, ui::Theme};

pub(crate) const SIZE: Vec2 = vec2(320.0, 180.0);
pub(crate) const SCREEN: Screen = Screen::pixel_art(SIZE.x as u32, SIZE.y as u32);
/// What menus have on a phone that is held upright.
const UPRIGHT: Screen = Screen::pixel_art(144, 256);
pub(crate) const THEME: Theme = Theme::DARK.on(SCREEN, 0.4).for_touch(UPRIGHT);

pub(crate) const INK: Color = Color::hex(0x0E0B16);
pub(crate) const BONE: Color = Color::hex(0xF4E3BC);
pub(crate) const GOLD: Color = Color::hex(0xFFD866);

/// Begins a frame.
pub(crate) fn clear(canvas: &mut Canvas, sky: Option<Color>) {
    canvas.background(INK);
    canvas.set_screen(SCREEN);
    canvas.set_filter(Filter::Nearest);
    canvas.rect(Rect::new(Vec2::ZERO, SIZE), sky.unwrap_or(INK));
}

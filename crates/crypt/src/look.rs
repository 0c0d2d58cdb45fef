//! The screen, the colours and the menus' theme, which every scene shares.

use greenroom::{
    canvas::MapStyle,
    prelude::*,
    ui::{Look, Skin, Theme},
};

use crate::level::LevelFile;

pub(crate) const SIZE: Vec2 = vec2(256.0, 144.0);
pub(crate) const SCREEN: Screen = Screen::pixel_art(SIZE.x as u32, SIZE.y as u32);

// These are from the palette in `art/pixels.py`.
pub(crate) const INK: Color = Color::hex(0x0E0B16);
pub(crate) const SLATE: Color = Color::hex(0x585A7E);
pub(crate) const STEEL: Color = Color::hex(0xAAB4C8);
pub(crate) const BONE: Color = Color::hex(0xF4E3BC);
pub(crate) const WOOD: Color = Color::hex(0x9A6234);
pub(crate) const GOLD: Color = Color::hex(0xFFD866);
pub(crate) const RED: Color = Color::hex(0xE8484A);

/// The room behind the menus.
pub(crate) const HALL: LevelFile = Handle::new("rooms/hall.tmx");
const FONT: Handle<Font> = Handle::new("font.ttf");
const PANEL: Handle<Image> = Handle::new("panel.png");
const BUTTON: Handle<Image> = Handle::new("button.png");
const FOCUSED: Handle<Image> = Handle::new("focused.png");

pub(crate) const THEME: Theme = {
    const fn framed(image: Handle<Image>) -> Skin {
        Skin::NineSlice { image, border: 3, scale: 1.0 }
    }
    let mut theme = Theme::DARK.on(SCREEN, 0.5).for_touch(Screen::pixel_art(144, 256));
    (theme.fonts, theme.text_size, theme.heading_size, theme.text) = (&[FONT], 8.0, 16.0, BONE);
    (theme.margin, theme.padding, theme.gap) = (3.0, 6.0, 1.0);
    theme.button_padding = vec2(5.0, 2.0);
    theme.panel = framed(PANEL);
    theme.button = Look { skin: framed(BUTTON), text: BONE };
    theme.focused = Look { skin: framed(FOCUSED), text: INK };
    theme.pressed = Look { skin: framed(FOCUSED), text: WOOD };
    theme.disabled = Look { skin: framed(PANEL), text: SLATE };
    theme
};

/// Holds the assets of the theme and the backdrop for as long as the game runs.
pub(crate) struct Shared;

impl Utility for Shared {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(HALL);
        setup.load(FONT);
        [PANEL, BUTTON, FOCUSED].into_iter().for_each(|image| setup.load(image));
        Ok(())
    }
}

/// Begins a frame.
pub(crate) fn clear(canvas: &mut Canvas) {
    canvas.background(INK);
    canvas.set_screen(SCREEN);
    canvas.set_filter(Filter::Nearest);
}

/// Begins a frame with the hall, dimmed.
pub(crate) fn backdrop(ctx: &Context, canvas: &mut Canvas) -> Result {
    clear(canvas);
    let style = MapStyle::at(Vec2::ZERO).objects(false).time(ctx.clock().seconds());
    canvas.tile_map(&ctx.asset(HALL)?.map, style.tint(Color::WHITE.with_alpha(0.35)));
    Ok(())
}

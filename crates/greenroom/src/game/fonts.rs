//! Fonts that all of a game's text can use.

use glam::Vec2;
use greenroom_abstractions::{Handle, Result};
use greenroom_canvas::{Span, TextStyle};
use greenroom_media::Font;

use crate::{Context, Game, Setup, Utility};

/// Holds the fonts for as long as the game runs.
#[derive(Default)]
struct FallbackFonts(Vec<Handle<Font>>);

impl Utility for FallbackFonts {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        self.0.iter().for_each(|&font| setup.load(font));
        Ok(())
    }
}

impl Game {
    /// Loads fonts in which all text, that of menus too, looks for what its own fonts and the
    /// built-in one lack. Another call adds more, which are tried later.
    pub fn fallback_fonts(self, fonts: &[Handle<Font>]) -> Self {
        let fonts = fonts.to_vec();
        self.then(move |ctx| {
            if ctx.architecture.get_mut::<FallbackFonts>().is_err() {
                super::add_utility(ctx, FallbackFonts::default())?;
            }
            let FallbackFonts(all) = ctx.architecture.get_mut()?;
            all.extend(fonts);
            ctx.canvas_cache.set_fallback_fonts(all);
            Ok(())
        })
    }
}

impl Context {
    /// The size that spans would take, as [`measure_text`](Self::measure_text) gives it.
    pub fn measure_rich_text(&self, spans: &[Span], style: TextStyle) -> Vec2 {
        self.canvas_cache.measure_rich_text(&self.assets.loaded, spans, style)
    }
}

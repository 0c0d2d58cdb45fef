//! The text over a level.

use std::fmt::{self, Display};

use greenroom::{Input, prelude::*};

use super::{Level, miner::Miner, things::Sign};
use crate::look::{BONE, INK, SCREEN, SIZE};

impl Level {
    pub(super) fn draw_captions(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(SCREEN);
        if ctx.players().count() == 1 {
            caption(canvas, "To join, press 2 or Start", vec2(1.0, 0.0));
        } else {
            canvas.rect(Rect::new(vec2(SIZE.x / 2.0 - 1.0, 0.0), vec2(2.0, SIZE.y)), INK);
        }
        let title = ctx.asset(self.map())?.properties.text("title").unwrap_or_default();
        caption(canvas, format_args!("{title}: {}", self.tally), vec2(0.0, 0.0));

        let sign = self.physics.contacts().iter().find_map(|contact| {
            let reader = self.world.get::<Miner>(contact.entity).ok()?;
            Some((reader.player, self.world.get::<Sign>(contact.other.entity()?).ok()?))
        });
        if let Some((player, Sign { text })) = sign {
            caption(canvas, with_prompts(text, ctx, ctx.player(player)?), vec2(0.5, 1.0));
        }
        Ok(())
    }
}

/// The text with each `{action}` replaced by the name of a player's button.
fn with_prompts(text: &str, ctx: &Context, input: &Input) -> impl Display {
    fmt::from_fn(move |f| {
        text.split(['{', '}']).enumerate().try_for_each(|(nth, part)| match nth % 2 {
            0 => f.write_str(part),
            _ => input.prompt(Name::intern(part)).map_or(Ok(()), |button| ctx.label(button).fmt(f)),
        })
    })
}

/// Text on a dark strip. `corner` goes from 0 to 1 across the screen.
fn caption(canvas: &mut Canvas, text: impl Display, corner: Vec2) {
    let (style, padding) = (TextStyle::at(Vec2::ZERO).size(7.0).color(BONE), vec2(3.0, 1.0));
    let size = canvas.measure_text(&text, style) + 2.0 * padding;
    let at = 3.0 + (SIZE - 6.0 - size) * corner;
    canvas.rect(Rect::new(at, size), INK.with_alpha(0.7));
    canvas.text(&text, style.moved_to(at + padding));
}

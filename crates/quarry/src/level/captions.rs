//! The text over a level.

use std::fmt::{self, Display};

use greenroom::{Device, Input, prelude::*};

use super::{Level, miner::Miner, things::Sign};
use crate::look::{BONE, INK, SCREEN, SIZE};

/// The actions that a sign can name, each with the message that labels its touch button.
const PROMPTS: [(&str, &str); 5] = [
    ("left", "greenroom-action-left"),
    ("right", "greenroom-action-right"),
    ("down", "greenroom-action-down"),
    ("jump", "greenroom-action-jump"),
    ("dig", "greenroom-action-dig"),
];

impl Level {
    pub(super) fn draw_captions(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.set_screen(SCREEN);
        if ctx.players().count() > 1 {
            canvas.rect(Rect::new(vec2(SIZE.x / 2.0 - 1.0, 0.0), vec2(2.0, SIZE.y)), INK);
        } else if !is_touched(ctx) {
            caption(canvas, ctx.tr("join"), vec2(1.0, 0.0));
        }
        let title = ctx.asset(self.map())?.properties.text("title").unwrap_or_default();
        let (title, tally) = (ctx.tr_or(title, title), self.tally.display(ctx));
        caption(canvas, format_args!("{title}: {tally}"), vec2(0.0, 0.0));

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

/// A sign's message, in which `{ $jump }` stands for the player's button.
fn with_prompts(key: &str, ctx: &Context, input: &Input) -> impl Display {
    fmt::from_fn(move |f| {
        let prompts = PROMPTS.map(|(action, label)| (action, prompt(ctx, input, action, label)));
        let sign = ctx.tr_or(key, key);
        prompts.iter().fold(sign, |sign, (action, prompt)| sign.with(action, prompt)).fmt(f)
    })
}

fn prompt(ctx: &Context, input: &Input, action: &'static str, label: &str) -> impl Display {
    fmt::from_fn(move |f| match input.prompt(action) {
        Some(button) if !is_touched(ctx) => ctx.label(button).fmt(f),
        _ => ctx.tr(label).fmt(f),
    })
}

fn is_touched(ctx: &Context) -> bool {
    ctx.input().last_device() == Some(Device::Touch)
}

/// Text on a dark strip. `corner` goes from 0 to 1 across the screen.
fn caption(canvas: &mut Canvas, text: impl Display, corner: Vec2) {
    let (style, padding) = (TextStyle::at(Vec2::ZERO).size(7.0).color(BONE), vec2(3.0, 1.0));
    let size = canvas.measure_text(&text, style) + 2.0 * padding;
    let at = 3.0 + (SIZE - 6.0 - size) * corner;
    canvas.rect(Rect::new(at, size), INK.with_alpha(0.7));
    canvas.text(&text, style.moved_to(at + padding));
}

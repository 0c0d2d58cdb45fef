use greenroom::prelude::*;

use crate::{courtyard::Courtyard, things::Score};

const TITLE: Handle<Image> = Handle::new("overlay/title.png");
const KEYS: Handle<Image> = Handle::new("overlay/keys.png");
const GEM: Handle<Image> = Handle::new("overlay/gem.png");

const MARGIN: f32 = 20.0;
const KEYS_WIDTH: f32 = 560.0;
const CREAM: Color = Color::hex(0xFFF3DC);
const INK: Color = Color::hex(0x1B1830);

pub(crate) fn load(setup: &mut Setup<Courtyard>) {
    [TITLE, KEYS, GEM].into_iter().for_each(|image| setup.load(image));
}

/// Draws the title, the controls and the count, each in a corner of the window, and the ending.
pub(crate) fn draw(ctx: &Context, canvas: &mut Canvas, score: &Score) {
    let (far, middle) = (canvas.size() - MARGIN, canvas.size() / 2.0);
    let style = |at, size| TextStyle::at(at).size(size).color(CREAM).outline(1.5, INK).centered();
    canvas.set_filter(Filter::Linear);
    canvas.sprite(TITLE, Vec2::splat(MARGIN));
    let fit = ((far.x - MARGIN) / KEYS_WIDTH).clamp(0.0, 1.0);
    canvas.sprite(KEYS, Sprite::at(vec2(MARGIN, far.y)).anchor(Vec2::Y).scale(fit));

    let count = format_args!("{} / {}", score.found, score.gems);
    canvas.sprite(GEM, vec2(far.x - 104.0, MARGIN));
    canvas.text(count, style(vec2(far.x - 32.0, MARGIN + 16.0), 26.0));

    if score.is_complete() {
        let top = vec2(middle.x, middle.y / 2.0);
        let band = Rect::new(vec2(0.0, top.y - 40.0), vec2(canvas.size().x, 114.0));
        canvas.rect(band, INK.with_alpha(0.62));
        canvas.text(format_args!("Every gem, in {:.0} seconds", score.seconds), style(top, 40.0));
        if let Some(button) = ctx.input().prompt("restart") {
            let again = format_args!("Press {} to play again", ctx.label(button));
            canvas.text(again, style(top + Vec2::Y * 44.0, 22.0));
        }
    }
}

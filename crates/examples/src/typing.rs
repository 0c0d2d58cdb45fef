//! Takes text without a menu: typed in any layout or input method, or pasted.

use greenroom::{Composition, Edit, Typing, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const LINE: Rect = Rect { min: vec2(16.0, 72.0), max: vec2(464.0, 100.0) };
const MAX_LETTERS: usize = 40;

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Typing").start(Spell("Open sésame".into())))
}

#[derive(Serialize, Deserialize)]
struct Spell(String);

impl Scene for Spell {
    fn update(&mut self, ctx: &mut Context) -> Result {
        // Text comes for as long as this is called in each tick.
        ctx.want_text(LINE);
        for typing in ctx.input().typing() {
            match typing {
                Typing::Text(text) => {
                    let room = MAX_LETTERS.saturating_sub(self.0.chars().count());
                    self.0.extend(text.chars().filter(|it| !it.is_control()).take(room));
                }
                Typing::Edit { edit: Edit::Backspace, .. } => _ = self.0.pop(),
                Typing::Edit { edit: Edit::Copy, .. } => ctx.copy_text(self.0.as_str()),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text("Type, paste or copy a spell.", vec2(16.0, 16.0));
        let unfinished = ctx.input().composition().map_or("", Composition::text);
        canvas.text(format_args!("{}{unfinished}_", self.0), LINE.min);
        Ok(())
    }
}

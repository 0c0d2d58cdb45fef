use greenroom::{prelude::*, ui::*};
use serde::{Deserialize, Serialize};

use super::{BACKDROP, Title, draw_backdrop, fade_to};
use crate::{
    look::{GOLD, THEME},
    tally::{self, Tally},
};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ending {
    ui: Ui,
    tally: Tally,
}

impl Ending {
    pub(crate) fn new(tally: Tally) -> Self {
        Self { ui: Ui::default(), tally }
    }
}

fn menu(ctx: &Context, tally: Tally) -> Widget<'static, ()> {
    let rows = [
        heading(ctx.tr("ending")).color(GOLD),
        text(tally.display(ctx).to_string()),
        text(ctx.tr("mishaps").with("count", tally.mishaps)),
        button(ctx.tr("to-title"), ()),
    ];
    panel(rows).theme(&THEME)
}

impl Scene for Ending {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(BACKDROP);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        tally::finish(ctx, self.tally)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        match ctx.interact(&mut self.ui, menu(ctx, self.tally)) {
            Some(()) => fade_to(ctx, Title::default()),
            None => Ok(()),
        }
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        draw_backdrop(ctx, canvas)?;
        self.ui.draw(canvas, menu(ctx, self.tally));
        Ok(())
    }
}

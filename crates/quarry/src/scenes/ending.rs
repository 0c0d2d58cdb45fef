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

fn menu(tally: Tally) -> Widget<'static, ()> {
    let rows = [
        heading("The shift is over").color(GOLD),
        text(tally.to_string()),
        text(format!("Mishaps: {}", tally.mishaps)),
        button("Title", ()),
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
        match ctx.interact(&mut self.ui, menu(self.tally)) {
            Some(()) => fade_to(ctx, Title::default()),
            None => Ok(()),
        }
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        draw_backdrop(ctx, canvas)?;
        self.ui.draw(canvas, menu(self.tally));
        Ok(())
    }
}

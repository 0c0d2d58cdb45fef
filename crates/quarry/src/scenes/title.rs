use greenroom::{
    SaveList, SaveOutcome, SaveReport,
    menus::{Options, SaveSlots},
    prelude::*,
    ui::*,
};
use serde::{Deserialize, Serialize};

use super::{BACKDROP, draw_backdrop, fade_to};
use crate::{
    level::Level,
    look::{GOLD, THEME},
    tally::{Best, RUN_SLOT},
};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Title {
    ui: Ui,
    can_continue: bool,
    /// Why a save could not be loaded.
    trouble: Option<String>,
}

enum Choice {
    Continue,
    Begin,
    Load,
    Options,
    Quit,
}

impl Title {
    fn menu(&self, ctx: &Context) -> Result<Widget<'static, Choice>> {
        let offer = |key, choice| button(ctx.tr(key), choice);
        let mut rows = vec![heading(ctx.tr("quarry")).color(GOLD)];
        rows.extend(self.can_continue.then(|| offer("continue", Choice::Continue)));
        rows.extend([offer("new-game", Choice::Begin), offer("load", Choice::Load)]);
        rows.push(offer("options", Choice::Options));
        rows.extend(ctx.can_quit().then(|| offer("quit", Choice::Quit)));
        let best = ctx.model::<Best>()?.0;
        let best = best.map(|it| ctx.tr("best").with("tally", &it.display(ctx)).to_string());
        rows.extend(self.trouble.clone().or(best).map(text));
        Ok(panel(rows).width(130.0).theme(&THEME))
    }
}

impl Scene for Title {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(BACKDROP);
        setup.on(|title, _, list: &SaveList| {
            title.can_continue = list.slots.iter().any(|slot| slot.name == RUN_SLOT);
            Ok(())
        });
        setup.on(|title, _, report: &SaveReport| {
            if let SaveOutcome::Failed(why) = &report.outcome {
                title.trouble = Some(why.clone());
            }
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.list_saves();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let menu = self.menu(ctx)?;
        match ctx.interact(&mut self.ui, menu) {
            Some(Choice::Continue) => ctx.load(RUN_SLOT),
            Some(Choice::Begin) => fade_to(ctx, Level::first())?,
            Some(Choice::Load) => ctx.push(SaveSlots::loading())?,
            Some(Choice::Options) => ctx.push(Options::default())?,
            Some(Choice::Quit) => ctx.quit(),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        draw_backdrop(ctx, canvas)?;
        self.ui.draw(canvas, self.menu(ctx)?);
        Ok(())
    }
}

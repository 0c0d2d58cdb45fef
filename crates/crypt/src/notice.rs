//! Tells the player what went wrong, over whichever scene is showing.

use greenroom::{SaveOutcome, SaveReport, describe, prelude::*, ui::*};
use serde::{Deserialize, Serialize};

use crate::look::{RED, THEME};

const SECONDS: f32 = 8.0;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Notice(Option<String>);

impl System for Notice {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|notice, ctx, report: &SwitchReport| match &report.error {
            // The page has told the player of a failed download, in plainer words.
            Some(error) if describe(error).contains("cannot download") => Ok(()),
            Some(error) => notice.show(ctx, describe(error)),
            None => Ok(()),
        });
        setup.on(|notice, ctx, report: &SaveReport| match &report.outcome {
            SaveOutcome::LoadedPrevious(_) => {
                notice.show(ctx, "Your last save is damaged, so this is the one before.".into())
            }
            SaveOutcome::Failed(cause) => {
                notice.show(ctx, format!("Trouble with your save: {cause}"))
            }
            _ => Ok(()),
        });
        setup.on_timer("hide", |notice, _| {
            notice.0 = None;
            Ok(())
        });
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        if let Some(message) = &self.0 {
            let banner = panel([text::<()>(message).color(RED).align(Align::Center)]);
            Ui::default().draw(canvas, banner.anchor(Anchor::Top).theme(&THEME));
        }
        Ok(())
    }
}

impl Notice {
    fn show(&mut self, ctx: &mut Context, message: String) -> Result {
        self.0 = Some(message);
        ctx.after("hide", SECONDS)
    }
}

//! How a run has gone, and the best so far.

use std::fmt;

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

/// The slot of the whole game, as it was at the last checkpoint.
pub(crate) const RUN_SLOT: &str = "run";
const BEST_SLOT: &str = "best";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) gems: u32,
    /// How many gems the levels so far have held.
    pub(crate) all_gems: u32,
    pub(crate) mishaps: u32,
    pub(crate) seconds: f32,
}

impl Tally {
    /// The clock stays out of the message, which is then formatted only when a gem is found.
    pub(crate) fn display(self, ctx: &Context) -> impl fmt::Display {
        let gems = ctx.tr("tally").with("gems", self.gems).with("all", self.all_gems);
        let (minutes, seconds) = (self.seconds as u32 / 60, self.seconds as u32 % 60);
        fmt::from_fn(move |f| write!(f, "{gems} · {minutes}:{seconds:02}"))
    }
}

/// The finished run with the most gems, and of those the quickest.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Best(pub(crate) Option<Tally>);

impl Model for Best {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.load(BEST_SLOT);
        Ok(())
    }
}

/// Notes a finished run.
pub(crate) fn finish(ctx: &mut Context, tally: Tally) -> Result {
    let rank = |it: Tally| (it.gems, -it.seconds);
    let Best(best) = ctx.model_mut()?;
    if best.is_none_or(|best| rank(tally) > rank(best)) {
        *best = Some(tally);
        ctx.save_models::<Best>(BEST_SLOT)?;
    }
    ctx.delete_save(RUN_SLOT);
    Ok(())
}

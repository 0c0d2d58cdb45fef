//! The host's own pipeline module, whose order is in `pipelines/host.json`.

use greenroom_abstractions::{Job, PipelineModule, Result, describe};

use crate::{Frame, renderers::BACKENDS, report};

/// For each renderer of this build, the modules that a game starts with. They need no device, so
/// tools can check a pipeline file against them.
pub fn built_in_modules() -> impl Iterator<Item = Vec<PipelineModule<Frame>>> {
    BACKENDS.iter().map(|backend| std::iter::once(module()).chain((backend.modules)()).collect())
}

pub(crate) fn module() -> PipelineModule<Frame> {
    const INPUT: &str = "the player's input";
    const LOADS: &str = "the finished loads";
    PipelineModule::builder("host.json", include_str!("../pipelines/host.json"), ())
        .job(Job::new("poll_input", poll_input).provides(INPUT))
        .job(Job::new("finish_loads", finish_loads).provides(LOADS))
        .job(Job::new("tick_game", tick_game).needs(INPUT).needs(LOADS))
        .job(Job::new("draw_game", draw_game))
        .build()
}

fn poll_input(frame: &mut Frame, (): &mut ()) -> Result {
    frame.inbox.input.append(&mut frame.input);
    Ok(())
}

fn finish_loads(frame: &mut Frame, (): &mut ()) -> Result {
    frame.poll_assets(frame.waits_for_loads);
    Ok(())
}

/// The inbox goes to the first tick, or waits for a frame that has one.
fn tick_game(frame: &mut Frame, (): &mut ()) -> Result {
    for _ in 0..std::mem::take(&mut frame.ticks_due) {
        let ticked = frame.game.tick(&frame.inbox, &mut frame.outbox);
        frame.inbox.clear();
        frame.empty_outbox();
        ticked?;
        if frame.wants_to_quit {
            break;
        }
    }
    Ok(())
}

/// Drawing changes no state, so the game plays on past an error, which an edited file may yet fix.
fn draw_game(frame: &mut Frame, (): &mut ()) -> Result {
    let error = frame.game.draw(frame.view, &mut frame.draw_list).err();
    let summary = error.as_ref().map(|error| describe(error.as_ref()));
    if let Some(error) = error.filter(|_| summary != frame.draw_error) {
        report::show(error.as_ref());
    }
    frame.draw_error = summary;
    Ok(())
}

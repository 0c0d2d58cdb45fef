//! The host's own pipeline module, whose order is in `pipelines/host.json`.

use greenroom_abstractions::{Job, PipelineModule, Result};

use crate::{Frame, renderers::BUILT_IN};

/// For each renderer of this build, the modules that a game starts with. They need no device, so
/// tools can check a pipeline file against them.
pub fn built_in_modules() -> impl Iterator<Item = Vec<PipelineModule<Frame>>> {
    BUILT_IN.iter().map(|backend| std::iter::once(module()).chain((backend.modules)()).collect())
}

pub(crate) fn module() -> PipelineModule<Frame> {
    const INPUT: &str = "the player's input";
    const LOADS: &str = "the finished loads";
    PipelineModule::builder("host.json", include_str!("../pipelines/host.json"), ())
        .job(Job::new("poll_input", poll_input).provides(INPUT))
        .job(Job::new("finish_loads", finish_loads).provides(LOADS))
        .job(Job::new("tick_game", tick_game).needs(INPUT).needs(LOADS).essential())
        .job(Job::new("play_audio", play_audio))
        .job(Job::new("draw_game", draw_game).essential())
        .build()
}

/// Moves what the window has reported and the services have posted to the inbox.
fn poll_input(frame: &mut Frame, (): &mut ()) -> Result {
    frame.timeline.take_input(&mut frame.game.input, &mut frame.game.inbox);
    // A replay's tick empties the inbox, and after a rewind they wait for the present.
    if frame.game.status().has_scene && frame.timeline.ticks_ahead() == 0 {
        frame.game.inbox.messages.extend(frame.services.collect());
    }
    Ok(())
}

/// Takes this frame's news of assets. Behind a running scene, their images are uploaded first.
fn finish_loads(frame: &mut Frame, (): &mut ()) -> Result {
    let before = frame.game.inbox.assets.len();
    frame.poll_assets();
    let has_scene = frame.game.status().has_scene;
    let updates = &mut frame.game.inbox.assets;
    let first_new = if has_scene { before } else { updates.len() };
    frame.assets.upload(&mut *frame.drawing.renderer, updates, first_new);
    Ok(())
}

/// The inbox goes to the first tick, or waits for a frame that has one.
fn tick_game(frame: &mut Frame, (): &mut ()) -> Result {
    if cfg!(feature = "devtools") {
        frame.show_edits();
    }
    frame.tick_or_report()
}

fn play_audio(frame: &mut Frame, (): &mut ()) -> Result {
    frame.play_audio();
    Ok(())
}

fn draw_game(frame: &mut Frame, (): &mut ()) -> Result {
    frame.draw_or_report()
}

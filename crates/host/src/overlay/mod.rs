//! Joins the overlay to a session: its input, its commands and its place in the frame.

mod inspected;
mod plotted;

use greenroom_devtools::{Overlay, Request};
use inspected::Inspected;
use web_time::Instant;

use crate::{
    Session,
    commands::{Outcome, Script, explain},
};

/// What a build with devtools adds to a session.
pub(crate) struct Devtools {
    pub(crate) overlay: Overlay,
    pub(crate) script: Script,
    pub(crate) profiler: crate::profiler::Profiler,
    /// The last build, if it was refused.
    pub(crate) refused: Option<std::rc::Rc<greenroom_hotreload::Create>>,
    /// The overlay's commands that have begun, and what they wait for.
    running: Vec<(Request, Outcome)>,
    began: Instant,
}

impl Devtools {
    pub(crate) fn new(script: Vec<String>) -> Self {
        let (overlay, running) = Default::default();
        Self {
            overlay,
            script: Script::new(script),
            refused: None,
            profiler: Default::default(),
            running,
            began: Instant::now(),
        }
    }
}

impl Session {
    /// Gives the frame the overlay's triangles, of which there are none while it has nothing to show.
    pub(crate) fn update_overlay(&mut self) {
        let Self { tools, frame, pipelines, costs, .. } = self;
        let (view, seconds) = (frame.drawing.view, tools.began.elapsed().as_secs_f64());
        tools.overlay.update(
            &mut Inspected { profiler: &tools.profiler, frame, pipelines, costs },
            view,
            seconds,
        );
        frame.drawing.overlay.clear();
        frame.drawing.overlay.extend_from_slice(tools.overlay.triangles());
    }

    /// The same, for a picture that has to show this very moment.
    pub(crate) fn refresh_overlay(&mut self) {
        // The first pass takes the input in, and the second shows what came of it.
        for _ in 0..2 {
            self.tools.overlay.refresh();
            self.update_overlay();
        }
    }

    /// Runs the overlay's commands. Unlike a script's they wait for nothing, because a switch that
    /// never ends is just when a developer has questions.
    pub(crate) fn run_palette(&mut self) {
        while let Some(request) = self.tools.overlay.next_request() {
            match self.begin(request.line()) {
                Ok(outcome) => self.tools.running.push((request, outcome)),
                Err(error) => self.tools.overlay.answer(request, Err(explain(&error))),
            }
        }
        for (request, outcome) in std::mem::take(&mut self.tools.running) {
            match self.settled(&outcome) {
                Some(result) => {
                    self.tools.overlay.answer(request, result.map_err(|error| error.to_string()));
                }
                None => self.tools.running.push((request, outcome)),
            }
        }
    }
}

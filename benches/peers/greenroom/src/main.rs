//! An ordinary game on the ordinary host. The setting is the renderer.

mod foxes;
#[path = "../../job.rs"]
mod job;
mod pictures;
#[path = "../../../tiles.rs"]
mod tiles;
mod timing;

use std::{cell::RefCell, process::ExitCode, rc::Rc};

use greenroom::prelude::*;
use greenroom_host::{Flags, Host, RendererChoice};
use scenes::{SIZE, Stopwatch, Task};
use serde::{Deserialize, Serialize};

struct Run {
    picture: pictures::Picture,
    stopwatch: Rc<RefCell<Stopwatch>>,
}

impl Utility for Run {}

#[derive(Serialize, Deserialize)]
struct Show;

impl Scene for Show {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.utility::<Run>()?.stopwatch.borrow().is_done() {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Run { picture, stopwatch } = ctx.utility()?;
        picture(canvas, stopwatch.borrow().frame());
        Ok(())
    }
}

fn main() -> ExitCode {
    let task = Task::from_args();
    let stopwatch = Rc::new(RefCell::new(Stopwatch::new(&task)));
    let timing = timing::modules(&stopwatch);

    let mut flags = Flags::default();
    flags.renderer = if task.setting == "gl1" { RendererChoice::Gl1 } else { RendererChoice::Gl2 };
    (flags.size, flags.no_vsync, flags.screenshot) =
        (Some(SIZE.into()), true, Some(task.screenshot));
    if task.is_offscreen {
        // With a limit on its frames, a headless game does not wait for the clock.
        (flags.headless, flags.frames) = (true, Some(u64::MAX));
    }
    let host = Host::new(move || {
        let run = Run { picture: pictures::of(task.scene), stopwatch: stopwatch.clone() };
        Game::new("Peers").utility(run).start(Show)
    });
    greenroom_host::conclude(timing.into_iter().fold(host, Host::module).play(flags))
}

//! Jobs that work the stopwatch.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Instant,
};

use greenroom_host::{
    Frame, PipelineModule,
    gl1::{Gl1, Renderer, glow::HasContext},
    gl2::{Gl2, wgpu::PollType},
};
use scenes::Stopwatch;

use crate::job::job;

pub fn modules(stopwatch: &Rc<RefCell<Stopwatch>>) -> [PipelineModule<Frame>; 3] {
    let started = Rc::new(Cell::new(Instant::now()));
    let (start, recording, frames) = (started.clone(), stopwatch.clone(), stopwatch.clone());
    [
        job("start_recording", ["render", "before", "draw_game"], move |_| {
            start.set(Instant::now())
        }),
        job("end_recording", ["render", "after", "draw_game"], move |_| {
            recording.borrow_mut().add_recording(started.get().elapsed());
        }),
        job("end_frame", ["render", "after", "present"], move |frame| {
            // The frames before the scene is ready are empty.
            let list = frame.draw_list();
            if !list.runs.is_empty() || !list.world.batches.is_empty() {
                frames.borrow_mut().end_frame(|| finish(frame));
            }
        }),
    ]
}

fn finish(frame: &mut Frame) -> String {
    if let Some(gl1) = frame.renderer::<Gl1>() {
        // SAFETY: `gl` makes the context current.
        unsafe { gl1.gl().expect("the context is there").finish() };
        return gl1.device().description.clone();
    }
    let gl2 = frame.renderer::<Gl2>().expect("there are two renderers");
    gl2.wgpu().0.poll(PollType::wait_indefinitely()).expect("the device finishes");
    gl2.device().description.clone()
}

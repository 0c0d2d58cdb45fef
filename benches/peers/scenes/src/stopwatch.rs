use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::Task;

/// What one run of a program cost.
#[derive(Serialize, Deserialize)]
pub struct Measured {
    /// The mean of the whole frames.
    pub frame_ms: f64,
    /// The mean of the part of them that recorded and batched, where the program times it.
    pub record_ms: f64,
    /// The most that was resident before the screenshot, where the system says: on Linux.
    pub peak_mib: Option<f64>,
    pub device: String,
}

/// Times a task's frames as one stretch, so that an engine may overlap them as it does in a game.
pub struct Stopwatch {
    task: Task,
    ended: u32,
    began: Instant,
    recording: Duration,
}

impl Stopwatch {
    pub fn new(task: &Task) -> Self {
        Self { task: task.clone(), ended: 0, began: Instant::now(), recording: Duration::ZERO }
    }

    /// The frame to draw.
    pub fn frame(&self) -> u32 {
        self.ended.min(self.task.last_frame())
    }

    pub fn is_done(&self) -> bool {
        self.ended > self.task.last_frame()
    }

    pub fn add_recording(&mut self, time: Duration) {
        self.recording += time;
    }

    /// Counts a frame, and prints the result after the last. At each end of the stretch it calls
    /// `finish`, which waits for the device's work and gives the device's name.
    pub fn end_frame(&mut self, finish: impl FnOnce() -> String) {
        self.ended += 1;
        if self.ended == self.task.warm_up {
            finish();
            (self.began, self.recording) = (Instant::now(), Duration::ZERO);
        } else if self.ended == self.task.last_frame() + 1 {
            let device = finish();
            let mean = |time: Duration| time.as_secs_f64() * 1000.0 / f64::from(self.task.frames);
            let (frame_ms, record_ms) = (mean(self.began.elapsed()), mean(self.recording));
            let measured = Measured { frame_ms, record_ms, peak_mib: peak_mib(), device };
            println!("{}", serde_json::json!(measured));
        }
    }
}

fn peak_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.strip_suffix("kB")?.trim().parse::<f64>().ok()? / 1024.0)
}

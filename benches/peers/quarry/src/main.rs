//! `quarry-ticks SIDE` plays the whole game, and prints the mean milliseconds of the job `tick_game`.
//! The side is `recording` or `plain`. Neither has devtools, whose keyframes both would pay for.

#[path = "../../job.rs"]
mod job;

use std::{
    cell::Cell,
    fs,
    path::Path,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use greenroom_host::{Flags, Host, InputEvent};
use job::job;
use serde_json::Value;

fn main() -> Result<()> {
    let quarry = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../crates/quarry");
    let (ticks, folder) =
        (inputs(&quarry.join("tests/recordings/playthrough.jsonl"))?, tempfile::tempdir()?);
    let mut flags = Flags::default();
    (flags.headless, flags.size) = (true, Some([320, 180].into()));
    (flags.assets, flags.saves) = (Some(quarry.join("assets")), Some(folder.path().into()));
    if std::env::args().nth(1).is_some_and(|side| side == "recording") {
        flags.record = Some(folder.path().join("run.jsonl"));
    }

    let stopwatch = Rc::new(Cell::new((Instant::now(), Duration::ZERO)));
    let (start, stop) = (stopwatch.clone(), stopwatch.clone());
    let host = Host::new(quarry::game)
        .module(job("start", ["update", "before", "tick_game"], move |_| {
            start.update(|(_, sum)| (Instant::now(), sum));
        }))
        .module(job("stop", ["update", "after", "tick_game"], move |_| {
            stop.update(|(began, sum)| (began, sum + began.elapsed()));
        }));
    let mut session = host.start(flags).map_err(|error| anyhow!(error))?;
    stopwatch.set((Instant::now(), Duration::ZERO));
    for input in &ticks {
        input.iter().for_each(|&event| session.input(event));
        session.step().map_err(|error| anyhow!(error))?;
    }
    ensure!(folder.path().join("slot-best.save").exists(), "the input did not lead to the end");
    println!("{}", stopwatch.get().1.as_secs_f64() * 1000.0 / ticks.len() as f64);
    Ok(())
}

/// The input of each tick of a recording.
fn inputs(recording: &Path) -> Result<Vec<Vec<InputEvent>>> {
    let mut ticks = Vec::new();
    for line in fs::read_to_string(recording)?.lines() {
        if let Some(tick) = serde_json::from_str::<Value>(line)?.get_mut("tick") {
            ticks.push(
                serde_json::from_value::<Option<_>>(tick["input"].take())?.unwrap_or_default(),
            );
        }
    }
    Ok(ticks)
}

//! `quarry-ticks SIDE` plays the whole game, and prints a mean in milliseconds.
//!
//! For `plain`, `recording` and `crash-report` that is of the job `tick_game`. None has devtools,
//! whose keyframes all would pay for. For `straight`, `rollback` and `rollback-capture` it is of
//! [8 ticks](rollback).

#[path = "../../job.rs"]
mod job;
mod rollback;

use std::{
    cell::Cell,
    fs,
    path::Path,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, bail, ensure};
use greenroom_host::{Flags, Host, InputEvent};
use job::job;
use rollback::Side;
use serde_json::Value;

fn main() -> Result<()> {
    let quarry = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../crates/quarry");
    let ticks = inputs(&quarry.join("tests/recordings/playthrough.jsonl"))?;
    let (side, assets) = (std::env::args().nth(1).unwrap_or_default(), quarry.join("assets"));
    let milliseconds = match side.as_str() {
        "plain" | "recording" | "crash-report" => in_a_host(&side, &assets, &ticks)?,
        "straight" => rollback::run(Side::Straight, &assets, &ticks)?,
        "rollback" => rollback::run(Side::Rollback, &assets, &ticks)?,
        "rollback-capture" => rollback::run(Side::RollbackAndCapture, &assets, &ticks)?,
        _ => bail!("there is no side `{side}`"),
    };
    println!("{milliseconds}");
    Ok(())
}

fn in_a_host(side: &str, assets: &Path, ticks: &[Vec<InputEvent>]) -> Result<f64> {
    let (mut flags, folder) = (Flags::default(), tempfile::tempdir()?);
    (flags.headless, flags.size) = (true, Some([320, 180].into()));
    (flags.assets, flags.saves) = (Some(assets.into()), Some(folder.path().into()));
    if side == "recording" {
        flags.record = Some(folder.path().join("run.jsonl"));
    }

    let stopwatch = Rc::new(Cell::new((Instant::now(), Duration::ZERO)));
    let (start, stop) = (stopwatch.clone(), stopwatch.clone());
    let host = Host::new(quarry::game)
        .crash_reports(side == "crash-report")
        .module(job("start", ["update", "before", "tick_game"], move |_| {
            start.update(|(_, sum)| (Instant::now(), sum));
        }))
        .module(job("stop", ["update", "after", "tick_game"], move |_| {
            stop.update(|(began, sum)| (began, sum + began.elapsed()));
        }));
    let mut session = host.start(flags).map_err(|error| anyhow!(error))?;
    stopwatch.set((Instant::now(), Duration::ZERO));
    for input in ticks {
        input.iter().for_each(|&event| session.input(event));
        session.step().map_err(|error| anyhow!(error))?;
    }
    ensure!(folder.path().join("slot-best.save").exists(), "the input did not lead to the end");
    Ok(stopwatch.get().1.as_secs_f64() * 1000.0 / ticks.len() as f64)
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

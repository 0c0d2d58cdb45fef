//! The child process's side.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use greenroom_abstractions::{Outbox, Probes, Result, describe};

use super::{
    ExploreError,
    explorer::Explorer,
    journal::{CallJournal, TrailJournal},
    outcome::recording,
    protocol::{DISCOVERY, MESSAGE, Order, Progress, Reply, VERDICT, line},
    shelf::Shelf,
    watchdog::{watch_calls, watched},
};
use crate::{Options, Rig, Run, Trail};

/// How long it searches before it reports.
const MOMENT: Duration = Duration::from_millis(200);
/// How much of that may go on taking in the discoveries of others.
const ADOPTING: Duration = Duration::from_millis(40);

/// What the thread that reads the orders shares with the game's.
#[derive(Clone, Default)]
struct Heard {
    discoveries: Arc<Mutex<Shelf>>,
    must_stop: Arc<AtomicBool>,
}

/// Makes this process a worker of [`supervise`](crate::supervise). It ends the process as soon as
/// its standard input is closed, so it never outlives its supervisor.
pub fn work(rig: impl FnOnce() -> Result<Rig>) -> ! {
    let (heard, (sender, orders)) = (Heard::default(), mpsc::channel());
    let listener = heard.clone();
    thread::spawn(move || listen(&listener, &sender));

    if let Ok(Order::Start { options, folder, patience }) = orders.recv() {
        match start(rig, &options, folder, patience) {
            Ok(mut explorer) => {
                explorer.run.monitor.must_stop = heard.must_stop.clone();
                reply(Ok(Reply::Done));
                orders.iter().for_each(|order| reply(obey(&mut explorer, order, &heard)));
            }
            Err(error) => reply(Err(error)),
        }
    }
    process::exit(0)
}

fn listen(heard: &Heard, orders: &Sender<Order>) {
    for line in io::stdin().lines().map_while(io::Result::ok) {
        if let Some(discovery) = line.strip_prefix(DISCOVERY) {
            let mut shelf = heard.discoveries.lock().unwrap_or_else(PoisonError::into_inner);
            shelf.push(0, discovery.into());
        } else if let Some(order) = line.strip_prefix(MESSAGE) {
            let Ok(order) = serde_json::from_str(order) else { break };
            let is_hurried = matches!(order, Order::Hurry);
            heard.must_stop.store(is_hurried, Ordering::Relaxed);
            if !is_hurried {
                _ = orders.send(order);
            }
        }
    }
    process::exit(0)
}

fn say(line: &str) {
    let mut out = io::stdout().lock();
    _ = out.write_all(line.as_bytes()).and_then(|()| out.flush());
}

fn reply(reply: Result<Reply>) {
    say(&line(MESSAGE, &reply.unwrap_or_else(|error| Reply::Failed(describe(error.as_ref())))));
}

fn start(
    rig: impl FnOnce() -> Result<Rig>,
    options: &Options,
    folder: PathBuf,
    patience: Duration,
) -> Result<Explorer> {
    let failed = |cause| ExploreError::Io("write in the folder for temporary files", cause);
    let trail = TrailJournal::create(&folder).map_err(failed)?;
    watched().calls.journal = Some(CallJournal::create(&folder).map_err(failed)?);
    watch_calls(patience, move |stuck| {
        // Standard output may be locked by the call that is stuck.
        _ = fs::write(folder.join(VERDICT), serde_json::to_vec(&stuck).unwrap_or_default());
        process::exit(1)
    })?;
    let mut explorer = Explorer::start(rig()?, options)?;
    explorer.run.monitor.journal = Some(trail);
    let so_far = explorer.run.trail();
    explorer.run.monitor.note_trail(&so_far);
    Ok(explorer)
}

fn obey(explorer: &mut Explorer, order: Order, heard: &Heard) -> Result<Reply> {
    Ok(match order {
        Order::Search { known, hangs } => {
            explorer.known.extend(known);
            watched().known = hangs;
            Reply::Searched(search(explorer, heard).into())
        }
        Order::Shrink(fault) => Reply::Shrunk(explorer.checks.shrink(fault, &mut explorer.run)),
        Order::Shorten(way) => Reply::Shortened(explorer.shorten(&way)),
        Order::Record { trail, finding, restore_at } => {
            Reply::Recorded(recording(&mut explorer.run, &trail, finding.as_ref(), restore_at)?)
        }
        Order::Try { trail, restore_at, hangs } => {
            watched().known = hangs;
            // An error is another fault than the one that is being tried.
            _ = try_out(&mut explorer.run, &trail, restore_at);
            Reply::Done
        }
        Order::Start { .. } | Order::Hurry => Reply::Done,
    })
}

fn search(explorer: &mut Explorer, heard: &Heard) -> Progress {
    let (began, ticks_before) = (Instant::now(), explorer.run.ticks());
    explorer.run.monitor.timed = Default::default();
    let next = || heard.discoveries.lock().unwrap_or_else(PoisonError::into_inner).pop_newest();
    while began.elapsed() < ADOPTING
        && let Some(discovery) = next()
    {
        if let Ok(checkpoint) = serde_json::from_str(&discovery) {
            // Whoever found it will find what is wrong with it too.
            _ = explorer.search.adopt(&mut explorer.run, checkpoint);
        }
    }
    let (fault, reached) = loop {
        let found = (explorer.round(), explorer.way_to_goal());
        // They go at once, as the next round may be this process's last.
        explorer.search.take_discoveries().iter().for_each(|it| say(&line(DISCOVERY, it)));
        let is_over = began.elapsed() >= MOMENT || explorer.run.is_out_of_time();
        if is_over || found.0.is_some() || found.1.is_some() {
            break found;
        }
    };
    Progress {
        fault,
        reached,
        coverage: explorer.search.coverage(),
        ticks: explorer.run.ticks() - ticks_before,
        took: began.elapsed(),
        timed: explorer.run.monitor.timed,
        slowest: watched().calls.slowest,
    }
}

/// Runs a trail, and then asks of the game all else that a search does.
fn try_out(run: &mut Run, trail: &Trail, restore_at: Option<usize>) -> Result {
    let inputs = trail.inputs();
    let (before, after) = inputs.split_at(restore_at.unwrap_or(0).min(inputs.len()));
    run.replay(before)?;
    if restore_at.is_some()
        && let Some(checkpoint) = run.checkpoint()?
    {
        run.reload(&checkpoint)?;
    }
    after.iter().try_for_each(|input| run.tick(input))?;
    _ = run.draw();
    _ = run.snapshot();
    _ = run.game_mut().probe(&mut Probes::default());
    let ended = run.game_mut().shut_down(&mut Outbox::default());
    run.restart().and(ended)
}

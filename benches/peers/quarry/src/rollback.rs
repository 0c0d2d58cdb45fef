//! The game side alone, as rollback netplay would drive it: after every tick of the playthrough it
//! goes back 8 ticks and runs them again. Ticks near a scene switch are left out of every side,
//! because netplay would wait there for the other machine's assets.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use greenroom_host::{
    FolderSource, InputEvent,
    abstractions::{Inbox, IntoPlayable, Outbox, Playable, Request},
    asset_cache,
};

const DEPTH: usize = 8;

/// What is timed.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// The 8 ticks, as they run the first time.
    Straight,
    /// Going back, and the 8 ticks again.
    Rollback,
    /// The same, and the capture that the next rollback goes back to.
    RollbackAndCapture,
}

/// The mean milliseconds for 8 ticks.
pub fn run(side: Side, assets: &Path, ticks: &[Vec<InputEvent>]) -> Result<f64> {
    let mut game = quarry::game().into_playable().map_err(|error| anyhow!(error))?;
    let mut assets = asset_cache(FolderSource::new(assets));
    let (mut ticks, mut outbox) = (ticks.iter(), Outbox::default());
    // The inbox and the time of each tick since the last switch, and the state `DEPTH` ticks ago.
    let (mut played, mut confirmed) = (Vec::<(Inbox, Duration)>::new(), Default::default());
    let (mut sum, mut count) = (Duration::ZERO, 0);
    loop {
        let mut inbox = Inbox::default();
        assets.wait_until_idle();
        assets.poll(&mut inbox.assets, &mut Vec::new());
        if game.status().is_running {
            let Some(input) = ticks.next() else { break };
            inbox.input.extend(input);
        }
        let began = Instant::now();
        game.tick(&inbox, &mut outbox).map_err(|error| anyhow!(error))?;
        let (took, status) = (began.elapsed(), game.status());
        let is_steady = status.has_scene && !status.is_switching && inbox.assets.is_empty();
        let is_steady = is_steady && outbox.events.is_empty();
        for request in std::mem::take(&mut outbox).requests {
            if let Request::Assets(request) = request {
                assets.request(request);
            }
        }
        if !is_steady {
            played.clear();
            confirmed = game.snapshot().unwrap_or_default();
            continue;
        }
        played.push((inbox, took));
        let Some(window) = played.last_chunk::<DEPTH>() else { continue };
        count += 1;
        if side == Side::Straight {
            sum += window.iter().map(|(_, took)| *took).sum::<Duration>();
            continue;
        }

        // Checking each one would leave the caches colder than netplay does.
        let present = (count % 64 == 0).then(|| game.snapshot().ok());
        let began = Instant::now();
        ensure!(game.roll_back(&confirmed).map_err(|it| anyhow!(it))?, "it took a new game");
        tick_again(&mut *game, &window[..1], &mut outbox)?;
        let capture_began = Instant::now();
        game.capture(&mut confirmed).map_err(|error| anyhow!(error))?;
        let uncounted =
            if side == Side::Rollback { capture_began.elapsed() } else { Duration::ZERO };
        tick_again(&mut *game, &window[1..], &mut outbox)?;
        sum += began.elapsed() - uncounted;
        ensure!(present.is_none_or(|it| it == game.snapshot().ok()), "it went on differently");
    }
    let ended = game.scenes().last().is_some_and(|scene| scene.owner.name == "ending");
    ensure!(ended, "the input did not lead to the end");
    Ok(sum.as_secs_f64() * 1000.0 / f64::from(count))
}

/// What the game asks for has been done the first time.
fn tick_again(
    game: &mut dyn Playable,
    ticks: &[(Inbox, Duration)],
    outbox: &mut Outbox,
) -> Result<()> {
    for (inbox, _) in ticks {
        game.tick(inbox, outbox).map_err(|error| anyhow!(error))?;
    }
    outbox.requests.clear();
    Ok(())
}

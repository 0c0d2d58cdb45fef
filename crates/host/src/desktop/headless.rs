use std::time::{Duration, Instant};

use greenroom_abstractions::{Result, Target};

use crate::{Session, host::Launch};

pub(crate) fn play(launch: Launch) -> Result {
    let is_flat_out = launch.flags.frames.is_some() || launch.flags.replay.is_some();
    let target = Target::offscreen(launch.size);
    let mut session = Session::open(launch, target, 1.0)?;
    session.frame.assets.waits_for_loads = is_flat_out;

    let mut played = Ok(());
    while played.is_ok() && !session.is_over() && !super::signals::have_come() {
        let began = Instant::now();
        played = session.step();
        if !is_flat_out {
            let tick = Duration::from_secs(1) / session.frame.game.settings().tick_rate;
            std::thread::sleep(tick.saturating_sub(began.elapsed()));
        }
    }
    session.end(played)
}

//! The start of a process that takes the place of a stuck one.

use std::path::{Path, PathBuf};

use greenroom_abstractions::{InputEvent, Result};
use greenroom_hotreload::Handover;
use greenroom_state::Snapshot;
use miette::WrapErr;

use crate::{Flags, Frame, HostError, frame::Cause};

/// Changes the flags that would undo or overwrite what the process before has done.
pub(super) fn flags(mut flags: Flags, handover: &Handover) -> Flags {
    if flags.replay.is_none() && flags.open.is_none() && !handover.keyframe.is_empty() {
        flags.exec = flags.exec.into_iter().skip_while(|command| command != "-").collect();
    }
    for file in [&mut flags.record, &mut flags.events].into_iter().flatten() {
        if file.is_file() {
            let next = numbered(file);
            log::info!("`{}` is kept, and this run writes `{}`", file.display(), next.display());
            *file = next;
        }
    }
    flags
}

/// `run.2.jsonl` for `run.jsonl`, or the first such name that is free.
fn numbered(file: &Path) -> PathBuf {
    let extension = file.extension().unwrap_or_default();
    let mut names =
        (2_u64..).map(|it| file.with_extension(it.to_string()).with_added_extension(extension));
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// Goes on from the keyframe, as a reload would. A replay or a report begins again instead.
pub(super) fn resume(frame: &mut Frame, handover: Handover, builds: &Path) -> Result {
    let begins_again = frame.timeline.is_replaying() || frame.crashes.options.opening.is_some();
    if !begins_again && !handover.keyframe.is_empty() {
        let keyframe = Snapshot::from_bytes(handover.keyframe)?;
        frame
            .replace_game(&keyframe, Cause::Load)
            .wrap_err("the new code cannot go on from the last keyframe")?;
        // What was held in the other process's window is not held now.
        frame.game.inbox.input.push(InputEvent::FocusLost);
        if handover.is_paused {
            frame.game.pause(0);
        }
        log::info!("going on from tick {}", frame.game.status().tick);
    }
    Ok(Handover::complete(builds)
        .map_err(|cause| HostError::Write { path: builds.into(), cause })?)
}

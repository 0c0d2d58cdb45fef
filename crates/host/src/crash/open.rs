//! `--open`: plays a report or any other recording in today's code, and pauses just before it fails.

use std::{fs, io::Cursor, path::PathBuf};

use greenroom_abstractions::{Result, WindowOptions, describe};
use greenroom_timeline::{Entry, Recording};
use miette::{IntoDiagnostic, WrapErr};
use web_time::SystemTime;

use super::{
    replay,
    verdict::{Failure, Verdict},
};
use crate::{
    Frame, HostError, frame::Cause, host::Launch, reports::Reports, saves::Saves, troubles::Subject,
};

/// A recording that a game starts from, and the folder that takes the place of its saves.
pub(crate) struct Opening {
    path: PathBuf,
    recording: Recording,
    saves: PathBuf,
}

impl Opening {
    /// Reads the file of `--open`, if there is one. The game then gets no save and no window option
    /// of the developer's, and a window of the player's size.
    pub(crate) fn prepare(mut launch: Launch) -> Result<Launch> {
        let Some(path) = launch.flags.open.clone() else { return Ok(launch) };
        let (recording, settings) = (Recording::open(&path)?, launch.module.game.settings());

        let nanoseconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let saves = format!("greenroom-saves-{}-{nanoseconds}", std::process::id());
        let saves = std::env::temp_dir().join(saves);
        fs::create_dir(&saves).map_err(|cause| HostError::Write { path: saves.clone(), cause })?;
        launch.saves = Saves::new(Some(saves.clone()), &settings.id);
        launch.window_options = settings.window;

        let window = recording.header.crash.as_ref().and_then(replay::window);
        if let Some(window) = window.filter(|_| launch.flags.size.is_none()) {
            let mut options = WindowOptions::default();
            options.size = Some((window.pixels.as_vec2() / window.scale).round().as_uvec2());
            launch.size = options.clamped().size.unwrap_or(launch.size);
            (launch.window_options.size, launch.window_options.fullscreen) = (None, false);
        }
        (launch.crashes.opening, launch.crashes.is_on) =
            (Some(Self { path, recording, saves }), false);
        Ok(launch)
    }

    /// Plays it twice: once to see where today's code fails, and again to stop just short of that.
    pub(super) fn open(&self, frame: &mut Frame) -> Result {
        let name = self.path.display();
        let unfit = || format!("`{name}` cannot be played by this code");
        let ticks = self.recording.entries.iter().filter(|it| matches!(it, Entry::Tick(_))).count();
        let pauses_on_error = std::mem::take(&mut frame.game.pauses_on_error);

        let timeline = std::mem::take(&mut frame.timeline);
        let reports = std::mem::replace(&mut frame.reports, Reports::new());
        self.begin(frame)?;
        let failure = self.find_failure(frame, ticks).wrap_err_with(unfit)?;
        let (header, edited) = (&self.recording.header, frame.timeline.edited_assets());
        let verdict = Verdict { header, ticks, failure, edited };
        (frame.timeline, frame.reports) = (timeline, reports);

        self.begin(frame)?;
        for _ in 0..verdict.good_ticks() {
            tick(frame).wrap_err_with(|| format!("`{name}` does not play the same way twice"))?;
        }
        while let Some(change) = frame.timeline.next_change()? {
            frame.apply(change).wrap_err_with(unfit)?;
        }
        frame.finish_recorded_loads();
        frame.timeline.leave_replay(&mut frame.game.inbox)?;
        if verdict.failure.is_none() && frame.game.status().is_switching {
            // The replay has taken the assets' news, so the switch has to ask for them again.
            frame.replace_game(&frame.game.snapshot()?, Cause::Load)?;
        }

        frame.game.pauses_on_error = pauses_on_error;
        frame.game.revive();
        frame.game.pause(0);
        let words = verdict.words(frame.game.status().tick);
        log::warn!("{words}");
        if verdict.is_trouble() {
            // As after a panic, new code ends the pause.
            frame.reports.troubles.note(Subject::Tick, words);
        }
        Ok(())
    }

    /// Begins a replay that checks nothing, and that ends as any other does.
    fn begin(&self, frame: &mut Frame) -> Result {
        let (mut header, mut bytes) = (self.recording.header.clone(), Vec::new());
        header.crash = None;
        greenroom_timeline::write_recording(&mut bytes, &header, &self.recording.entries)
            .into_diagnostic()?;
        frame.timeline.replay_from(Cursor::new(bytes), &self.path, &frame.game.settings().id)
    }

    /// An error means that the recording itself cannot go on, as when a state needs a migration.
    fn find_failure(&self, frame: &mut Frame, ticks: usize) -> Result<Option<Failure>> {
        let failure =
            |tick, error: miette::Report| Failure { tick, cause: describe(error.as_ref()) };
        for index in 1..=ticks {
            match tick(frame) {
                Err(error) if frame.game.is_over() => return Ok(Some(failure(index, error))),
                ticked => ticked?,
            }
        }
        // If a load has led to the crash, there is no tick to stop short of.
        let mut last = ticks;
        while let Some(change) = frame.timeline.next_change()? {
            frame.apply(change)?;
            last = ticks + 1;
        }
        let ending = self.recording.header.crash.iter().map(|it| frame.crash_after_last_tick(it));
        Ok(ending.filter_map(Result::err).map(|error| failure(last, error)).next())
    }
}

impl Drop for Opening {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.saves);
    }
}

/// The next tick of a replay, even if the last one ended the game.
fn tick(frame: &mut Frame) -> Result {
    frame.game.revive();
    frame.tick()
}

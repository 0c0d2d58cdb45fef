use std::{
    fs::File,
    io::{BufRead, BufReader, Cursor},
    path::Path,
};

use greenroom_abstractions::{Result, SharedError, Target};
use greenroom_hotreload::GameModule;
use greenroom_timeline::{Header, Recording, Timeline, TimelineError};
use miette::{IntoDiagnostic, Report};

use super::{Auditor, Passed, TestError, files, no_device::NO_DEVICE};
use crate::{Flags, Frame, Host, HostError, Session, game::Game, reports::Reports};

/// Replays recordings one after another, each in a new game, with no window, renderer or save.
pub struct Tester(Session);

impl Host {
    /// A tester for the game, with this host's loaders, manifests and plugins. Of the flags,
    /// `assets` and `size` count.
    pub fn tester(self, Flags { assets, size, .. }: Flags) -> Result<Tester> {
        // For a single frame, no folder is watched.
        let mut launch =
            self.prepare(Flags { assets, size, frames: Some(1), ..Flags::default() })?;
        // Modules extend a renderer's pipelines, and none of their jobs changes the game.
        (launch.backends, launch.modules, launch.pipeline_files) =
            (vec![NO_DEVICE], vec![], vec![]);
        let target = Target::offscreen(launch.size);
        Session::open(launch, target, 1.0).map(Tester)
    }
}

impl Tester {
    /// Replays a recording, drawing each tick. It fails at the first difference or fault.
    pub fn test(&mut self, file: &Path) -> Result<Passed> {
        let opened = File::open(file).map_err(|cause| TimelineError::Read(file.into(), cause))?;
        self.begin(BufReader::new(opened), file)?;
        let passed = self.play()?;
        // A switch that fails as it did when it was recorded is a part of the outcome.
        if passed.is_mended || passed.replayed.checks == 0 {
            self.require_no_rollback()?;
        }
        Ok(passed)
    }

    /// Makes the recording expect what today's code makes of its input. The file stays as it is if
    /// that is a fault, or if it passes and has every tick's fields.
    pub fn update(&mut self, file: &Path) -> Result<Passed> {
        let has_passed = match self.test(file) {
            Ok(passed) if !passed.has_room() => return Ok(passed),
            Ok(passed) => passed.replayed.checks > 0,
            // Lines of input may have been added or removed, so that what is expected does not fit.
            Err(error) if error.is::<TimelineError>() => false,
            Err(fault) => return Err(fault),
        };
        let (recording, mut input) = (Recording::open(file)?, Vec::new());
        if !recording.header.has_outcome() {
            return self.test(file);
        }
        recording.write(&mut input).into_diagnostic()?;

        self.begin(Cursor::new(input), file)?;
        let timeline = &mut self.0.frame.timeline;
        timeline.record_in_memory(&recording.header.game)?;
        if !has_passed {
            timeline.allow_late_loads();
        }
        self.play()?;
        if !has_passed {
            self.require_no_rollback()?;
        }
        let text = self.0.frame.timeline.take_recording()?;
        let text = text.ok_or(TestError::NotRecorded)?;

        self.begin(Cursor::new(text.clone()), file)?;
        let passed =
            self.play().map_err(|error| TestError::Unrepeatable(SharedError::new(error)))?;
        files::replace(file, &text)
            .map_err(|cause| HostError::Write { path: file.into(), cause })?;
        Ok(Passed { is_updated: true, ..passed })
    }

    fn begin(&mut self, recording: impl BufRead + 'static, name: &Path) -> Result {
        let frame = &mut self.0.frame;
        frame.game = Game::new(GameModule::new(frame.game.module.code())?, false);
        (frame.timeline, frame.reports) = (Timeline::default(), Reports::new());
        frame.timeline.replay_from(recording, name, &frame.game.settings().id)?;
        frame.replaying.auditor =
            frame.timeline.replayed_header().map(Auditor::new).unwrap_or_default();
        Ok(())
    }

    /// Plays the recording to its end, and ends the game however that went.
    fn play(&mut self) -> Result<Passed> {
        let played = run(&mut self.0.frame);
        let Frame { game, timeline, reports, .. } = &mut self.0.frame;
        let (tick, is_whole) = (game.status().tick, timeline.is_over());
        let is_mended = !timeline.replayed_header().is_some_and(Header::has_outcome);
        let replayed = timeline.replayed().cloned().unwrap_or_default();

        // To end a game abandons its switch, and that is no failure.
        let rollback = reports.failed_switch.take();
        let ended = self.0.shut_down();
        self.0.frame.reports.failed_switch = rollback;

        played.and(ended).map_err(|error| at(tick, error))?;
        if !is_whole && !is_mended {
            return Err(TestError::Quit(tick).into());
        }
        Ok(Passed { replayed, is_mended, is_updated: false })
    }

    fn require_no_rollback(&mut self) -> Result<(), TestError> {
        let rollback = self.0.frame.reports.failed_switch.take();
        rollback.map_or(Ok(()), |it| Err(TestError::RolledBack { tick: it.tick, cause: it.cause }))
    }
}

fn run(frame: &mut Frame) -> Result {
    while !frame.game.is_over() {
        frame.tick()?;
        frame.play_audio();
        frame.drawing.list.clear();
        frame.game.draw(frame.drawing.view, &mut frame.drawing.list)?;
    }
    // A finding's own check starts afresh, so a game that quits early must not escape it.
    frame.audit_end()
}

/// Says when the game failed. What is wrong with the recording or its outcome says so by itself.
fn at(tick: u64, error: Report) -> Report {
    if error.is::<TimelineError>() {
        return error;
    }
    TestError::Fault { tick, cause: SharedError::new(error) }.into()
}

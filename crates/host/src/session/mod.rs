#[cfg(feature = "devtools")]
mod accept;
mod device;
mod output;
mod reload;

use std::{path::PathBuf, rc::Rc, time::Duration};

#[cfg(all(feature = "devtools", not(target_family = "wasm")))]
pub(crate) use device::Absent;
use greenroom_abstractions::{InputEvent, Key, Playable, Result, Rumble, Target, describe};
use greenroom_events::EventStream;
use greenroom_pipeline::{Change, PipelineId, Pipelines};
use greenroom_timeline::Timeline;
use web_time::Instant;

use crate::{
    Frame, HostError,
    assets::Assets,
    costs::Costs,
    drawing::Drawing,
    frame::Peripherals,
    game::Game,
    host::Launch,
    jobs,
    pace::Pace,
    platform::HAS_FILES,
    renderers::{self, Backend},
    report,
    reports::{Reports, show_error},
    sound::Sound,
    troubles::Subject,
};

/// A game that is being played. [`Host::start`](crate::Host::start) gives one to step by hand.
pub struct Session {
    // The pipelines' shaders must be dropped before the frame's device is.
    pub(crate) pipelines: Pipelines<Frame>,
    pub(crate) frame: Frame,
    backend: Backend,
    /// Every renderer that there is, in order of preference.
    backends: Vec<Backend>,
    /// The host's plugins, which new code may need.
    plugins: Rc<[&'static str]>,
    target: Target,
    /// Whether the `init` pipeline has finished on this device.
    is_initialised: bool,
    /// Whether the device has been lost and is back.
    pub(crate) must_reopen: bool,
    recovery: device::Recovery,
    pace: Pace,
    /// The frames since the first scene was ready.
    pub(crate) frames: u64,
    frame_limit: Option<u64>,
    screenshot: Option<PathBuf>,
    pub(crate) costs: Costs,
    stats: Option<PathBuf>,
    #[cfg(feature = "devtools")]
    pub(crate) tools: crate::overlay::Devtools,
    /// The number of the latest build that was offered.
    stamp: u64,
    /// Where `greenroom dev` announces its builds, and the last one heard of.
    #[cfg(feature = "hotreload")]
    builds: Option<(PathBuf, u64)>,
}

impl Session {
    pub(crate) fn open(launch: Launch, target: Target, scale: f32) -> Result<Self> {
        let Launch { flags, module, assets, services, backends, modules, pipeline_files, .. } =
            launch;
        let (backend, renderer) = renderers::open(&backends, flags.renderer, &target)?;
        let (id, mut timeline) = (&module.game.settings().id, Timeline::default());
        if cfg!(feature = "devtools") {
            timeline.keep_history(launch.rewind_memory);
        }
        if HAS_FILES {
            flags.replay.iter().try_for_each(|path| timeline.replay(path, id))?;
            flags.record.iter().try_for_each(|path| timeline.record(path, id))?;
        }
        let mut frame = Frame {
            saves: launch.saves,
            game: Game::new(module, flags.pauses_on_error() && !timeline.is_replaying()),
            assets: Assets::new(assets),
            #[cfg(feature = "devtools")]
            replaying: crate::replaying::Replaying::new(&timeline),
            timeline,
            drawing: Drawing::new(renderer, scale),
            sound: Sound::default(),
            peripherals: Peripherals::new(launch.window_options),
            services,
            reports: Reports::new(),
            #[cfg(feature = "devtools")]
            marks: Default::default(),
            crashes: Default::default(),
        };
        frame.introduce();
        let mut pipelines = crate::platform::pipelines();
        if HAS_FILES && let Some(path) = flags.events {
            output::log_events(&mut frame.reports.events, path)?;
        }

        // Setting every renderer's modules first lets a file for the other one rest until its turn.
        let change = Change::new().register(jobs::module());
        let change = backends
            .iter()
            .chain([&backend])
            .fold(change, |change, it| change.set(device::ROLE, (it.modules)()));
        let change = modules.into_iter().fold(change, Change::register);
        let change = pipeline_files.into_iter().fold(change, Change::default_file);
        pipelines.apply(flags.pipelines.into_iter().fold(change, Change::file), &mut frame)?;
        frame.set_up_crashes(launch.crashes)?;
        Ok(Self {
            pipelines,
            frame,
            backend,
            backends,
            plugins: launch.plugins,
            target,
            is_initialised: false,
            must_reopen: false,
            recovery: Default::default(),
            pace: Pace::default(),
            frames: 0,
            frame_limit: flags.frames,
            screenshot: flags.screenshot,
            costs: Costs::new(flags.stats.is_some()),
            stats: flags.stats,
            #[cfg(feature = "devtools")]
            tools: crate::overlay::Devtools::new(flags.exec),
            stamp: 0,
            #[cfg(feature = "hotreload")]
            builds: flags.builds.map(|file| (file, 0)),
        })
    }

    /// Runs one frame, of one tick.
    pub fn step(&mut self) -> Result {
        self.advance(1, true)
    }

    /// Gives the next tick some input, unless the overlay takes it.
    pub fn input(&mut self, event: InputEvent) {
        if event == InputEvent::Focused(false) {
            self.input(InputEvent::FocusLost);
        }
        // In a text field, the key that opens the overlay types.
        let is_typed = cfg!(feature = "devtools")
            && event == InputEvent::Pressed(Key::Backquote.into())
            && self.window().text_area.is_some();
        if is_typed || !self.frame.note_input(event) {
            return;
        }
        cfg_select! {
            feature = "devtools" => self.tools.overlay.hear(event, &mut self.frame.game.input),
            _ => self.frame.game.input.push(event),
        }
    }

    /// The next rumble that waits for a gamepad, with that one's number. A window passes them on after
    /// each frame, and off screen a test takes them. Only each gamepad's latest is kept.
    pub fn next_rumble(&mut self) -> Option<(u8, Rumble)> {
        self.frame.peripherals.next_rumble()
    }

    /// Plays the game's sounds through this mixer from now on. A session off screen starts with none.
    #[cfg(feature = "audio")]
    pub fn set_mixer(&mut self, mixer: crate::Mixer) {
        self.frame.sound.mixer = Some(mixer);
    }

    /// The mixer, from which a test takes the samples of an [offline](crate::Mixer::offline) one.
    #[cfg(feature = "audio")]
    pub fn mixer(&mut self) -> Option<&mut crate::Mixer> {
        self.frame.sound.mixer.as_mut()
    }

    #[cfg(feature = "audio")]
    pub(crate) fn open_speakers(&mut self) {
        match crate::Mixer::speakers() {
            Ok(mixer) => self.set_mixer(mixer),
            Err(error) => log::info!("the game is silent, because {error}"),
        }
    }

    /// What the runtime has done.
    pub fn events(&mut self) -> &mut EventStream {
        &mut self.frame.reports.events
    }

    /// Whether the game has quit, or has had its `--frames`.
    pub fn is_over(&self) -> bool {
        self.frame.game.is_over()
            || self.frame_limit.is_some_and(|limit| self.frames >= limit.max(1))
    }

    /// Writes the saves that the scenes would ask for if the game ended now. A copy of it leaves,
    /// with the same utilities. This is for a game that may be closed without notice, as a hidden page may.
    pub fn suspend(&mut self) -> Result {
        self.frame.save_as_if_ending()
    }

    /// Writes the `--screenshot` and the `--stats`, and shuts the game down.
    pub fn stop(self) -> Result {
        self.end(Ok(()))
    }

    /// Runs one frame, of as many ticks as fit the time.
    pub(crate) fn advance_by(&mut self, elapsed: Duration, draws: bool) -> Result {
        let ticks = self.pace.ticks_after(elapsed, self.frame.game.settings().tick_rate);
        self.frame.drawing.view.between =
            if self.frame.game.is_paused() { 1.0 } else { self.pace.between() };
        self.advance(ticks, draws)
    }

    fn advance(&mut self, ticks: u32, draws: bool) -> Result {
        self.reopen_if_due()?;
        if std::mem::take(&mut self.frame.drawing.wants_other_renderer)
            && let Err(refusal) = self.switch_renderer()?
        {
            report::show(refusal.as_ref());
        }
        if cfg!(feature = "devtools") {
            self.poll_pipeline_files();
        }
        #[cfg(feature = "hotreload")]
        crate::watchdog::attend(self)?;
        #[cfg(feature = "hotreload")]
        self.poll_builds();
        if !self.initialise()? {
            return Ok(());
        }
        #[cfg(feature = "devtools")]
        {
            self.update_overlay();
            self.run_palette();
            self.tools.profiler.follow(&mut *self.frame.game, self.tools.overlay.shows_times());
        }
        let start = Instant::now();
        self.frame.game.ticks_due = ticks;
        // A pending job holds `update` until a later frame, and the game is drawn meanwhile.
        _ = self.run(PipelineId::UPDATE)?;
        self.frame.rest_motors();
        if draws {
            self.render()?;
        }
        // A rewind can go back to before the first scene, and frames pass there too.
        let counts = self.frames > 0 || self.frame.game.status().has_scene;
        self.frames += u64::from(counts);
        if counts && draws {
            self.costs.note(start, self.frame.drawing.draw_calls());
        }
        #[cfg(feature = "devtools")]
        self.run_script()?;
        Ok(())
    }

    fn poll_pipeline_files(&mut self) {
        for edit in self.pipelines.poll(&mut self.frame) {
            self.frame.publish(edit.event());
            let subject = Subject::Pipeline(edit.file.clone());
            match &edit.result {
                Ok(()) => {
                    log::info!("reloaded {}", edit.file.display());
                    self.frame.reports.troubles.clear(&subject);
                }
                Err(problems) => self.frame.reports.troubles.raise(subject, problems),
            }
        }
    }

    pub(crate) fn shut_down(&mut self) -> Result {
        let frame = &mut self.frame;
        show_error(frame.timeline.note_end_of_state(&*frame.game));
        let [left, shut_down] = [Playable::leave, Playable::shut_down].map(|end| {
            let module = &mut *frame.game.module;
            let ended = end(&mut *module.game, &mut module.outbox);
            frame.empty_outbox(frame.timeline.is_live());
            frame.finish_saves_now();
            ended
        });
        frame.poll_assets();
        frame.play_audio();
        frame.peripherals.stop_rumbling();
        left.and(shut_down)
    }

    /// Ends the game, however its play went.
    pub(crate) fn end(mut self, played: Result) -> Result {
        let played = played.and_then(|()| {
            self.screenshot.take().map_or(Ok(()), |path| self.save_screenshot(&path))
        });
        // A run that failed has its figures too.
        let played = played.and(self.stats.take().map_or(Ok(()), |path| self.save_stats(&path)));
        #[cfg(feature = "devtools")]
        self.tools.script.warn_if_unfinished();

        let shut_down = self.shut_down();
        if let (Err(_), Err(later)) = (&played, &shut_down) {
            log::error!("{}", describe(later.as_ref()));
        }
        played.and(shut_down)?;
        self.frame
            .drawing
            .error
            .take()
            .map_or(Ok(()), |cause| Err(HostError::Incomplete(cause).into()))
    }
}

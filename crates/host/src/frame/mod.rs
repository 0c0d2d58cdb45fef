mod adopt;
mod draw;
mod past;
mod refusals;
mod saving;
mod sound;
mod tick;
mod uploads;
mod versions;
mod wings;

use std::{
    any::Any,
    collections::{HashMap, VecDeque},
    rc::Rc,
};

use glam::UVec2;
use greenroom_abstractions::{
    AssetRequest, AssetUpdate, Bundle, Inbox, InputEvent, Outbox, Playable, Refusal, RenderError,
    RenderFrame, Renderer, Request, Result, RuntimeEvent, View, describe,
};
use greenroom_assets::{AssetCache, NoticeKind};
use greenroom_events::EventStream;
use greenroom_hotreload::Create;
use greenroom_media::{DrawList, Name, Triangles};

use crate::{
    Flags, HostError,
    platform::HAS_FILES,
    report,
    saves::Saves,
    timeline::{Entry, Failures, History, Recorder, Replay},
    troubles::{Subject, Troubles},
};

/// How many runtime events are remembered.
const REMEMBERED_EVENTS: usize = 256;

/// What a pipeline run lends to each job on the main thread. No job touches the game's state.
pub struct Frame {
    pub(crate) game: Box<dyn Playable>,
    /// Makes another game with the running code.
    create: Rc<Create>,
    pub(crate) inbox: Inbox,
    pub(crate) outbox: Outbox,
    /// What the window has reported since the last frame.
    pub(crate) input: Vec<InputEvent>,
    pub(crate) ticks_due: u32,
    /// While the game is paused, how many ticks it may still take.
    pub(crate) pause: Option<u64>,
    pub(crate) wants_to_quit: bool,

    pub(crate) assets: AssetCache,
    /// The bundles that the running game has defined.
    bundles: HashMap<Name, Bundle>,
    /// What the cache has announced since the last tick.
    asset_events: Vec<RuntimeEvent>,
    awaited: wings::Awaited,
    versions: versions::Versions,
    uploads: uploads::Uploads,
    /// Whether a frame waits for its loads, which makes every run the same.
    pub(crate) waits_for_loads: bool,

    /// It is only missing while one renderer makes way for the next.
    pub(crate) renderer: Option<Box<dyn Renderer>>,
    pub(crate) wants_other_renderer: bool,
    device_troubles: refusals::DeviceTroubles,
    pub(crate) view: View,
    pub(crate) draw_list: DrawList,
    /// The game draws here first, so that a panic leaves the last good frame.
    spare_list: DrawList,
    /// What is drawn over the game, and how many of the list's triangles that was last time.
    pub(crate) overlay: Vec<Triangles>,
    overlaid: usize,
    /// Why the last frame is incomplete.
    pub(crate) draw_error: Option<String>,
    /// Whether drawing has panicked, and is not tried again until there is new code.
    is_drawing_off: bool,

    #[cfg(feature = "audio")]
    pub(crate) mixer: Option<crate::Mixer>,
    /// The sounds of this frame's ticks.
    #[cfg(feature = "audio")]
    cues: Vec<(greenroom_abstractions::Owner, greenroom_abstractions::Cue)>,

    pub(crate) saves: Saves,
    /// The requests to save and to load, which wait until the game runs.
    save_requests: Vec<Request>,
    pub(crate) history: Option<History>,
    /// After a rewind: what happened next, which happens again until the player takes over.
    future: VecDeque<Entry>,
    recorder: Option<Recorder>,
    /// A recording that is being played, and the sessions that have failed this time.
    replay: Option<(Replay, Failures)>,
    pauses_on_error: bool,
    /// Whether a tick failed halfway and the game is ending.
    is_broken: bool,

    pub(crate) events: EventStream,
    #[cfg(feature = "devtools")]
    pub(crate) journal: greenroom_devtools::Journal,
    pub(crate) troubles: Troubles,
}

impl Frame {
    pub(crate) fn new(
        create: Rc<Create>,
        game: Box<dyn Playable>,
        assets: AssetCache,
        renderer: Box<dyn Renderer>,
        scale: f32,
        flags: &Flags,
    ) -> Result<Self> {
        let view = View { pixels: renderer.size(), scale, between: 1.0 };
        let mut inbox = Inbox::default();
        inbox.input.extend(window_events(view));
        inbox.assets.extend(assets.loaded().map(|(name, data)| AssetUpdate::Loaded(name, data)));
        let id = &game.settings().id;
        let (record, replay) =
            if HAS_FILES { (flags.record.as_ref(), flags.replay.as_ref()) } else { (None, None) };
        let replay = replay.map(|path| Replay::open(path, id)).transpose()?;
        Ok(Self {
            saves: Saves::new(flags.saves.clone(), id),
            save_requests: Vec::new(),
            history: None,
            future: VecDeque::new(),
            is_broken: false,
            recorder: record.map(|path| Recorder::create(path, id)).transpose()?,
            replay: replay.map(|replay| (replay, Failures::new())),
            pauses_on_error: flags.pauses_on_error(),
            game,
            create,
            inbox,
            outbox: Outbox::default(),
            input: Vec::new(),
            ticks_due: 0,
            pause: None,
            wants_to_quit: false,
            assets,
            bundles: HashMap::new(),
            asset_events: Vec::new(),
            awaited: Default::default(),
            versions: Default::default(),
            uploads: Default::default(),
            waits_for_loads: false,
            renderer: Some(renderer),
            wants_other_renderer: false,
            device_troubles: Default::default(),
            view,
            draw_list: DrawList::default(),
            spare_list: DrawList::default(),
            overlay: Vec::new(),
            overlaid: 0,
            draw_error: None,
            is_drawing_off: false,
            #[cfg(feature = "audio")]
            mixer: None,
            #[cfg(feature = "audio")]
            cues: Vec::new(),
            events: EventStream::new(REMEMBERED_EVENTS),
            #[cfg(feature = "devtools")]
            journal: Default::default(),
            troubles: Troubles::default(),
        })
    }

    /// The renderer, if it is an `R`. This is how a custom job reaches the device.
    pub fn renderer<R: Renderer>(&mut self) -> Option<&mut R> {
        (self.render_parts().0 as &mut dyn Any).downcast_mut()
    }

    /// What the game drew, once the job `draw_game` has run.
    pub fn draw_list(&mut self) -> &mut DrawList {
        &mut self.draw_list
    }

    /// The target's size, in pixels.
    pub fn size(&self) -> UVec2 {
        self.view.pixels
    }

    pub(crate) fn publish(&mut self, event: RuntimeEvent) {
        if let RuntimeEvent::AssetReloaded { name } = event {
            log::info!("reloaded {name}");
        }
        if let RuntimeEvent::AssetReloaded { name } | RuntimeEvent::AssetReleased { name } = event {
            self.troubles.clear(&Subject::Asset(name));
        }
        let tick = self.game.status().tick;
        #[cfg(feature = "devtools")]
        self.journal.hear(tick, &event);
        self.events.publish(tick, event);
    }

    /// Takes this frame's news of assets. Behind a running scene, their images are uploaded first.
    pub(crate) fn finish_loads(&mut self) {
        let before = self.inbox.assets.len();
        self.poll_assets(self.waits_for_loads);
        if !self.waits_for_loads && self.game.status().has_scene {
            self.inbox.assets.extract_if(before.., |it| self.uploads.holds(it)).for_each(drop);
        }
        if let Some(renderer) = &mut self.renderer {
            self.uploads.advance(renderer.as_mut(), &mut self.inbox.assets);
        }
    }

    /// Moves the asset cache's news to the game's inbox.
    pub(crate) fn poll_assets(&mut self, wait: bool) {
        if wait {
            crate::platform::wait_for_loads(&mut self.assets);
        }
        let mut events = Vec::new();
        let before = self.inbox.assets.len();
        self.assets.poll(&mut self.inbox.assets, &mut events);
        self.awaited.hear(&self.inbox.assets[before..]);
        self.hear_of_assets(events);
    }

    fn hear_of_assets(&mut self, events: Vec<RuntimeEvent>) {
        // A replay announces its loads in the ticks in which they were recorded.
        if self.replay.is_none() {
            if self.recorder.is_some() {
                self.asset_events.extend_from_slice(&events);
            }
            events.into_iter().for_each(|event| self.publish(event));
        }
        // A first load's failure is reported by the switch or the start-up that it stops.
        for notice in
            self.assets.notices().iter().filter(|notice| notice.kind == NoticeKind::ReloadFailed)
        {
            let refusal = HostError::LastGoodVersion(notice.name, notice.report.clone());
            self.troubles.raise(Subject::Asset(notice.name), &refusal);
        }
    }

    /// Acts on all that the game has said.
    pub(crate) fn empty_outbox(&mut self) {
        let mut outbox = std::mem::take(&mut self.outbox);
        for problem in &outbox.problems {
            // The game side reports a file that no longer fits its type with both of these.
            let cause = describe(problem);
            let asset = outbox.events.iter().find_map(|event| match event {
                RuntimeEvent::AssetFailed { name, cause: other } if *other == cause => Some(*name),
                _ => None,
            });
            match asset {
                Some(name) => self.troubles.raise(
                    Subject::Asset(name),
                    &HostError::LastGoodVersion(name, problem.clone()),
                ),
                None => report::show(problem),
            }
        }
        outbox.events.drain(..).for_each(|event| self.publish(event));
        // The event has a rollback's cause, and the problem also has its place and its help.
        #[cfg(feature = "devtools")]
        if let Some(rollback) = &mut self.journal.rollback
            && let Some(problem) = outbox.problems.iter().find(|it| describe(*it) == rollback.cause)
        {
            rollback.report = Some(report::plain(problem));
        }
        outbox.problems.clear();
        for request in outbox.requests.drain(..) {
            match request {
                Request::Assets(request) => {
                    match &request {
                        AssetRequest::Define(bundle) => {
                            _ = self.bundles.insert(bundle.name, bundle.clone())
                        }
                        AssetRequest::Require { owner, .. } => self.uploads.forget(*owner),
                        AssetRequest::Release(owner) => {
                            self.uploads.forget(*owner);
                            self.silence(*owner);
                        }
                        _ => {}
                    }
                    self.assets.request(request);
                }
                Request::Play(owner, cue) => self.queue_sound(owner, cue),
                // A recording has what came of these, and must not touch the player's saves.
                Request::Save { .. } | Request::Load(_) if self.replay.is_some() => {}
                Request::Save { .. } | Request::Load(_) => self.save_requests.push(request),
                Request::SwitchRenderer => self.wants_other_renderer = true,
                Request::Quit => self.wants_to_quit = true,
                other => log::warn!("this host cannot act on the request {other:?}"),
            }
        }
        self.outbox = outbox;
    }
}

/// What tells a game the size of its window.
pub(crate) fn window_events(view: View) -> [InputEvent; 2] {
    [InputEvent::Resized(view.pixels.as_vec2() / view.scale), InputEvent::Rescaled(view.scale)]
}

impl RenderFrame for Frame {
    fn render_parts(&mut self) -> (&mut dyn Renderer, &DrawList) {
        (self.renderer.as_deref_mut().expect("no job runs between two renderers"), &self.draw_list)
    }

    fn presented(&mut self, refusals: Vec<Refusal>) -> Result<(), RenderError> {
        self.report_refusals(refusals);
        Ok(())
    }
}

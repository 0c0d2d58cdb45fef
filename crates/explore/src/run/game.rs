use std::{borrow::Cow, sync::Arc};

use greenroom_abstractions::{
    Hardware, Inbox, InputEvent, Playable, Problem, Request, Result, RuntimeEvent,
};
use greenroom_hotreload::GameModule;
use greenroom_media::DrawList;
use greenroom_state::Snapshot;
use greenroom_timeline::{Entry, TickInput};

use super::{
    Input, Rig, Trail,
    assets::Sessions,
    outside::Outside,
    trail::{self, Hold},
};
use crate::workers::Monitor;

/// A game with no window, renderer or sound. Its assets come at once, its saves are in memory, and
/// what it asks of services, the clipboard and gamepads is dropped.
pub struct Run {
    pub(super) rig: Rig,
    pub(super) module: Box<GameModule>,
    pub(super) sessions: Sessions,
    pub(super) outside: Arc<Outside>,
    /// Requests about saves, which wait until the game runs.
    pub(super) save_requests: Vec<Request>,
    pub(super) playback: Playback,
    /// The trail up to the last checkpoint, and since.
    pub(super) base: Trail,
    pub(super) recent: Vec<Hold>,
    pub(super) depth: usize,
    pub(super) events: Vec<RuntimeEvent>,
    pub(super) problems: Vec<Problem>,
    /// While it is being recorded, all that has reached it.
    pub(super) entries: Option<Vec<Entry>>,
    pub(super) is_captured: bool,
    pub(crate) monitor: Monitor,
    snapshot: Snapshot,
    inbox: Inbox,
    list: DrawList,
    ticks: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Playback {
    Running,
    Quit,
    /// A tick failed halfway.
    Broken,
}

impl Run {
    /// Starts the game, and ticks until its first scene is ready. The trail is empty there.
    pub fn start(rig: Rig) -> Result<Self> {
        let mut run = Self {
            module: GameModule::new(rig.create.clone())?,
            sessions: Sessions::new(rig.library.clone()),
            rig,
            outside: Arc::default(),
            save_requests: Vec::new(),
            playback: Playback::Running,
            base: Trail::default(),
            recent: Vec::new(),
            depth: 0,
            events: Vec::new(),
            problems: Vec::new(),
            entries: None,
            is_captured: false,
            monitor: Monitor::default(),
            snapshot: Snapshot::default(),
            inbox: Inbox::default(),
            list: DrawList::default(),
            ticks: 0,
        };
        run.start_up().map(|()| run)
    }

    /// The game.
    pub fn game(&self) -> &dyn Playable {
        &*self.module.game
    }

    /// The same, for a question that needs it so. Its state must stay as it is.
    pub fn game_mut(&mut self) -> &mut dyn Playable {
        &mut *self.module.game
    }

    /// Runs a tick, unless the game has quit or failed. The trail has it even if it fails.
    pub fn tick(&mut self, input: &Input) -> Result {
        if self.playback != Playback::Running {
            return Ok(());
        }
        trail::push(&mut self.recent, input);
        self.depth += 1;
        self.monitor.note_tick(input);
        self.events.clear();
        self.problems.clear();
        self.advance(input)
    }

    /// What went wrong in the last tick without stopping the game.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// What the runtime did in the last tick, and what came of its saves.
    pub fn events(&self) -> &[RuntimeEvent] {
        &self.events
    }

    /// Whether the game has quit, which ends a trail.
    pub fn has_quit(&self) -> bool {
        self.playback == Playback::Quit
    }

    /// Has the game draw a frame.
    pub fn draw(&mut self) -> Result<&DrawList> {
        self.module.game.draw(self.rig.view, &mut self.list).map(|()| &self.list)
    }

    /// The state, which is captured once however many ask.
    pub fn snapshot(&mut self) -> Result<&Snapshot> {
        if !self.is_captured {
            self.module.game.capture(&mut self.snapshot)?;
            self.is_captured = true;
        }
        Ok(&self.snapshot)
    }

    /// The input from the start.
    pub fn trail(&self) -> Trail {
        self.base.followed_by(&self.recent)
    }

    /// How long that is.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// How many ticks it has ever run, on any trail.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether long work should stop, and keep the best that it has. In a test it never should.
    pub fn is_out_of_time(&self) -> bool {
        self.monitor.is_out_of_time()
    }

    /// One tick, as the host's frame runs it.
    pub(super) fn advance(&mut self, input: &[InputEvent]) -> Result {
        let was_running = self.game().status().is_running;
        self.fill_inbox(input);
        (self.ticks, self.is_captured) = (self.ticks + 1, false);
        let (GameModule { game, outbox, .. }, inbox) = (&mut *self.module, &self.inbox);
        let ticked = self.monitor.time(self.ticks, || game.tick(inbox, outbox));
        self.empty_outbox();
        if let Err(error) = ticked {
            self.playback = Playback::Broken;
            return Err(error);
        }
        if self.game().status().is_running {
            if !was_running {
                self.note_state()?;
            }
            self.finish_saves();
        }
        Ok(())
    }

    /// Makes the inbox that of the next tick.
    pub(super) fn fill_inbox(&mut self, input: &[InputEvent]) {
        let inbox = &mut self.inbox;
        inbox.clear();
        self.sessions.deliver(&mut inbox.assets);
        if !self.outside.news.is_empty() {
            let news = std::mem::take(&mut Arc::make_mut(&mut self.outside).news);
            (inbox.input, inbox.saves, inbox.save_lists) =
                (news.input, news.saves, news.save_lists);
        }
        inbox.input.extend(input);
        if let Some(known) = self.module.game.hardware() {
            let mut known = Cow::Borrowed(known);
            for &event in input.iter().filter(|event| Hardware::is_changed_by(event)) {
                known.to_mut().apply(event);
                Arc::make_mut(&mut self.outside).hardware.apply(event);
            }
            known.changes_to(&self.outside.hardware, &mut inbox.input);
        }
        // A recording begins with the state that start-up leads to.
        if let Some(entries) = self.entries.as_mut().filter(|entries| !entries.is_empty()) {
            entries.push(Entry::Tick(TickInput::of(inbox, Vec::new())));
        }
    }

    pub(super) fn empty_outbox(&mut self) {
        let outbox = &mut self.module.outbox;
        self.events.append(&mut outbox.events);
        self.problems.append(&mut outbox.problems);
        for request in outbox.requests.drain(..) {
            match request {
                Request::Assets(request) => self.sessions.request(&request),
                Request::WindowOptions(options) => {
                    let chosen = InputEvent::WindowOptions(options.clamped());
                    Arc::make_mut(&mut self.outside).hardware.apply(chosen);
                }
                Request::Save { .. }
                | Request::Load(_)
                | Request::DeleteSave(_)
                | Request::ListSaves => self.save_requests.push(request),
                Request::Quit => self.playback = Playback::Quit,
                _ => {}
            }
        }
    }

    /// What tells the game the size of its window.
    pub(super) fn window_events(&self) -> [InputEvent; 2] {
        let view = self.rig.view;
        [InputEvent::Resized(view.pixels.as_vec2() / view.scale), InputEvent::Rescaled(view.scale)]
    }
}

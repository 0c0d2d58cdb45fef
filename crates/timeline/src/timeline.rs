use std::path::Path;

use greenroom_abstractions::{
    AssetData, AssetUpdate, Inbox, InputEvent, Name, Playable, Result, RuntimeEvent,
};
use greenroom_hotreload::{GameModule, Supply};
use greenroom_state::Snapshot;
use miette::Report;

use crate::{
    AssetVersions, Entry, Proof, TickInput, TimelineError, future::Future, history::History,
    recorder::Recorder, replay::Replay, resimulate::Resimulation,
};

/// A browser has none. Asking this first keeps the code for recordings out of its download.
const HAS_FILES: bool = !cfg!(target_family = "wasm");

/// A game's past, and where its future comes from. By default it keeps nothing, and plays live.
#[derive(Default)]
pub struct Timeline {
    mode: Mode,
    history: Option<History>,
    recorder: Option<Recorder>,
    /// What the asset cache has announced since the last tick, for the recording.
    events: Vec<RuntimeEvent>,
}

/// Where the next tick's input comes from.
#[derive(Default)]
enum Mode {
    /// The player.
    #[default]
    Live,
    /// What happened next before a rewind, until it runs out or the player takes over. Then comes
    /// what was `waiting` in the inbox, such as the press that a panic stopped at.
    Repeat { future: Future, waiting: Box<TickInput> },
    /// A recording.
    Replay(Box<Replay>),
}

/// Setting up.
impl Timeline {
    /// Keeps so many bytes of the past, and the latest keyframe whatever its size.
    pub fn keep_history(&mut self, max_bytes: usize) {
        self.history = Some(History::new(max_bytes));
    }

    /// Writes what happens to a recording of the game with this id. A recording of a replay has
    /// checksums for every tick.
    pub fn record(&mut self, path: &Path, game: &str) -> Result {
        if let (Some(replay), Ok(file)) = (self.replaying(), path.canonicalize())
            && replay.path.canonicalize().is_ok_and(|read| read == file)
        {
            return Err(TimelineError::SameFile(path.into()).into());
        }
        self.recorder = Some(Recorder::create(path, game)?);
        Ok(())
    }

    /// Takes all input from a recording of the game with this id.
    pub fn replay(&mut self, path: &Path, game: &str) -> Result {
        self.mode = Mode::Replay(Box::new(Replay::open(path, game)?));
        Ok(())
    }

    fn recording(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut().filter(|_| HAS_FILES)
    }

    /// Writes to the recording, if there is one, and ends it on an error.
    fn write(&mut self, write: impl FnOnce(&mut Recorder) -> Result) -> Result {
        let Some(recorder) = self.recording() else { return Ok(()) };
        write(recorder).inspect_err(|_| self.recorder = None)
    }

    fn replaying(&mut self) -> Option<&mut Replay> {
        match &mut self.mode {
            Mode::Replay(replay) if HAS_FILES => Some(replay),
            _ => None,
        }
    }
}

/// What reaches the game next.
impl Timeline {
    /// Whether the next tick happens for the first time.
    pub fn is_live(&self) -> bool {
        match &self.mode {
            Mode::Live => true,
            Mode::Repeat { future, .. } => future.is_empty(),
            Mode::Replay(_) => false,
        }
    }

    /// Whether a recording is being played.
    pub fn is_replaying(&self) -> bool {
        HAS_FILES && matches!(self.mode, Mode::Replay(_))
    }

    /// Whether that has come to its end.
    pub fn is_over(&self) -> bool {
        matches!(&self.mode, Mode::Replay(replay) if replay.peek().is_none())
    }

    /// Refuses what would make a replay part from its recording.
    pub fn require_control(&self) -> Result<(), TimelineError> {
        if self.is_replaying() { Err(TimelineError::Replaying) } else { Ok(()) }
    }

    /// Moves the player's input to the inbox. A press takes over from a repeat.
    pub fn take_input(&mut self, input: &mut Vec<InputEvent>, inbox: &mut Inbox) {
        use InputEvent::{Gamepad, MouseMoved, PointerMoved, Tilted, Wheel};
        if input.iter().any(|event| event.is_deliberate()) {
            self.take_over(inbox);
        }
        for event in input.drain(..) {
            match (event, inbox.input.last_mut()) {
                (PointerMoved(_) | Wheel(_) | Tilted(..) | Gamepad(..), _) if !self.is_live() => {}
                (MouseMoved(_), _) if !self.is_live() => {}
                (MouseMoved(by), Some(MouseMoved(sum))) => *sum += by,
                (PointerMoved(to), Some(PointerMoved(last))) => *last = to,
                _ => inbox.input.push(event),
            }
        }
    }

    /// Drops what a rewind has left to come again, but for its messages: the world outside was not
    /// rewound, and will not send them twice.
    pub fn take_over(&mut self, inbox: &mut Inbox) {
        let Mode::Repeat { future, waiting } = &self.mode else { return };
        if future.is_empty() {
            return;
        }
        let inputs = future.inputs().chain([&**waiting]);
        inbox.messages.extend(inputs.flat_map(|input| input.messages.clone()));
        // What was held in the past is not held now.
        inbox.input.push(InputEvent::FocusLost);
        self.mode = Mode::Live;
    }

    /// The next thing that has to reach the game before its tick, in a repeat or a replay.
    pub fn next_change(&mut self) -> Result<Option<Entry>> {
        let is_change = |entry: &Entry| !matches!(entry, Entry::Tick(_));
        match &mut self.mode {
            Mode::Live => Ok(None),
            Mode::Repeat { future, .. } => Ok(future.pop_change()),
            Mode::Replay(replay) if HAS_FILES && replay.peek().is_some_and(is_change) => {
                replay.next()
            }
            Mode::Replay(_) => Ok(None),
        }
    }

    /// Makes the inbox that of the next tick, and gives it in the form that is kept. That is empty
    /// if nothing [listens](Self::is_listening).
    pub fn next_tick(&mut self, inbox: &mut Inbox) -> Result<TickInput> {
        match &mut self.mode {
            Mode::Repeat { future, waiting } => {
                let earlier = match future.pop_tick() {
                    Some(earlier) => earlier,
                    None => {
                        let waiting = std::mem::take(&mut **waiting);
                        self.mode = Mode::Live;
                        waiting
                    }
                };
                inbox.input.splice(..0, earlier.input);
                inbox.messages.splice(..0, earlier.messages);
            }
            Mode::Replay(replay) if HAS_FILES => {
                let recorded = replay.next()?.as_ref().and_then(Entry::input).cloned();
                let recorded = recorded.unwrap_or_default();
                return replay.fill(&recorded, inbox).map(|()| recorded);
            }
            _ if self.history.is_none() && self.recorder.is_none() => {
                return Ok(TickInput::default());
            }
            _ => {}
        }
        Ok(TickInput::of(inbox, std::mem::take(&mut self.events)))
    }

    /// In a replay, makes the inbox that of an [`Entry::Edit`].
    pub fn next_edit(&mut self, recorded: &TickInput, inbox: &mut Inbox) -> Result {
        let Some(replay) = self.replaying() else { return Ok(()) };
        replay.fill(recorded, inbox)
    }

    /// In a replay, checks that a tick changed the game as it did when it was recorded.
    pub fn verify(&mut self, input: &TickInput, game: &dyn Playable) -> Result {
        let Some(replay) = self.replaying() else { return Ok(()) };
        replay.verify(input.changed.as_ref(), game)
    }

    /// The same after what [`next_change`](Self::next_change) gave.
    pub fn verify_change(&mut self, game: &dyn Playable) -> Result {
        self.replaying().map_or(Ok(()), |replay| replay.verify(None, game))
    }

    /// Adds to a [`Divergence`](crate::Divergence) the tick and the field in which the game does not
    /// repeat itself, if there is one. Other errors stay as they are.
    pub fn explain(
        &mut self,
        error: &mut Report,
        module: &mut GameModule,
        supply: &mut dyn Supply,
    ) {
        if let (Some(replay), Some(TimelineError::Diverged(divergence))) =
            (self.replaying(), error.downcast_mut())
        {
            // The divergence is worth more than the reason why it cannot be explained.
            divergence.unrepeatable = replay.stretch.run_twice(module, supply).unwrap_or_default();
        }
    }
}

/// What has reached the game.
impl Timeline {
    /// Whether anything is kept or recorded.
    pub fn is_listening(&self) -> bool {
        self.history.is_some() || self.recorder.is_some()
    }

    /// Notes what the game has taken in, after which it holds these `versions`. An error ends the
    /// recording, and nothing else.
    pub fn note(
        &mut self,
        entry: Entry,
        game: &dyn Playable,
        versions: impl Fn() -> AssetVersions,
    ) -> Result {
        let is_replaying = self.is_replaying();
        let recorded = self.write(|it| it.write(&entry, game, &versions, is_replaying));
        if let Some(history) = &mut self.history {
            history.push(entry, versions);
        }
        recorded
    }

    /// Notes that the game is about to end or to be replaced, so that a replay can check the ticks
    /// which have led to its state. An error ends the recording.
    pub fn note_end_of_state(&mut self, game: &dyn Playable) -> Result {
        self.write(|recorder| recorder.write_check(game))
    }

    /// Notes a tick that failed and ends the game, so that a replay fails in the same way.
    pub fn note_last_tick(&mut self, input: TickInput) -> Result {
        self.recording().map_or(Ok(()), |recorder| recorder.write_last(input))
    }

    /// Notes what the asset cache has announced, which a replay announces in the same tick.
    pub fn note_events(&mut self, events: &[RuntimeEvent]) {
        if self.recorder.is_some() {
            self.events.extend_from_slice(events);
        }
    }

    /// Notes that another game has taken the place of the running one, and has these assets.
    pub fn note_assets(&mut self, held: impl IntoIterator<Item = (Name, AssetData)>) {
        if let Some(replay) = self.replaying() {
            replay
                .deliveries
                .receive(held.into_iter().map(|(name, it)| AssetUpdate::Loaded(name, it)));
            replay.deliveries.mark_delivered();
        }
    }

    /// Keeps a version of an asset that an edit replaces, for running the past again.
    pub fn note_superseded(&mut self, name: Name, data: &AssetData) {
        self.history.iter_mut().for_each(|history| history.keep_superseded(name, data));
    }

    /// Notes that new code runs, which need not arrive at the states that are kept.
    pub fn note_new_code(&mut self) {
        self.history.iter_mut().for_each(History::note_new_code);
    }

    /// Whether it is time for [`note_keyframe`](Self::note_keyframe).
    pub fn wants_keyframe(&self) -> bool {
        self.history.as_ref().is_some_and(History::wants_keyframe)
    }

    /// Notes the state that play has led to, and the assets that the game holds.
    pub fn note_keyframe(&mut self, state: Snapshot, versions: AssetVersions) {
        if let Some(history) = &mut self.history {
            history.push_keyframe(state, versions);
        }
    }
}

/// Going back.
impl Timeline {
    /// How many ticks back it reaches.
    pub fn ticks_behind(&self) -> u64 {
        self.history.as_ref().filter(|_| !self.is_replaying()).map_or(0, History::ticks)
    }

    /// How many ticks a rewind has left to come again.
    pub fn ticks_ahead(&self) -> u64 {
        let Mode::Repeat { future, .. } = &self.mode else { return 0 };
        future.ticks()
    }

    /// About how much memory the past takes.
    pub fn bytes(&self) -> usize {
        self.history.as_ref().map_or(0, History::bytes)
    }

    /// The latest keyframe, and how many ticks ago it was.
    pub fn last_keyframe(&self) -> Option<(&Snapshot, u64)> {
        let moment = self.history.as_ref()?.moment(0)?;
        Some((moment.keyframe, moment.keyframe_ticks_ago))
    }

    /// The state so many ticks ago, which a copy of the game arrives at from a keyframe.
    pub fn state_at(
        &self,
        ticks_ago: u64,
        module: &mut GameModule,
        supply: &mut dyn Supply,
        proof: Proof,
    ) -> Result<Snapshot> {
        let found = self.history.as_ref().and_then(|it| Some((it, it.moment(ticks_ago)?)));
        let kept = self.ticks_behind();
        let (history, moment) =
            found.ok_or(TimelineError::TooFarBack { ticks: ticks_ago, kept })?;
        Resimulation::new(history, moment, supply).run(module, proof)
    }

    /// Makes the moment so many ticks ago the present. What followed it comes again.
    pub fn go_back(&mut self, ticks: u64, inbox: &mut Inbox) {
        let Some(history) = &mut self.history else { return };
        let (mut future, mut waiting) = match std::mem::take(&mut self.mode) {
            Mode::Repeat { future, waiting } => (future, waiting),
            _ => Default::default(),
        };
        history.cut(ticks).into_iter().rev().for_each(|entry| future.put_back(entry));
        waiting.input.append(&mut inbox.input);
        waiting.messages.append(&mut inbox.messages);
        self.mode = Mode::Repeat { future, waiting };
    }

    /// Takes back a tick that failed. In live play its input is still in the inbox.
    pub fn put_back(&mut self, input: TickInput, inbox: &mut Inbox) {
        if let Some(recorder) = self.recording() {
            recorder.skip_check();
        }
        if let Mode::Repeat { future, .. } = &mut self.mode {
            inbox.input.clear();
            inbox.messages.clear();
            future.put_back(Entry::Tick(input));
        }
    }
}

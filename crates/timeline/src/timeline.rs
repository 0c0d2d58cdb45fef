mod looping;
mod notes;
mod outline;
mod past;

use std::path::Path;

use greenroom_abstractions::{HAS_TOOLS, Inbox, InputEvent, Playable, Result, RuntimeEvent};
use greenroom_hotreload::{GameModule, Supply};
use miette::Report;

use crate::{
    Entry, TickInput, TimelineError, future::Future, history::History, recorder::Recorder,
    replay::Replay, unshipped::Unshipped,
};

/// A browser has none. Asking this first keeps the code for recordings out of its download.
pub(crate) const HAS_FILES: bool = !cfg!(target_family = "wasm");

/// A developer's browser replays what it has downloaded.
pub(crate) const HAS_REPLAY: bool = HAS_FILES || HAS_TOOLS;

/// A game's past, and where its future comes from. By default it keeps nothing, and plays live.
#[derive(Default)]
pub struct Timeline {
    pub(crate) mode: Mode,
    pub(crate) history: Option<History>,
    pub(crate) recorder: Option<Unshipped<Recorder>>,
    /// What the asset cache has announced since the last tick, for the recording.
    pub(crate) events: Vec<RuntimeEvent>,
    looped: Option<looping::Loop>,
    /// Whether a repeat takes loads and the answers to saves from the past, and not from the disk.
    is_exact: bool,
    /// Whether the answers to what the last tick asked of the saves have to come from the past.
    owes_answers: bool,
}

/// Where the next tick's input comes from.
#[derive(Default)]
pub(crate) enum Mode {
    /// The player.
    #[default]
    Live,
    /// What happened next before a rewind, until it runs out or the player takes over. Then comes
    /// what was `waiting` in the inbox, such as the press that a panic stopped at.
    Repeat { future: Future, waiting: Box<TickInput> },
    /// A recording.
    Replay(Unshipped<Replay>),
}

/// Setting up.
impl Timeline {
    /// Keeps so many bytes of the past, and the latest keyframe whatever its size.
    pub fn keep_history(&mut self, max_bytes: usize) {
        self.history = Some(History::new(max_bytes));
    }

    /// Writes what happens to a recording of the game with this id. A recording of a replay has
    /// the fields of every tick.
    pub fn record(&mut self, path: &Path, game: &str) -> Result {
        if let (Some(replay), Ok(file)) = (self.replaying(), path.canonicalize())
            && replay.path().canonicalize().is_ok_and(|read| read == file)
        {
            return Err(TimelineError::SameFile(path.into()).into());
        }
        self.recorder = Some(Recorder::create(path, game)?.into());
        Ok(())
    }

    /// Takes all input from a recording of the game with this id.
    pub fn replay(&mut self, path: &Path, game: &str) -> Result {
        self.replay_from(crate::lines::open(path)?, path, game)
    }

    /// The same from any reader. Messages call the recording by this `name`.
    pub fn replay_from(
        &mut self,
        reader: impl std::io::BufRead + 'static,
        name: &Path,
        game: &str,
    ) -> Result {
        self.mode = Mode::Replay(Replay::new(Box::new(reader), name, game)?.into());
        Ok(())
    }

    /// The first line of the recording that is being played.
    pub fn replayed_header(&self) -> Option<&crate::Header> {
        let Mode::Replay(replay) = &self.mode else { return None };
        Some(&replay.header)
    }

    pub(crate) fn recording(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut().filter(|_| HAS_FILES)
    }

    /// Writes to the recording, if there is one, and ends it on an error.
    pub(crate) fn write(&mut self, write: impl FnOnce(&mut Recorder) -> Result) -> Result {
        let Some(recorder) = self.recording() else { return Ok(()) };
        write(recorder).inspect_err(|_| self.recorder = None)
    }

    pub(crate) fn replaying(&mut self) -> Option<&mut Replay> {
        match &mut self.mode {
            Mode::Replay(replay) if HAS_REPLAY => Some(replay),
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
            Mode::Repeat { future, .. } => future.is_empty() && self.looped.is_none(),
            Mode::Replay(_) => false,
        }
    }

    /// Whether a recording is being played.
    pub fn is_replaying(&self) -> bool {
        HAS_REPLAY && matches!(self.mode, Mode::Replay(_))
    }

    /// Whether that has come to its end.
    pub fn is_over(&self) -> bool {
        matches!(&self.mode, Mode::Replay(replay) if HAS_REPLAY && replay.peek().is_none())
    }

    /// Refuses what would make a replay part from its recording.
    pub fn require_control(&self) -> Result<(), TimelineError> {
        if self.is_replaying() { Err(TimelineError::Replaying) } else { Ok(()) }
    }

    /// Moves the player's input to the inbox. A press takes over from a repeat, but not from a loop.
    pub fn take_input(&mut self, input: &mut Vec<InputEvent>, inbox: &mut Inbox) {
        use InputEvent::{Gamepad, MouseMoved, PointerMoved, Tilted, Wheel};
        if HAS_TOOLS && self.looped.is_some() {
            input.retain(|&event| looping::admits(event));
        }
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
        if HAS_TOOLS {
            self.end_loop();
        }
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
            Mode::Repeat { future, .. } => Ok(future.pop_change(self.is_exact)),
            Mode::Replay(replay) if HAS_REPLAY && replay.peek().is_some_and(is_change) => {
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
                if self.looped.is_some() {
                    // The next lap would undo them, and they will not be sent twice.
                    waiting.messages.append(&mut inbox.messages);
                }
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
                if std::mem::replace(&mut self.owes_answers, self.is_exact) {
                    inbox.saves.splice(..0, earlier.saves);
                    inbox.save_lists.splice(..0, earlier.save_lists);
                }
            }
            Mode::Replay(replay) if HAS_REPLAY => return replay.next_tick(inbox),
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

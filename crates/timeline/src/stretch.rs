use greenroom_abstractions::{ENGINE_SECTION, Playable, Result};
use greenroom_hotreload::{GameModule, Supply};
use greenroom_state::{Place, Snapshot};

use crate::{
    AssetVersions, Entry,
    history::{History, Moment, Outcome},
    recorder::MAX_UNCHECKED_TICKS,
    resimulate::Resimulation,
};

/// How much memory the states of one run may take, while they wait for those of the other.
const MAX_KEPT_BYTES: usize = 1 << 28;

/// The way that a replay has come from the last state which is known to be as it was recorded.
#[derive(Default)]
pub(crate) struct Stretch {
    start: Snapshot,
    /// The entries since, up to the most ticks that a recorder leaves unchecked.
    entries: Vec<Entry>,
    pub(crate) ticks: usize,
}

impl Stretch {
    pub(crate) fn push(&mut self, entry: &Entry) {
        if let Entry::State(state) = entry {
            *self = Self { start: Snapshot::clone(state), ..Self::default() };
        } else if self.ticks < MAX_UNCHECKED_TICKS {
            self.entries.push(entry.clone());
        }
        self.ticks += usize::from(matches!(entry, Entry::Tick(_)));
    }

    /// Begins again from this state, which is exchanged for the old start.
    pub(crate) fn restart(&mut self, state: &mut Snapshot) {
        std::mem::swap(&mut self.start, state);
        self.entries.clear();
        self.ticks = 0;
    }

    /// Runs two copies of the game along the stretch, and gives the first tick and place in which
    /// they differ from each other.
    pub(crate) fn run_twice(
        &self,
        module: &mut GameModule,
        supply: &mut dyn Supply,
    ) -> Result<Option<(u64, Place)>> {
        let (history, versions) = (History::new(0), AssetVersions::new());
        let moment = Moment {
            keyframe: &self.start,
            keyframe_ticks_ago: self.ticks as u64,
            versions: &versions,
            before: &self.entries,
            after: &[],
            outcome: Outcome::Unknown,
        };
        let state = |game: &dyn Playable| -> Result<Snapshot> {
            Ok(game.snapshot()?.only(|key| key != ENGINE_SECTION)?)
        };

        let (mut first, mut bytes) = (Vec::new(), 0);
        Resimulation::new(&history, moment, supply).watch(module, |game| {
            bytes += first.push_mut(state(game)?).as_bytes().len();
            Ok((bytes > MAX_KEPT_BYTES).then_some(()))
        })?;
        let mut first = first.into_iter();
        Resimulation::new(&history, moment, supply).watch(module, |game| {
            let Some(first) = first.next() else { return Ok(None) };
            Ok(first.difference(&state(game)?).map(|place| (game.status().tick, place)))
        })
    }
}

use std::{cmp::Reverse, collections::BinaryHeap, rc::Rc};

use super::Cell;
use crate::search::{dice::Dice, hash::Map};

/// Views with fewer niches than this promise about the same.
const SMALL_VIEW: f64 = 40.0;
/// After so much effort, a niche promises an eighth of what it did.
const FAIR_TRIAL: f64 = 10.0;

/// The states that have been seen, as one lens tells them apart.
#[derive(Default)]
pub(super) struct View {
    pub(super) worth: f64,
    pub(super) version: u64,
    /// The key of the state that it was last shown.
    pub(super) last_key: u64,
    /// In the order of their discovery.
    pub(super) niches: Map<u64, Niche>,
    /// Niches that were forgotten to save memory. They still show that much is new in this view.
    forgotten: usize,
    /// The effort that each niche had when it was queued, a lot to break ties, and its index.
    queue: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

/// The states that look the same in a view.
#[derive(Default)]
pub(super) struct Niche {
    /// How often the search has been at them.
    pub(super) effort: u32,
    /// How many rounds have begun at them.
    pub(super) rounds: u32,
    /// The one that is quickest to reach.
    pub(super) shortest: Option<Rc<Cell>>,
    /// A recent one, in case the other is a dead end in some way that the view does not show.
    pub(super) latest: Option<Rc<Cell>>,
    wants_latest: bool,
    is_queued: bool,
}

/// A state that has been reached. Its cell is made only if some view wants it.
pub(super) struct Arrival<'a> {
    pub(super) depth: usize,
    pub(super) scenes: u64,
    pub(super) cell: &'a mut dyn FnMut() -> Option<Rc<Cell>>,
}

impl View {
    /// About what a niche takes, with the slack of its tables.
    pub(super) const NICHE_BYTES: usize = 2 * size_of::<Niche>() + 48;

    pub(super) fn new(worth: f64, version: u64) -> Self {
        Self { worth, version, ..Self::default() }
    }

    pub(super) fn size(&self) -> usize {
        self.niches.len() + self.forgotten
    }

    /// Counts a visit, and says whether it is the first.
    pub(super) fn visit(&mut self, key: u64, effort: u32, arrival: &mut Arrival) -> bool {
        let (known, entry) = (self.niches.len(), self.niches.entry(key));
        let (index, niche) = (entry.index(), entry.or_default());
        niche.effort = niche.effort.saturating_add(effort);
        match &niche.shortest {
            Some(old) if arrival.depth * 10 >= old.depth() * 9 => {
                if niche.wants_latest && arrival.scenes == old.scenes {
                    (niche.latest, niche.wants_latest) = ((arrival.cell)(), false);
                }
            }
            _ => niche.shortest = (arrival.cell)().or(niche.shortest.take()),
        }
        if !std::mem::replace(&mut niche.is_queued, true) {
            self.queue.push(Reverse((niche.effort, (key >> 20) as u32, index as u32)));
        }
        index == known
    }

    /// The niche that has had the least effort.
    fn freshest(&mut self) -> Option<usize> {
        loop {
            let mut top = self.queue.peek_mut()?;
            let Reverse((effort, _, index)) = &mut *top;
            let niche = &mut self.niches[*index as usize];
            if niche.shortest.is_none() {
                niche.is_queued = false;
                std::collections::binary_heap::PeekMut::pop(top);
            } else if std::mem::replace(effort, niche.effort) == niche.effort {
                return Some(*index as usize);
            }
        }
    }

    /// A view in which everything is new is fooled by something, so a small one is worth more.
    pub(super) fn rarity(&self) -> f64 {
        self.worth / (self.size() as f64 + SMALL_VIEW)
    }

    /// How much a round from here promises.
    pub(super) fn promise(&mut self) -> f64 {
        let Some(index) = self.freshest() else { return 0.0 };
        let tiredness = 1.0 + f64::from(self.niches[index].effort) / FAIR_TRIAL;
        self.rarity() / (tiredness * tiredness * tiredness)
    }

    /// Picks a niche to go on from, and one of its cells.
    pub(super) fn choose(&mut self, dice: &mut Dice) -> Option<(u64, u32, Rc<Cell>)> {
        let mut index = self.freshest()?;
        // The way on is most often near what was found last.
        if dice.chance(0.4) {
            let count = self.niches.len();
            // With one draw, a bottleneck is tried again however often it has been.
            let draws = if dice.chance(0.6) { 1 } else { 4 };
            let recent =
                (0..draws).map(|_| count - 1 - (dice.unit().powi(4) * count as f64) as usize);
            let kept = recent.filter(|&it| self.niches[it].shortest.is_some());
            index = kept.min_by_key(|&it| self.niches[it].effort).unwrap_or(index);
        }
        let (&key, niche) = self.niches.get_index_mut(index)?;
        (niche.effort, niche.rounds) =
            (niche.effort.saturating_add(2), niche.rounds.saturating_add(1));
        self.last_key = key;
        let latest = niche.latest.clone().filter(|_| dice.chance(0.5));
        niche.wants_latest |= niche.rounds >= 2 && (niche.latest.is_none() || latest.is_some());
        Some((key, niche.rounds, latest.or(niche.shortest.clone())?))
    }

    pub(super) fn drop_cells(&mut self, is_dropped: impl Fn(&Cell) -> bool) {
        for niche in self.niches.values_mut() {
            niche.latest.take_if(|cell| is_dropped(cell));
            if niche.shortest.as_deref().is_some_and(&is_dropped) {
                niche.shortest = niche.latest.take();
            }
        }
    }

    pub(super) fn forget(&mut self) {
        *self = Self { forgotten: self.size(), ..Self::new(self.worth, self.version) };
    }
}

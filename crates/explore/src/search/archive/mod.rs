//! Keeps the states that are new in some way, and picks one to go on from.

mod cell;
mod lens;
mod upkeep;
mod view;

use std::rc::Rc;

pub(super) use cell::Cell;
use cell::Ledger;
use lens::FAMILIES;
pub(super) use lens::Lens;
use view::{Arrival, View};

use super::{
    dice::Dice,
    fields::{Fields, Measure, Reading},
    hash::Map,
};
use crate::Checkpoint;

/// Something new is notable if its view's worth, times the offers for each of its niches, is more.
const NOTABLE: f64 = 30.0;
/// The same for the view that a round is exploring.
const SOUGHT: f64 = 6.0;

pub(super) struct Archive {
    views: Map<Lens, View>,
    ledger: Rc<Ledger>,
    memory: usize,
    /// How many states it has been offered.
    offers: usize,
    /// The least distance to the goal so far.
    nearest: i64,
    keys: Vec<(Lens, u64)>,
}

/// A state that has been reached.
pub(super) struct Offer<'a> {
    pub(super) reading: &'a Reading,
    /// The state before the move that led to it.
    pub(super) before: Option<&'a Reading>,
    pub(super) measures: &'a [(Measure, i64)],
    pub(super) held: &'a [usize],
    pub(super) depth: usize,
    /// The lens through which the round's start was chosen.
    pub(super) lens: Option<Lens>,
}

/// What was new in a state.
#[derive(Default)]
pub(super) struct Novelty {
    /// Something in a view where that is no common thing.
    pub(super) is_notable: bool,
    /// Something in the view that the round is exploring.
    pub(super) is_sought: bool,
    /// The value of a variable that changes rarely.
    pub(super) is_event: bool,
    pub(super) cell: Option<Rc<Cell>>,
}

/// Where a round begins.
pub(super) struct Choice {
    pub(super) lens: Lens,
    pub(super) key: u64,
    /// How many rounds have begun in its niche, with this one.
    pub(super) rounds: u32,
    /// Whether it was chosen for the value of a variable that seldom changes.
    pub(super) is_event: bool,
    pub(super) cell: Rc<Cell>,
}

fn is_event(fields: &Fields, lens: Lens, view: &View) -> bool {
    let is_seldom = matches!(lens, Lens::Value(it) if fields.variables[it].is_seldom());
    is_seldom && view.worth >= 1.0 && view.size() <= 32
}

impl Archive {
    pub(super) fn new(memory: usize) -> Self {
        let (views, ledger, keys) = Default::default();
        Self { views, ledger, memory, offers: 0, nearest: i64::MAX, keys }
    }

    pub(super) fn cells(&self) -> usize {
        self.ledger.alive.get()
    }

    /// Shows a state to every view. `checkpoint` is called if one of them wants to keep it.
    pub(super) fn offer(
        &mut self,
        fields: &Fields,
        offer: &Offer,
        checkpoint: &mut dyn FnMut() -> Option<Checkpoint>,
    ) -> Novelty {
        self.offers += 1;
        Lens::keys(fields, offer.reading, &mut self.keys);
        Lens::leaf_keys(fields, (offer.before, offer.reading), &mut self.keys);
        if !self.comes_nearest(offer.measures) {
            self.keys.retain(|(lens, _)| *lens != Lens::Nearest);
        }

        let (mut novelty, mut made, scenes) = (Novelty::default(), None, offer.reading.scenes);
        let mut make =
            || checkpoint().map(|it| self.ledger.cell(it, offer.measures, offer.held, scenes));
        let cell = &mut || made.get_or_insert_with(&mut make).clone();
        let mut arrival = Arrival { depth: offer.depth, scenes, cell };
        for &(lens, key) in &self.keys {
            let new_view = || View::new(lens.worth(fields), lens.version(fields));
            let view = self.views.entry(lens).or_insert_with(new_view);
            // Time spent standing on a ledge must not make it look better known than the fall beside it.
            let has_stayed =
                std::mem::replace(&mut view.last_key, key) == key && lens.family() != 0;
            if view.visit(key, (!has_stayed).into(), &mut arrival) {
                let surprise = view.rarity() * (self.offers as f64 + 1000.0);
                novelty.is_sought |= Some(lens) == offer.lens && surprise > SOUGHT;
                novelty.is_notable |= surprise > NOTABLE;
                novelty.is_event |= is_event(fields, lens, view);
            }
        }
        novelty.cell = made.flatten();
        if self.offers.is_multiple_of(64) || self.ledger.bytes.get() > self.memory {
            self.fit();
        }
        novelty
    }

    fn comes_nearest(&mut self, measures: &[(Measure, i64)]) -> bool {
        let Some(&(_, distance)) = measures.iter().find(|it| it.0 == Measure::Distance) else {
            return false;
        };
        if distance < self.nearest {
            self.nearest = distance;
            self.views.shift_remove(&Lens::Nearest);
        }
        distance == self.nearest
    }

    pub(super) fn choose(&mut self, fields: &Fields, dice: &mut Dice) -> Option<Choice> {
        let promises = self.views.iter_mut().map(|(lens, view)| (lens.family(), view.promise()));
        let (promises, mut families) = (Vec::from_iter(promises), [0.0_f64; FAMILIES]);
        promises.iter().for_each(|&(family, it)| families[family] = families[family].max(it));
        // The last step to the goal may take many tries, so its family never tires altogether.
        let nearest = Lens::Nearest.family();
        let family = match families[nearest] > 0.0 && dice.chance(0.25) {
            true => nearest,
            false => dice.weighted(families.into_iter())?,
        };
        let within = promises.iter().map(|&(of, it)| if of == family { it * it } else { 0.0 });
        let (&lens, view) = self.views.get_index_mut(dice.weighted(within)?)?;
        let (key, rounds, cell) = view.choose(dice)?;
        let is_event = is_event(fields, lens, view);
        Some(Choice { lens, key, rounds, is_event, cell })
    }

    /// Makes a niche less likely to be chosen again.
    pub(super) fn discourage(&mut self, choice: &Choice) {
        let view = self.views.get_mut(&choice.lens);
        if let Some(niche) = view.and_then(|view| view.niches.get_mut(&choice.key)) {
            niche.effort = niche.effort.saturating_add(2 + niche.effort / 16);
        }
    }

    pub(super) fn remove(&mut self, cell: &Cell) {
        self.views.values_mut().for_each(|view| view.drop_cells(|it| it.serial == cell.serial));
    }
}

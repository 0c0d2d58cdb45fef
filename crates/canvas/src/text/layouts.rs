//! Remembers layouts. A new text takes over the buffers of one that is no longer shown, so a clock
//! allocates nothing.

use std::{collections::HashMap, hash::BuildHasher, rc::Rc};

use super::{layout::Layout, order::Order};
use crate::CanvasCache;

/// A period ends with each frame, or when this many bytes of new text have been set in it.
const PERIOD: usize = 128 << 10;
/// What each text counts for besides its own bytes.
const OVERHEAD: usize = 64;
/// When the slots have room for more bytes than this, those not in use are freed.
const BUDGET: usize = 512 << 10;
/// The room of the smallest slots, and the most that is reserved in advance.
const SMALLEST: usize = 16;
const RESERVED: usize = 256;
const SIZES: usize = (CanvasCache::MAX_TEXT / SMALLEST).ilog2() as usize + 1;

#[derive(Default)]
pub(super) struct Layouts {
    /// Each has slots with twice the room of the one before.
    shelves: [Shelf; SIZES],
    /// From the hash of an order to its place on its shelf.
    index: HashMap<u64, usize>,
    period: u64,
    fresh_bytes: usize,
    room: usize,
}

#[derive(Default)]
struct Shelf {
    slots: Vec<Slot>,
    /// The slots before this one have been found to be in use in this period.
    searched: usize,
}

#[derive(Default)]
struct Slot {
    hash: u64,
    order: Order,
    layout: Rc<Layout>,
    last_used: u64,
}

impl Slot {
    /// What the last frame showed may be yet to come in this one.
    fn is_in_use(&self, period: u64) -> bool {
        period - self.last_used < 2
    }
}

impl Layouts {
    /// The layout of an order, which `set` fills in if it is not known.
    pub(super) fn get(&mut self, order: &Order, set: &mut dyn FnMut(&mut Layout)) -> Rc<Layout> {
        let room = order.text.len().next_power_of_two().max(SMALLEST);
        let (shelf, hash) =
            ((room / SMALLEST).ilog2() as usize, self.index.hasher().hash_one(order));
        let known = self.index.get(&hash).and_then(|&at| self.shelves[shelf].slots.get_mut(at));
        if let Some(slot) = known.filter(|slot| slot.order == *order) {
            slot.last_used = self.period;
            return slot.layout.clone();
        }

        if self.fresh_bytes > PERIOD {
            self.end_period();
        }
        self.fresh_bytes += order.text.len() + OVERHEAD;
        let at = self.free_slot(shelf, room);
        self.index.insert(hash, at);
        let slot = &mut self.shelves[shelf].slots[at];
        (slot.hash, slot.last_used) = (hash, self.period);
        slot.order.copy_from(order);
        if Rc::strong_count(&slot.layout) > 1 {
            slot.layout = Rc::default();
        }
        if let Some(layout) = Rc::get_mut(&mut slot.layout) {
            layout.clear();
            layout.glyphs.reserve(room.min(RESERVED));
            layout.cells.reserve(room.min(RESERVED));
            set(layout);
        }
        slot.layout.clone()
    }

    pub(super) fn end_period(&mut self) {
        (self.period, self.fresh_bytes) = (self.period + 1, 0);
        self.shelves.iter_mut().for_each(|shelf| shelf.searched = 0);
        if self.room <= BUDGET {
            return;
        }
        self.index.clear();
        self.room = 0;
        for (size, Shelf { slots, .. }) in self.shelves.iter_mut().enumerate() {
            slots.retain(|slot| slot.is_in_use(self.period));
            self.room += slots.len() * ((SMALLEST << size) + OVERHEAD);
            for (at, slot) in slots.iter().enumerate() {
                self.index.insert(slot.hash, at);
            }
        }
    }

    fn free_slot(&mut self, shelf: usize, room: usize) -> usize {
        let Shelf { slots, searched } = &mut self.shelves[shelf];
        *searched += slots[*searched..].iter().take_while(|it| it.is_in_use(self.period)).count();
        if let Some(slot) = slots.get(*searched) {
            self.index.remove(&slot.hash);
        } else {
            let order = Order { text: String::with_capacity(room), ..Order::default() };
            slots.push(Slot { order, ..Slot::default() });
            self.room += room + OVERHEAD;
            // A table that is under half full makes room for new keys without allocating.
            self.index.reserve(self.index.len() + 4);
        }
        *searched
    }
}

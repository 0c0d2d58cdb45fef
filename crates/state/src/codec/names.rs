use std::{collections::HashMap, ptr};

use super::{Output, wire::MAX_NAME};
use crate::fault::Fault;

const RECENT_BITS: u32 = 9;
const RECENT: usize = 1 << RECENT_BITS;

/// Numbers the field and variant names of one value, so that each is stored once.
#[derive(Default)]
pub(super) struct Names<'n> {
    list: Vec<&'n str>,
    numbers: HashMap<&'n str, usize>,
    /// serde hands over the same literal each time, so its address finds it without hashing it.
    /// Open addressing, and never much over half full.
    recent: Box<[Option<(&'n str, usize)>]>,
    /// The slots that are in use, so that a small value does not pay for clearing them all.
    recent_slots: Vec<usize>,
}

impl<'n> Names<'n> {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.renumber();
    }

    /// The names in the order of their numbers.
    pub(super) fn all(&self) -> &[&'n str] {
        &self.list
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub(super) fn number(&mut self, name: &'n str) -> usize {
        let scrambled = (name.as_ptr() as usize as u32).wrapping_mul(0x9e37_79b9);
        let mut slot = (scrambled >> (32 - RECENT_BITS)) as usize;
        while let Some((recent, number)) = self.recent[slot] {
            if ptr::eq(recent, name) {
                return number;
            }
            slot = (slot + 1) % RECENT;
        }
        self.look_up(name, slot)
    }

    fn look_up(&mut self, name: &'n str, free_slot: usize) -> usize {
        let number = *self.numbers.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len()
        });
        self.recent[free_slot] = Some((name, number));
        self.recent_slots.push(free_slot);
        if self.recent_slots.len() > RECENT / 2 {
            self.forget_recent();
        }
        number
    }

    fn forget_recent(&mut self) {
        if self.recent.is_empty() {
            self.recent = [None; RECENT].into();
        }
        self.recent_slots.drain(..).for_each(|slot| self.recent[slot] = None);
    }

    /// Makes the numbers independent of the order in which the names were met.
    pub(super) fn sort(&mut self) {
        self.list.sort_unstable();
        self.renumber();
    }

    fn renumber(&mut self) {
        self.numbers.clear();
        self.numbers.extend(self.list.iter().copied().zip(1..));
        self.forget_recent();
    }

    pub(super) fn write(&self, out: &mut Output) -> Result<(), Fault> {
        for name in &self.list {
            if name.len() > MAX_NAME {
                return Err(Fault::other(format!("`{name}` is longer than {MAX_NAME} bytes")));
            }
            out.counted(name.as_bytes());
        }
        Ok(())
    }
}

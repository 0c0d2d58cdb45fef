use std::sync::{Arc, Weak};

use indexmap::{IndexMap, map::Entry};

/// A renderer's copies `G` of shared data `T`, each of which lasts as long as its original.
///
/// A draw list names images and meshes by `Arc`. A renderer uploads one when it first sees it and
/// frees it when everyone has let go, so a new device needs nothing but the next frame.
pub struct Resident<T: ?Sized, G> {
    // The `Weak` keeps the allocation, so its address cannot come to mean something else.
    copies: IndexMap<usize, (Weak<T>, G)>,
}

impl<T: ?Sized, G> Resident<T, G> {
    /// The copy of `original`, if there is one.
    pub fn get(&self, original: &Arc<T>) -> Option<&G> {
        self.copies.get(&Arc::as_ptr(original).addr()).map(|(_, copy)| copy)
    }

    /// The copy of `original`, which `upload` makes if there is none.
    pub fn get_or_upload<E>(
        &mut self,
        original: &Arc<T>,
        upload: impl FnOnce(&T) -> Result<G, E>,
    ) -> Result<&mut G, E> {
        let (_, copy) = match self.copies.entry(Arc::as_ptr(original).addr()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((Arc::downgrade(original), upload(original)?)),
        };
        Ok(copy)
    }

    /// Hands `free` each copy whose original is gone.
    pub fn sweep(&mut self, mut free: impl FnMut(G)) {
        let orphans = self.copies.extract_if(.., |_, (original, _)| original.strong_count() == 0);
        orphans.for_each(|(_, (_, copy))| free(copy));
    }

    /// Every copy.
    pub fn copies(&self) -> impl ExactSizeIterator<Item = &G> {
        self.copies.values().map(|(_, copy)| copy)
    }
}

impl<T: ?Sized, G> Default for Resident<T, G> {
    fn default() -> Self {
        Self { copies: IndexMap::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_made_once_and_freed_after_its_original() {
        let (mut resident, mut freed) = (Resident::default(), vec![]);
        let original = Arc::new("pixels");
        assert_eq!(resident.get_or_upload(&original, |_| Ok::<_, ()>(1)), Ok(&mut 1));
        assert_eq!(resident.get_or_upload(&original, |_| Ok::<_, ()>(2)), Ok(&mut 1));
        resident.sweep(|copy| freed.push(copy));
        assert!(freed.is_empty());
        drop(original);
        resident.sweep(|copy| freed.push(copy));
        assert_eq!((freed, resident.copies().len()), (vec![1], 0));
    }
}

//! Keeps the archive within its memory, and in step with what has been learnt of the variables.

use std::rc::Rc;

use super::{Archive, Arrival, Cell, Lens, View};
use crate::search::{
    fields::{Fields, Reading},
    hash::Map,
};

impl Archive {
    /// Drops what is least worth keeping, if there is too much.
    pub(super) fn fit(&mut self) {
        let niche_bytes = |views: &Map<Lens, View>| {
            views.values().map(|view| view.niches.len() * View::NICHE_BYTES).sum::<usize>()
        };
        while niche_bytes(&self.views) > self.memory / 3 {
            let glut = |view: &View| view.niches.len() as f64 / view.worth;
            let most = self.views.values_mut().max_by(|a, b| glut(a).total_cmp(&glut(b)));
            most.into_iter().for_each(View::forget);
        }
        let room = self.memory - niche_bytes(&self.views);
        if self.ledger.bytes.get() <= room {
            return;
        }

        let mut worths = Map::<u64, (f64, usize)>::default();
        for view in self.views.values() {
            for niche in view.niches.values() {
                let worth = view.rarity() / f64::from(niche.effort).max(1.0).sqrt().sqrt();
                let spare = niche.latest.iter().map(|cell| (cell, worth / 8.0));
                for (cell, worth) in niche.shortest.iter().map(|cell| (cell, worth)).chain(spare) {
                    let (best, _) = worths.entry(cell.serial).or_insert((0.0, cell.bytes));
                    *best = best.max(worth);
                }
            }
        }
        worths.sort_by(|_, a, _, b| b.0.total_cmp(&a.0));
        let mut bytes = 0;
        worths.retain(|_, (_, own)| {
            bytes += *own;
            bytes <= room / 4 * 3
        });
        self.views
            .values_mut()
            .for_each(|it| it.drop_cells(|cell| !worths.contains_key(&cell.serial)));
    }

    /// Sorts the cells of each view whose lens has changed anew. Says how many it has had to read.
    pub(in crate::search) fn review(
        &mut self,
        fields: &mut Fields,
        read: &mut dyn FnMut(&Cell, &mut Fields, &mut Reading) -> bool,
    ) -> usize {
        self.views.retain(|lens, view| {
            view.worth = lens.worth(fields);
            view.worth > 0.0
        });
        // Each cell, and the effort that it takes along into each view.
        let mut moving = Map::<u64, (Rc<Cell>, Vec<(Lens, u32)>)>::default();
        for (&lens, view) in &mut self.views {
            let version = lens.version(fields);
            if version != view.version {
                let old = std::mem::replace(view, View::new(view.worth, version));
                for niche in old.niches.into_values() {
                    let Some(cell) = niche.shortest else { continue };
                    let (_, lenses) = moving.entry(cell.serial).or_insert((cell, Vec::new()));
                    lenses.push((lens, niche.effort));
                }
            }
        }
        moving.sort_keys();

        let mut reading = Reading::default();
        for (cell, lenses) in moving.values() {
            if !read(cell, fields, &mut reading) {
                continue;
            }
            Lens::keys(fields, &reading, &mut self.keys);
            Lens::leaf_keys(fields, (None, &reading), &mut self.keys);
            let (depth, scenes) = (cell.depth(), cell.scenes);
            let mut arrival = Arrival { depth, scenes, cell: &mut || Some(cell.clone()) };
            for &(lens, key) in &self.keys {
                let effort = lenses.iter().find(|it| it.0 == lens).map(|it| it.1);
                if let Some((effort, view)) = effort.zip(self.views.get_mut(&lens)) {
                    view.visit(key, effort, &mut arrival);
                }
            }
        }
        moving.len()
    }
}

use ttf_parser::{
    Face, GlyphId, Tag,
    gpos::{PairAdjustment, PositioningSubtable},
    kern,
    opentype_layout::LayoutTable,
};

/// Real fonts have a few dozen. One with millions must not stall every pair of letters.
const MAX_SUBTABLES: usize = 1024;

/// A font's pair kerning: from `GPOS`, or else from the older `kern` table.
#[derive(Default)]
pub(crate) struct Kerning<'a> {
    /// Subtables, each with the index of its lookup.
    pairs: Vec<(u16, PairAdjustment<'a>)>,
    older: Vec<kern::Subtable<'a>>,
}

impl<'a> Kerning<'a> {
    pub(crate) fn of(face: &Face<'a>) -> Self {
        let pairs = face.tables().gpos.map(pair_adjustments).unwrap_or_default();
        let older = face.tables().kern.filter(|_| pairs.is_empty()).into_iter();
        let older = older.flat_map(|table| table.subtables).take(MAX_SUBTABLES);
        let is_plain = |it: &kern::Subtable| it.horizontal && !it.variable && !it.has_cross_stream;
        Self { pairs, older: older.filter(is_plain).collect() }
    }

    /// What to add between two glyphs, in font units.
    pub(crate) fn between(&self, left: GlyphId, right: GlyphId) -> i32 {
        // Lookups add up, but within one only the first subtable that knows the pair counts.
        let lookups = self.pairs.chunk_by(|a, b| a.0 == b.0);
        let newer = lookups.filter_map(|it| it.iter().find_map(|it| adjust(&it.1, left, right)));
        let older = self.older.iter().filter_map(|table| table.glyphs_kerning(left, right));
        newer.chain(older).map(i32::from).sum()
    }
}

fn pair_adjustments(table: LayoutTable<'_>) -> Vec<(u16, PairAdjustment<'_>)> {
    let features = table.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
    let mut indices: Vec<_> =
        features.flat_map(|it| it.lookup_indices).take(MAX_SUBTABLES * 16).collect();
    indices.sort_unstable();
    indices.dedup();
    let lookups = indices.into_iter().filter_map(|index| Some((index, table.lookups.get(index)?)));
    let subtables = lookups.flat_map(|(index, lookup)| {
        lookup.subtables.into_iter().map(move |subtable| (index, subtable))
    });
    let pairs = subtables.take(MAX_SUBTABLES).filter_map(|(index, subtable)| match subtable {
        PositioningSubtable::Pair(pairs) => Some((index, pairs)),
        _ => None,
    });
    pairs.collect()
}

fn adjust(subtable: &PairAdjustment, left: GlyphId, right: GlyphId) -> Option<i16> {
    let covered = subtable.coverage().get(left)?;
    let (first, _) = match subtable {
        PairAdjustment::Format1 { sets, .. } => sets.get(covered)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(left), classes.1.get(right)))?
        }
    };
    Some(first.x_advance)
}

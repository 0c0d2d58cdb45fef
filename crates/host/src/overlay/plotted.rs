use greenroom_devtools::{HistoryPoint, ValueHistory};
use greenroom_timeline::{Change, Changes};

/// The changes of a value, as the State panel plots them.
pub(super) fn history(found: Changes) -> ValueHistory {
    let first = HistoryPoint {
        tick: found.first_tick,
        value: found.first_value,
        by: "as far back as a rewind reaches".into(),
        ..HistoryPoint::default()
    };
    let point = |Change { tick, played, value, by, unknown_since, .. }| HistoryPoint {
        tick,
        played,
        value,
        by,
        follows_gap: unknown_since.is_some(),
    };
    let points = std::iter::once(first).chain(found.changes.into_iter().map(point)).collect();
    ValueHistory { points, ticks: found.ticks }
}

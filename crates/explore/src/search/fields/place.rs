//! Finds the variables that say where the player is.

use super::{Kind, Role, Variable};

/// What scores less is not steered, or has no room to move in.
const MIN_SCORE: f64 = 0.3;

/// The best steered variable of a section, and the other coordinates beside it.
pub(super) fn find(variables: &[Variable], section: usize, old: &[usize]) -> Vec<usize> {
    let scored = variables.iter().enumerate().filter(|(_, it)| it.section == section);
    // To change the place is to sort the archive anew, so the old one has a head start.
    let lead = |index| if old.contains(&index) { 1.15 } else { 1.0 };
    let scored = Vec::from_iter(scored.map(|(index, it)| (index, it, score(it) * lead(index))));
    // A point of contact follows the hero too, but is not always there.
    let rank = |it: &(usize, &Variable, f64)| it.2 * f64::from(it.1.tally.stays).powi(4);
    let fit = scored.iter().copied().filter(|it| it.2 >= MIN_SCORE);
    let Some((index, best, top)) = fit.max_by(|a, b| rank(a).total_cmp(&rank(b))) else {
        return Vec::new();
    };

    let (parent, name) = split(best);
    let beside = scored.iter().filter(|(other, it, _)| {
        *other != index && (it.kind, it.columns, split(it).0) == (best.kind, best.columns, parent)
    });
    let mut place = Vec::from_iter(
        beside.clone().filter(|(_, it, _)| are_axes(name, split(it).1)).map(|it| it.0),
    );
    if place.is_empty() {
        let second = beside.filter(|it| it.2 > 0.6 * top).max_by(|a, b| a.2.total_cmp(&b.2));
        place.extend(second.map(|it| it.0));
    }
    place.push(index);
    place.sort_unstable();
    place
}

fn score(variable: &Variable) -> f64 {
    let tally = &variable.tally;
    let is_fit = matches!(variable.kind, Kind::Integer | Kind::Float)
        && !matches!(variable.role, Role::Counter | Role::Noise);
    if !is_fit || tally.small_step() == 0.0 {
        return 0.0;
    }
    // A velocity is steered as well as a position is, but spans only a few of its steps.
    let room = (tally.span() / tally.small_step()).clamp(1.0, 200.0).log2();
    // A camera follows the hero, but goes on moving when the hero has stopped.
    let calm = 1.0 - 0.7 * tally.idle.rate();
    let steering = tally.two_way_steering() + 0.3 * tally.influences().fold(0.0, f64::max);
    steering * room * calm
}

fn split(variable: &Variable) -> (&str, &str) {
    variable.name.rsplit_once('.').unwrap_or_default()
}

/// Whether two names differ only in an `x`, `y` or `z`.
fn are_axes(one: &str, other: &str) -> bool {
    let mut unlike = one.bytes().zip(other.bytes()).filter(|(a, b)| a != b);
    one.len() == other.len()
        && matches!((unlike.next(), unlike.next()), (Some((b'x'..=b'z', b'x'..=b'z')), None))
}

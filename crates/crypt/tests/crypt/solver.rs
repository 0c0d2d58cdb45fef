//! A breadth-first search, on the game's own rules.

use std::collections::{HashSet, VecDeque};

use crypt::rules::{Board, Direction, Fate, Ground, Move, Room, Rules};

pub(crate) const MOVES: [Move; 6] = [
    Move::Step(Direction::Up),
    Move::Step(Direction::Right),
    Move::Step(Direction::Down),
    Move::Step(Direction::Left),
    Move::TurnLeft,
    Move::TurnRight,
];

/// A shortest way out, if there is any.
pub(crate) fn solve(rules: Rules, room: &Room) -> Option<Vec<Move>> {
    solve_with(rules, room, |_, _| true)
}

/// The same, by the moves that are allowed.
pub(crate) fn solve_with(
    rules: Rules,
    room: &Room,
    allowed: impl Fn(&Board, Move) -> bool,
) -> Option<Vec<Move>> {
    let (cycle, mut seen) = (cycle(room), HashSet::new());
    let mut queue = VecDeque::from([(Board::new(room), Vec::new())]);
    while let Some((board, path)) = queue.pop_front() {
        for action in MOVES.into_iter().filter(|&action| allowed(&board, action)) {
            let mut next = board.clone();
            if rules.play(room, &mut next, action).is_err() {
                continue;
            }
            let path = [&path[..], &[action]].concat();
            if next.fate == Some(Fate::Escaped) {
                return Some(path);
            }
            // Boards with the same future are one.
            next.turns %= cycle;
            next.slain.sort_by_key(|at| at.to_array());
            next.fallen.sort_by_key(|at| at.to_array());
            if next.fate.is_none() && seen.insert(next.clone()) {
                queue.push_back((next, path));
            }
        }
    }
    None
}

/// After so many turns, all spikes count as they did at first.
fn cycle(room: &Room) -> u32 {
    let repeats = |turns: &u32| {
        room.tiles
            .values()
            .all(|it| !matches!(it, Ground::Spikes(it) if !turns.is_multiple_of(it.last)))
    };
    (1..).find(repeats).expect("the range has no end")
}

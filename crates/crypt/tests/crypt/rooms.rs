//! Each room can be won, states its best truly, and needs what it teaches.

use crypt::{
    ROOMS,
    rules::{Board, Ground, Make, Move, Room, Rules},
};

use crate::{
    rig::level,
    solver::{solve, solve_with},
};

fn room(name: &str) -> Room {
    level(&format!("rooms/{name}.tmx")).room
}

fn best(room: &Room) -> Option<usize> {
    solve(Rules::default(), room).map(|moves| moves.len())
}

fn best_without(room: &Room, banned: impl Fn(&Board, Move) -> bool) -> Option<usize> {
    solve_with(Rules::default(), room, |board, action| !banned(board, action)).map(|it| it.len())
}

fn repaved(room: &Room, is_old: fn(Ground) -> bool, new: Ground) -> Room {
    let mut room = room.clone();
    room.tiles.values_mut().filter(|ground| is_old(**ground)).for_each(|ground| *ground = new);
    room
}

#[test]
fn each_room_can_be_won_in_its_best_and_in_no_fewer() {
    let wrong = ROOMS.into_iter().filter_map(|(file, _)| {
        let level = level(&file.name());
        assert!(!level.hint.is_empty(), "{file:?} has no hint");
        match best(&level.room) {
            Some(moves) if level.best == Some(moves as u32) => None,
            Some(moves) => Some(format!("set `best` to {moves} in {}", file.name())),
            None => Some(format!("{} cannot be won", file.name())),
        }
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_hazard_is_only_for_show() {
    for (file, _) in ROOMS {
        let level = level(&file.name());
        let (room, mut tame) = (&level.room, level.room.clone());
        tame.skeletons.iter_mut().for_each(|skeleton| skeleton.make = Make::Iron);
        let harmless = [
            ("wooden skeletons", tame),
            ("pits", repaved(room, |it| it == Ground::Pit, Ground::Floor)),
            ("cracks", repaved(room, |it| it == Ground::Cracked, Ground::Floor)),
            ("spikes", repaved(room, |it| matches!(it, Ground::Spikes(_)), Ground::Floor)),
        ];
        for (hazard, easier) in harmless {
            if easier.tiles != room.tiles || easier.skeletons != room.skeletons {
                let moves = best(&easier).map(|moves| moves as u32);
                assert!(
                    moves.is_some() && moves < level.best,
                    "the {hazard} of {file:?} cost nothing"
                );
            }
        }
    }
}

#[test]
fn the_first_room_needs_no_turn_and_the_second_does() {
    let is_turn = |_: &Board, action| !matches!(action, Move::Step(_));
    assert!(best_without(&room("first-steps"), is_turn).is_some());
    assert_eq!(best_without(&room("quarter-turn"), is_turn), None);
}

#[test]
fn backing_out_needs_a_step_backwards() {
    let is_back = |board: &Board, action| {
        board.hero.after(action).at == board.hero.at - board.hero.facing.offset()
    };
    assert_eq!(best_without(&room("backing-out"), is_back), None);
}

#[test]
fn elbow_room_is_about_the_corner() {
    let (room, lenient) =
        (room("elbow-room"), Rules { turn_sweeps_corner: false, ..Rules::default() });
    assert!(solve(lenient, &room).unwrap().len() < best(&room).unwrap());
}

#[test]
fn the_drop_needs_the_sword_over_a_pit() {
    assert_eq!(best(&repaved(&room("the-drop"), |it| it == Ground::Pit, Ground::Wall)), None);
}

#[test]
fn long_reach_needs_a_thrust_across_a_pit() {
    let room = room("long-reach");
    let is_across = |board: &Board, action| {
        let hero = board.hero;
        action == Move::Step(hero.facing) && board.ground(&room, hero.sword()) == Ground::Pit
    };
    assert_eq!(best_without(&room, is_across), None);
}

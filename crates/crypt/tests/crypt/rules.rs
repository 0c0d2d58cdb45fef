//! Each rule, in a room that is drawn as text.

use std::collections::BTreeMap;

use crypt::rules::{
    Blocked, Board,
    Direction::{self, Down, Left, Right, Up},
    Event, Fate, Ground, Hero, Make,
    Move::{self, Step, TurnLeft, TurnRight},
    Room, Rules, Skeleton, Spikes,
};
use greenroom::math::ivec2;

struct Puzzle {
    room: Room,
    board: Board,
}

impl Puzzle {
    /// An arrow is the hero, `W` and `I` are skeletons, and a digit is spikes that count to 3.
    fn new(rows: &str) -> Self {
        let (mut tiles, mut skeletons, mut start) = (BTreeMap::new(), Vec::new(), None);
        for (y, row) in (0..).zip(rows.split(' ')) {
            for (x, sign) in (0..).zip(row.chars()) {
                let at = ivec2(x, y);
                let facing = "^>v<".find(sign).map(|index| Direction::ALL[index]);
                start = start.or(facing.map(|facing| Hero { at, facing }));
                let make = "WI".find(sign).map(|index| [Make::Wooden, Make::Iron][index]);
                skeletons.extend(make.map(|make| Skeleton { at, make }));
                let ground = match (sign, sign.to_digit(10)) {
                    (_, Some(first)) => Ground::Spikes(Spikes { first, last: 3 }),
                    ('#', _) => Ground::Wall,
                    ('_', _) => Ground::Pit,
                    ('x', _) => Ground::Cracked,
                    ('D', _) => Ground::Door,
                    _ => Ground::Floor,
                };
                tiles.insert([x, y], ground);
            }
        }
        let room = Room { tiles, skeletons, start: start.expect("there is a hero") };
        Self { board: Board::new(&room), room }
    }

    #[track_caller]
    fn play(&mut self, action: Move) -> Vec<Event> {
        Rules::default().play(&self.room, &mut self.board, action).expect("there is room")
    }

    #[track_caller]
    fn blocker(&mut self, action: Move) -> [i32; 2] {
        let before = self.board.clone();
        let Err(Blocked(by)) = Rules::default().play(&self.room, &mut self.board, action) else {
            panic!("{action:?} was not blocked");
        };
        assert_eq!(self.board, before, "a blocked move takes no turn");
        by.to_array()
    }
}

#[test]
fn a_step_keeps_the_facing_and_a_turn_keeps_the_tile() {
    let mut puzzle = Puzzle::new("... .^. ...");
    assert_eq!(puzzle.play(Step(Left)), [Event::Stepped]);
    assert_eq!(puzzle.board.hero, Hero { at: ivec2(0, 1), facing: Up });
    assert_eq!(puzzle.play(TurnRight), [Event::Turned]);
    assert_eq!(puzzle.board.hero, Hero { at: ivec2(0, 1), facing: Right });
    assert_eq!(puzzle.board.turns, 2);
}

#[test]
fn the_hero_and_the_sword_both_need_room() {
    let mut puzzle = Puzzle::new(".#. #.. .^# .I.");
    let blockers = [Up, Left, Right, Down].map(|way| puzzle.blocker(Step(way)));
    assert_eq!(blockers, [[1, 0], [0, 1], [2, 2], [1, 3]]);
}

#[test]
fn a_turn_sweeps_the_corner_and_does_not_kill() {
    let mut puzzle = Puzzle::new("I.. .^#");
    assert_eq!([TurnLeft, TurnRight].map(|turn| puzzle.blocker(turn)), [[0, 0], [2, 1]]);
}

#[test]
fn the_sword_passes_over_a_pit_and_the_hero_does_not() {
    let mut puzzle = Puzzle::new("__ ^_");
    assert_eq!(puzzle.play(TurnRight), [Event::Turned]);
    assert_eq!(puzzle.blocker(Step(Right)), [1, 1]);
}

#[test]
fn a_thrust_kills_from_where_the_hero_stands() {
    let mut puzzle = Puzzle::new(">_W.I");
    assert_eq!(puzzle.play(Step(Right)), [Event::Slew(ivec2(2, 0))]);
    assert_eq!((puzzle.board.hero, puzzle.board.turns), (puzzle.room.start, 1));
}

#[test]
fn wood_kills_a_hero_beside_it_and_iron_does_not() {
    let mut puzzle = Puzzle::new(">... .IW.");
    assert_eq!(puzzle.play(Step(Right)), [Event::Stepped]);
    let fate = Fate::StruckFrom(ivec2(2, 1));
    assert_eq!(puzzle.play(Step(Right)), [Event::Stepped, Event::Ended(fate)]);
}

#[test]
fn spikes_kill_on_their_last_count_and_then_count_again() {
    let mut puzzle = Puzzle::new(">1.");
    assert_eq!(puzzle.play(Step(Right)), [Event::Stepped]);
    let impaled = [Event::Turned, Event::SpikesRose, Event::Ended(Fate::Impaled)];
    assert_eq!(puzzle.play(TurnLeft), impaled);

    let spikes = Spikes { first: 2, last: 3 };
    assert_eq!([0, 1, 2, 3, 4].map(|turns| spikes.count(turns)), [2, 3, 1, 2, 3]);
}

#[test]
fn a_cracked_floor_holds_until_the_hero_steps_off() {
    let mut puzzle = Puzzle::new(">x.");
    assert_eq!(puzzle.play(Step(Right)), [Event::Stepped]);
    assert_eq!(puzzle.play(TurnLeft), [Event::Turned]);
    assert_eq!(puzzle.play(Step(Right)), [Event::Stepped, Event::Crumbled(ivec2(1, 0))]);
    assert_eq!(puzzle.blocker(Step(Left)), [1, 0]);
    assert_eq!(puzzle.play(TurnLeft), [Event::Turned]);
}

#[test]
fn the_door_opens_when_the_last_skeleton_falls() {
    let mut puzzle = Puzzle::new("D>.II");
    assert_eq!(puzzle.blocker(Step(Left)), [0, 0]);
    assert_eq!(puzzle.play(Step(Right)), [Event::Slew(ivec2(3, 0))]);
    puzzle.play(Step(Right));
    assert_eq!(puzzle.play(Step(Right)), [Event::Slew(ivec2(4, 0)), Event::DoorOpened]);
    puzzle.play(Step(Left));
    assert_eq!(puzzle.play(Step(Left)), [Event::Stepped, Event::Ended(Fate::Escaped)]);
}

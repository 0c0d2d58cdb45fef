//! Small games, each of which panics when it is won.

use greenroom::{
    Button, Players,
    menus::{Options, OptionsMenu},
    prelude::*,
    ui::{Ui, button, column},
};
use serde::{Deserialize, Serialize};

use super::dressing::{Dressing, step, tile};

pub(super) const WON: &str = "victory";

/// Each key opens the door of its capital, and lies far from it. A `~` ends the attempt.
#[rustfmt::skip]
const MAZE: [&str; 15] = [
    "#####################",
    "#...#~#....~#a......#",
    "###.#.#.#.#########.#",
    "#~#...#.#.........#.#",
    "#.###.#.#########.#.#",
    "#..~#...#...#.......#",
    "#.###.###.#.#.#####.#",
    "#.#...#~..#~#c#b..#.#",
    "#.#.#####.#######.#.#",
    "#.#.#...#.#.....#...#",
    "#.#.#.#A#.#B###.#####",
    "#.#...#.#.#.#!#.....#",
    "#.#####.#.#.#.#####C#",
    "#...........#.......#",
    "#####################",
];

#[derive(Default, Serialize, Deserialize)]
struct Maze {
    x: i32,
    y: i32,
    has_key: [bool; 3],
    dressing: Dressing,
}

impl Scene for Maze {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let (at, way) = (ivec2(self.x + 1, self.y + 1), step(ctx));
        let to = at + way.unwrap_or_default();
        match tile(&MAZE, to) {
            b'#' => {}
            door @ b'A'..=b'C' if !self.has_key[usize::from(door - b'A')] => {}
            b'~' => (self.x, self.y, self.has_key) = Default::default(),
            b'!' if self.has_key == [true; 3] => panic!("{WON}"),
            floor => {
                if let b'a'..=b'c' = floor {
                    self.has_key[usize::from(floor - b'a')] = true;
                }
                (self.x, self.y) = (to.x - 1, to.y - 1);
            }
        }
        self.dressing.advance(ctx, at.as_vec2(), way.is_some());
        if ctx.input().pressed("cancel") {
            ctx.push(Title::default())?;
        }
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Title(Ui);

impl Scene for Title {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let menu = column([button("Options", 0), button("Quit", 1), button("New game", 2)]);
        match ctx.interact(&mut self.0, menu) {
            Some(0) => ctx.push(Options::default())?,
            Some(1) => ctx.quit(),
            Some(_) => ctx.goto(Maze::default())?,
            None => {}
        }
        Ok(())
    }
}

/// It lies behind a title, beside options that can rebind the keys.
pub(super) fn maze() -> Game {
    let actions = ["left", "right", "up", "down"].map(|action| (action, action));
    let game = Game::new("Maze").start(Title::default()).scene(Maze::default());
    game.plugin(OptionsMenu::new().actions(actions))
}

/// A wrong entry begins the combination again.
#[derive(Default, Serialize, Deserialize)]
struct Lock {
    right: usize,
    dressing: Dressing,
}

impl Lock {
    fn enter(&mut self, ctx: &mut Context, code: &[u8], entry: Option<usize>) -> Result {
        if let Some(entry) = entry {
            self.right =
                if usize::from(code[self.right] - b'0') == entry { self.right + 1 } else { 0 };
        }
        assert!(self.right < code.len(), "{WON}");
        self.dressing.advance(ctx, Vec2::ZERO, entry.is_some());
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Dial(Lock);

impl System for Dial {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let actions = ["left", "right", "up", "down", "confirm"];
        let entry = actions.into_iter().position(|action| ctx.input().pressed(action));
        self.0.enter(ctx, b"304112403321041302244013", entry)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Keypad(Lock);

impl System for Keypad {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let at = ctx.input().pointer().filter(|_| ctx.input().pressed("click"));
        let key = at.map(|at| (at / ctx.window_size() * vec2(3.0, 2.0)).as_uvec2());
        self.0.enter(ctx, b"40521353", key.map(|key| (key.x + 3 * key.y) as usize))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Cheat(Lock);

impl System for Cheat {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let keys = [Key::I, Key::Q, Key::K, Key::F].map(|key| Some(Button::Key(key)));
        let entry = keys.into_iter().position(|key| key == ctx.input().pressed_button());
        self.0.enter(ctx, b"0312203120", entry)
    }
}

/// The two players take turns.
#[derive(Default, Serialize, Deserialize)]
struct Duet(Lock);

impl System for Duet {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let presses = [(0, "left"), (0, "right"), (1, "left"), (1, "right")];
        let is_pressed = |(who, action)| ctx.player(who).is_ok_and(|it| it.pressed(action));
        let entry = presses.into_iter().position(is_pressed);
        self.0.enter(ctx, b"02131203", entry)
    }
}

#[derive(Serialize, Deserialize)]
struct Blank;

impl Scene for Blank {}

pub(super) fn dial() -> Game {
    Game::new("Dial").start(Blank).system(Dial::default())
}

pub(super) fn keypad() -> Game {
    Game::new("Keypad").start(Blank).system(Keypad::default())
}

pub(super) fn cheat() -> Game {
    Game::new("Cheat").start(Blank).system(Cheat::default())
}

pub(super) fn duet() -> Game {
    Game::new("Duet").start(Blank).system(Duet::default()).players(Players::new(2))
}

#[rustfmt::skip]
const STORE: [&str; 7] = [
    "########",
    "#...#.o#",
    "#......#",
    "#..##..#",
    "#......#",
    "#o.#...#",
    "########",
];

#[derive(Clone, Serialize, Deserialize)]
struct Floor {
    keeper: IVec2,
    crates: Vec<IVec2>,
}

/// Each crate must be pushed onto an `o`.
#[derive(Serialize, Deserialize)]
struct Store {
    floor: Floor,
    undo: Vec<Floor>,
    dressing: Dressing,
}

impl Scene for Store {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let (way, old) = (step(ctx), self.floor.clone());
        let is_free = |at| tile(&STORE, at) != b'#' && !old.crates.contains(&at);
        if let Some(way) = way {
            let to = old.keeper + way;
            let pushed = self.floor.crates.iter_mut().find(|it| **it == to && is_free(to + way));
            if pushed.map(|it| *it += way).is_some() || is_free(to) {
                self.floor.keeper = to;
                self.undo.push(old);
            }
        } else if ctx.input().pressed("cancel") {
            self.floor = self.undo.pop().unwrap_or(old);
        }
        assert!(self.floor.crates.iter().any(|&at| tile(&STORE, at) != b'o'), "{WON}");
        self.dressing.advance(ctx, self.floor.keeper.as_vec2(), way.is_some());
        Ok(())
    }
}

pub(super) fn store() -> Game {
    let floor = Floor { keeper: ivec2(1, 1), crates: vec![ivec2(2, 2), ivec2(5, 3)] };
    Game::new("Store").start(Store { floor, undo: Vec::new(), dressing: Dressing::default() })
}

/// To fall off is to begin again.
#[rustfmt::skip]
const LEDGES: [&str; 8] = [
    "                                                            ",
    "                                                            ",
    "                                                            ",
    "                                                          ! ",
    "                        ###                       ##   #####",
    "                   ###        ##             ###            ",
    "        ###   ###                  ###  ###                 ",
    "#####                                                       ",
];

#[derive(Default, Serialize, Deserialize)]
struct Ledges {
    position: Vec2,
    velocity: Vec2,
    is_grounded: bool,
    dressing: Dressing,
}

impl Scene for Ledges {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let under =
            |at: Vec2| tile(&LEDGES, (vec2(at.x + 24.0, at.y + 104.0) / 16.0).floor().as_ivec2());
        let jumps = self.is_grounded && ctx.input().pressed("confirm");
        self.velocity.x += (ctx.input().axis("left", "right") * 2.0 - self.velocity.x) * 0.3;
        self.velocity.y = if jumps { -4.6 } else { self.velocity.y + 0.25 };
        if under(self.position + self.velocity * Vec2::X) != b'#' {
            self.position.x += self.velocity.x;
        }
        let is_stopped = under(self.position + self.velocity * Vec2::Y) == b'#';
        self.is_grounded = is_stopped && self.velocity.y > 0.0;
        self.velocity.y *= f32::from(!is_stopped);
        self.position.y += self.velocity.y;
        if self.position.y > 12.0 {
            (self.position, self.velocity) = Default::default();
        }
        assert!(under(self.position) != b'!', "{WON}");
        self.dressing.advance(ctx, self.position, jumps);
        Ok(())
    }
}

pub(super) fn ledges() -> Game {
    Game::new("Ledges").start(Ledges::default())
}

/// Its progress is hidden in a number that looks like random state.
#[derive(Serialize, Deserialize)]
struct Safe {
    sealed: u64,
    has_hint: bool,
}

impl Safe {
    const CODE: [usize; 14] = [2, 0, 3, 3, 1, 0, 2, 1, 1, 3, 0, 0, 2, 3];

    fn right(&self) -> usize {
        self.sealed as usize % 16
    }
}

impl Scene for Safe {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        if self.has_hint {
            setup.hint("right entries", |safe, _| Ok(safe.right() as i64));
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let actions = ["left", "right", "up", "down"];
        let right = match actions.into_iter().position(|action| ctx.input().pressed(action)) {
            Some(entry) if entry == Self::CODE[self.right()] => self.right() + 1,
            Some(_) => 0,
            None => self.right(),
        };
        assert!(right < Self::CODE.len(), "{WON}");
        self.sealed = u64::from(ctx.random().bits()) << 8 | right as u64;
        Ok(())
    }
}

pub(super) fn safe(has_hint: bool) -> Game {
    Game::new("Safe").start(Safe { sealed: 0, has_hint })
}

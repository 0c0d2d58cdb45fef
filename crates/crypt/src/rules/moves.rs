use greenroom::math::IVec2;
use serde::{Deserialize, Serialize};

/// One of the four ways to step or to face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names explain themselves")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way to the next tile.
    pub fn offset(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][self as usize]
    }

    /// What maps and sprite sheets call it.
    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// The direction that is nearest to an offset.
    pub fn toward(offset: IVec2) -> Self {
        match (offset.x.abs() > offset.y.abs(), offset.x > 0, offset.y > 0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Down,
            (false, _, false) => Self::Up,
        }
    }

    fn clockwise(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// What the player can do with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A step, without turning.
    Step(Direction),
    /// A quarter turn anticlockwise.
    TurnLeft,
    /// A quarter turn clockwise.
    TurnRight,
}

/// The hero, who takes up two tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hero {
    /// The tile underfoot.
    pub at: IVec2,
    /// Where the sword points.
    pub facing: Direction,
}

impl Hero {
    /// The tile that the sword fills.
    pub fn sword(self) -> IVec2 {
        self.at + self.facing.offset()
    }

    /// Where a move would lead, if nothing were in the way.
    pub fn after(self, action: Move) -> Self {
        match action {
            Move::Step(direction) => Self { at: self.at + direction.offset(), ..self },
            Move::TurnLeft => Self { facing: self.facing.clockwise(3), ..self },
            Move::TurnRight => Self { facing: self.facing.clockwise(1), ..self },
        }
    }
}

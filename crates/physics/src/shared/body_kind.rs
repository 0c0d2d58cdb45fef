use serde::{Deserialize, Serialize};

/// What moves a `Body`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyKind {
    /// Gravity, contacts and joints do.
    Dynamic,
    /// Only the game does. It pushes and carries the others, and nothing stops it.
    Kinematic,
    /// Nothing does. A collider needs no body to be fixed, but the end of a joint does.
    Fixed,
}

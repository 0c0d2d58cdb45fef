use glam::{Vec2, vec2};
use greenroom_abstractions::{Button, InputEvent, Key, Mouse, Settings};
use greenroom_media::Name;

use crate::search::dice::Dice;

/// Something that a player can do.
#[derive(Clone, Copy, Debug)]
pub(super) enum Control {
    Action(u8, Name),
    Click(Mouse),
    Drag,
    /// A key by its place, for a game that reads those itself.
    Key,
    Type,
    Wheel,
    /// Moves a captured mouse.
    Look,
}

/// The events of a move: in its first tick, in each later one, and in one tick more.
#[derive(Default)]
pub(super) struct Events {
    pub(super) first: Vec<InputEvent>,
    pub(super) later: Vec<InputEvent>,
    pub(super) after: Vec<InputEvent>,
}

/// The window is clicked in so many columns and rows, of which the useful ones are learnt.
const GRID: (usize, usize) = (16, 9);
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789 -.";
#[rustfmt::skip]
const KEYS: [Key; 51] = { use Key::*; [
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace, Delete,
    ShiftLeft, ControlLeft, PageUp, PageDown, F1,
] };

impl Control {
    /// The first player's actions, then the other players', then the devices.
    pub(super) fn all(settings: &Settings) -> Vec<Self> {
        let players = 0..settings.players.clamp(1, 4) as u8;
        let actions =
            players.flat_map(|who| settings.actions.iter().map(move |&it| Self::Action(who, it)));
        let clicks = [Mouse::Left, Mouse::Right].map(Self::Click);
        actions
            .chain(clicks)
            .chain([Self::Drag, Self::Key, Self::Type, Self::Wheel, Self::Look])
            .collect()
    }

    /// How likely it is to be of use in a game of which nothing is known.
    pub(super) fn prior(self) -> f64 {
        match self {
            Self::Action(0, _) => 1.0,
            Self::Click(Mouse::Left) | Self::Key => 0.2,
            Self::Action(..) => 0.01,
            _ => 0.03,
        }
    }

    /// How many keys, places or directions it can be used with.
    pub(super) fn variants(self) -> usize {
        match self {
            Self::Action(..) => 1,
            Self::Click(_) | Self::Drag => GRID.0 * GRID.1,
            Self::Key => KEYS.len(),
            Self::Type => LETTERS.len(),
            Self::Wheel => 2,
            Self::Look => 4,
        }
    }

    pub(super) fn add_to(self, events: &mut Events, variant: usize, window: Vec2, dice: &mut Dice) {
        let mut press = |button: Button, at: Option<Vec2>, to: Option<Vec2>| {
            events.first.extend(at.map(InputEvent::PointerMoved));
            events.first.push(InputEvent::Pressed(button));
            events.after.extend(to.map(InputEvent::PointerMoved));
            events.after.push(InputEvent::Released(button));
        };
        match self {
            Self::Action(player, name) => {
                events.first.push(match player {
                    0 => InputEvent::Action(name),
                    _ => InputEvent::PlayerAction(player, name),
                });
                events.later.extend(self.still_held());
            }
            Self::Click(button) => press(button.into(), Some(spot(variant, window, dice)), None),
            Self::Drag => {
                press(
                    Mouse::Left.into(),
                    Some(spot(variant, window, dice)),
                    Some(anywhere(window, dice)),
                );
            }
            Self::Key => press(KEYS[variant].into(), None, None),
            Self::Type => events.first.push(InputEvent::Typed(LETTERS[variant].into())),
            Self::Wheel => events.first.push(InputEvent::Wheel([1.0, -1.0][variant])),
            Self::Look => {
                let look =
                    InputEvent::MouseMoved(20.0 * [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y][variant]);
                events.first.push(look);
                events.later.push(look);
            }
        }
    }

    /// The event that holds it on with no new press, if it is an action.
    pub(super) fn still_held(self) -> Option<InputEvent> {
        let Self::Action(player, name) = self else { return None };
        Some(InputEvent::StillHeld((player > 0).then_some(player), name))
    }
}

pub(super) fn anywhere(window: Vec2, dice: &mut Dice) -> Vec2 {
    (vec2(dice.unit() as f32, dice.unit() as f32) * window).floor()
}

fn spot(square: usize, window: Vec2, dice: &mut Dice) -> Vec2 {
    let side = window / vec2(GRID.0 as f32, GRID.1 as f32);
    (vec2((square % GRID.0) as f32, (square / GRID.0) as f32) * side).floor() + anywhere(side, dice)
}

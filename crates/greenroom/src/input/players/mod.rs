//! Several players. The engine reaches this module only through two function pointers that
//! [`Game::players`] sets, so a game with one player does not link it.

mod context;
mod joining;
mod routing;
mod seats;

use greenroom_abstractions::{Button, Result, Settings};
use greenroom_media::Name;
use miette::Diagnostic;
use seats::{Assignments, Roster};
use thiserror::Error;

use super::Input;
use crate::{Context, Game, Utility};

/// How many players a game has room for, and what is bound for each alone.
///
/// Players are numbered from 0. The first is there from the start, and has every device while alone.
/// Another joins by pressing a button on a gamepad that nobody has, or one of their own keys.
///
/// ```
/// use greenroom::{Players, prelude::*};
///
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Race([f32; 2]);
///
/// impl Scene for Race {
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         for player in ctx.players() {
///             self.0[player] += ctx.player(player)?.strength("run") * ctx.dt();
///         }
///         Ok(())
///     }
/// }
///
/// let players = Players::new(2).bind(0, "run", [Key::D]).bind(1, "run", [Key::Right]);
/// let game = Game::new("Race").bind("run", [Pad::South]).players(players).start(Race::default());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Players {
    count: usize,
    /// A player, an action and its buttons.
    own: Vec<(usize, Name, Vec<Button>)>,
    join_action: Option<Name>,
}

/// A change in who is playing. It is sent as an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayerEvent {
    /// This player has joined. The first is there from the start, without an event.
    Joined(usize),
    /// This player has been [removed](Context::remove_player).
    Left(usize),
    /// This player has no device any more, and keeps their place.
    Unplugged(usize),
    /// This player's gamepad is back, or they have taken another device.
    Reconnected(usize),
}

/// A mistake in the use of [`Players`].
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum PlayerError {
    /// The number of players is out of range.
    #[error("a game cannot have {0} players")]
    #[diagnostic(code(greenroom::players::count), help("use from 1 to {}", Players::MAX))]
    Count(usize),
    /// No player has this number.
    #[error("there is no player {player}: the game has room for {count}, numbered from 0")]
    #[diagnostic(code(greenroom::players::unknown), help("make room with `Game::players`"))]
    Unknown { player: usize, count: usize },
    /// The game has one player, who has every device.
    #[error("the game has no players to join, leave or assign devices to")]
    #[diagnostic(code(greenroom::players::none), help("give it some with `Game::players`"))]
    NoPlayers,
}

impl Players {
    /// The most players that a game can have.
    pub const MAX: usize = 16;

    /// Makes room for so many players.
    pub fn new(count: usize) -> Self {
        Self { count, own: Vec::new(), join_action: None }
    }

    /// Gives one player these buttons for an action, in the place of those that [`Game::bind`] gave
    /// it on the same kinds of device. A player's own keys are hidden from others at the keyboard.
    pub fn bind(
        mut self,
        player: usize,
        action: impl Into<Name>,
        buttons: impl IntoIterator<Item: Into<Button>>,
    ) -> Self {
        self.own.push((player, action.into(), buttons.into_iter().map(Into::into).collect()));
        self
    }

    /// Lets only this action's buttons join a player. By default any button does.
    pub fn join_with(mut self, action: impl Into<Name>) -> Self {
        self.join_action = Some(action.into());
        self
    }
}

impl Game {
    /// Lets several people play, each with their own devices and [input](Context::player).
    pub fn players(self, players: Players) -> Self {
        self.utility(PlayerRules { players, install })
            .model(Roster::default())
            .model(Assignments::default())
    }
}

struct PlayerRules {
    players: Players,
    install: fn(&mut Context, &mut Settings),
}

impl Utility for PlayerRules {
    fn init(&mut self, ctx: &Context) -> Result {
        let Players { count, ref own, join_action } = self.players;
        if !(1..=Players::MAX).contains(&count) {
            return Err(PlayerError::Count(count).into());
        }
        own.iter().try_for_each(|&(player, ..)| ctx.player(player).map(drop))?;
        join_action.into_iter().try_for_each(|action| ctx.input.find(action).map(drop))
    }
}

impl Context {
    pub(crate) fn install_players(&mut self, settings: &mut Settings) {
        if let Some(&PlayerRules { install, .. }) = self.architecture.find() {
            install(self, settings);
        }
    }
}

/// Gives the game an input for each player, and one for the devices that nobody has.
fn install(ctx: &mut Context, settings: &mut Settings) {
    let Some(PlayerRules { players, .. }) = ctx.architecture.find() else { return };
    let input = &mut ctx.input;
    for &(_, action, _) in &players.own {
        if input.find(action).is_err() {
            input.bind(action, Vec::new());
        }
    }
    (settings.players, settings.actions) =
        (players.count.clamp(1, Players::MAX), input.action_names());
    for _ in 0..=settings.players {
        let mut player = Input::empty();
        input.actions.iter().for_each(|action| player.bind(action.name, Vec::new()));
        input.players.push(player);
    }
    input.bind_players(players, None);
    input.router = Some(routing::route);
}

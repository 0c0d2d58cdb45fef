//! Who is playing, and with what.
//!
//! These are two models because a save has only the first: the people who load it keep the devices
//! that are in their hands.

use greenroom_abstractions::{Result, Scope};
use serde::{Deserialize, Serialize};

use super::{PlayerError, PlayerEvent};
use crate::{Context, Model, Schema};

/// The players, as the game has been told of them.
#[derive(Serialize, Deserialize)]
pub(super) struct Roster {
    pub(super) players: Vec<Presence>,
    pub(super) allows_joining: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Presence {
    #[default]
    Absent,
    /// They have joined, and have not had a device yet.
    Waiting,
    Playing,
    Unplugged,
}

/// Each player's devices.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Assignments(pub(super) Vec<Assignment>);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Assignment {
    /// Several players may have it.
    pub(super) keyboard: bool,
    /// It stays theirs while it is unplugged.
    pub(super) gamepad: Option<u8>,
    pub(super) is_unplugged: bool,
}

impl Default for Roster {
    fn default() -> Self {
        Self { players: vec![Presence::Waiting], allows_joining: true }
    }
}

impl Model for Roster {
    const SCOPE: Scope = Scope::Playthrough;

    fn schema() -> Schema {
        Schema::new("player_roster", 1)
    }
}

impl Model for Assignments {
    const SCOPE: Scope = Scope::Player;

    fn schema() -> Schema {
        Schema::new("player_devices", 1)
    }
}

impl Assignment {
    pub(super) fn works(self) -> bool {
        self.keyboard || (self.gamepad.is_some() && !self.is_unplugged)
    }
}

/// Both models, out of the game for a change. Each has an entry for each player.
pub(super) struct Seats {
    pub(super) roster: Roster,
    pub(super) devices: Vec<Assignment>,
    events: Vec<PlayerEvent>,
}

impl Seats {
    /// Makes a change, and sends the events that tell of it.
    pub(super) fn change(
        ctx: &mut Context,
        change: impl FnOnce(&mut Self, &mut Context),
    ) -> Result {
        let empty = Roster { players: Vec::new(), allows_joining: false };
        let roster = ctx.architecture.get_mut::<Roster>().map_err(|_| PlayerError::NoPlayers)?;
        let mut roster = std::mem::replace(roster, empty);
        let mut devices = std::mem::take(&mut ctx.model_mut::<Assignments>()?.0);
        roster.players.resize(ctx.input.player_count(), Presence::Absent);
        devices.resize(ctx.input.player_count(), Assignment::default());

        let mut seats = Self { roster, devices, events: Vec::new() };
        change(&mut seats, ctx);
        seats.events.into_iter().for_each(|event| ctx.send(event));
        *ctx.model_mut()? = seats.roster;
        *ctx.model_mut()? = Assignments(seats.devices);
        Ok(())
    }

    pub(super) fn has_joined(&self, player: usize) -> bool {
        self.roster.players[player] != Presence::Absent
    }

    pub(super) fn joined(&self) -> impl Iterator<Item = usize> {
        (0..self.devices.len()).filter(|&player| self.has_joined(player))
    }

    /// The player who is alone, if one is.
    pub(super) fn alone(&self) -> Option<usize> {
        self.joined().next().filter(|_| self.joined().count() == 1)
    }

    pub(super) fn at_keyboard(&self) -> impl Iterator<Item = usize> {
        (0..self.devices.len()).filter(|&player| self.devices[player].keyboard)
    }

    pub(super) fn holder(&self, gamepad: u8) -> Option<usize> {
        self.devices.iter().position(|devices| devices.gamepad == Some(gamepad))
    }

    pub(super) fn join(&mut self, player: usize) {
        if !self.has_joined(player) {
            self.roster.players[player] = Presence::Waiting;
            self.events.push(PlayerEvent::Joined(player));
        }
    }

    pub(super) fn leave(&mut self, player: usize) {
        self.events.extend(self.has_joined(player).then_some(PlayerEvent::Left(player)));
        (self.roster.players[player], self.devices[player]) = Default::default();
    }

    /// Gives a player a gamepad, in the place of theirs. Whoever had it loses it.
    pub(super) fn give_gamepad(&mut self, player: usize, gamepad: u8) {
        if let Some(holder) = self.holder(gamepad) {
            self.devices[holder].gamepad = None;
        }
        (self.devices[player].gamepad, self.devices[player].is_unplugged) = (Some(gamepad), false);
    }

    pub(super) fn note_plug(&mut self, gamepad: u8, is_plugged_in: bool) {
        if let Some(holder) = self.holder(gamepad) {
            self.devices[holder].is_unplugged = !is_plugged_in;
        }
    }

    /// Makes the roster agree with the devices, which a load or an assignment may have left behind.
    pub(super) fn reconcile(&mut self) {
        for player in 0..self.devices.len() {
            if self.devices[player].works() {
                self.join(player);
            }
        }
        for player in 0..self.devices.len() {
            let (devices, is_alone) = (self.devices[player], self.alone() == Some(player));
            let presence = &mut self.roster.players[player];
            *presence = match *presence {
                Presence::Unplugged if devices.works() => {
                    self.events.push(PlayerEvent::Reconnected(player));
                    Presence::Playing
                }
                _ if devices.works() => Presence::Playing,
                // They loaded a save before they touched anything, and so have lost nothing.
                Presence::Playing if is_alone && devices.gamepad.is_none() => Presence::Waiting,
                Presence::Playing => {
                    self.events.push(PlayerEvent::Unplugged(player));
                    Presence::Unplugged
                }
                same => same,
            };
        }
    }
}

use greenroom_abstractions::Result;

use super::{
    PlayerError,
    seats::{Assignments, Presence, Roster, Seats},
};
use crate::{Context, Device, Input};

impl Input {
    /// How many players the game has room for.
    pub(in crate::input) fn player_count(&self) -> usize {
        self.players.len().saturating_sub(1).max(1)
    }
}

/// [Players](crate::Players). A game without them has one, whose number is 0.
impl Context {
    /// What one player is doing. One who has not joined is idle.
    pub fn player(&self, player: usize) -> Result<&Input> {
        let count = self.input.player_count();
        Ok(self.input.parts()[..count].get(player).ok_or(PlayerError::Unknown { player, count })?)
    }

    /// The numbers of the players who have joined, from the lowest. It does not borrow the context.
    pub fn players(&self) -> impl Iterator<Item = usize> + use<> {
        let joined: [bool; crate::Players::MAX] = std::array::from_fn(|it| self.has_joined(it));
        (0..joined.len()).filter(move |&player| joined[player])
    }

    /// Whether a player has joined. They stay while they are unplugged.
    pub fn has_joined(&self, player: usize) -> bool {
        self.presence(player) != Presence::Absent
    }

    /// Whether a player has lost their device, and has no other.
    pub fn is_unplugged(&self, player: usize) -> bool {
        self.presence(player) == Presence::Unplugged
    }

    /// A player's devices: the keyboard, a gamepad, both or neither.
    pub fn devices(&self, player: usize) -> impl Iterator<Item = Device> + use<> {
        let all = self.architecture.find::<Assignments>();
        let own = all.and_then(|all| all.0.get(player).copied()).unwrap_or_default();
        let gamepad = own.gamepad.filter(|_| !own.is_unplugged).map(Device::Gamepad);
        own.keyboard.then_some(Device::Keyboard).into_iter().chain(gamepad)
    }

    /// Says whether a press may join a player, as it may from the start. One who is unplugged can
    /// always come back.
    pub fn allow_joining(&mut self, is_allowed: bool) -> Result {
        Seats::change(self, |seats, _| seats.roster.allows_joining = is_allowed)
    }

    /// Has a player join, who then takes the next free device on which a button is pressed.
    pub fn add_player(&mut self, player: usize) -> Result {
        self.player(player)?;
        Seats::change(self, |seats, _| seats.join(player))
    }

    /// Has a player leave, and frees their devices. The others keep their numbers.
    pub fn remove_player(&mut self, player: usize) -> Result {
        self.player(player)?;
        Seats::change(self, |seats, _| seats.leave(player))
    }

    /// Gives a player a device from the next tick on, and has them join.
    ///
    /// A gamepad takes the place of theirs, and whoever had it loses it. The keyboard is shared. The
    /// mouse and the touch screen stand for the keyboard, and go to the first player who has it.
    pub fn assign(&mut self, player: usize, device: Device) -> Result {
        self.player(player)?;
        Seats::change(self, |seats, ctx| {
            seats.join(player);
            match device {
                Device::Gamepad(gamepad) => {
                    seats.give_gamepad(player, gamepad);
                    seats.note_plug(gamepad, ctx.gamepads().any(|other| other == device));
                }
                _ => seats.devices[player].keyboard = true,
            }
        })
    }

    fn presence(&self, player: usize) -> Presence {
        match self.architecture.find::<Roster>() {
            _ if player >= self.input.player_count() => Presence::Absent,
            Some(roster) => roster.players.get(player).copied().unwrap_or_default(),
            None => Presence::Playing,
        }
    }
}

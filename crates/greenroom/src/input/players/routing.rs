//! Parts a tick's events among the players. Each player's input then follows from their events alone.

use greenroom_abstractions::{Button, InputEvent, Pad, Result};
use greenroom_media::Name;

use super::{PlayerRules, Players, joining::Press, seats::Seats};
use crate::{
    Bindings, Context, Input,
    input::{Devices, bindings::overlay, devices::PRESS},
};

pub(super) fn route(ctx: &mut Context, events: &[InputEvent]) -> Result {
    let PlayerRules { players, .. } = ctx.architecture.get()?;
    let (join_action, dt) = (players.join_action, ctx.clock().real_dt());
    ctx.input.bind_players(players, ctx.architecture.find());

    Seats::change(ctx, |seats, ctx| {
        let Input { players: inputs, devices, .. } = &mut ctx.input;
        // The engine's devices are the state, and may have been restored since the last tick.
        devices.players.resize_with(inputs.len(), Devices::default);
        for (input, saved) in inputs.iter_mut().zip(&devices.players) {
            input.devices.copy_player(saved);
        }
        seats.reconcile();
        let mut router = Router { seats, inputs, before: devices, join_action, joins: Vec::new() };
        router.release_what_has_changed_hands();
        events.iter().for_each(|&event| router.route(event));
        router.unbind_others_keys();

        let joins = router.joins;
        inputs.iter_mut().for_each(|input| input.advance(dt));
        // The press that joins does nothing else.
        joins.into_iter().for_each(|(player, button)| inputs[player].swallow(&[button]));
        for (input, saved) in inputs.iter().zip(&mut devices.players) {
            saved.copy_player(&input.devices);
        }
    })
}

impl Input {
    /// Lays each player's own buttons over everyone's: first the game's, then those they have rebound.
    pub(super) fn bind_players(&mut self, players: &Players, bindings: Option<&Bindings>) {
        let defaults = players.own.iter().map(|(player, name, it)| (*player, *name, it.as_slice()));
        for player in &mut self.players {
            for (action, shared) in player.actions.iter_mut().zip(&self.actions) {
                action.buttons.clone_from(&shared.buttons);
                action.own.clear();
            }
        }
        let count = self.player_count();
        for (player, name, buttons) in defaults.chain(bindings.into_iter().flat_map(Bindings::own))
        {
            let actions = self.players[..count].get_mut(player).map(|it| &mut it.actions);
            if let Some(action) = actions.into_iter().flatten().find(|it| it.name == name) {
                overlay(&mut action.buttons, buttons);
                overlay(&mut action.own, buttons);
            }
        }
    }
}

struct Router<'a> {
    seats: &'a mut Seats,
    /// Each player's, and then nobody's.
    inputs: &'a mut [Input],
    /// All the devices, as the last tick left them.
    before: &'a Devices,
    join_action: Option<Name>,
    /// Who has joined in this tick, and by which button.
    joins: Vec<(usize, Button)>,
}

impl Router<'_> {
    fn route(&mut self, event: InputEvent) {
        match event {
            InputEvent::Connected(gamepad) => self.seats.note_plug(gamepad, true),
            InputEvent::Disconnected(gamepad) => self.seats.note_plug(gamepad, false),
            InputEvent::PlayerAction(player, _) if usize::from(player) < self.nobody() => {
                self.seats.join(player.into());
            }
            InputEvent::Pressed(button @ Button::Key(_)) => {
                self.claim(Press { button, gamepad: None });
            }
            _ if let Some(tilt) = event.tilt().filter(|&tilt| self.is_press(tilt)) => {
                self.seats.note_plug(tilt.0, true);
                self.claim(Press { button: tilt.1.into(), gamepad: Some(tilt.0) });
            }
            _ => {}
        }
        self.seats.reconcile();
        for index in 0..self.inputs.len() {
            if self.is_for(index, event) {
                self.inputs[index].devices.waiting.push(event);
            }
        }
    }

    fn claim(&mut self, press: Press) {
        let joined = self.seats.claim(press, self.inputs, self.join_action);
        self.joins.extend(joined.map(|player| (player, press.button)));
    }

    fn is_press(&self, (gamepad, control, tilt): (u8, Pad, f32)) -> bool {
        let mut before = self.before.gamepads.iter();
        tilt > PRESS && !before.any(|it| (it.0, it.1) == (gamepad, control) && it.2 > PRESS)
    }

    fn is_for(&self, index: usize, event: InputEvent) -> bool {
        let first = || self.seats.joined().next().unwrap_or(self.nobody());
        match event {
            // A release reaches all, because the button may have changed hands since its press.
            InputEvent::Released(Button::Key(_) | Button::Mouse(_))
            | InputEvent::Lifted(_)
            | InputEvent::Disconnected(_)
            | InputEvent::FocusLost => true,
            _ if let Some((gamepad, ..)) = event.tilt() => index == self.holder(gamepad),
            InputEvent::Pressed(key @ Button::Key(_)) if index == self.nobody() => {
                !(0..index).any(|it| self.hears(it, key) && self.inputs[it].binds(key))
            }
            InputEvent::Pressed(key @ Button::Key(_)) => self.hears(index, key),
            InputEvent::Pressed(_)
            | InputEvent::PointerMoved(_)
            | InputEvent::MouseMoved(_)
            | InputEvent::Wheel(_)
            | InputEvent::Touched(..) => {
                index == self.seats.at_keyboard().next().unwrap_or_else(first)
            }
            InputEvent::Action(_) | InputEvent::StillHeld(None, _) => index == first(),
            InputEvent::PlayerAction(player, _) | InputEvent::StillHeld(Some(player), _) => {
                index == usize::from(player)
            }
            _ => false,
        }
    }

    fn nobody(&self) -> usize {
        self.inputs.len() - 1
    }

    fn holder(&self, gamepad: u8) -> usize {
        self.seats.holder(gamepad).or(self.seats.alone()).unwrap_or(self.nobody())
    }

    /// Whether a key reaches a player.
    fn hears(&self, player: usize, key: Button) -> bool {
        (self.seats.devices[player].keyboard || self.seats.alone() == Some(player))
            && !self.is_others(player, key)
    }

    /// Takes from each player the keys that are another's own, so that no prompt names them.
    fn unbind_others_keys(&mut self) {
        for player in 0..self.nobody() {
            for action in 0..self.inputs[player].actions.len() {
                let mut buttons = std::mem::take(&mut self.inputs[player].actions[action].buttons);
                buttons.retain(|&it| !matches!(it, Button::Key(_)) || !self.is_others(player, it));
                self.inputs[player].actions[action].buttons = buttons;
            }
        }
    }

    fn is_others(&self, player: usize, key: Button) -> bool {
        let owns = |player: usize| self.inputs[player].owns(key);
        !owns(player) && self.seats.at_keyboard().any(owns)
    }

    /// Lets go of what a player holds on a device that is no longer theirs.
    fn release_what_has_changed_hands(&mut self) {
        for index in 0..self.inputs.len() {
            let mut devices = std::mem::take(&mut self.inputs[index].devices);
            let Devices { held, gamepads, waiting, last_press, .. } = &mut devices;
            let is_lost = |gamepad: u8| self.holder(gamepad) != index;
            let lost = gamepads.iter().filter(|it| is_lost(it.0));
            waiting.extend(lost.map(|it| InputEvent::Disconnected(it.0)));
            let keys = held.iter().filter(|button| matches!(button, Button::Key(_)));
            let lost = keys.filter(|&&key| index != self.nobody() && !self.hears(index, key));
            waiting.extend(lost.map(|&key| InputEvent::Released(key)));
            // Prompts and rumble follow the last press, and must not follow it to another's gamepad.
            last_press.take_if(|press| press.tilt().is_some_and(|it| is_lost(it.0)));
            let assigned = self.seats.devices.get(index).filter(|it| !it.keyboard);
            if let Some(gamepad) = assigned.and_then(|it| it.gamepad) {
                last_press.get_or_insert(InputEvent::Gamepad(gamepad, Pad::South, 1.0));
            }
            self.inputs[index].devices = devices;
        }
    }
}

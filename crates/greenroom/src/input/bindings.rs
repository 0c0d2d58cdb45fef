use std::{collections::BTreeMap, mem::discriminant};

use greenroom_abstractions::{Button, Result, Scope};
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{Context, Model};

/// Parts an action from a player's number in a key of the [`Bindings`], as in `jump#1`.
const PLAYER_MARK: char = '#';

/// The actions that the player has bound to other buttons than the game did.
///
/// Register this model to allow that, and save it with the player's options. A change takes effect
/// in the next tick.
///
/// ```
/// # use greenroom::{Bindings, prelude::*};
/// fn wait_for_a_new_jump_button(ctx: &mut Context) -> Result {
///     if let Some(button) = ctx.input().pressed_button() {
///         ctx.rebind("jump", button)?;
///         ctx.save_models::<Bindings>("options")?;
///     }
///     Ok(())
/// }
///
/// let game = Game::new("Hop").bind("jump", [Key::Space]).model(Bindings::default());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Name, Vec<Button>>);

impl Model for Bindings {
    const SCOPE: Scope = Scope::Player;
}

impl Bindings {
    /// Gives an action exactly these buttons.
    pub fn set(&mut self, action: impl Into<Name>, buttons: impl IntoIterator<Item: Into<Button>>) {
        self.0.insert(action.into(), buttons.into_iter().map(Into::into).collect());
    }

    /// Gives one player these buttons for an action, in the place of those on the same kinds of device.
    pub fn set_for(
        &mut self,
        player: usize,
        action: impl Into<Name>,
        buttons: impl IntoIterator<Item: Into<Button>>,
    ) {
        let buttons = Vec::from_iter(buttons.into_iter().map(Into::into));
        let key = Name::intern(&format!("{}{PLAYER_MARK}{player}", action.into()));
        overlay(self.0.entry(key).or_default(), &buttons);
    }

    /// Gives every action the game's own buttons again.
    pub fn reset(&mut self) {
        self.0.clear();
    }

    /// Undoes what was bound for this player alone.
    pub fn reset_for(&mut self, player: usize) {
        self.0.retain(|&key, _| split(key).is_none_or(|(_, other)| other != player));
    }

    /// What was bound for one player alone: the player, the action and the buttons.
    pub(super) fn own(&self) -> impl Iterator<Item = (usize, Name, &[Button])> {
        self.0.iter().filter_map(|(&key, buttons)| {
            split(key).map(|(action, player)| (player, action, buttons.as_slice()))
        })
    }

    pub(super) fn get(&self, action: Name) -> Option<&[Button]> {
        self.0.get(&action).map(Vec::as_slice)
    }
}

fn split(key: Name) -> Option<(Name, usize)> {
    let (action, player) = key.as_str().rsplit_once(PLAYER_MARK)?;
    Some((Name::new(action), player.parse().ok()?))
}

/// Puts buttons first, in the place of those on the same kinds of device.
pub(super) fn overlay(buttons: &mut Vec<Button>, new: &[Button]) {
    buttons.retain(|old| new.iter().all(|new| discriminant(new) != discriminant(old)));
    buttons.splice(..0, new.iter().copied());
}

/// Rebinding.
impl Context {
    /// Puts a button in the place of those that the action has on the same device, so that a new
    /// key leaves the gamepad's buttons alone. The game must have the [`Bindings`] model.
    pub fn rebind(&mut self, action: impl Into<Name>, button: impl Into<Button>) -> Result {
        let action = &self.input.actions[self.input.find(action.into())?];
        let bindings = self.architecture.get_mut::<Bindings>()?;
        let buttons = bindings.0.entry(action.name).or_insert_with(|| action.defaults.clone());
        overlay(buttons, &[button.into()]);
        Ok(())
    }

    /// The same for one of the [`Players`](crate::Players) alone.
    pub fn rebind_for(
        &mut self,
        player: usize,
        action: impl Into<Name>,
        button: impl Into<Button>,
    ) -> Result {
        let action = action.into();
        self.player(player)?.find(action)?;
        if self.input.players.is_empty() {
            return self.rebind(action, button);
        }
        self.model_mut::<Bindings>()?.set_for(player, action, [button.into()]);
        Ok(())
    }
}

use std::{collections::BTreeMap, mem::discriminant};

use greenroom_abstractions::{Button, Result, Scope};
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{Context, GameError, Model};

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

    /// Gives every action the game's own buttons again.
    pub fn reset(&mut self) {
        self.0.clear();
    }

    pub(super) fn get(&self, action: Name) -> Option<&[Button]> {
        self.0.get(&action).map(Vec::as_slice)
    }
}

/// Input.
impl Context {
    /// Puts a button in the place of those that the action has on the same device, so that a new
    /// key leaves the gamepad's buttons alone. The game must have the [`Bindings`] model.
    pub fn rebind(&mut self, action: impl Into<Name>, button: impl Into<Button>) -> Result {
        let (action, button) = (action.into(), button.into());
        let Some(bound) = self.input.actions.get(&action) else {
            return Err(
                GameError::NoAction { name: action, bound: self.input.action_names() }.into()
            );
        };
        let bindings = self.architecture.get_mut::<Bindings>()?;
        let buttons = bindings.0.entry(action).or_insert_with(|| bound.defaults.clone());
        buttons.retain(|other| discriminant(other) != discriminant(&button));
        buttons.insert(0, button);
        Ok(())
    }
}

//! Waiting for an action's new button.

use std::mem::discriminant;

use greenroom_abstractions::{Button, Result};
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use super::OptionsMenu;
use crate::{Bindings, Context, Players, menus::Labelled};

/// What menus are worked by. They share buttons with a game's actions, but not with each other.
const MENU_ACTIONS: [&str; 5] = ["left", "right", "up", "down", "confirm"];

#[derive(Serialize, Deserialize)]
pub(super) struct Rebinding {
    action: Name,
    /// The button that was tried last, and is not free.
    refused: Option<Button>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Waiting,
    Bound,
    Cancelled,
}

impl Rebinding {
    pub(super) fn new(action: Name) -> Self {
        Self { action, refused: None }
    }

    pub(super) fn update(&mut self, ctx: &mut Context) -> Result<Step> {
        let (input, settings) = (ctx.input(), ctx.utility::<OptionsMenu>()?);
        if input.pressed("cancel") || input.pressed("click") {
            return Ok(Step::Cancelled);
        }
        let Some(button) = input.pressed_button() else { return Ok(Step::Waiting) };
        let others = Vec::from_iter(sharers(ctx, settings, self.action, button).map(|it| it.name));
        let is_confirmed = self.refused.replace(button) == Some(button);
        if self.is_refused(ctx, settings, button) || !(others.is_empty() || is_confirmed) {
            return Ok(Step::Waiting);
        }
        for other in others {
            self.swap(ctx, other, button)?;
        }
        ctx.rebind(self.action, button)?;
        Ok(Step::Bound)
    }

    /// What to tell the player.
    pub(super) fn lines(
        &self,
        ctx: &Context,
        settings: &OptionsMenu,
    ) -> impl Iterator<Item = String> {
        let action = settings.actions.iter().find(|it| it.name == self.action);
        let action = action.map_or(self.action.to_string(), |it| it.label(ctx).into());
        let request = ctx.tr_or("greenroom-rebind", "Press a key or a button for {$action}.");
        let conflict = self.refused.map(|button| {
            let other = sharers(ctx, settings, self.action, button).next();
            let line = match other.filter(|_| !self.is_refused(ctx, settings, button)) {
                Some(other) => ctx
                    .tr_or(
                        "greenroom-rebind-swap",
                        "{$button} is for {$action}. Press it again to swap.",
                    )
                    .with("action", other.label(ctx).to_string()),
                None => ctx.tr_or("greenroom-rebind-reserved", "{$button} is in use. Try another."),
            };
            line.with("button", ctx.label(button).to_string()).into()
        });
        [request.with("action", action).into()].into_iter().chain(conflict)
    }

    /// Whether not even a second press takes the button.
    fn is_refused(&self, ctx: &Context, settings: &OptionsMenu, button: Button) -> bool {
        // A key that both moves the focus and confirms would answer Yes while No has the focus.
        let works_menus = |old: Button| {
            let mut actions = MENU_ACTIONS.into_iter().filter(|&it| it != self.action.as_str());
            actions.any(|it| ctx.input().buttons(it).contains(&old))
        };
        self.is_reserved(ctx, settings, button)
            || sharers(ctx, settings, self.action, button).any(|other| {
                is_for_menus(other.name)
                    && self.old_button(ctx, other.name, button).is_some_and(works_menus)
            })
    }

    /// Whether the button is for an action that the menu does not offer, so that no swap could be undone.
    fn is_reserved(&self, ctx: &Context, settings: &OptionsMenu, button: Button) -> bool {
        let players = (0..Players::MAX).map_while(|player| ctx.player(player).ok());
        let inputs = Vec::from_iter(players.chain([ctx.input()]));
        let is_own = ctx.input().buttons(self.action).contains(&button);
        !is_own
            && ctx.input().action_names().into_iter().any(|other| {
                settings.actions.iter().all(|it| it.name != other)
                    && (is_for_menus(self.action) || !is_for_menus(other))
                    && inputs.iter().any(|input| input.buttons(other).contains(&button))
            })
    }

    /// Gives the action that has the button this one's old button in its place.
    fn swap(&self, ctx: &mut Context, other: Name, button: Button) -> Result {
        let (old, theirs) = (self.old_button(ctx, other, button), ctx.input().buttons(other));
        let swapped = theirs.iter().filter_map(|&it| if it == button { old } else { Some(it) });
        let swapped = Vec::from_iter(swapped);
        ctx.model_mut::<Bindings>()?.set(other, swapped);
        Ok(())
    }

    /// What a swap would give the other action.
    fn old_button(&self, ctx: &Context, other: Name, button: Button) -> Option<Button> {
        let (own, theirs) = (ctx.input().buttons(self.action), ctx.input().buttons(other));
        let is_alike = |it: &Button| discriminant(it) == discriminant(&button);
        own.iter().copied().find(|it| is_alike(it) && !theirs.contains(it))
    }
}

/// A warning for an action that shares a button with another, as the game or an old save may have it.
pub(super) fn shared_button(ctx: &Context, settings: &OptionsMenu, action: Name) -> Option<String> {
    ctx.input().buttons(action).iter().find_map(|&button| {
        let other = sharers(ctx, settings, action, button).next()?;
        let warning = ctx.tr_or("greenroom-conflict", "{$button} is also for {$action}.");
        let warning = warning.with("button", ctx.label(button).to_string());
        Some(warning.with("action", other.label(ctx).to_string()).into())
    })
}

/// The menu's other actions that have this button.
fn sharers<'a>(
    ctx: &'a Context,
    settings: &'a OptionsMenu,
    action: Name,
    button: Button,
) -> impl Iterator<Item = &'a Labelled> {
    let others = settings.actions.iter().filter(move |it| it.name != action);
    others.filter(move |it| ctx.input().buttons(it.name).contains(&button))
}

fn is_for_menus(action: Name) -> bool {
    MENU_ACTIONS.contains(&action.as_str())
}

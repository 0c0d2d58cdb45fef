mod date;
mod scene;

use greenroom_abstractions::SaveInfo;
use greenroom_ui::Theme;
pub use scene::SaveSlots;

use super::{Labelled, THEME};
use crate::{Context, Game, Plugin, Utility};

const MAX_SLOTS: usize = 99;

/// The plugin that gives a game the scene [`SaveSlots`], in which the player saves, loads and deletes
/// whole games.
///
/// ```
/// use greenroom::{menus::*, prelude::*};
///
/// Game::new("Hop").plugin(SaveMenu::new(3).automatic("checkpoint", "Last checkpoint"));
///
/// fn open(ctx: &mut Context) -> Result {
///     ctx.push(SaveSlots::saving())
/// }
/// ```
#[must_use]
pub struct SaveMenu {
    theme: &'static Theme,
    count: usize,
    automatic: Vec<Labelled>,
}

impl Utility for SaveMenu {}

impl SaveMenu {
    /// With the slots `1`, `2` and so on, up to 99.
    pub fn new(slots: usize) -> Self {
        Self { theme: &THEME, count: slots.min(MAX_SLOTS), automatic: Vec::new() }
    }

    /// Sets its look. The game has to keep the theme's fonts and images loaded.
    pub fn theme(self, theme: &'static Theme) -> Self {
        Self { theme, ..self }
    }

    /// Offers a slot that the game saves in by itself, only for loading. The key `greenroom-slot-NAME`
    /// translates the label.
    pub fn automatic(mut self, slot: &'static str, label: &'static str) -> Self {
        self.automatic.push(Labelled::new("slot", slot, label));
        self
    }
}

impl Plugin for SaveMenu {
    fn install(self, game: Game) -> Game {
        game.utility(self).scene(SaveSlots::loading())
    }
}

/// A row of the menu.
struct Slot<'a> {
    name: String,
    label: String,
    save: Option<&'a SaveInfo>,
}

impl SaveMenu {
    /// For loading, the automatic slots and the saves that were set aside are among them.
    fn slots<'a>(&self, ctx: &Context, saves: &'a [SaveInfo], is_saving: bool) -> Vec<Slot<'a>> {
        let automatic = self.automatic.iter().filter(|_| !is_saving);
        let automatic = automatic.map(|it| (it.name.to_string(), String::from(it.label(ctx))));
        let numbered = (1..=self.count).map(|number| {
            let label = ctx.tr_or("greenroom-slot", "Slot {$number}").with("number", number);
            (number.to_string(), label.into())
        });
        let mut slots = Vec::new();
        for (name, label) in automatic.chain(numbered) {
            let lowercase = name.to_lowercase();
            let is_it = |other: &str| other.to_lowercase() == lowercase;
            let save = saves.iter().find(|it| is_it(&it.name));
            slots.push(Slot { name, label: label.clone(), save });
            let aside = saves.iter().filter(|it| it.set_aside_from.as_deref().is_some_and(is_it));
            slots.extend(aside.filter(|_| !is_saving).map(|save| {
                let label =
                    ctx.tr_or("greenroom-set-aside", "{$slot}, set aside").with("slot", &label);
                Slot { name: save.name.clone(), label: label.into(), save: Some(save) }
            }));
        }
        slots
    }
}

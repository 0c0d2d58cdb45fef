mod rebinding;
mod scene;

use greenroom_abstractions::{Cue, Request, Result, Volumes};
use greenroom_media::Name;
use greenroom_ui::Theme;
pub use scene::Options;
use serde::{Deserialize, Serialize};

use super::{Labelled, THEME};
use crate::{Bindings, Command, Context, Game, Language, Models, Plugin, System, Utility};

/// The plugin that gives a game the scene [`Options`]: volumes, full screen, the language, and the
/// buttons of its actions. It saves each change as it is made, and loads them when the game starts.
///
/// ```
/// use greenroom::{menus::*, prelude::*};
///
/// Game::new("Hop").bind("jump", [Key::Space]).plugin(OptionsMenu::new().actions([("jump", "Jump")]));
///
/// fn open(ctx: &mut Context) -> Result {
///     ctx.push(Options::default())
/// }
/// ```
#[must_use]
pub struct OptionsMenu {
    theme: &'static Theme,
    volumes: Vec<Labelled>,
    actions: Vec<Labelled>,
    music: Option<Cue>,
    slot: String,
    other_models: fn(&Context) -> Result<Vec<Name>>,
}

impl Utility for OptionsMenu {}

impl OptionsMenu {
    /// With volumes for music and effects, and no actions. It is saved in the slot `options`.
    pub fn new() -> Self {
        let (volumes, actions, slot) = (Vec::new(), Vec::new(), "options".into());
        let other_models = |_: &Context| Ok(Vec::new());
        Self { theme: &THEME, volumes, actions, music: None, slot, other_models }
            .volumes([(Volumes::MUSIC, "Music"), (Volumes::EFFECTS, "Effects")])
    }

    /// Sets its look. The game has to keep the theme's fonts and images loaded.
    pub fn theme(self, theme: &'static Theme) -> Self {
        Self { theme, ..self }
    }

    /// Sets the groups of sound that have a slider. The key `greenroom-volume-GROUP` translates a label.
    pub fn volumes(
        self,
        groups: impl IntoIterator<Item = (impl Into<Name>, &'static str)>,
    ) -> Self {
        let volumes = groups.into_iter().map(|(name, label)| Labelled::new("volume", name, label));
        Self { volumes: volumes.collect(), ..self }
    }

    /// Sets the actions that can be rebound. The key `greenroom-action-NAME` translates a label.
    pub fn actions(
        self,
        actions: impl IntoIterator<Item = (impl Into<Name>, &'static str)>,
    ) -> Self {
        let actions = actions.into_iter().map(|(name, label)| Labelled::new("action", name, label));
        Self { actions: actions.collect(), ..self }
    }

    /// Plays this while the menu is open, so that music which a pause has turned down can be judged.
    pub fn music(self, music: Cue) -> Self {
        Self { music: Some(music), ..self }
    }

    /// Keeps the options in another slot.
    pub fn slot(self, slot: impl Into<String>) -> Self {
        Self { slot: slot.into(), ..self }
    }

    /// Keeps a model of the game's, or a tuple of them, in the same slot. Run [`SaveOptions`] after
    /// changing one.
    pub fn with_models<M: Models>(self) -> Self {
        Self { other_models: M::names, ..self }
    }
}

impl Default for OptionsMenu {
    fn default() -> Self {
        Self::new()
    }
}

impl Plugin for OptionsMenu {
    fn install(self, mut game: Game) -> Game {
        if !game.has_model::<Volumes>() {
            game = game.model(Volumes::default());
        }
        if !game.has_model::<Bindings>() {
            game = game.model(Bindings::default());
        }
        game.utility(self).system(OptionsLoader).scene(Options::default())
    }
}

#[derive(Serialize, Deserialize)]
struct OptionsLoader;

impl System for OptionsLoader {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let settings = ctx.utility::<OptionsMenu>()?;
        settings.actions.iter().try_for_each(|action| ctx.input().check(action.name))?;
        ctx.load(settings.slot.clone());
        Ok(())
    }
}

/// The command that saves all that the [`OptionsMenu`] keeps.
pub struct SaveOptions;

impl Command for SaveOptions {
    type Output = ();

    fn run(self, ctx: &mut Context) -> Result {
        let settings = ctx.utility::<OptionsMenu>()?;
        let mut models = (settings.other_models)(ctx)?;
        // Only a game with translations has a language.
        let language = Language::names(ctx).unwrap_or_default();
        for name in [<(Bindings, Volumes)>::names(ctx)?, language].concat() {
            if !models.contains(&name) {
                models.push(name);
            }
        }
        let slot = settings.slot.clone();
        ctx.outbox.requests.push(Request::Save { slot, models: Some(models) });
        Ok(())
    }
}

use greenroom_abstractions::{Result, SaveInfo, SaveList, SaveOutcome, SaveReport};
use greenroom_canvas::{Align, Canvas};
use greenroom_media::Name;
use greenroom_ui::{Ui, Widget, button, grid, row, text};
use serde::{Deserialize, Serialize};

use super::{SaveMenu, Slot, date::utc};
use crate::{
    Context, Scene, Setup,
    menus::{choose, page},
};

/// The scene of the [`SaveMenu`]. Push it, and it pops itself.
///
/// A game that is saved here comes back in the scene below this one.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SaveSlots {
    ui: Ui,
    is_saving: bool,
    /// Nothing can be chosen until it is known what would be overwritten.
    saves: Option<Vec<SaveInfo>>,
    /// What the player has yet to confirm, and the label of its slot.
    question: Option<(Deed, String)>,
    /// The slot whose report has yet to come.
    awaited: Option<String>,
    outcome: Option<SaveOutcome>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Deed {
    Save(String),
    Load(String),
    Delete(String),
}

enum Choice {
    Ask(Deed, String),
    Do(Deed),
    Back,
}

impl SaveSlots {
    /// The menu in which choosing a slot saves the game.
    pub fn saving() -> Self {
        Self { is_saving: true, ..Self::default() }
    }

    /// The menu in which choosing a slot loads it.
    pub fn loading() -> Self {
        Self::default()
    }

    fn on_report(&mut self, ctx: &mut Context, report: &SaveReport) -> Result {
        let has_loaded =
            matches!(report.outcome, SaveOutcome::Loaded | SaveOutcome::LoadedPrevious(_));
        // A save holds this menu too, as it was while it waited for its report.
        if has_loaded && self.is_saving && self.awaited.is_some() {
            return ctx.pop();
        }
        if self.awaited.take_if(|slot| *slot == report.slot).is_some() {
            self.outcome = Some(report.outcome.clone());
            ctx.list_saves();
        }
        Ok(())
    }

    fn on_list(&mut self, ctx: &mut Context, list: &SaveList) -> Result {
        if self.saves.replace(list.slots.clone()).is_none() {
            let slots = ctx.utility::<SaveMenu>()?.slots(ctx, &list.slots, self.is_saving);
            let is_first = |slot: &&Slot| slot.save.is_some() != self.is_saving;
            let age = |slot: &&Slot| std::cmp::Reverse(slot.save.map(|it| it.saved_at));
            // The first empty slot for saving, and the newest save for loading.
            if let Some(slot) = slots.iter().filter(is_first).min_by_key(age).or(slots.first()) {
                self.ui.focus(Name::intern(&slot.name));
            }
        }
        Ok(())
    }

    fn menu(&self, ctx: &Context) -> Result<Widget<'static, Choice>> {
        let settings = ctx.utility::<SaveMenu>()?;
        let slots = settings.slots(ctx, self.saves.as_deref().unwrap_or_default(), self.is_saving);
        let rows = slots.into_iter().map(|slot| self.row(ctx, slot)).collect();
        let news = self.outcome.as_ref().and_then(|outcome| match outcome {
            SaveOutcome::Saved => Some(text(ctx.tr_or("greenroom-saved", "Saved."))),
            SaveOutcome::Failed(why) => Some(text(why.clone())),
            _ => None,
        });
        let back = button(ctx.tr_or("greenroom-back", "Back"), Choice::Back).id("back");
        let title = match self.is_saving {
            true => ctx.tr_or("greenroom-save", "Save"),
            false => ctx.tr_or("greenroom-load", "Load"),
        };
        let question = self.question.as_ref().map(|(deed, label)| question(ctx, deed, label));
        Ok(page(settings.theme, title.into(), rows, news.into_iter().chain([back]), question))
    }

    fn row(&self, ctx: &Context, Slot { name, label, save }: Slot) -> Widget<'static, Choice> {
        let state = match save {
            None => ctx.tr_or("greenroom-empty", "Empty").into(),
            Some(save) if save.loads() => save.saved_at.map(utc).unwrap_or_default(),
            Some(_) => ctx.tr_or("greenroom-cannot-load", "Cannot be loaded").into(),
        };
        let choice = match (self.is_saving, save) {
            (true, Some(_)) => Choice::Ask(Deed::Save(name.clone()), label.clone()),
            (true, None) => Choice::Do(Deed::Save(name.clone())),
            (false, _) => Choice::Do(Deed::Load(name.clone())),
        };
        let is_usable = save.is_some() || (self.is_saving && self.saves.is_some());
        let slot = button(format!("{label}\n{state}"), choice).align(Align::Left).grow();
        let slot = slot.id(Name::intern(&name)).enabled(is_usable);
        let delete = Choice::Ask(Deed::Delete(name), label);
        row([slot, button(ctx.tr_or("greenroom-delete", "Delete"), delete).enabled(save.is_some())])
    }
}

/// The answer that loses nothing has the focus.
fn question(ctx: &Context, deed: &Deed, label: &str) -> Vec<Widget<'static, Choice>> {
    let words = match deed {
        Deed::Delete(_) => ctx.tr_or("greenroom-ask-delete", "Delete {$slot} for good?"),
        _ => ctx.tr_or("greenroom-ask-overwrite", "Save over {$slot}?"),
    };
    let answers = [
        button(ctx.tr_or("greenroom-no", "No"), Choice::Back),
        button(ctx.tr_or("greenroom-yes", "Yes"), Choice::Do(deed.clone())),
    ];
    vec![text(words.with("slot", label)).align(Align::Center), grid(2, answers)]
}

impl Scene for SaveSlots {
    const IS_OVERLAY: bool = true;

    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(Self::on_report);
        setup.on(Self::on_list);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.list_saves();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let menu = self.menu(ctx)?;
        let Some(choice) = choose(ctx, &mut self.ui, menu, Choice::Back) else { return Ok(()) };
        match (choice, self.question.take()) {
            (Choice::Ask(deed, label), _) => self.question = Some((deed, label)),
            (Choice::Do(deed), _) => {
                let (Deed::Save(slot) | Deed::Load(slot) | Deed::Delete(slot)) = &deed;
                (self.awaited, self.outcome) = (Some(slot.clone()), None);
                match deed {
                    Deed::Save(slot) => ctx.save(slot),
                    Deed::Load(slot) => ctx.load(slot),
                    Deed::Delete(slot) => ctx.delete_save(slot),
                }
            }
            (Choice::Back, Some(_)) => {}
            (Choice::Back, None) => ctx.pop()?,
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        self.ui.draw(canvas, self.menu(ctx)?);
        Ok(())
    }
}

//! Saves the whole game, lists the slots, and loads one. The saves outlast the program.

use greenroom::{
    SaveInfo, SaveList, SaveOutcome, SaveReport,
    prelude::*,
    ui::{Ui, Widget, button, panel, row, text},
};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    // The id names the folder that the saves go in.
    Host::new(|| Game::new("Saves").id("greenroom-example").start(Mine::default()))
}

#[derive(Default, Serialize, Deserialize)]
struct Mine {
    ui: Ui,
    gold: u32,
    slots: Vec<SaveInfo>,
    news: String,
}

enum Choice {
    Dig,
    Save(&'static str),
    Load(String),
}

fn menu(gold: u32, slots: &[SaveInfo]) -> Widget<'static, Choice> {
    let save = |slot| button(format!("Save as {slot}"), Choice::Save(slot)).grow();
    let load = |slot: &SaveInfo| {
        let choice = Choice::Load(slot.name.clone());
        button(format!("Load {}", slot.name), choice).enabled(slot.loads()).grow()
    };
    panel([
        button("Dig", Choice::Dig).detail(format!("{gold} gold")),
        row(["camp", "cave"].map(save)),
        if slots.is_empty() { text("There is no save yet.") } else { row(slots.iter().map(load)) },
    ])
}

impl Scene for Mine {
    // A request to save, load or list is answered with an event in the next tick.
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|mine, ctx, report: &SaveReport| {
            mine.news = match &report.outcome {
                SaveOutcome::Failed(why) => why.clone(),
                outcome => format!("{}: {outcome:?}", report.slot),
            };
            ctx.list_saves();
            Ok(())
        });
        setup.on(|mine, _, list: &SaveList| {
            mine.slots = list.slots.clone();
            mine.slots.sort_by(|a, b| a.name.cmp(&b.name));
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.list_saves();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        match ctx.interact(&mut self.ui, menu(self.gold, &self.slots)) {
            Some(Choice::Dig) => self.gold += 10,
            Some(Choice::Save(slot)) => ctx.save(slot),
            Some(Choice::Load(slot)) => ctx.load(slot),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text(&self.news, vec2(16.0, 8.0));
        self.ui.draw(canvas, menu(self.gold, &self.slots));
        Ok(())
    }
}

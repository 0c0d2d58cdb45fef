//! A game that uses its host: two scenes with files of their own, and every kind of save.

use greenroom::{Bundle, Json, SaveList, SaveOutcome, SaveReport, prelude::*};
use greenroom_host::{Host, MemorySource, asset_cache};
use serde::{Deserialize, Serialize};

const HALL: Handle<Json<u32>> = Handle::new("hall.json");
const YARD: Handle<Json<u32>> = Handle::new("yard.json");
const ACTIONS: [&str; 10] =
    ["earn", "door", "save", "load", "record", "load_record", "bad_save", "forget", "list", "quit"];

/// What is earned in each room.
pub(super) fn files() -> MemorySource {
    let files = MemorySource::default();
    files.insert("hall.json", "1");
    files.insert("yard.json", "10");
    files
}

pub(super) fn host(files: MemorySource) -> Host {
    Host::new(game).asset_cache(asset_cache(files))
}

fn game() -> Game {
    let game = Game::new("inn").size([32, 32]).model(Guest::default()).model(Record::default());
    let game = game.bundle(Bundle::new("outdoors").with(YARD)).start(Room { is_yard: false });
    ACTIONS.into_iter().fold(game, |game, action| game.bind(action, [Key::Space]))
}

#[derive(Default, Serialize, Deserialize)]
struct Guest {
    coins: u32,
    /// What it has been told of its saves.
    heard: Vec<String>,
}

impl Model for Guest {}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    earnings: u32,
}

impl Model for Record {}

#[derive(Serialize, Deserialize)]
struct Room {
    is_yard: bool,
}

impl Scene for Room {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        if self.is_yard {
            setup.load_bundle("outdoors");
        }
        setup.load(if self.is_yard { YARD } else { HALL });
        setup.on(|_, ctx, report: &SaveReport| {
            let heard = match &report.outcome {
                SaveOutcome::Failed(why) => why.clone(),
                outcome => format!("{outcome:?}"),
            };
            ctx.model_mut::<Guest>()?.heard.push(heard);
            Ok(())
        });
        setup.on(|_, ctx, list: &SaveList| {
            let slots = Vec::from_iter(list.slots.iter().map(|it| (&it.name, it.is_whole)));
            ctx.model_mut::<Guest>()?.heard.push(format!("{slots:?}"));
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        match ACTIONS.into_iter().find(|&action| ctx.input().pressed(action)) {
            Some("earn") => {
                let wage = *ctx.asset(if self.is_yard { YARD } else { HALL })?;
                ctx.model_mut::<Guest>()?.coins += wage;
                ctx.model_mut::<Record>()?.earnings += 1;
            }
            Some("door") if ctx.switching().is_none() => {
                ctx.goto(Room { is_yard: !self.is_yard })?
            }
            Some("save") => ctx.save("Stay"),
            Some("load") => ctx.load("STAY"),
            Some("record") => ctx.save_models::<Record>("record")?,
            Some("load_record") => ctx.load("record"),
            Some("bad_save") => ctx.save("a/b"),
            Some("forget") => ctx.delete_save("stay"),
            Some("list") => ctx.list_saves(),
            Some("quit") => ctx.quit(),
            _ => {}
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Void;

impl Scene for Void {}

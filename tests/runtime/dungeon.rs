//! A game that uses every kind of state. The stored fixtures are of this game, so a change to its
//! types needs a migration, as it would in a real one.

use std::collections::HashMap;

use greenroom::{Bundle, SaveOutcome, SaveReport, prelude::*};
use serde::{Deserialize, Serialize};

pub(crate) const RED: Handle<Image> = Handle::new("red.png");
pub(crate) const GREEN: Handle<Image> = Handle::new("green.png");
const RULES: Handle<Json<Rules>> = Handle::new("rules.json");

pub(crate) fn game() -> Game {
    game_with(Hall::default())
}

pub(crate) fn game_with(first: impl Scene) -> Game {
    let actions = ["dig", "save", "save_purse", "load", "descend", "explode"];
    let game = actions
        .into_iter()
        .fold(Game::new("Dungeon"), |game, action| game.bind(action, [Key::F1; 0]));
    game.seed(7)
        .bundle(Bundle::new("walls").with(RED))
        .model(Purse::default())
        .model(Journal::default())
        .system(Clerk)
        .command::<Dig>()
        .scene(Cellar { depth: 1 })
        .scene(Menu)
        .scene(Trap::Fails)
        .scene(Snare)
        .scene(Void)
        .start(first)
}

#[derive(Deserialize)]
struct Rules {
    toll: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Purse {
    pub(crate) gold: u64,
    finds: HashMap<(i32, i32), u32>,
}

impl Model for Purse {}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Journal(pub(crate) Vec<String>);

impl Model for Journal {}

pub(crate) fn note(ctx: &mut Context, text: impl Into<String>) -> Result {
    ctx.model_mut::<Journal>()?.0.push(text.into());
    Ok(())
}

pub(crate) struct Alarm;

/// Saves and loads, and writes down what it hears.
#[derive(Serialize, Deserialize)]
struct Clerk;

impl System for Clerk {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|_, ctx, _: &Alarm| note(ctx, "alarm"));
        setup.on(|_, ctx, report: &SwitchReport| match report.error {
            Some(_) => note(ctx, "rolled back"),
            None => Ok(()),
        });
        setup.on(|_, ctx, report: &SaveReport| match report.outcome {
            SaveOutcome::Failed(_) => note(ctx, "Failed"),
            SaveOutcome::LoadedPrevious(_) => note(ctx, "LoadedPrevious"),
            ref other => note(ctx, format!("{other:?}")),
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("save") {
            ctx.save("game");
        }
        if ctx.input().pressed("save_purse") {
            ctx.save_models::<Purse>("game")?;
        }
        if ctx.input().pressed("load") {
            ctx.load("game");
        }
        Ok(())
    }
}

/// Finds something after five ticks.
#[derive(Serialize, Deserialize)]
struct Dig(u32);

impl AsyncCommand for Dig {
    fn poll(&mut self, ctx: &mut Context) -> Result<Poll<()>> {
        self.0 += 1;
        if self.0 < 5 {
            return Ok(Poll::Pending);
        }
        let place = (ctx.random().int(-50..50), ctx.random().int(-50..50));
        *ctx.model_mut::<Purse>()?.finds.entry(place).or_default() += 1;
        Ok(Poll::Ready(()))
    }
}

/// Earns the toll twice a second.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Hall {
    at: Vec2,
    visits: u32,
}

impl Scene for Hall {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load_bundle("walls");
        setup.load(RULES);
        setup.on_timer("toll", |_, ctx| {
            ctx.model_mut::<Purse>()?.gold += ctx.asset(RULES)?.toll;
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.every("toll", 0.5)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.at += ctx.input().direction();
        if ctx.input().pressed("dig") {
            ctx.start(Dig(0))?;
        }
        if ctx.input().pressed("descend") {
            ctx.switch(Switch::replace(Cellar { depth: 2 }).fade(0.1))?;
        }
        if ctx.input().pressed("explode") {
            ctx.model_mut::<Purse>()?.gold = 666;
            ctx.save("game");
            panic!("the roof fell in");
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.sprite(RED, Sprite::at(Vec2::ZERO).size(canvas.size()));
        Ok(())
    }

    fn leave(&mut self, ctx: &mut Context) -> Result {
        self.visits += 1;
        ctx.cancel_timer("toll");
        note(ctx, "left the hall")
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Cellar {
    pub(crate) depth: u32,
}

impl Scene for Cellar {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(RED);
        setup.load(GREEN);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.sprite(GREEN, Sprite::at(Vec2::ZERO).size(canvas.size()));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Menu;

impl Scene for Menu {
    const IS_OVERLAY: bool = true;
}

/// Does all that it can to the game as it enters, and then fails.
#[derive(Serialize, Deserialize)]
pub(crate) enum Trap {
    Fails,
    Panics,
}

impl Scene for Trap {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(Handle::<Image>::new("blue.png"));
        setup.on(|_, ctx, _: &SwitchReport| note(ctx, "the trap still listens"));
        setup.on_timer("spring", |_, ctx| note(ctx, "the trap sprang"));
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.model_mut::<Purse>()?.gold = 666;
        ctx.random().bits();
        ctx.clock_mut().set_paused(true);
        ctx.after("spring", 0.0)?;
        ctx.start(Dig(0))?;
        ctx.send(Alarm);
        ctx.save("game");
        ctx.goto(Menu)?;
        ctx.quit();
        match self {
            Self::Fails => bail!("the floor gave way"),
            // This skips the panic hook, which would print thousands of times in the soak.
            Self::Panics => std::panic::resume_unwind(Box::new("the floor gave way")),
        }
    }
}

/// A [`Trap`] that panics, under a name of its own.
#[derive(Serialize, Deserialize)]
struct Snare;

impl Scene for Snare {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on_timer("spring", |_, ctx| note(ctx, "the snare sprang"));
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        Trap::Panics.enter(ctx)
    }
}

/// Needs a file that is not there.
#[derive(Serialize, Deserialize)]
pub(crate) struct Void;

impl Scene for Void {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(GREEN);
        setup.load(Handle::<Image>::new("absent.png"));
        Ok(())
    }
}

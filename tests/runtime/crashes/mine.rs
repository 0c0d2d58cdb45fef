//! A game that crashes half a second after its fuse is lit. A stored report is of this game, so a
//! change to its types needs a migration.

use greenroom::{Message, SaveReport, prelude::*};
use serde::{Deserialize, Serialize};

use crate::dungeon::{GREEN, RED};

pub(super) const FUSE: u32 = 30;

/// What is wrong with a build of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bug {
    None,
    Panics,
    PanicsEarly,
    Fails,
    /// It panics in drawing, if the window is wider than high.
    Draws,
    /// It switches to a scene that panics as it enters, or in its first tick, or that is sound.
    Enters,
    Arrives,
    Mended,
    /// It panics with all that it has been told, and with the user's name.
    Tells,
}

impl Utility for Bug {}

pub(super) fn game(bug: Bug) -> impl Fn() -> Game + 'static {
    move || game_with(bug).model(Lamp { oil: 9 })
}

/// The same without the model that a later version changes.
pub(super) fn game_with(bug: Bug) -> Game {
    let actions = ["light", "save", "load", "lose"];
    let game = actions.into_iter().fold(Game::new("Mine"), |it, name| it.bind(name, [Key::F1; 0]));
    let game = game.seed(3).utility(bug).message::<Letter>().system(Diary::default());
    game.scene(Tunnel { ticks: 0 }).scene(Lost).start(Shaft::default())
}

#[derive(Serialize, Deserialize)]
struct Lamp {
    oil: u32,
}

impl Model for Lamp {}

#[derive(Serialize, Deserialize)]
pub(super) struct Letter(pub(super) String);

impl Message for Letter {
    fn schema() -> Schema {
        Schema::new("letter", 1)
    }
}

/// Saves and loads, and keeps the words of all that it hears.
#[derive(Default, Serialize, Deserialize)]
struct Diary(Vec<String>);

impl Diary {
    fn write(&mut self, text: String) -> Result {
        self.0.push(text);
        Ok(())
    }
}

impl System for Diary {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|this, _, it: &SaveReport| this.write(format!("{:?}", it.outcome)));
        setup.on(|this, _, it: &Letter| this.write(it.0.clone()));
        setup.on(|this, _, it: &SwitchReport| match &it.error {
            Some(error) => this.write(greenroom_abstractions::describe(error)),
            None => Ok(()),
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("save") {
            ctx.save("game");
        }
        if ctx.input().pressed("load") {
            ctx.load("game");
        }
        if ctx.input().pressed("light") && *ctx.utility::<Bug>()? == Bug::Tells {
            panic!("{} heard {}", std::env::var("USER").unwrap_or_default(), self.0.join("; "));
        }
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Shaft {
    depth: f32,
    gold: i32,
    burnt: Option<u32>,
}

impl Scene for Shaft {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(RED);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.depth += ctx.input().direction().y;
        self.gold += ctx.random().int(0..3);
        self.burnt = self.burnt.map(|it| it + 1).or(ctx.input().pressed("light").then_some(0));
        if ctx.input().pressed("lose") {
            ctx.switch(Switch::replace(Lost))?;
        }
        match (*ctx.utility::<Bug>()?, self.burnt) {
            (Bug::Panics, Some(FUSE)) => panic!("buried at {} with {}", self.depth, self.gold),
            (Bug::PanicsEarly, Some(20)) => panic!("a short fuse"),
            (Bug::Fails, Some(FUSE)) => Err(miette::miette!("the fuse is wet")),
            (Bug::Enters | Bug::Arrives | Bug::Mended, Some(FUSE)) => {
                ctx.switch(Switch::replace(Tunnel { ticks: 0 })).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let is_wide = canvas.size().x > canvas.size().y;
        if *ctx.utility::<Bug>()? == Bug::Draws && self.burnt == Some(FUSE) && is_wide {
            panic!("too dark to see");
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Tunnel {
    ticks: u32,
}

impl Scene for Tunnel {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(GREEN);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        assert!(*ctx.utility::<Bug>()? != Bug::Enters, "the tunnel is blocked");
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ticks += 1;
        assert!(*ctx.utility::<Bug>()? != Bug::Arrives, "the tunnel is flooded");
        Ok(())
    }
}

/// Needs a file that is not there.
#[derive(Serialize, Deserialize)]
struct Lost;

impl Scene for Lost {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(Handle::<Image>::new("map.png"));
        Ok(())
    }
}

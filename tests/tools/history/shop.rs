//! A game in which every kind of callback writes one number.

use std::cell::Cell;

use greenroom::{
    entities::{Entities, Transform},
    prelude::*,
};
use greenroom_abstractions::RenderError;
use greenroom_host::{Flags, Host, RendererChoice};
use greenroom_tests::skip;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::rig::{Rig, SIZE};

const PRICE: Handle<Json<i32>> = Handle::new("price.json");

thread_local! {
    /// How often any shop has been updated. It is outside the state, so the past does not repeat it.
    pub(super) static UPDATES: Cell<i32> = const { Cell::new(0) };
}

fn game() -> Game {
    with_purse(Purse::default())
}

pub(super) fn with_purse(purse: impl Model) -> Game {
    let actions = ["sell", "borrow", "cheat", "save", "hang", "raid", "leave", "reopen"];
    let game = actions.into_iter().fold(Game::new("Shop"), |game, it| game.bind(it, [Key::F1]));
    let game = game.model(purse).system(Tax::default()).command::<Instalments>();
    game.start(Shop::default()).scene(Cellar::default()).scene(Raid)
}

/// Paused, in the shop. `None` if the test has to be skipped.
pub(super) fn start() -> Option<Rig> {
    let (folder, mut flags) = (TempDir::new().unwrap(), Flags::default());
    std::fs::write(folder.path().join("price.json"), "10").unwrap();
    (flags.headless, flags.renderer, flags.size) = (true, RendererChoice::Gl1, Some(SIZE));
    (flags.assets, flags.saves) = (Some(folder.path().into()), Some(folder.path().join("saves")));
    let mut rig = match Host::new(game).start(flags) {
        Err(error) if matches!(error.downcast_ref(), Some(RenderError::NoDevice { .. })) => {
            skip(error);
            return None;
        }
        started => Rig { session: started.unwrap(), folder },
    };
    rig.run(&["pause"]);
    Some(rig)
}

#[derive(Default, Serialize, Deserialize)]
struct Purse {
    coins: i32,
}

impl Model for Purse {
    const SCOPE: greenroom::Scope = greenroom::Scope::Playthrough;
}

struct Pay(i32);

impl Command for Pay {
    type Output = ();

    fn run(self, ctx: &mut Context) -> Result {
        earn(ctx, self.0)
    }
}

fn earn(ctx: &mut Context, coins: i32) -> Result {
    ctx.model_mut::<Purse>().map(|purse| purse.coins += coins)
}

struct Sold;

#[derive(Serialize, Deserialize)]
struct Instalments {
    left: u32,
}

impl AsyncCommand for Instalments {
    fn poll(&mut self, ctx: &mut Context) -> Result<Poll<()>> {
        self.left -= 1;
        earn(ctx, 100)?;
        ctx.send(Sold);
        Ok(if self.left == 0 { Poll::Ready(()) } else { Poll::Pending })
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Tax {
    taken: i32,
}

impl System for Tax {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("sell") {
            self.taken += 1;
            earn(ctx, -1)?;
        }
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Shop {
    sales: u32,
    price: i32,
    signs: Entities,
}

impl Scene for Shop {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(PRICE);
        setup.on(|shop, ctx, _: &Sold| {
            shop.sales += 10;
            earn(ctx, 1)
        });
        setup.on_timer("tip", |_, ctx| earn(ctx, 2));
        setup.command("gift(coins)", "Gives coins.", |shop, ctx, coins: i32| {
            shop.sales += 100;
            ctx.run(Pay(coins))
        });
        Ok(())
    }

    fn rebuild(&mut self, ctx: &Context) -> Result {
        self.price = *ctx.asset(PRICE)?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        UPDATES.set(UPDATES.get() + 1);
        for sign in self.signs.query_mut::<&mut Transform>() {
            sign.position.x += 1.0;
        }
        if ctx.input().pressed("sell") {
            self.sales += 1;
            earn(ctx, 5)?;
            ctx.run(Pay(self.price))?;
            earn(ctx, -15)?;
            ctx.send(Sold);
            ctx.after("tip", 0.05)?;
        } else if ctx.input().pressed("borrow") {
            ctx.start(Instalments { left: 2 })?;
            ctx.start(Instalments { left: 3 })?;
        } else if ctx.input().pressed("cheat") {
            earn(ctx, UPDATES.get())?;
        } else if ctx.input().pressed("save") {
            ctx.save_models::<Purse>("purse")?;
        } else if ctx.input().pressed("hang") {
            self.signs.spawn((Transform::at([0.0, 0.0]),));
        } else if ctx.input().pressed("raid") {
            ctx.push(Raid)?;
        } else if ctx.input().pressed("leave") {
            ctx.push(Cellar::default())?;
        } else if ctx.input().pressed("reopen") {
            ctx.switch(Switch::goto(Self { sales: 50, ..Self::default() }).fade(0.1))?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(crate::game::GROUND);
        Ok(())
    }
}

/// Stays for two ticks.
#[derive(Default, Serialize, Deserialize)]
struct Cellar {
    depth: u32,
}

impl Scene for Cellar {
    fn enter(&mut self, _: &mut Context) -> Result {
        self.depth = 5;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.depth += 1;
        if self.depth == 7 { ctx.pop() } else { Ok(()) }
    }
}

/// Takes coins as it enters, and then fails.
#[derive(Serialize, Deserialize)]
struct Raid;

impl Scene for Raid {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        earn(ctx, -50)?;
        bail!("the guards came")
    }
}

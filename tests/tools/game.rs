//! A game with a button, a state machine, and commands and a panel of its own.

use std::path::Path;

use greenroom::{
    Bundle,
    fsm::{Instance, Machine},
    prelude::*,
    ui::{Ui, Widget, button, panel},
};
use greenroom_tests::write_png;
use serde::{Deserialize, Serialize};

const TILE: Handle<Image> = Handle::new("art/tile.png");
const PRICES: Handle<Json<Vec<u32>>> = Handle::new("prices.json");
pub(crate) const GROUND: Color = Color::hex(0x335577);

pub(crate) fn game() -> Game {
    Game::new("Mine")
        .bind("descend", [Key::U])
        .bind("jump", [Key::J])
        .bind("explode", [Key::F1])
        .bundle(Bundle::new("walls").with(TILE))
        .model(Miner::default())
        .start(Shaft::default())
        .scene(Welcome)
        .scene(Pit)
        .scene(Slow)
}

pub(crate) fn write_assets(root: &Path) {
    std::fs::create_dir_all(root.join("art")).unwrap();
    write_png(
        root.join("art/tile.png"),
        &Image::from_fn([8, 8], |_| Color::hex(0xFF00FF)).unwrap(),
    );
    std::fs::write(root.join("prices.json"), "[1, 2]").unwrap();
    std::fs::write(root.join("broken.json"), "[1,\n oops]").unwrap();
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Miner {
    pub(crate) gold: u32,
    pub(crate) mood: Instance,
}

impl Model for Miner {}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Shaft {
    ui: Ui,
    bats: Vec<Option<Instance>>,
    /// How many ticks `descend` has been held for.
    held: u32,
    finds: Vec<u32>,
}

fn menu() -> Widget<'static, ()> {
    panel([button("Dig", ())])
}

fn moods() -> Result<Machine<()>> {
    let machine = Machine::builder("moods").number("gold", 0.0);
    Ok(machine.state("poor", |poor| poor.to("rich", "gold > 9")).state("rich", |it| it).build()?)
}

impl Scene for Shaft {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load_bundle("walls");
        setup.load(PRICES);
        setup.command("give(who, gold)", "Gives gold.", |_, ctx, (who, gold): (String, u32)| {
            ctx.model_mut::<Miner>()?.gold += gold;
            Ok(format!("{who} has {}", ctx.model::<Miner>()?.gold))
        });
        setup.command(
            "spoil(panics)",
            "Does harm, then fails.",
            |shaft, ctx, panics: bool| -> Result {
                (shaft.held, ctx.model_mut::<Miner>()?.gold) = (666, 666);
                ctx.goto(Welcome)?;
                ctx.quit();
                assert!(!panics, "the lamp went out");
                bail!("the rope broke")
            },
        );
        setup.command("pause", "Has the name of a built-in command.", |_, _, ()| Ok("mine"));
        setup.panel("Mine", |_, ctx, panel| {
            panel.heading("Purse");
            panel.meter("gold", ctx.model::<Miner>()?.gold as f32, 20.0);
            panel.value("<b>lamp</b>", "lit");
            panel.button("Tip", "give(you, 10)");
            Ok(())
        });
        setup.panel("Faulty", |_, _, _| panic!("no light"));
        Ok(())
    }

    fn enter(&mut self, _: &mut Context) -> Result {
        (self.bats, self.finds) = (vec![None, Some(Instance::default())], (0..250).collect());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let dug = ctx.interact(&mut self.ui, menu()).is_some();
        assert!(!ctx.input().pressed("explode"), "the roof fell in");
        self.held += u32::from(ctx.input().held("descend"));
        if ctx.input().pressed("jump") {
            ctx.goto(Pit)?;
        }
        let miner = ctx.model_mut::<Miner>()?;
        miner.gold += u32::from(dug);
        moods()?.update(&mut miner.mood).set("gold", miner.gold as f32).step(0.01)?.run(&mut ());
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(GROUND);
        self.ui.draw(canvas, menu());
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Welcome;

impl Scene for Welcome {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(TILE);
        Ok(())
    }
}

/// Needs a file that cannot be read.
#[derive(Serialize, Deserialize)]
struct Pit;

impl Scene for Pit {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(Handle::<Json<Vec<u32>>>::new("broken.json"));
        Ok(())
    }
}

/// Leaves for [`Welcome`] behind a long fade.
#[derive(Serialize, Deserialize)]
struct Slow;

impl Scene for Slow {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") {
            ctx.switch(Switch::goto(Welcome).fade(1000.0))?;
        }
        Ok(())
    }
}

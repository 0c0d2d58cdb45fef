//! Data that is not saved, and is rebuilt after every kind of restore.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::rig::{Drive, Rig, assert_says};

const TAX: Handle<Json<u32>> = Handle::new("tax.json");

/// Derives from its own state.
#[derive(Default, Serialize, Deserialize)]
struct Basket {
    prices: Vec<u32>,
    #[serde(skip)]
    sum: u32,
}

impl Model for Basket {
    fn rebuild(&mut self, _: &Context) -> Result {
        self.sum = self.prices.iter().sum();
        Ok(())
    }
}

/// Derives from a model and an asset, and is registered before that model.
#[derive(Default, Serialize, Deserialize)]
struct Till {
    #[serde(skip)]
    due: u32,
}

impl System for Till {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(TAX);
        Ok(())
    }

    fn rebuild(&mut self, ctx: &Context) -> Result {
        let due = ctx.model::<Basket>()?.sum + ctx.asset(TAX)?;
        ensure!(due < 1000, "{due} is past the limit");
        self.due = due;
        Ok(())
    }
}

/// Derives from a system, and makes state of all three.
#[derive(Default, Serialize, Deserialize)]
struct Shop {
    takings: usize,
    #[serde(skip)]
    sign: String,
}

impl Scene for Shop {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("derived", "", |shop, ctx, ()| {
            Ok((ctx.model::<Basket>()?.sum, ctx.system::<Till>()?.due, shop.sign.clone()))
        });
        setup.command("fill(price)", "", |_, ctx, price: u32| fill(ctx, price));
        setup.command("spill", "", |_, ctx, ()| fill(ctx, 500).and_then(|()| spill()));
        setup.command("keep", "", |_, ctx, ()| ctx.save_models::<Basket>("basket"));
        Ok(())
    }

    fn rebuild(&mut self, ctx: &Context) -> Result {
        self.sign = format!("pay {}", ctx.system::<Till>()?.due);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.takings += (ctx.model::<Basket>()?.sum + ctx.system::<Till>()?.due) as usize;
        self.takings += self.sign.len();
        Ok(())
    }
}

fn fill(ctx: &mut Context, price: u32) -> Result {
    *ctx.model_mut()? = Basket { prices: vec![price], sum: price };
    Ok(())
}

fn spill() -> Result {
    bail!("spilt")
}

/// A scene whose derived data cannot be made.
#[derive(Serialize, Deserialize)]
struct Ruin;

impl Scene for Ruin {
    fn rebuild(&mut self, _: &Context) -> Result {
        panic!("it caved in")
    }
}

fn game() -> Game {
    let game = Game::new("Shop").system(Till::default());
    game.model(Basket { prices: vec![3, 4], sum: 0 }).scene(Ruin).start(Shop::default())
}

fn rig() -> Rig {
    let rig = Rig::new();
    rig.write("assets/tax.json", "2");
    rig
}

#[test]
fn the_derived_data_of_a_model_a_system_and_a_scene_survives_the_five_changes() {
    let Some(end) = rig().assert_survives_five_changes(game) else { return };
    let takings = end["scenes"]["shop#1"]["takings"].as_u64().expect("it is a number");
    assert!(takings > 0 && takings % (7 + 9 + 5) == 0, "{takings}");
}

#[test]
fn it_is_back_after_a_failed_command_and_after_a_scene_that_cannot_build_its_own() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    assert_says(session.refusal("spill"), &["spilt"]);
    assert_eq!(session.run(&["derived"]), json!([7, 9, "pay 9"]));

    assert_says(session.refusal("scene.goto(ruin)"), &["ruin", "it caved in"]);
    assert_eq!(session.run(&["derived"]), json!([7, 9, "pay 9"]));
    // The scene that never entered is not asked again.
    assert_says(session.refusal("spill"), &["spilt"]);
}

#[test]
fn a_load_of_one_model_rebuilds_everyones_or_is_refused_whole() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["fill(20)", "keep", "wait(2)", "fill(30)", "load(basket)"]);
    assert_eq!(session.run(&["derived"]), json!([20, 22, "pay 22"]));

    session.run(&["fill(5000)", "keep", "wait(2)", "fill(30)"]);
    assert_says(session.refusal("load(basket)"), &["`till` cannot rebuild", "5002 is past"]);
    assert_eq!(session.state("/models/basket/prices"), json!([30]));
    assert_eq!(session.run(&["derived"]), json!([30, 32, "pay 32"]));
}

#[test]
fn it_follows_an_edited_asset_and_an_edit_that_it_refuses_leaves_the_last_good_version() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    session.run(&["wait(5)"]);
    rig.write("assets/tax.json", "10");
    assert_eq!(session.run(&["assets.reload(tax.json)", "derived"]), json!([7, 17, "pay 17"]));

    rig.write("assets/tax.json", "2000");
    assert_says(session.refusal("assets.reload(tax.json)"), &["`till`", "2007 is past"]);
    session.run(&["wait(5)"]);
    session.refusal("spill");
    assert_eq!(session.run(&["derived"]), json!([7, 17, "pay 17"]));
    assert_eq!(session.run(&["rewind(2)", "derived"]), json!([7, 17, "pay 17"]));
    session.replace(game).expect("the last good version is used");
    assert_eq!(session.run(&["derived"]), json!([7, 17, "pay 17"]));
}

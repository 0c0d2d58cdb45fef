//! Borrowing several models, and what a system needs beside them, at once.

use greenroom::{Assets, Clock, Events, Input, Random, prelude::*};
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says};

const SPEED: Handle<Json<f32>> = Handle::new("speed.json");

#[derive(Default, Serialize, Deserialize)]
struct Flock(Vec<f32>);

impl Model for Flock {}

#[derive(Default, Serialize, Deserialize)]
struct Pen(u32);

impl Model for Pen {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.command("itself", "", |_, ctx, ()| ctx.borrow::<(&Flock, &mut Pen)>().map(drop));
        Ok(())
    }
}

struct Fence(f32);

impl Utility for Fence {}

struct Penned;

/// Drives the sheep along, and each that passes the fence into the pen.
#[derive(Default, Serialize, Deserialize)]
struct Dog {
    barks: u32,
}

impl System for Dog {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SPEED);
        setup.on(|dog, _, _: &Penned| {
            dog.barks += 1;
            Ok(())
        });
        setup.command("twice", "", |_, ctx, ()| ctx.borrow::<(&mut Pen, &Flock, &Pen)>().map(drop));
        setup.command("random", "", |_, ctx, ()| {
            ctx.borrow::<(&mut Random, &mut Random)>().map(drop)
        });
        setup.command("absent", "", |_, ctx, ()| ctx.borrow::<(&mut Pen, &String)>().map(drop));
        setup.command("allocations", "", |_, ctx, ()| {
            let borrow = || assert!(ctx.borrow::<(&mut Flock, &mut Pen, &Input)>().is_ok());
            Ok(allocation_counter::measure(borrow).count_total)
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (flock, pen, fence, random, input, clock, assets, mut events) = ctx.borrow::<(
            &mut Flock,
            &mut Pen,
            &Fence,
            &mut Random,
            &Input,
            &Clock,
            &Assets,
            Events,
        )>()?;
        let stride = assets.get(SPEED)? * clock.dt();
        for sheep in &mut flock.0 {
            *sheep += stride * (random.unit() + input.direction().x.abs());
            if *sheep > fence.0 {
                (*sheep, pen.0) = (0.0, pen.0 + 1);
                events.send(Penned);
            }
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Meadow;

impl Scene for Meadow {}

fn game() -> Game {
    let game = Game::new("Sheep").model(Pen(0)).model(Flock(vec![0.0; 3]));
    game.utility(Fence(5.0)).system(Dog::default()).start(Meadow)
}

fn rig() -> Rig {
    let rig = Rig::new();
    rig.write("assets/speed.json", "60");
    rig
}

#[test]
fn a_system_that_borrows_one_of_everything_survives_the_five_changes() {
    let Some(end) = rig().assert_survives_five_changes(game) else { return };
    assert!(end["models"]["pen"].as_u64() > Some(9), "{end}");
    assert_eq!(end["systems"]["dog"]["barks"], end["models"]["pen"]);
}

#[test]
fn a_borrow_allocates_nothing_and_a_wrong_one_names_its_mistake() {
    let rig = rig();
    let Some(mut session) = rig.play(game) else { return };
    assert_eq!(session.run(&["allocations"]), 0);
    assert_says(session.refusal("twice"), &["`pen` is borrowed twice"]);
    assert_says(session.refusal("random"), &["Random` is borrowed twice"]);
    assert_says(session.refusal("absent"), &["String` is not registered"]);
    assert_says(session.refusal("itself"), &["`pen` is running"]);
}

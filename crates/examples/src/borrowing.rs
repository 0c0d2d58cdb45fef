//! Borrows two models, the random source and the clock at once.

use greenroom::{Clock, Random, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    Host::new(|| {
        Game::new("Borrowing").model(Snow(Vec::new())).model(Wind(vec2(60.0, 240.0))).start(Sky)
    })
}

#[derive(Serialize, Deserialize)]
struct Snow(Vec<Vec2>);

impl Model for Snow {}

#[derive(Serialize, Deserialize)]
struct Wind(Vec2);

impl Model for Wind {}

#[derive(Serialize, Deserialize)]
struct Sky;

impl Scene for Sky {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let (snow, wind, random, clock) =
            ctx.borrow::<(&mut Snow, &Wind, &mut Random, &Clock)>()?;
        snow.0.push(vec2(random.unit() * 480.0, 0.0));
        snow.0.retain_mut(|flake| {
            *flake += wind.0 * (0.5 + random.unit()) * clock.dt();
            flake.y < 720.0
        });
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        for &flake in &ctx.model::<Snow>()?.0 {
            canvas.circle(flake, 4.0, Color::WHITE);
        }
        Ok(())
    }
}

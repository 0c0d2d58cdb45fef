//! Runs a system after the scene. The halo keeps up with the ball, where the shadow is a tick late.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    let start = vec2(120.0, 150.0);
    Host::new(move || {
        Game::new("System order")
            .model(Ball(start))
            .system(Shadow(start))
            .system(Halo(start))
            // A system goes by its schema's name. With no order, it runs before the scene.
            .order([Game::SCENE, "halo"])
            .start(Board)
    })
}

#[derive(Serialize, Deserialize)]
struct Ball(Vec2);

impl Model for Ball {}

#[derive(Serialize, Deserialize)]
struct Shadow(Vec2);

impl System for Shadow {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 = ctx.model::<Ball>()?.0;
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.circle(self.0, 20.0, Color::BLACK.with_alpha(0.4));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Halo(Vec2);

impl System for Halo {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 = ctx.model::<Ball>()?.0;
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.circle(self.0, 32.0, Color::WHITE.with_alpha(0.3));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Board;

impl Scene for Board {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let ball = &mut ctx.model_mut::<Ball>()?.0;
        ball.x = (ball.x + 24.0) % 480.0;
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.circle(ctx.model::<Ball>()?.0, 20.0, Color::hex(0xF2B84B));
        Ok(())
    }
}

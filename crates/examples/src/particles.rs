//! Plays three emitters. Edit the `.particles` files while this runs, and click for sparks.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const FLAME: Handle<Emitter> = Handle::new("flame.particles");
const SPARKS: Handle<Emitter> = Handle::new("sparks.particles");

pub(crate) fn game() -> Game {
    Game::new("Particles").start(Fireworks::default())
}

#[derive(Default, Serialize, Deserialize)]
struct Fireworks {
    seconds: f32,
    comet: Particles,
    sparks: Particles,
}

impl Scene for Fireworks {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(FLAME);
        setup.load(SPARKS);
        Ok(())
    }

    fn enter(&mut self, _: &mut Context) -> Result {
        self.sparks.play(vec2(380.0, 90.0));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        if let Some(pointer) = ctx.input().pointer().filter(|_| ctx.input().pressed("click")) {
            self.sparks.play(pointer);
        }
        self.sparks.advance(ctx.asset(SPARKS)?, ctx.dt());

        self.comet.emit(vec2(220.0, 150.0) + Vec2::from_angle(self.seconds * 4.0) * 60.0);
        self.comet.advance(ctx.asset(FLAME)?, ctx.dt());
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x181828));
        canvas.particles(SPARKS, &self.sparks, ctx.between());
        canvas.particles(FLAME, &self.comet, ctx.between());
        // One that stands still and never stops needs no state.
        canvas.emitter(FLAME, vec2(70.0, 220.0), self.seconds);
        Ok(())
    }
}

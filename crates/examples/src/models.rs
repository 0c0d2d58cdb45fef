//! Keeps state in a model, and changes it from a system that has a timer and handles an event.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Models").model(Player { health: 100 }).system(Health).start(Arena))
}

/// A model outlives every scene.
#[derive(Serialize, Deserialize)]
struct Player {
    health: u8,
}

impl Model for Player {}

/// An event is a value of any type.
struct Hit {
    damage: u8,
}

/// A system works in every scene.
#[derive(Serialize, Deserialize)]
struct Health;

impl System for Health {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|_, ctx, hit: &Hit| {
            let player = ctx.model_mut::<Player>()?;
            player.health = player.health.saturating_sub(hit.damage);
            Ok(())
        });
        setup.on_timer("heal", |_, ctx| {
            let player = ctx.model_mut::<Player>()?;
            player.health = (player.health + 5).min(100);
            Ok(())
        });
        Ok(())
    }

    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.every("heal", 0.5)
    }
}

#[derive(Serialize, Deserialize)]
struct Arena;

impl Scene for Arena {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") {
            ctx.send(Hit { damage: 20 });
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let health = ctx.model::<Player>()?.health;
        canvas.background(Color::hex(0x303650));
        canvas
            .text(format_args!("Health {health}. Enter hurts, and time heals."), vec2(16.0, 16.0));
        let bar = Rect::new(vec2(16.0, 60.0), vec2(4.0 * f32::from(health), 24.0));
        canvas.rect(bar, Color::hex(0xD04648));
        Ok(())
    }
}

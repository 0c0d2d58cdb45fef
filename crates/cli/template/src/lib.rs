//! Walk with the arrow keys, and collect the coins. Run `greenroom dev`, and edit this as you play.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const HERO: Handle<Image> = Handle::new("hero.png");
const COIN: Handle<Image> = Handle::new("coin.png");
const LABEL: TextStyle = TextStyle::at(vec2(16.0, 12.0)).size(24.0);

/// Pixels in a second.
const SPEED: f32 = 260.0;

pub fn game() -> Game {
    Game::new("{{title}}")
        // Players' saves are kept under this, so it must never change.
        .id("{{id}}")
        .size([800, 450])
        .model(Score::default())
        .start(Meadow::default())
}

greenroom::export!(game);

/// A model is state that outlives any one scene. Give a new field `#[serde(default)]`.
#[derive(Default, Serialize, Deserialize)]
struct Score {
    coins: u32,
}

impl Model for Score {}

/// An event is any type.
struct Collected;

#[derive(Default, Serialize, Deserialize)]
struct Meadow {
    hero: Vec2,
    coins: Vec<Vec2>,
}

impl Scene for Meadow {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(HERO);
        setup.load(COIN);
        setup.on_timer("drop", Self::drop_coin);
        setup.on(Self::count);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        self.hero = ctx.window_size() / 2.0;
        self.drop_coin(ctx)?;
        ctx.every("drop", 1.0)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.hero += ctx.input().direction() * SPEED * ctx.dt();
        self.hero = self.hero.clamp(Vec2::ZERO, ctx.window_size());
        for _ in self.coins.extract_if(.., |coin| coin.distance(self.hero) < 32.0) {
            ctx.send(Collected);
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x2F5D50));
        for &coin in &self.coins {
            canvas.sprite(COIN, Sprite::at(coin).centered().scale(3.0));
        }
        canvas.sprite(HERO, Sprite::at(self.hero).centered().scale(3.0));
        let score = ctx.model::<Score>()?.coins;
        canvas.text(format!("Coins: {score}"), LABEL);
        Ok(())
    }
}

impl Meadow {
    fn drop_coin(&mut self, ctx: &mut Context) -> Result {
        if self.coins.len() < 8 {
            let place = vec2(ctx.random().between(0.1, 0.9), ctx.random().between(0.1, 0.9));
            self.coins.push(place * ctx.window_size());
        }
        Ok(())
    }

    fn count(&mut self, ctx: &mut Context, _: &Collected) -> Result {
        ctx.model_mut::<Score>()?.coins += 1;
        Ok(())
    }
}

//! Says what must always be true, for `greenroom explore` and `greenroom test` to check.

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const COINS: u32 = 10;

pub(crate) fn game() -> Game {
    Game::new("Invariants").start(Bank { purse: COINS, vault: 0 })
}

#[derive(Serialize, Deserialize)]
struct Bank {
    purse: u32,
    vault: u32,
}

impl Scene for Bank {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.invariant("no coin is made or lost", |bank, _| Ok(bank.purse + bank.vault == COINS));
        // The search goes on from each state in which this is new.
        setup.hint("saved", |bank, _| Ok(bank.vault.into()));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("right") && self.purse > 0 {
            (self.purse, self.vault) = (self.purse - 1, self.vault + 1);
        }
        if ctx.input().pressed("left") && self.vault > 0 {
            (self.purse, self.vault) = (self.purse + 1, self.vault - 1);
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text("Left and right move a coin.", vec2(16.0, 12.0));
        for (left, coins) in [(120.0, self.purse), (300.0, self.vault)] {
            for coin in 0..coins {
                let area = Rect::new(vec2(left, 230.0 - 16.0 * coin as f32), vec2(60.0, 12.0));
                canvas.rect(area, Color::hex(0xF2B84B));
            }
        }
        Ok(())
    }
}

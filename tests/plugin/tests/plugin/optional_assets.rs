//! Assets that a game can do without.

use greenroom::{Bundle, prelude::*};
use serde::{Deserialize, Serialize};

use crate::rig::{Drive, Rig, assert_says};

const BONUS: Handle<Json<u32>> = Handle::new("bonus.json");
const BELL: Handle<Sound> = Handle::new("bell.wav");

#[derive(Serialize, Deserialize)]
struct Level {
    score: u32,
}

impl Scene for Level {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load_optional(BONUS);
        setup.load_bundle("sounds");
        setup.command("bonus", "", |_, ctx, ()| Ok(ctx.optional_asset(BONUS)?.copied()));
        setup.command("unheld", "", |_, ctx, ()| ctx.play(Handle::new("other.wav")));
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.play_music(BELL)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.score += ctx.optional_asset(BONUS)?.unwrap_or(&1);
        ctx.play(BELL)
    }
}

fn game() -> Game {
    Game::new("Optional")
        .bundle(Bundle::new("sounds").with_optional(BELL))
        .start(Level { score: 0 })
}

#[test]
fn a_game_without_them_survives_the_five_changes() {
    Rig::new().assert_survives_five_changes(game);
}

#[test]
fn a_missing_asset_arrives_once_its_file_fits_the_type() {
    let rig = Rig::new();
    let Some(mut session) = rig.play(game) else { return };
    assert!(session.run(&["bonus"]).is_null());
    assert_says(session.refusal("unheld"), &["`other.wav` is not loaded"]);

    rig.write("assets/bonus.json", "7");
    assert_eq!(session.run(&["assets.reload(bonus.json)", "wait(2)", "bonus"]), 7);
}

//! Lasting sounds are state.

use greenroom::{Volumes, prelude::*};
use serde::{Deserialize, Serialize};

use crate::rig::Rig;

const CHIME: Handle<Sound> = Handle::new("chime.wav");

#[derive(Default, Serialize, Deserialize)]
struct Belfry {
    ringer: f32,
    /// What the game has read back, so that a recording checks it too.
    seconds: [Option<f64>; 3],
}

impl Scene for Belfry {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CHIME);
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.play_music(Cue::of(CHIME).intro(CHIME).loop_start(0.05))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.ringer += f32::from(ctx.input().pressed("right"));
        let peal = Cue::of(CHIME).at(Vec2::X * self.ringer).speed(1.0 + self.ringer / 8.0);
        ctx.loop_sound("peal", peal.max_copies(2).range(1.0, 9.0))?;
        ctx.set_sound_paused("peal", ctx.input().pressed("left"));
        ctx.set_listener(AudioListener::at(Vec2::Y * self.ringer));
        ctx.set_group_effects(Volumes::EFFECTS, GroupEffects::NONE.reverb(0.5, self.ringer));
        if ctx.input().pressed("confirm") {
            ctx.start_sound("toll", Cue::of(CHIME).speed(4.0))?;
        }
        self.seconds = [ctx.music_seconds(), ctx.sound_seconds("peal"), ctx.sound_seconds("toll")];
        Ok(())
    }
}

#[test]
fn lasting_sounds_survive_the_five_changes() {
    let rig = Rig::new();
    rig.write("assets/chime.wav", include_bytes!("../../../../crates/examples/assets/chime.wav"));
    let game = || Game::new("Belfry").start(Belfry::default());
    let Some(state) = rig.assert_survives_five_changes(game) else { return };
    let sounds = &state["engine"]["sounds"];
    assert!(sounds["tune"]["seconds"].as_f64() > Some(0.5), "{sounds}");
    assert!(sounds["started"].as_u64() > Some(2), "{sounds}");
}

//! A radio that plays where it stands, heard by a listener who walks into a cave.

use greenroom::{Volumes, prelude::*};
use serde::{Deserialize, Serialize};

const TUNE: Handle<Sound> = Handle::new("tune.ogg");
const SCREEN: Screen = Screen::pixel_art(480, 270);

const RADIO: Vec2 = vec2(140.0, 150.0);
const NEAR: f32 = 40.0;
const FAR: f32 = 320.0;
const CAVE: Rect = Rect { min: vec2(300.0, 60.0), max: vec2(460.0, 240.0) };

pub(crate) fn game() -> Game {
    Game::new("Placed sound").start(Yard { walker: vec2(220.0, 150.0), is_off: false })
}

#[derive(Serialize, Deserialize)]
struct Yard {
    walker: Vec2,
    is_off: bool,
}

impl Scene for Yard {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(TUNE);
        Ok(())
    }

    // It loops until the scene ends. A save or a rewind brings back the place that it had come to.
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.loop_sound("radio", Cue::of(TUNE).at(RADIO).range(NEAR, FAR))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        for (action, step) in
            [("left", -Vec2::X), ("right", Vec2::X), ("up", -Vec2::Y), ("down", Vec2::Y)]
        {
            if ctx.input().pressed(action) {
                self.walker += step * 30.0;
            }
        }
        ctx.set_listener(AudioListener::at(self.walker));

        self.is_off ^= ctx.input().pressed("confirm");
        ctx.set_sound_paused("radio", self.is_off);

        if CAVE.contains(self.walker) {
            let cave = GroupEffects::NONE.low_pass(700.0).reverb(0.6, 2.5).fade(0.3);
            ctx.set_group_effects(Volumes::EFFECTS, cave);
        } else {
            ctx.clear_group_effects(Volumes::EFFECTS);
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.set_screen(SCREEN);
        canvas.rect(CAVE, Color::hex(0x1A1C28));
        let gold = Color::hex(0xF2B84B);
        if !self.is_off {
            canvas.circle(RADIO, NEAR, gold.with_alpha(0.25));
        }
        canvas.rect(Rect::new(RADIO - vec2(10.0, 6.0), vec2(20.0, 12.0)), gold);
        canvas.circle(self.walker, 8.0, Color::WHITE);
        canvas.text("Walk with the arrows. Enter pauses the radio.", vec2(16.0, 16.0));
        canvas.text("Cave", CAVE.min + 8.0);
        Ok(())
    }
}

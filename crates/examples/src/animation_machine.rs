//! Animates a 3D character with a state machine from a file, `fennec.moves.json`.

use greenroom::{
    fsm::{AnimationInstance, AnimationMachine},
    prelude::*,
};
use serde::{Deserialize, Serialize};

const FENNEC: Handle<Model3d> = Handle::new("fennec.glb");
const MOVES: Handle<Derived<AnimationMachine>> = Handle::new("fennec.moves.json");

pub(crate) fn game() -> Game {
    Game::new("Animation machine").start(Treadmill::default())
}

#[derive(Default, Serialize, Deserialize)]
struct Treadmill {
    /// This character's place in the machine, and its fades. It is saved with the scene.
    animation: AnimationInstance,
    speed: f32,
    is_cheering: bool,
    steps: u32,
}

impl Scene for Treadmill {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(FENNEC);
        setup.load(MOVES);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let pressed = |action| ctx.input().pressed(action);
        self.speed += f32::from(pressed("right")) - f32::from(pressed("left"));
        self.speed = self.speed.clamp(0.0, 4.0);
        self.is_cheering ^= pressed("up");

        ctx.asset(MOVES)?
            .update(&mut self.animation)
            .set("speed", self.speed)
            .set("cheering", self.is_cheering)
            .fire_if("jump", pressed("confirm"))
            .step(ctx, ctx.dt())?;
        self.steps += u32::from(self.animation.fired("step"));
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.camera(Camera::looking_at(vec3(1.7, 1.2, 1.9), vec3(0.0, 0.8, 0.0)));
        canvas.light(Light::sun(vec3(-0.4, -0.8, -0.7), Color::WHITE, 2.5));
        // The renderers smooth a few of its many small edges differently.
        canvas.anti_alias(false);
        canvas.posed_model(FENNEC, Affine3A::IDENTITY, &self.animation);

        canvas.text("Left and right: speed. Up: arms. Enter: jump.", vec2(16.0, 16.0));
        canvas.text(format_args!("{} m/s, {} steps", self.speed, self.steps), vec2(16.0, 40.0));
        Ok(())
    }
}

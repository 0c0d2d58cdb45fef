use greenroom::{
    entities::{Entities, Entity},
    fsm::{AnimationInstance, AnimationMachine},
    physics3d::{Character, Collider, Transform3d},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::courtyard::Courtyard;

const MODEL: Handle<Model3d> = Handle::new("hero.glb");
const MOVES: Handle<Derived<AnimationMachine>> = Handle::new("hero.moves.json");
const LANTERN: Handle<Model3d> = Handle::new("lantern.glb");
/// What is heard at each event of `MOVES`.
const SOUNDS: [(&str, Handle<Sound>); 3] = [
    ("step", Handle::new("sounds/step.wav")),
    ("takeoff", Handle::new("sounds/jump.wav")),
    ("touchdown", Handle::new("sounds/land.wav")),
];

const START: Vec3 = vec3(0.0, 0.0, 4.3);
/// In metres a second. At the first two, the clips' feet do not slide.
const WALK_SPEED: f32 = 1.2;
const RUN_SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 7.0;

pub(crate) fn load(setup: &mut Setup<Courtyard>) {
    setup.load(MODEL);
    setup.load(MOVES);
    setup.load(LANTERN);
    SOUNDS.into_iter().for_each(|(_, sound)| setup.load(sound));
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Hero {
    pub(crate) entity: Entity,
    animation: AnimationInstance,
    /// How it tries to move, whatever is in its way.
    stride: Vec3,
}

impl Hero {
    pub(crate) fn spawn(world: &mut Entities) -> Self {
        let place = Transform3d::at(START).with_yaw(std::f32::consts::PI);
        let shape = Collider::capsule(0.3, 1.3).offset([0.0, 0.65, 0.0]);
        let entity = world.spawn((place, Character::new(), shape));
        Self { entity, animation: AnimationInstance::default(), stride: Vec3::ZERO }
    }

    /// `way` is where the player points, in the world.
    pub(crate) fn steer(&mut self, ctx: &Context, world: &mut Entities, way: Vec3) -> Result {
        let (place, body) = world.fetch_mut::<(&mut Transform3d, &mut Character)>(self.entity)?;
        let speed = if ctx.input().held("walk") { WALK_SPEED } else { RUN_SPEED };
        self.stride = self.stride.move_towards(way * speed, 24.0 * ctx.dt());
        body.walk(self.stride);
        place.turn_towards(way, 12.0 * ctx.dt());
        if body.is_on_ground() && ctx.input().pressed("jump") {
            body.velocity.y = JUMP_SPEED;
        }
        Ok(())
    }

    /// Tells the state machine what the body is doing, and plays what it fires.
    pub(crate) fn animate(&mut self, ctx: &mut Context, world: &Entities) -> Result {
        let body = world.get::<Character>(self.entity)?;
        (ctx.asset(MOVES)?.update(&mut self.animation))
            .set("speed", self.stride.length())
            .set("rise", body.velocity.y)
            .set("grounded", body.is_on_ground())
            .step(ctx, ctx.dt())?;

        let feet = world.get::<Transform3d>(self.entity)?.position;
        for (event, sound) in SOUNDS {
            if self.animation.fired(event) {
                let pitch = ctx.random().between(0.9, 1.1);
                ctx.play(Cue::of(sound).at_3d(feet).speed(pitch))?;
            }
        }
        Ok(())
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, place: Affine3A, camera: &Camera) -> Result {
        let mut hero = canvas.model_instance(MODEL, place, &self.animation);
        // A wall can push the camera into its head.
        if hero.joint("head")?.translation.distance(camera.transform.translation) < 0.9 {
            hero.hide("body").hide("eyes");
        }
        canvas.draw_instance(&hero);
        canvas.model(LANTERN, hero.joint("grip")?);
        Ok(())
    }
}

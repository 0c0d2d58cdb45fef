//! Draws one skinned model three times: as it is, with its parts changed, and holding a prop.

use std::sync::Arc;

use greenroom::{canvas::Pose, prelude::*};
use serde::{Deserialize, Serialize};

const FENNEC: Handle<Model3d> = Handle::new("fennec.glb");

pub(crate) fn game() -> Game {
    let props = Props {
        rod: Mesh::cylinder().into(),
        steel: Material::new(Color::hex(0xE0E4F0)).with_finish(0.8, 0.35).into(),
        stone: Material::new(Color::hex(0x8890A0)).into(),
    };
    Game::new("Posed models").utility(props).start(Parade)
}

struct Props {
    rod: Arc<Mesh>,
    steel: Arc<Material>,
    stone: Arc<Material>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Parade;

impl Scene for Parade {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(FENNEC);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Props { rod, steel, stone } = ctx.utility()?;
        let seconds = ctx.clock().seconds() as f32;
        let at = |x| Affine3A::from_translation(Vec3::X * x);
        canvas.background(Color::hex(0x303650));
        // Smoothing magnifies the slight differences between the renderers, which share one picture.
        canvas.anti_alias(false);
        canvas.camera(Camera::looking_at(vec3(0.6, 1.3, 2.6), vec3(0.0, 0.7, 0.0)));
        canvas.light(Light::sun(vec3(-0.4, -0.8, -0.7), Color::WHITE, 2.5));
        canvas.mesh(rod, stone, Affine3A::from_scale(vec3(4.0, 0.01, 2.0)));

        canvas.posed_model(FENNEC, at(-1.2), Pose::looping("run", seconds));

        let mut sleeper = canvas.model_instance(FENNEC, at(0.0), Pose::looping("idle", seconds));
        sleeper.hide("scarf").tint_part("body", Color::hex(0xA0B8FF)).morph("blink", 1.0);
        canvas.draw_instance(&sleeper);

        let mut guard = canvas.model_instance(FENNEC, at(1.2), Pose::looping("walk", seconds));
        guard.material("tunic", steel).turn("head", Quat::from_rotation_y(-seconds.sin()));
        canvas.draw_instance(&guard);
        let staff = Affine3A::from_rotation_x(1.2) * Affine3A::from_scale(vec3(0.04, 0.9, 0.04));
        canvas.mesh(rod, steel, guard.joint("grip")? * staff);
        Ok(())
    }
}

//! Plays an emitter in 3D, as pictures that face the camera. Edit `embers.particles`.

use std::sync::Arc;

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const EMBERS: Handle<Emitter> = Handle::new("embers.particles");

pub(crate) fn game() -> Game {
    let props = Props {
        pillar: Mesh::cylinder().into(),
        stone: Material::new(Color::hex(0x8890A0)).into(),
    };
    Game::new("Billboards").utility(props).start(Altar { seconds: 0.0 })
}

struct Props {
    pillar: Arc<Mesh>,
    stone: Arc<Material>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Altar {
    seconds: f32,
}

impl Scene for Altar {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(EMBERS);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Props { pillar, stone } = ctx.utility()?;
        canvas.background(Color::hex(0x181828));
        canvas.camera(Camera::looking_at(vec3(0.0, 1.5, 3.2), vec3(0.0, 0.4, 0.0)));
        canvas.light(Light::point(vec3(1.0, 1.5, 1.5), 6.0, Color::hex(0xFFB060), 4.0));
        canvas.mesh(pillar, stone, Affine3A::IDENTITY);
        canvas.emitter(EMBERS, vec3(0.0, -0.5, 0.0), self.seconds);
        Ok(())
    }
}

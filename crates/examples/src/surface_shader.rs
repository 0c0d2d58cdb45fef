//! Changes what a material is made of, before it is lit. Edit `lava.glsl` while this runs.

use std::sync::Arc;

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const LAVA: Handle<Shader> = Handle::new("lava.glsl");

pub(crate) fn game() -> Game {
    let props =
        Props { ball: Mesh::sphere().into(), rock: Material::new(Color::hex(0x8890A0)).into() };
    Game::new("Surface shader").utility(props).start(Rocks)
}

struct Props {
    ball: Arc<Mesh>,
    rock: Arc<Material>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Rocks;

impl Scene for Rocks {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LAVA);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Props { ball, rock } = ctx.utility()?;
        canvas.background(Color::hex(0x303650));
        canvas.camera(Camera::looking_at(vec3(0.0, 0.5, 2.6), Vec3::ZERO));
        canvas.light(Light::sun(vec3(0.6, -1.0, -0.5), Color::WHITE, 2.5));
        for (x, molten) in [(-1.2, 0.0), (0.0, 0.4), (1.2, 0.6)] {
            canvas.set_shader(LAVA).set("molten", molten).set("glow", Color::hex(0xFF6020));
            canvas.mesh(ball, rock, Affine3A::from_translation(Vec3::X * x));
        }
        Ok(())
    }
}

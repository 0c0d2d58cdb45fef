//! Lights balls of metal and of plastic from a sky, which also shows behind them. Confirm changes
//! between an environment and the built-in sky.

use std::sync::{Arc, LazyLock};

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

/// A game would more often load an `.hdr`, as a `Handle<Environment>`.
static DUSK: LazyLock<Arc<Environment>> = LazyLock::new(|| Environment::from_fn(dusk).into());

pub(crate) fn game() -> Game {
    let paint = |color, metallic| {
        let paint = |roughness| Material::new(color).with_finish(metallic, roughness).into();
        [0.0, 0.25, 0.5, 0.75, 1.0].map(paint)
    };
    let rows = [paint(Color::hex(0xD04648), 0.0), paint(Color::hex(0xF0E0C0), 1.0)];
    let props = Props { ball: Mesh::sphere().into(), rows };
    Game::new("Sky").utility(props).start(Balls { is_built_in: false })
}

/// The light that is seen in a direction: hills, a glow above them, and a low sun.
fn dusk(toward: Vec3) -> Vec3 {
    let hills = 0.05 + 0.04 * (toward.x * 9.0).sin() * (toward.z * 5.0).cos();
    let glow = (1.0 - toward.y.abs()).powi(6);
    let sky = if toward.dot(vec3(-0.8, 0.36, 0.48)) > 0.999 {
        vec3(600.0, 420.0, 220.0)
    } else {
        vec3(0.15, 0.28, 0.7).lerp(vec3(1.5, 0.7, 0.3), glow)
    };
    let land = vec3(0.06, 0.08, 0.05) * (1.0 + glow);
    land.lerp(sky, ((toward.y - hills) * 100.0).clamp(0.0, 1.0))
}

struct Props {
    ball: Arc<Mesh>,
    rows: [[Arc<Material>; 5]; 2],
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Balls {
    is_built_in: bool,
}

impl Scene for Balls {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.is_built_in ^= ctx.input().pressed("confirm");
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Props { ball, rows } = ctx.utility()?;
        canvas.camera(Camera::looking_at(vec3(0.0, 0.0, 5.0), Vec3::ZERO));
        canvas.anti_alias(false);
        if self.is_built_in {
            canvas.ambient(Ambient::new(Color::hex(0x6FA8F0), Color::hex(0x585040), 1.0));
            canvas.light(Light::sun(vec3(0.8, -0.6, -0.5), Color::WHITE, 2.0));
            canvas.sky(Sky::default().with_skybox(0.0));
        } else {
            let turn = ctx.clock().seconds() as f32 * 0.2;
            canvas.sky(Sky::new(&DUSK).with_rotation(turn).with_skybox(0.0));
        }
        for (row, y) in rows.iter().zip([-0.6, 0.6]) {
            for (material, x) in row.iter().zip([-2.4, -1.2, 0.0, 1.2, 2.4]) {
                canvas.mesh(ball, material, Affine3A::from_translation(vec3(x, y, 0.0)));
            }
        }
        Ok(())
    }
}

//! An avenue that fades into fog. The sun's shadows stay sharp nearby, and a spot light casts its own.

use std::sync::Arc;

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

const HAZE: Color = Color::hex(0x8894B0);

pub(crate) fn game() -> Game {
    let stone = Material::new(Color::hex(0xC8B898)).into();
    Game::new("Fog").utility(Props { cube: Mesh::cube().into(), stone }).start(Avenue)
}

struct Props {
    cube: Arc<Mesh>,
    stone: Arc<Material>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Avenue;

impl Scene for Avenue {
    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(HAZE);
        canvas.fog(Fog::linear(HAZE, 5.0, 60.0));
        canvas.camera(Camera::looking_at(vec3(0.5, 2.5, 6.0), vec3(0.0, 0.5, -4.0)));
        canvas.light(Light::sun(vec3(1.0, -0.7, 0.2), Color::WHITE, 1.2));
        let (from, orange) = (vec3(2.0, 2.5, 2.0), Color::hex(0xFF9040));
        canvas.shadowed_light(Light::spot(from, -from, 12.0, 0.5, orange, 60.0));

        let Props { cube, stone } = ctx.utility()?;
        let mut block = |at, size| {
            canvas.mesh(cube, stone, Affine3A::from_translation(at) * Affine3A::from_scale(size));
        };
        block(Vec3::NEG_Y * 0.5, vec3(200.0, 1.0, 200.0));
        block(Vec3::Y * 0.4, Vec3::splat(0.8));
        for row in 0..20 {
            for x in [-3.0, 3.0] {
                block(vec3(x, 2.0, row as f32 * -4.0), vec3(0.5, 4.0, 0.5));
            }
        }
        Ok(())
    }
}

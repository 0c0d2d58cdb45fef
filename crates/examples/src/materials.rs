//! Varnish, clear glass, frosted glass and a gem, in front of a row of posts.

use std::sync::Arc;

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    let smooth = |roughness| Material::default().with_finish(0.0, roughness);
    let paint = Material::new(Color::hex(0xB01020)).with_clearcoat(0.1);
    let mut gem = smooth(0.0).with_transmission(1.0, 2.4);
    (gem.attenuation_color, gem.attenuation_distance) = (vec3(0.1, 0.8, 0.4), 1.0);
    let glass = [0.0, 0.4].map(|roughness| smooth(roughness).with_transmission(0.3, 1.5));
    let props = Props {
        ball: Mesh::sphere().into(),
        cube: Mesh::cube().into(),
        stone: Material::new(Color::hex(0xE0D0B0)).into(),
        finishes: [paint].into_iter().chain(glass).chain([gem]).map(Arc::new).collect(),
    };
    Game::new("Materials").utility(props).start(Shelf)
}

struct Props {
    ball: Arc<Mesh>,
    cube: Arc<Mesh>,
    stone: Arc<Material>,
    finishes: Vec<Arc<Material>>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Shelf;

impl Scene for Shelf {
    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Props { ball, cube, stone, finishes } = ctx.utility()?;
        canvas.background(Color::hex(0x303650));
        canvas.camera(Camera::looking_at(vec3(0.0, 0.4, 3.6), Vec3::ZERO));
        canvas.light(Light::sun(vec3(0.6, -1.0, -0.8), Color::WHITE, 2.5));
        for post in -7..=7 {
            let place = Affine3A::from_translation(vec3(post as f32 * 0.5, 0.0, -1.5));
            canvas.mesh(cube, stone, place * Affine3A::from_scale(vec3(0.2, 2.5, 0.2)));
        }
        for (x, finish) in [-1.8, -0.6, 0.6, 1.8].into_iter().zip(finishes) {
            canvas.mesh(ball, finish, Affine3A::from_translation(Vec3::X * x));
        }
        Ok(())
    }
}

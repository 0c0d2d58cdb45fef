//! Draws in 3D: a camera, a sun that casts shadows, a lamp and three meshes.

use std::sync::Arc;

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    let prop = |mesh, material| (Arc::new(mesh), Arc::new(material));
    Host::new(move || {
        let props = Props {
            floor: prop(Mesh::plane(), Material::new(Color::hex(0x8890A0))),
            cube: prop(Mesh::cube(), Material::new(Color::hex(0xD04648))),
            ball: prop(Mesh::sphere(), Material::new(Color::hex(0xF2B84B)).with_finish(0.5, 0.4)),
        };
        Game::new("Meshes").utility(props).start(StillLife)
    })
}

/// Meshes and materials are not state, so they are made once and kept in a utility.
struct Props {
    floor: (Arc<Mesh>, Arc<Material>),
    cube: (Arc<Mesh>, Arc<Material>),
    ball: (Arc<Mesh>, Arc<Material>),
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct StillLife;

impl Scene for StillLife {
    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.camera(Camera::looking_at(vec3(1.5, 2.0, 3.5), vec3(0.0, 0.3, 0.0)));
        canvas.light(Light::sun(vec3(0.6, -1.0, -0.5), Color::WHITE, 2.5));
        canvas.light(Light::point(vec3(1.8, 0.6, 1.0), 4.0, Color::hex(0x40A0FF), 3.0));

        let Props { floor, cube, ball } = ctx.utility::<Props>()?;
        let at = |x| Affine3A::from_translation(vec3(x, 0.5, 0.0));
        let spin = Affine3A::from_rotation_y(ctx.clock().seconds() as f32);
        canvas.mesh(&floor.0, &floor.1, Affine3A::from_scale(Vec3::splat(5.0)));
        canvas.mesh(&cube.0, &cube.1, at(-0.8) * spin);
        canvas.mesh(&ball.0, &ball.1, at(0.8));

        // 2D is drawn over the 3D.
        canvas.text("Still life", vec2(16.0, 16.0));
        Ok(())
    }
}

//! Shows two 3D views among the 2D, as a menu or a split screen would. The pointer moves the cube.

use std::sync::Arc;

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    let props = Props {
        cube: Mesh::cube().into(),
        floor: Mesh::plane().into(),
        paint: Material::new(Color::WHITE).into(),
    };
    Game::new("3D views").utility(props).start(Showroom { cube: Vec3::ZERO })
}

struct Props {
    cube: Arc<Mesh>,
    floor: Arc<Mesh>,
    paint: Arc<Material>,
}

impl Utility for Props {}

/// Each view's area and camera.
fn views(window: Vec2) -> [(Rect, Camera); 2] {
    [(0, vec3(2.0, 2.5, 5.0)), (1, vec3(0.0, 7.0, 0.0))].map(|(pane, eye)| {
        let Rect { min, max } = Viewport::split(pane, 2).area(window);
        (Rect { min: min + 16.0, max: max - 16.0 }, Camera::looking_at(eye, Vec3::ZERO))
    })
}

#[derive(Serialize, Deserialize)]
struct Showroom {
    cube: Vec3,
}

impl Scene for Showroom {
    fn update(&mut self, ctx: &mut Context) -> Result {
        for (area, camera) in views(ctx.window().size) {
            let ray = ctx.input().pointer().and_then(|pointer| camera.ray(area, pointer));
            self.cube = ray.and_then(|it| it.meets_plane(Vec3::ZERO, Vec3::Y)).unwrap_or(self.cube);
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Props { cube, floor, paint } = ctx.utility()?;
        for (area, camera) in views(canvas.size()) {
            canvas.rect(area, Paint::fill(Color::hex(0x303650)).rounded(12.0));
            canvas.view_3d(area, |canvas| {
                canvas.camera(camera);
                canvas.light(Light::sun(vec3(0.6, -1.0, -0.5), Color::WHITE, 2.0));
                canvas.mesh(floor, paint, Affine3A::from_scale(Vec3::splat(3.0)));
                let place = Affine3A::from_translation(self.cube + Vec3::Y * 0.5);
                canvas.tinted_mesh(cube, paint, place, Color::hex(0xD04648));
                canvas.text("Its own 2D", vec2(12.0, 8.0));
            });
        }
        Ok(())
    }
}

//! Draws into an image, and shows that both as a sprite and on a cube.

use std::sync::Arc;

use greenroom::{media::Texture, prelude::*};
use serde::{Deserialize, Serialize};

const CELLAR: Handle<TileMap> = Handle::new("cellar.tmx");
const MONITOR: RenderTarget = RenderTarget::new("monitor", 96, 96);

pub(crate) fn game() -> Game {
    let mut material = Material::default().with_texture(Texture::new(MONITOR.image()));
    material.unlit = true;
    let props = Props { cube: Mesh::cube().into(), material: material.into() };
    Game::new("Render target").utility(props).start(Monitor { seconds: 0.0 })
}

struct Props {
    cube: Arc<Mesh>,
    material: Arc<Material>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Monitor {
    seconds: f32,
}

impl Scene for Monitor {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(CELLAR);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        // A target holds only what this frame draws into it.
        canvas.draw_into(MONITOR, |canvas| {
            canvas.tile_map(CELLAR, vec2(-100.0, -16.0));
            canvas.text(format_args!("{:.0} s", self.seconds), vec2(6.0, 4.0));
        });

        let Props { cube, material } = ctx.utility()?;
        canvas.background(Color::hex(0x303650));
        canvas.camera(Camera::looking_at(vec3(-0.4, 1.0, 2.2), vec3(-0.4, 0.0, 0.0)));
        canvas.mesh(cube, material, Affine3A::from_rotation_y(self.seconds));
        canvas.sprite(&canvas.target(MONITOR), vec2(16.0, 16.0));
        Ok(())
    }
}

use greenroom::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{fireflies::Fireflies, overlay, scenery::Scenery, walker::Walker};

/// The only scene. All else that moves follows the clock, so the walker is all of its state.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Courtyard {
    walker: Walker,
    /// The walker a tick ago. Frames fall between ticks, and show a blend of the two.
    previous: Walker,
}

impl Scene for Courtyard {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        overlay::IMAGES.into_iter().for_each(|image| setup.load(image));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.previous = self.walker;
        self.walker.steer(ctx.input(), ctx.dt());
        if ctx.input().pressed("switch_renderer") {
            ctx.switch_renderer();
        }
        if ctx.input().pressed("quit") {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let walker = self.previous.lerp(self.walker, ctx.between());
        let seconds = ctx.clock().seconds() as f32 + ctx.between() * ctx.dt();

        let camera = walker.camera();
        canvas.camera(camera);
        ctx.utility::<Scenery>()?.draw(canvas, seconds);
        ctx.utility::<Fireflies>()?.draw(canvas, camera, seconds);
        overlay::draw(canvas, walker);
        Ok(())
    }
}

//! Keeps data that is never saved, and makes it again after a reload, a load or a rewind.

use greenroom::prelude::*;
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Derived data").start(Room { lamp: ivec2(4, 4), light: Vec::new() }))
}

#[derive(Serialize, Deserialize)]
struct Room {
    lamp: IVec2,
    /// The brightness of each lit cell, which follows from the lamp.
    #[serde(skip)]
    light: Vec<(IVec2, f32)>,
}

impl Scene for Room {
    fn rebuild(&mut self, _: &Context) -> Result {
        let offsets = (-4..=4).flat_map(|y| (-4..=4).map(move |x| ivec2(x, y)));
        let lit = offsets.map(|offset| (self.lamp + offset, 1.0 - offset.as_vec2().length() / 4.5));
        self.light = lit.filter(|&(_, brightness)| brightness > 0.0).collect();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let step = i32::from(ctx.input().pressed("right")) - i32::from(ctx.input().pressed("left"));
        if step != 0 {
            self.lamp.x += step;
            // During play, the game keeps the two in step itself.
            self.rebuild(ctx)?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        for &(cell, brightness) in &self.light {
            let area = Rect::new(cell.as_vec2() * 30.0, Vec2::splat(28.0));
            canvas.rect(area, Color::hex(0xF2B84B).with_alpha(brightness));
        }
        canvas.text("Left and right move it.", vec2(280.0, 4.0));
        Ok(())
    }
}

//! Draws gradients, a polygon, thick lines, a trail and textured triangles.

use std::f32::consts::TAU;

use greenroom::{canvas::Join, media::FlatVertex, prelude::*};
use serde::{Deserialize, Serialize};

const LOGO: Handle<Image> = Handle::new("logo.png");
const GOLD: Color = Color::hex(0xF2B84B);
const DUSK: &[(f32, Color)] = &[(0.0, Color::hex(0x202048)), (1.0, Color::hex(0xA04860))];
const SHINE: &[(f32, Color)] = &[(0.0, Color::WHITE), (1.0, GOLD)];

pub(crate) fn game() -> Game {
    Game::new("Geometry").start(Shapes { seconds: 0.0, comet: Trail::new(0.5) })
}

#[derive(Serialize, Deserialize)]
struct Shapes {
    seconds: f32,
    comet: Trail,
}

impl Scene for Shapes {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LOGO);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.seconds += ctx.dt();
        let at = vec2(390.0, 80.0) + Vec2::from_angle(self.seconds * 7.0) * 50.0;
        self.comet.follow(at, ctx.dt());
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let (size, middle) = (vec2(480.0, 270.0), vec2(80.0, 80.0));
        canvas.set_screen(Screen::letterboxed(480, 270));
        canvas.gradient(Rect::new(Vec2::ZERO, size), Gradient::linear(Vec2::ZERO, size, DUSK));

        let tip = |it: usize| Vec2::from_angle(it as f32 * TAU / 10.0) * [60.0, 25.0][it % 2];
        let star: [Vec2; 10] = std::array::from_fn(|it| middle + tip(it));
        canvas.polygon(&star, Gradient::radial(middle, 50.0, SHINE));

        for (join, y) in [(Join::Round, 20.0), (Join::Miter, 60.0), (Join::Bevel, 100.0)] {
            let zigzag =
                [vec2(180.0, y + 25.0), vec2(220.0, y), vec2(250.0, y + 25.0), vec2(300.0, y)];
            canvas.polyline(&zigzag, Stroke::new(Color::WHITE.with_alpha(0.6), 14.0).join(join));
        }
        canvas.trail(&self.comet, Stroke::new(GOLD, 16.0), ctx.between());

        let corner = |x, y, u, v| FlatVertex::new(vec2(x, y), vec2(u, v), Color::WHITE);
        let top = [corner(100.0, 170.0, 0.0, 0.0), corner(400.0, 170.0, 1.0, 0.0)];
        let bottom = [corner(68.0, 234.0, 0.0, 1.0), corner(368.0, 234.0, 1.0, 1.0)];
        canvas.set_filter(Filter::Linear);
        canvas.triangles(LOGO, [top, bottom].as_flattened(), &[0, 1, 2, 1, 2, 3]);
        Ok(())
    }
}

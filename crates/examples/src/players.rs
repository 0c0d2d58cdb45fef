//! Up to four players, who join by pressing a button. Two of them can share the keyboard.

use greenroom::{Button, Players, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const COLORS: [u32; 4] = [0xF2B84B, 0x6FC3DF, 0xE8707A, 0x8FD17B];

pub(crate) fn host() -> Host {
    Host::new(|| {
        // The arrows are the second player's own, so the first is left with A and D.
        let players = Players::new(4)
            .bind(1, "left", [Key::Left])
            .bind(1, "right", [Key::Right])
            .bind(1, "grow", [Key::Up]);
        Game::new("Players")
            .bind("grow", [Button::from(Key::W), Pad::South.into()])
            .players(players)
            .start(Lanes([Ball { x: 240.0, radius: 10.0 }; 4]))
    })
}

#[derive(Serialize, Deserialize)]
struct Lanes([Ball; 4]);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Ball {
    x: f32,
    radius: f32,
}

impl Scene for Lanes {
    fn update(&mut self, ctx: &mut Context) -> Result {
        for player in ctx.players() {
            let (ball, input) = (&mut self.0[player], ctx.player(player)?);
            ball.x += input.axis("left", "right") * 300.0 * ctx.dt();
            if input.pressed("grow") {
                ball.radius = ball.radius % 25.0 + 5.0;
                ctx.rumble_for(player, Rumble::new(ball.radius / 25.0, 0.15))?;
            }
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        for (player, ball) in self.0.iter().enumerate() {
            let y = 40.0 + 62.0 * player as f32;
            if ctx.has_joined(player) {
                canvas.circle(vec2(ball.x, y), ball.radius, Color::hex(COLORS[player]));
            }
            // A prompt names the button on the device that this player is using.
            let hint = match ctx.player(player)?.prompt("grow") {
                _ if ctx.is_unplugged(player) => "Unplugged".into(),
                Some(button) if ctx.has_joined(player) => format!("{} grows", ctx.label(button)),
                _ if player == 1 => "An arrow or a gamepad joins".into(),
                _ => "A gamepad joins".into(),
            };
            canvas.text(format_args!("{}: {hint}", player + 1), vec2(16.0, y - 10.0));
        }
        Ok(())
    }
}

//! Goes to full screen, limits the frame rate, captures the cursor and asks before it closes.

use greenroom::{Cursor, WindowEvent, prelude::*};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

const SWORD: Handle<Image> = Handle::new("sword.png");

pub(crate) fn host() -> Host {
    Host::new(|| {
        Game::new("Window")
            .bind("fullscreen", [Key::F])
            .bind("limit", [Key::L])
            .on_close(|ctx| match ctx.scene_name() {
                Some(name) if name == "farewell" => Ok(()),
                _ => ctx.push(Farewell),
            })
            .scene(Farewell)
            .start(Lookout::default())
    })
}

#[derive(Default, Serialize, Deserialize)]
struct Lookout {
    aim: Vec2,
}

impl Scene for Lookout {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SWORD);
        setup.on(|_, ctx, event: &WindowEvent| {
            ctx.set_title(if *event == WindowEvent::FocusLost { "Come back" } else { "Window" });
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.set_icon(SWORD)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        // The host keeps these for the next run.
        let mut options = ctx.window_options();
        options.fullscreen ^= ctx.input().pressed("fullscreen");
        if ctx.input().pressed("limit") {
            options.frame_limit = options.frame_limit.xor(Some(30));
        }
        ctx.set_window_options(options);

        self.aim += ctx.input().raw_motion();
        let is_aiming = ctx.input().held("click");
        ctx.set_cursor(if is_aiming { Cursor::Captured } else { Cursor::Image(SWORD, UVec2::ZERO) })
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        let options = ctx.window_options();
        canvas.text(
            format_args!("F or Alt+Enter: full screen is {}", options.fullscreen),
            vec2(16.0, 16.0),
        );
        canvas.text(
            format_args!("L: the frame limit is {:?}", options.frame_limit),
            vec2(16.0, 44.0),
        );
        canvas.text("Hold the mouse button to aim.", vec2(16.0, 72.0));
        let size = canvas.size();
        canvas.circle((size / 2.0 + self.aim).rem_euclid(size), 12.0, Color::hex(0xF2B84B));
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Farewell;

impl Scene for Farewell {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input().pressed("confirm") {
            ctx.quit();
        } else if ctx.input().pressed("cancel") {
            ctx.pop()?;
        }
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.text("Really close? Enter does, and Escape does not.", vec2(16.0, 128.0));
        Ok(())
    }
}

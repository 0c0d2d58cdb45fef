//! The setting is how many sprites fit a draw call.

use std::time::Instant;

use macroquad::{miniquad::gl, prelude::*};
use scenes::{SIZE, Scene, Stopwatch, Task, sprites};

fn main() {
    let task = Task::from_args();
    let batch: usize = task.setting.parse().expect("the setting is a number");
    let mut conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: batch * 4 + 1,
        draw_call_index_capacity: batch * 6 + 1,
        ..Default::default()
    };
    let window = &mut conf.miniquad_conf;
    (window.window_width, window.window_height) = (SIZE[0] as i32, SIZE[1] as i32);
    (window.sample_count, window.platform.swap_interval) = (0, Some(0));
    macroquad::Window::from_config(conf, play(task));
}

async fn play(task: Task) {
    let Scene::Sprites(count) = task.scene else { panic!("only sprites are drawn on macroquad") };
    let (swarm, side) = (sprites::swarm(count), sprites::SIDE as u16);
    let texture = Texture2D::from_rgba8(side, side, &sprites::texture());
    texture.set_filter(FilterMode::Nearest);

    let mut stopwatch = Stopwatch::new(&task);
    loop {
        clear_background(BLACK);
        let (began, frame) = (Instant::now(), stopwatch.frame());
        for sprite in &swarm {
            let [x, y] = sprite.at(frame);
            draw_texture(&texture, x, y, WHITE);
        }
        stopwatch.add_recording(began.elapsed());
        if stopwatch.is_done() {
            return get_screen_data().export_png(&task.screenshot.to_string_lossy());
        }
        next_frame().await;
        stopwatch.end_frame(finish);
    }
}

fn finish() -> String {
    const RENDERER: u32 = 0x1F01;
    // SAFETY: macroquad's context is current on this thread, and GL's strings end in a zero.
    unsafe {
        gl::glFinish();
        std::ffi::CStr::from_ptr(gl::glGetString(RENDERER).cast()).to_string_lossy().into()
    }
}

//! The setting is how many sprites fit a draw call, or how many particles an emitter has.

mod particles;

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
    // It cannot do without a window, so off screen it gets one that costs next to nothing to show.
    [window.window_width, window.window_height] =
        if task.is_offscreen { [1, 1] } else { SIZE.map(u32::cast_signed) };
    (window.sample_count, window.platform.swap_interval) = (0, Some(0));
    macroquad::Window::from_config(conf, play(task, batch));
}

async fn play(task: Task, batch: usize) {
    let side = sprites::ATLAS_SIDE as u16;
    let texture = Texture2D::from_rgba8(side, side, &sprites::atlas());
    texture.set_filter(FilterMode::Nearest);
    let (swarm, mut emitters) = match task.scene {
        Scene::Sprites(count) => (sprites::swarm(count), Vec::new()),
        Scene::Particles => (Vec::new(), particles::emitters(&texture, batch as u32)),
        _ => panic!("only sprites and particles are drawn on macroquad"),
    };
    let target = task.is_offscreen.then(|| render_target(SIZE[0], SIZE[1]));

    let mut stopwatch = Stopwatch::new(&task);
    loop {
        if target.is_some() {
            let view =
                Camera2D::from_display_rect(Rect::new(0.0, 0.0, SIZE[0] as f32, SIZE[1] as f32));
            set_camera(&Camera2D { render_target: target.clone(), ..view });
        }
        clear_background(BLACK);
        let (began, frame) = (Instant::now(), stopwatch.frame());
        for sprite in &swarm {
            let ([x, y], side) = (sprite.at(frame), sprites::SIDE as f32);
            let [u, v] = sprites::corner(sprite.frame.into()).map(|it| it as f32);
            let (source, rotation) = (Some(Rect::new(u, v, side, side)), sprite.angle(frame));
            let params = DrawTextureParams { source, rotation, ..Default::default() };
            draw_texture_ex(&texture, x - side / 2.0, y - side / 2.0, sprite.tint.into(), params);
        }
        let middle = UVec2::from(SIZE).as_vec2() / 2.0;
        emitters.iter_mut().for_each(|emitter| emitter.draw(middle));
        stopwatch.add_recording(began.elapsed());
        if stopwatch.is_done() {
            // A change of camera draws what was recorded.
            set_default_camera();
            let picture = target.map_or_else(get_screen_data, |it| it.texture.get_texture_data());
            return picture.export_png(&task.screenshot.to_string_lossy());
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

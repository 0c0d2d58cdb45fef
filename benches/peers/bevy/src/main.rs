//! The setting is `forward` or `deferred`, and with `-direct` it leaves out indirect drawing.

mod foxes;
mod sprites;
mod world;

use std::sync::{Arc, Mutex};

use bevy::{
    app::ScheduleRunnerPlugin,
    camera::{CameraUpdateSystems, RenderTarget},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        Render, RenderApp, RenderPlugin, RenderSystems,
        render_resource::{PollType, TextureFormat},
        renderer::{RenderAdapterInfo, RenderDevice},
        view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk},
    },
    window::{ExitCondition, PresentMode},
    winit::{WinitPlugin, WinitSettings},
};
use scenes::{SIZE, Scene, Stopwatch, Task};

/// What no camera spends time on.
const PLAIN: (Msaa, Tonemapping, DebandDither) =
    (Msaa::Off, Tonemapping::None, DebandDither::Disabled);

#[derive(Resource, Clone)]
struct Run {
    task: Task,
    /// The render world drives it, one frame behind the main world.
    stopwatch: Arc<Mutex<Stopwatch>>,
}

/// The frame that the main world prepares.
#[derive(Resource, Default)]
struct Frame(u32);

fn main() -> AppExit {
    let task = Task::from_args();
    let run = Run { stopwatch: Arc::new(Stopwatch::new(&task).into()), task };
    let window =
        Window { resolution: SIZE.into(), present_mode: PresentMode::AutoNoVsync, ..default() };
    let primary_window = (!run.task.is_offscreen).then_some(window);
    let mut plugins = DefaultPlugins
        .set(WindowPlugin { primary_window, exit_condition: ExitCondition::DontExit, ..default() })
        // Or the first frames would draw nothing, very quickly.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin { level: Level::ERROR, ..default() });
    if run.task.is_offscreen {
        plugins = plugins.disable::<WinitPlugin>().add(ScheduleRunnerPlugin::default());
    }

    let mut app = App::new();
    match run.task.scene {
        Scene::Sprites(_) => {
            app.add_plugins((plugins.disable::<bevy::pbr::PbrPlugin>(), sprites::plugin))
        }
        Scene::Cubes | Scene::Lights => app.add_plugins((plugins, world::plugin)),
        Scene::Foxes => app.add_plugins((plugins, world::plugin, foxes::plugin)),
        Scene::Tiles(_) | Scene::Particles => panic!("tiles and particles are not drawn on Bevy"),
    };
    app.sub_app_mut(RenderApp)
        .insert_resource(run.clone())
        .add_systems(Render, end_frame.in_set(RenderSystems::Cleanup));
    app.insert_resource(run)
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(WinitSettings::continuous())
        .init_resource::<Frame>()
        .add_systems(PostStartup, aim_camera.before(CameraUpdateSystems))
        .add_systems(Last, advance)
        .run()
}

fn aim_camera(
    run: Res<Run>,
    mut images: ResMut<Assets<Image>>,
    mut target: Single<&mut RenderTarget, With<Camera>>,
) {
    if run.task.is_offscreen {
        let image =
            Image::new_target_texture(SIZE[0], SIZE[1], TextureFormat::Rgba8UnormSrgb, None);
        **target = images.add(image).into();
    }
}

fn end_frame(run: Res<Run>, device: Res<RenderDevice>, adapter: Res<RenderAdapterInfo>) {
    run.stopwatch.lock().expect("nothing has panicked").end_frame(|| {
        device.poll(PollType::wait_indefinitely()).expect("the device finishes");
        adapter.name.clone()
    });
}

fn advance(
    run: Res<Run>,
    mut frame: ResMut<Frame>,
    mut has_asked: Local<bool>,
    target: Single<&RenderTarget, With<Camera>>,
    mut commands: Commands,
) {
    frame.0 = run.task.last_frame().min(frame.0 + 1);
    // While the render world holds it, it is waiting for the device, and this world need not.
    let is_done = run.stopwatch.try_lock().is_ok_and(|stopwatch| stopwatch.is_done());
    if is_done && !std::mem::replace(&mut *has_asked, true) {
        let exit = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            exit.write(AppExit::Success);
        };
        let save = save_to_disk(run.task.screenshot.clone());
        commands.spawn(Screenshot(target.clone())).observe(save).observe(exit);
    }
}

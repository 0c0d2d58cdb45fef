//! Devices that are too small, run out of memory or are lost, and the choice between them.

use std::{
    cell::RefCell,
    process::Command,
    rc::Rc,
    sync::{Arc, LazyLock},
};

use greenroom::prelude::*;
use greenroom_abstractions::{RenderError, RenderFrame, Renderer, Target};
use greenroom_host::{
    Flags, Frame, Host, Job, PipelineModule,
    RendererChoice::{self, Auto, Gl1, Gl2},
    Session, gl1,
    gl1::glow::HasContext,
    gl2,
};
use greenroom_tests::{
    XServer, in_own_process, is_own_process, limit_memory, or_skip, skip, until, write_png,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    dungeon::GREEN,
    rig::{Drive, Rig, assert_says, message, start},
};

const MURAL: Handle<Image> = Handle::new("mural.png");

/// Draws a mural over everything, and then a green first pixel.
#[derive(Serialize, Deserialize)]
struct Gallery;

impl Scene for Gallery {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(MURAL);
        setup.load(GREEN);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        static VAST: LazyLock<Arc<Image>> =
            LazyLock::new(|| Image::new([8192, 2048], vec![0; 64 << 20]).expect("it fits").into());
        LazyLock::force(&VAST);
        if ctx.input().held("unveil") {
            canvas.sprite(&*VAST, Vec2::ZERO);
        }
        canvas.sprite(MURAL, Sprite::at(Vec2::ZERO).size(canvas.size()));
        canvas.sprite(GREEN, Vec2::ZERO);
        Ok(())
    }
}

fn game() -> Game {
    Game::new("Gallery").bind("unveil", [Key::Space]).start(Gallery)
}

fn paint_mural(rig: &Rig, width: u32) {
    let mural = Image::from_fn([width, 1], |_| Color::WHITE).expect("it has a size");
    write_png(rig.path("assets/mural.png"), &mural);
}

fn gallery(renderer: RendererChoice) -> (Rig, Flags) {
    if is_own_process() {
        greenroom_host::start_logging();
    }
    let rig = Rig::new();
    paint_mural(&rig, 65);
    let mut flags = rig.flags();
    flags.renderer = renderer;
    (rig, flags)
}

/// A module that calls `act` after each frame of the gallery, with the number of those before it.
fn after_each_frame(act: impl Fn(&mut Frame, u32) -> Result + 'static) -> PipelineModule<Frame> {
    let file = r#"{ "pipelineName": "hook", "allPipelineData": [{ "name": "render", "first_group": "all",
        "groups": [{ "name": "all", "link": "concat", "elements": [{ "name": "act", "type_": "job" }] }] }],
        "jobOrders": [{ "pipelineName": "render", "insertElementName": "present", "insertAction": "after" }] }"#;
    let job = Job::new("act", move |frame: &mut Frame, frames: &mut u32| {
        if frame.draw_list().runs.is_empty() {
            return Ok(());
        }
        *frames += 1;
        act(frame, *frames - 1)
    });
    PipelineModule::builder("hook.json", file, 0).job(job).build()
}

/// Starts the game off screen, and does something to its device after the next frame.
fn start_and(flags: Flags, act: impl FnOnce(&mut Frame) + 'static) -> Option<Session> {
    start(game, flags.clone())?.expect("the game starts");
    let due = Rc::new(RefCell::new(None));
    let taken = due.clone();
    let hook = after_each_frame(move |frame, _| {
        taken.take().into_iter().for_each(|act: Box<dyn FnOnce(&mut Frame)>| act(frame));
        Ok(())
    });
    let mut session = Host::new(game).module(hook).start(flags).expect("the game starts");
    due.replace(Some(Box::new(act)));
    session.run(&["wait(1)"]);
    Some(session)
}

fn shrink_device(frame: &mut Frame) {
    let mut target = Target::offscreen(frame.size());
    target.max_side = 64;
    if let Some(gl1) = frame.renderer::<gl1::Gl1>() {
        *gl1 = gl1::Gl1::new(target).expect("it opened before");
    } else if let Some(gl2) = frame.renderer::<gl2::Gl2>() {
        *gl2 = gl2::Gl2::new(target).expect("it opened before");
    }
}

fn lose_device(frame: &mut Frame) {
    let (device, _) = frame.renderer::<gl2::Gl2>().expect("gl2 runs").wgpu();
    device.destroy();
    _ = device.poll(gl2::wgpu::PollType::wait_indefinitely());
}

#[track_caller]
fn assert_said_once(log: Option<String>, text: &str) {
    if let Some(log) = log {
        assert_eq!(log.matches(text).count(), 1, "`{text}` in: {log}");
    }
}

fn plays_on_without_an_image_past_the_limit(renderer: RendererChoice) {
    let play = || {
        let (rig, flags) = gallery(renderer);
        let Some(mut session) = start_and(flags, shrink_device) else { return };
        for (width, beside) in [(65, 0), (64, 255), (65, 0)] {
            paint_mural(&rig, width);
            session.run(&["assets.reload(mural.png)", "wait(3)"]);
            let troubles = session.run(&["troubles"]);
            if width == 64 {
                assert_eq!(troubles, json!([]));
            } else {
                assert_says(troubles.to_string(), &["`mural.png`", "65x1", "from 1 to 64"]);
            }
            let shown = session.screenshot().expect("there is a frame");
            assert_eq!(shown.pixels()[..2], [[0, 255, 0, 255], [beside, beside, beside, 255]]);
        }
        assert_says(message(session.stop()), &["last frame is incomplete", "`mural.png`"]);
    };
    assert_said_once(in_own_process(|process| process, play), "`mural.png` is left out");
}

#[test]
fn gl1_plays_on_without_an_image_past_the_limit() {
    plays_on_without_an_image_past_the_limit(Gl1);
}

#[test]
fn gl2_plays_on_without_an_image_past_the_limit() {
    plays_on_without_an_image_past_the_limit(Gl2);
}

#[test]
fn a_job_that_the_device_refuses_costs_only_its_frames() {
    let play = || {
        let (_rig, flags) = gallery(Gl1);
        let Some(_) = start(game, flags.clone()) else { return };
        let hook = after_each_frame(|_, frames| match frames {
            3..9 => Err(RenderError::Device { action: "bake", cause: "no room".into() }.into()),
            _ => Ok(()),
        });
        let mut session = Host::new(game).module(hook).start(flags).expect("the game starts");
        assert_says(session.run(&["wait(5)", "troubles"]).to_string(), &["`act`", "no room"]);
        assert_eq!(session.run(&["wait(9)", "troubles"]), json!([]));
        session.stop().expect("the last frame is whole");
    };
    assert_said_once(in_own_process(|process| process, play), "could not bake");
}

#[test]
#[expect(unsafe_code, reason = "only a variable can take the driver away for a while")]
fn a_game_ticks_on_until_a_lost_device_can_be_opened_again() {
    let play = || {
        let (_rig, flags) = gallery(Gl2);
        let Some(mut session) = start_and(flags, lose_device) else { return };
        // SAFETY: the test has its process to itself, and none of its threads reads a variable now.
        let offer = |backends| unsafe { std::env::set_var("WGPU_BACKEND", backends) };
        offer("webgpu");
        let before = session.run(&["pause"])["tick"].as_u64().expect("a tick is a number");
        assert_eq!(session.run(&["step(5)"]), json!({ "tick": before + 5 }));
        assert_says(session.run(&["troubles"]).to_string(), &["no usable graphics device"]);
        assert_says(message(session.screenshot()), &["no usable graphics device"]);

        offer("vulkan");
        until("the device is back", || session.run(&["wait(1)", "troubles"]) == json!([]));
        assert_eq!(session.pixel(), [0, 255, 0, 255]);
    };
    let log = in_own_process(|process| process.env("WGPU_BACKEND", "vulkan"), play);
    assert_said_once(log, "no usable graphics device");
}

#[test]
fn a_screenshot_outlasts_a_lost_device() {
    let (_rig, flags) = gallery(Gl2);
    let Some(mut session) = start_and(flags, lose_device) else { return };
    assert_eq!(session.pixel(), [0, 255, 0, 255]);
}

/// wgpu gives a device up when some allocations fail, and a new one may fare no better for a while.
#[test]
fn a_game_outlasts_a_device_that_is_lost_again_and_again() {
    let (_rig, flags) = gallery(Gl2);
    let Some(_) = start(game, flags.clone()) else { return };
    let hook = after_each_frame(|frame, frames| {
        if (2..6).contains(&frames) {
            lose_device(frame);
        }
        Ok(frame.render_parts().0.present()?)
    });
    let mut session = Host::new(game).module(hook).start(flags).expect("the game starts");
    let mut troubles = || session.run(&["wait(1)", "troubles"]).to_string();
    until("the device is given up for now", || troubles().contains("device was lost"));
    until("it is back", || troubles() == "[]");
    assert_eq!(session.pixel(), [0, 255, 0, 255]);
}

/// Plays in a window, does `act` after the fifth frame, and gives the log. The game must go on, and
/// show a whole frame of the size `last` in the end.
fn in_a_window(
    renderer: RendererChoice,
    last: [u32; 2],
    act: impl Fn(&mut Frame, u32) + 'static,
) -> Option<String> {
    let play = || {
        let (rig, mut flags) = gallery(renderer);
        let Some(_) = start(game, flags.clone()) else { return };
        (flags.headless, flags.frames) = (false, Some(30));
        flags.screenshot = Some(rig.path("last.png"));
        let hook = after_each_frame(move |frame, frames| {
            act(frame, frames);
            Ok(())
        });
        Host::new(game).module(hook).play(flags).expect("the game goes on");
        let shown = greenroom_tests::read_png(rig.path("last.png"));
        assert_eq!(shown.size(), last.into());
        assert_eq!(shown.pixels()[..2], [[0, 255, 0, 255], [255; 4]]);
    };
    let server = if is_own_process() { None } else { Some(XServer::start()?) };
    in_own_process(|process| server.as_ref().expect("it has started").adopt(process, 1.0), play)
}

fn xdotool(words: &str) {
    let window = ["search", "--name", "^Gallery$"];
    let ran = Command::new("xdotool").args(window).args(words.split(' ')).status();
    assert!(ran.expect("xdotool starts").success());
}

#[test]
fn a_device_that_is_lost_during_a_resize_is_replaced() {
    let log = in_a_window(Gl2, [40, 30], |frame, frames| {
        if frames == 5 {
            lose_device(frame);
            xdotool("windowsize --sync 40 30");
        }
    });
    assert_said_once(log, "the graphics device was lost");
}

#[test]
#[expect(unsafe_code, reason = "every GL call is unsafe")]
fn a_resize_that_the_device_refuses_is_tried_again() {
    let log = in_a_window(Gl1, [40, 30], |frame, frames| {
        if frames == 5 {
            let gl = frame.renderer::<gl1::Gl1>().expect("gl1 runs").gl().expect("it is there");
            // SAFETY: the context is current. There is no such switch, so this only leaves an error.
            unsafe { gl.enable(0) };
            xdotool("windowsize --sync 40 30");
        }
    });
    assert_said_once(log, "GL error 0x0500");
}

fn plays_on_while_the_device_is_out_of_memory(renderer: RendererChoice) {
    let log = in_a_window(renderer, [8, 8], |frame, frames| match frames {
        5 if !frame.render_parts().0.device().description.contains("llvmpipe") => {
            skip("only a software rasteriser's memory can be limited");
        }
        5 => {
            limit_memory(Some(32 << 20));
            xdotool("windowfocus --sync keydown space");
        }
        15 => xdotool("keyup space"),
        20 => limit_memory(None),
        _ => {}
    });
    assert_said_once(log, "could not take a texture");
}

#[test]
fn gl1_plays_on_while_the_device_is_out_of_memory() {
    plays_on_while_the_device_is_out_of_memory(Gl1);
}

#[test]
fn gl2_plays_on_while_the_device_is_out_of_memory() {
    plays_on_while_the_device_is_out_of_memory(Gl2);
}

/// Mesa's GL then passes for a real device, and its Vulkan still does not.
const REAL_GL: (&str, &str) = ("force_gl_renderer", "Acme 3000");

fn auto_takes(variables: &[(&str, &str)], expected: &[&str]) {
    let choose = || {
        let (_rig, flags) = gallery(Auto);
        let vulkan = gl2::Gl2::with_backends(Target::offscreen([1, 1]), gl2::Backends::VULKAN);
        let Some(vulkan) = or_skip(vulkan) else { return };
        if !vulkan.device().description.contains("llvmpipe") {
            return skip("this needs Vulkan to be a software rasteriser");
        }
        let mut session = Host::new(game).start(flags).expect("the game starts");
        assert_says(session.run(&["renderer.show"])["device"].to_string(), expected);
        assert_eq!(session.pixel(), [0, 255, 0, 255]);
    };
    in_own_process(|process| process.envs(variables.iter().copied()), choose);
}

#[test]
fn auto_takes_gl2_on_real_gl_before_software_vulkan() {
    auto_takes(&[REAL_GL], &["gl2", "Acme 3000"]);
}

#[test]
fn auto_takes_gl1_on_a_real_device_before_gl2_in_software() {
    let es_2 = [("MESA_GLES_VERSION_OVERRIDE", "2.0"), ("MESA_GL_VERSION_OVERRIDE", "2.1")];
    auto_takes(&[REAL_GL, es_2[0], es_2[1]], &["gl1", "Acme 3000"]);
}

#[test]
fn auto_takes_gl2_in_software_where_the_real_device_is_too_old() {
    let gl_1 = [("MESA_GLES_VERSION_OVERRIDE", "1.1"), ("MESA_GL_VERSION_OVERRIDE", "1.1")];
    auto_takes(&[REAL_GL, gl_1[0], gl_1[1]], &["gl2", "Vulkan"]);
}

#[test]
fn auto_takes_gl2_for_a_window_where_all_is_software() {
    in_a_window(Auto, [8, 8], |frame, _| assert!(frame.renderer::<gl2::Gl2>().is_some()));
}

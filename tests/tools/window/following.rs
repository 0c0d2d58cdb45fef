//! The real window follows the game's state, and the game hears of the real window.

use greenroom::{Cursor, Edit, Typing, WindowEvent, prelude::*};
use greenroom_tests::until;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::desktop::{Desktop, SCREEN};

const SIZE: UVec2 = uvec2(320, 200);
const TILE: Handle<Image> = Handle::new("art/tile.png");

fn game() -> Game {
    let on_close = |ctx: &mut Context| {
        // The second time, it agrees.
        if std::mem::replace(&mut ctx.model_mut::<Notes>()?.was_asked, true) {
            ctx.quit();
        }
        Ok(())
    };
    Game::new("Porch").size(SIZE).model(Notes::default()).on_close(on_close).start(Porch)
}

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    languages: Vec<Name>,
    confirms: u32,
    aim: Vec2,
    focus_losses: u32,
    was_asked: bool,
    is_typing: bool,
    text: String,
    edits: Vec<(Edit, bool)>,
}

impl Model for Notes {}

#[derive(Serialize, Deserialize)]
struct Porch;

impl Scene for Porch {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(TILE);
        setup.on(|_, ctx, event: &WindowEvent| {
            ctx.model_mut::<Notes>()?.focus_losses += u32::from(*event == WindowEvent::FocusLost);
            Ok(())
        });
        setup.command("dress", "", |_, ctx, ()| {
            ctx.set_title("שלום\0world");
            ctx.set_icon(TILE)?;
            ctx.set_cursor(Cursor::Image(TILE, uvec2(2, 5)))
        });
        setup.command("capture", "", |_, ctx, ()| ctx.set_cursor(Cursor::Captured));
        setup.command("choose(width, vsync)", "", |_, ctx, (width, vsync)| {
            let mut options = ctx.window_options();
            (options.size, options.vsync) = (Some(uvec2(width, SIZE.y)), vsync);
            options.frame_limit = Some(50);
            ctx.set_window_options(options);
            Ok(())
        });
        setup.command("listen", "", |_, ctx, ()| {
            ctx.model_mut::<Notes>()?.is_typing = true;
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.model_mut::<Notes>()?.languages = ctx.input().languages().collect();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (notes, input) = ctx.borrow::<(&mut Notes, &greenroom::Input)>()?;
        notes.confirms += u32::from(input.pressed("confirm"));
        notes.aim += input.raw_motion();
        let mut copied = None;
        for typing in input.typing() {
            match *typing {
                Typing::Text(ref text) => notes.text += text,
                Typing::Edit { edit: Edit::Cut, .. } => {
                    copied = Some(std::mem::take(&mut notes.text))
                }
                Typing::Edit { edit, select } => notes.edits.push((edit, select)),
                _ => {}
            }
        }
        if notes.is_typing {
            ctx.want_text(Rect { min: vec2(10.0, 10.0), max: vec2(200.0, 40.0) });
        }
        copied.into_iter().for_each(|text| ctx.copy_text(text));
        Ok(())
    }
}

fn follows_its_options(renderer: &str) {
    let Some(desktop) = Desktop::open(game) else { return };
    let Some(mut run) = desktop.run(renderer, &[("RUST_LOG", "greenroom_host=debug")]) else {
        return;
    };
    desktop.await_size(&mut run, SIZE);
    run.game.ask("choose(400, false)");
    desktop.await_size(&mut run, uvec2(400, 200));
    until("the device has taken it", || run.game.log().contains("vsync is off"));

    let before_fullscreen = run.tick();
    desktop.server.xdotool("key alt+Return");
    desktop.await_size(&mut run, SCREEN);
    let in_fullscreen = run.tick();
    assert_eq!(run.state("/models/notes/confirms"), 0);
    run.game.ask("choose(360, true)");
    until("the device has taken it", || run.game.log().contains("vsync is on"));
    desktop.server.xdotool("key alt+Return");
    desktop.await_size(&mut run, uvec2(360, 200));

    // The game goes through its full screen again, and the window does not.
    run.game.ask("pause");
    let now = run.tick();
    run.game.ask(&format!("rewind({})", now - before_fullscreen));
    run.game.ask(&format!("step({})", in_fullscreen - before_fullscreen));
    run.await_state("/engine/input/window", json!(SCREEN.as_vec2()));
    assert_eq!(desktop.server.size_of(run.window), uvec2(360, 200));
    // A command takes over, and the game is told the present.
    run.game.ask("listen");
    run.game.ask("resume");
    desktop.await_size(&mut run, uvec2(360, 200));

    desktop.server.xdotool(&format!("windowsize {} 380 220", run.window));
    desktop.await_size(&mut run, uvec2(380, 220));
    desktop.server.close(run.window);
    run.await_state("/models/notes/was_asked", json!(true));
    desktop.server.close(run.window);
    assert_eq!(run.game.exit_code(), Some(0));

    let mut run = desktop.run(renderer, &[]).unwrap();
    desktop.await_size(&mut run, uvec2(380, 220));
}

#[test]
fn on_gl1_it_follows_the_options_keeps_a_dragged_size_and_asks_before_closing() {
    follows_its_options("gl1");
}

#[test]
fn on_gl2_it_does_too() {
    follows_its_options("gl2");
}

#[test]
fn it_shows_the_games_title_icon_and_cursor_and_a_captured_mouse_moves_without_end() {
    let Some(desktop) = Desktop::open(game) else { return };
    let Some(mut run) = desktop.run("gl1", &[("LANGUAGE", "pt_BR:he")]) else { return };
    let (server, window) = (&desktop.server, run.window);
    assert_eq!(run.state("/models/notes/languages"), json!(["pt-BR", "he"]));

    server.xdotool(&format!("mousemove --window {window} 50 60"));
    run.await_state("/engine/input/pointer", json!([50.0, 60.0]));
    run.game.ask("dress");
    let (magenta, tile) = (0xFFFF_00FF_u32, ([2, 5], vec![0xFFFF_00FF; 64]));
    until("the cursor is the tile", || server.cursor() == tile);
    assert_eq!(server.property(window, "_NET_WM_NAME").unwrap(), "שלום world".as_bytes());
    let icon = [[8, 8].as_slice(), &[magenta; 64]].concat().into_iter().flat_map(u32::to_ne_bytes);
    assert_eq!(server.property(window, "_NET_WM_ICON"), Some(icon.collect()));

    let mouse_x = || -> u32 {
        server.xdotool("getmouselocation").split([':', ' ']).nth(1).unwrap().parse().unwrap()
    };
    let start_x = mouse_x();
    run.game.ask("capture");
    until("the cursor is hidden", || server.cursor().1.iter().all(|&pixel| pixel == 0));
    server.xdotool("mousemove_relative 1000 10 mousemove_relative 1000 10");
    run.await_state("/models/notes/aim", json!([2000.0, 20.0]));
    assert!(mouse_x() < start_x + SIZE.x, "the mouse has left the window");
    assert_eq!(run.state("/engine/input/pointer"), json!([50.0, 60.0]));
    run.game.ask("dress");
    until("the cursor is back", || mouse_x() == start_x);

    run.game.ask("capture");
    let losses = run.state("/models/notes/focus_losses").as_u64().unwrap();
    server.xdotool(&format!("windowminimize {window}"));
    run.await_state("/models/notes/focus_losses", json!(losses + 1));
}

#[test]
fn typing_follows_the_layout_the_systems_repeat_and_the_clipboard() {
    let Some(mut desktop) = Desktop::open(game) else { return };
    let Some(()) = desktop.server.set_layout("ru") else { return };
    let Some(mut run) = desktop.run("gl1", &[]) else { return };
    run.game.ask("listen");
    run.game.ask("wait(2)");
    // The keys are W, the one that opens the overlay, Space, and with Control X and V.
    desktop.server.xdotool("key 25 49 65 ctrl+shift+Left");
    run.await_state("/models/notes/edits", json!([["WordLeft", true]]));
    assert_eq!(
        [run.state("/models/notes/text"), run.state("/models/notes/confirms")],
        [json!("цё "), json!(0)]
    );
    desktop.server.xdotool("keydown BackSpace");
    run.await_state("/models/notes/edits/2", json!(["Backspace", false]));
    desktop.server.xdotool("keyup BackSpace keydown 37 key 53 keyup 37");
    until("the text is cut", || desktop.server.paste() == "цё ");

    let Some(()) = desktop.server.copy("名\r\nb") else { return };
    desktop.server.xdotool("keydown 37 key 55 keyup 37");
    run.await_state("/models/notes/text", json!("名\nb"));
}

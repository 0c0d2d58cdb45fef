//! A real window, with a real keyboard and mouse as far as the game can tell.

mod desktop;
mod following;
mod player;

use std::{env, process::Command};

use greenroom_host::{Flags, Host, RendererChoice};
use greenroom_tests::{Program, XServer, until};
use serde_json::{Value, json};

use crate::{game, rig::place};

/// Set when this binary runs again, to be the game. It names the renderer.
const PLAYS: &str = "GREENROOM_TEST_PLAYS";

struct Desk {
    // The game ends before its server does.
    game: Program,
    server: XServer,
    scale: f32,
}

impl Desk {
    /// `None` if the test is skipped, or if this process was the game.
    fn open(renderer: &str, layout: &str, scale: f32) -> Option<Self> {
        if let Ok(renderer) = env::var(PLAYS) {
            play(&renderer);
            return None;
        }
        let server = XServer::start()?;
        server.set_layout(layout)?;
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]);
        server.adopt(command.env(PLAYS, renderer), scale);
        let game = Program::start(&mut command)?;
        server.xdotool("search --name ^Mine$ windowfocus --sync");
        Some(Self { game, server, scale })
    }

    /// Presses the key below Escape, whatever is printed on it.
    fn toggle(&mut self, opens: bool) {
        self.server.xdotool("key 49");
        until("the overlay answers its key", || self.shows("Scenes") == opens);
    }

    fn shows(&mut self, text: &str) -> bool {
        self.game.ask("overlay.read").to_string().contains(text)
    }

    fn state(&mut self, pointer: &str) -> Value {
        self.game.ask("state.dump").pointer(pointer).unwrap().clone()
    }

    fn click(&mut self, at: glam::Vec2) {
        let [x, y] = (at * self.scale).as_ivec2().into();
        self.server.xdotool(&format!("mousemove {x} {y} click 1"));
    }
}

fn play(renderer: &str) {
    game::write_assets("assets".as_ref());
    let mut flags = Flags::default();
    flags.renderer = if renderer == "gl1" { RendererChoice::Gl1 } else { RendererChoice::Gl2 };
    (flags.assets, flags.saves) = (Some("assets".into()), Some("saves".into()));
    flags.exec = vec!["scene.current".into(), "-".into()];
    _ = greenroom_host::conclude(Host::new(|| game::game().size([900, 380])).play(flags));
}

/// `top_row` is what the layout has on the six keys that follow Tab.
fn types_a_switch(renderer: &str, layout: &str, top_row: &str) {
    let Some(mut desk) = Desk::open(renderer, layout, 1.0) else { return };
    desk.toggle(true);
    desk.server.xdotool("type scene.goto(welcome)\r");
    let ready = json!({ "id": "welcome", "state": "ready", "stack": ["welcome"] });
    until("welcome is ready", || desk.game.ask("scene.current") == ready);
    until("the palette shows the result", || desk.shows("state: ready"));

    // Tab completes a command and then its argument, and an arrow brings the line back.
    desk.server.xdotool("type spu\tslw\t\r");
    until("slow is on top", || desk.game.ask("scene.current")["id"] == "slow");
    desk.server.xdotool("key Up Return");
    until("it is pushed again", || desk.game.ask("scene.current")["stack"][2] == "slow");

    desk.server.xdotool("key 24 25 26 27 28 29");
    until("the letters follow the layout", || desk.shows(top_row));
    desk.toggle(false);
}

#[test]
fn backquote_and_a_typed_command_bring_a_scene_to_ready() {
    types_a_switch("gl1", "us", "qwerty");
}

/// There that key is a dead circumflex, which with `s` would make `ŝ`, and brackets are elsewhere.
#[test]
fn they_do_so_on_a_german_keyboard_too() {
    types_a_switch("gl2", "de", "qwertz");
}

#[test]
fn a_click_beside_the_open_overlay_presses_the_games_button_and_gives_it_the_keys() {
    let Some(mut desk) = Desk::open("gl2", "us", 1.5) else { return };
    desk.server.xdotool("keydown u");
    until("the game has the key", || desk.state("/engine/input/held") != json!([]));
    desk.toggle(true);
    until("the game has let go of it", || desk.state("/engine/input/held") == json!([]));
    let held = desk.state("/scenes/shaft#1/held");
    desk.server.xdotool("keyup u");
    desk.server.xdotool("key ctrl+a");
    desk.server.xdotool("type dud");
    until("the palette has the letters", || desk.shows("\"dud\""));

    let tab = place(&desk.game.ask("overlay.read"), "Events");
    desk.click(tab);
    until("the tab is chosen", || desk.shows("newest first"));
    assert_eq!(
        (desk.state("/scenes/shaft#1/held"), desk.state("/models/miner/gold")),
        (held.clone(), json!(0))
    );

    // The button is in the middle, and the panels begin just right of it.
    desk.click(glam::vec2(440.0, 190.0));
    until("the button digs", || desk.state("/models/miner/gold") == 1);
    desk.server.xdotool("key u");
    until("the game has the keys", || desk.state("/scenes/shaft#1/held") != held);
    assert!(desk.shows("Scenes") && desk.shows("\"dud\""));
}

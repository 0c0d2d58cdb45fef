//! A real window, with a real keyboard and mouse as far as the game can tell.

use greenroom::prelude::{Image, UVec2, uvec2};
use greenroom_tests::{Program, XServer, until};
use serde_json::{Value, json};

use crate::{
    game::{self, Walker},
    picture::{has_overlay, is_another_view, is_lit},
};

struct Desk {
    // The game ends before its server does.
    game: Program,
    server: XServer,
    window: u32,
    /// The window's size, in pixels.
    size: UVec2,
    scale: u32,
}

impl Desk {
    fn open(renderer: &str, scale: u32) -> Option<Self> {
        let (server, size) = (XServer::start()?, uvec2(640, 160) * scale);
        let game = game::start(renderer, |game| {
            server.adopt(game, scale as f32);
            game.args(["--size", &format!("{}x{}", size.x, size.y), "--exec", "-"])
        })?;
        let window = server.xdotool("search --name ^Atrium$").parse().expect("there is one window");
        server.xdotool(&format!("windowfocus {window}"));
        let desk = Self { game, server, window, size, scale };
        desk.until_it_shows("the opening view", is_lit);
        Some(desk)
    }

    fn walker(&mut self) -> Walker {
        Walker::of(&self.game.ask("state.dump"))
    }

    fn engine(&mut self) -> Value {
        self.game.ask("state.dump")["engine"].take()
    }

    /// What the screen shows, once the game's state as it is now has reached it.
    fn screen(&mut self) -> Image {
        self.game.ask("wait(2)");
        self.until_it_shows("the game", |_| true)
    }

    #[track_caller]
    fn until_it_shows(&self, what: &str, is_right: impl Fn(&Image) -> bool) -> Image {
        let mut shown = None;
        until(&format!("the screen shows {what}"), || {
            let screen = shown.insert(self.server.shows(self.size));
            has_overlay(screen, self.scale) && is_right(screen)
        });
        shown.expect("the screen was read")
    }

    fn walk_left(&mut self) {
        let (from, before) = (self.walker(), self.screen());
        self.server.xdotool("keydown a");
        until("the walker has moved", || self.walker().position.x < from.position.x - 1.0);
        self.server.xdotool("keyup a");
        until("the key is up", || self.engine()["input"]["held"] == json!([]));
        self.until_it_shows("the walk", |now| is_another_view(now, &before));
    }

    /// Drags 50 logical pixels right and 10 up, which turns by 0.004 radians for each.
    fn drag(&mut self) {
        let (from, before, scale) = (self.walker(), self.screen(), self.scale);
        self.server.xdotool(&format!("mousemove {} {}", 100 * scale, 100 * scale));
        until("the pointer arrives", || self.engine()["input"]["pointer"] == json!([100.0, 100.0]));
        assert_eq!(self.walker(), from, "moving the mouse is not dragging it");

        self.server.xdotool(&format!(
            "mousedown 1 mousemove {} {} mouseup 1",
            150 * scale,
            90 * scale
        ));
        until("the drag ends", || {
            let input = &self.engine()["input"];
            input["pointer"] == json!([150.0, 90.0]) && input["held"] == json!([])
        });
        let to = self.walker();
        assert!((to.heading - from.heading - 0.2).abs() < 1e-4, "{from:?} became {to:?}");
        assert!((to.pitch - from.pitch - 0.04).abs() < 1e-4, "{from:?} became {to:?}");
        self.until_it_shows("the turn", |now| is_another_view(now, &before));
    }

    fn resize(&mut self, logical: UVec2) {
        self.size = logical * self.scale;
        self.server.xdotool(&format!("windowsize {} {} {}", self.window, self.size.x, self.size.y));
        until("the game knows its size", || {
            self.engine()["input"]["window"] == json!(logical.as_vec2())
        });
        assert_eq!(self.game.ask("renderer.show")["size"], json!(self.size));
        self.until_it_shows("the overlay in its new place", is_lit);
    }

    fn hide_and_show(&mut self) {
        let walker = self.walker();
        self.server.xdotool(&format!("windowunmap --sync {}", self.window));
        assert!(!has_overlay(&self.server.shows(self.size), self.scale));
        let hidden_at = self.engine()["clock"]["tick"].as_u64();
        until("the hidden game ticks", || self.engine()["clock"]["tick"].as_u64() > hidden_at);

        self.server.xdotool(&format!("windowmap --sync {0} windowfocus {0}", self.window));
        self.until_it_shows("the window again", is_lit);
        assert_eq!(self.walker(), walker);
    }

    fn switch_to(&mut self, renderer: &str) {
        let walker = self.walker();
        self.server.xdotool("key Tab");
        until("Tab switches", || self.game.ask("renderer.show")["device"]["renderer"] == renderer);
        assert_eq!(self.walker(), walker);
    }

    /// Checks that the game has ended well, with a screenshot of what was `last_seen`.
    fn finish(mut self, last_seen: &Image) {
        let screenshot = game::finish(&mut self.game);
        assert_eq!(screenshot.size(), self.size);
        assert!(has_overlay(&screenshot, self.scale) && !is_another_view(&screenshot, last_seen));
    }
}

fn play(renderer: &str, other: &str) {
    if !game::can_use(other) {
        return;
    }
    let Some(mut desk) = Desk::open(renderer, 1) else { return };
    desk.walk_left();
    desk.resize(uvec2(660, 200));
    desk.hide_and_show();
    desk.switch_to(other);
    // The old renderer's last frame would stay on the screen, so the new one must show a change.
    desk.drag();

    let last_seen = desk.screen();
    desk.server.close(desk.window);
    desk.finish(&last_seen);
}

#[test]
fn a_window_on_gl1_follows_keys_mouse_and_size_then_switches_and_closes() {
    play("gl1", "gl2");
}

#[test]
fn a_window_on_gl2_follows_keys_mouse_and_size_then_switches_and_closes() {
    play("gl2", "gl1");
}

#[test]
fn at_a_scale_of_two_the_game_sees_logical_pixels_and_escape_quits() {
    let Some(mut desk) = Desk::open("auto", 2) else { return };
    desk.resize(uvec2(630, 150));
    desk.drag();

    let last_seen = desk.screen();
    desk.server.xdotool("key Escape");
    desk.finish(&last_seen);
}

#[test]
fn a_window_that_another_program_destroys_ends_the_game_without_a_panic() {
    let Some(mut desk) = Desk::open("gl1", 1) else { return };
    desk.server.xdotool(&format!("windowclose {}", desk.window));
    // A frame may be on its way to the window, and then its failure is reported.
    assert!(matches!(desk.game.exit_code(), Some(0 | 1)));
}

//! A real window, with a real keyboard and mouse as far as the game can tell.

use greenroom::prelude::{Image, UVec2, uvec2, vec2};
use greenroom_tests::{Program, XServer, until};
use serde_json::{Value, json};

use crate::{
    picture::{has_overlay, is_another_view, is_lit},
    program,
    rig::Court,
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
        let game = program::start(renderer, |game| {
            server.adopt(game, scale as f32);
            game.args(["--size", &format!("{}x{}", size.x, size.y), "--exec", "-"])
        })?;
        let window = server.xdotool("search --name ^Atrium$").parse().expect("there is one window");
        server.xdotool(&format!("windowfocus {window}"));
        let desk = Self { game, server, window, size, scale };
        desk.until_it_shows("the opening view", is_lit);
        Some(desk)
    }

    fn court(&mut self) -> Court {
        Court::of(&self.game.ask("state.dump"))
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

    fn run_left(&mut self) {
        let (from, before) = (self.court().hero(), self.screen());
        self.server.xdotool("keydown a");
        until("the hero has moved", || self.court().hero().x < from.x - 1.0);
        self.server.xdotool("keyup a");
        until("the hero stands", || self.court().animation().is_in("ground.idle"));
        self.until_it_shows("the run", |now| is_another_view(now, &before));
    }

    /// Moves the captured mouse 100 right and 20 up, which turns by 0.003 radians for each.
    fn look(&mut self) {
        let (from, before) = (self.court().look(), self.screen());
        until("the cursor is captured", || self.server.cursor().1.iter().all(|&pixel| pixel == 0));
        self.server.xdotool("mousemove_relative -- 100 -20");
        until("the camera turns", || {
            self.court().look().abs_diff_eq(from + vec2(-0.3, 0.06), 1e-4)
        });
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
        let hero = self.court().hero();
        self.server.xdotool(&format!("windowunmap --sync {}", self.window));
        assert!(!has_overlay(&self.server.shows(self.size), self.scale));
        let hidden_at = self.engine()["clock"]["tick"].as_u64();
        until("the hidden game ticks", || self.engine()["clock"]["tick"].as_u64() > hidden_at);

        self.server.xdotool(&format!("windowmap --sync {0} windowfocus {0}", self.window));
        self.until_it_shows("the window again", is_lit);
        assert!(self.court().hero().abs_diff_eq(hero, 0.01));
    }

    fn switch_to(&mut self, renderer: &str) {
        let hero = self.court().hero();
        self.server.xdotool("key Tab");
        until("Tab switches", || self.game.ask("renderer.show")["device"]["renderer"] == renderer);
        assert!(self.court().hero().abs_diff_eq(hero, 0.01));
    }

    /// Checks that the game has ended well, with a screenshot of what was `last_seen`.
    fn finish(mut self, last_seen: &Image) {
        let screenshot = program::finish(&mut self.game);
        assert_eq!(screenshot.size(), self.size);
        assert!(has_overlay(&screenshot, self.scale) && !is_another_view(&screenshot, last_seen));
    }
}

fn play(renderer: &str, other: &str) {
    if !program::can_use(other) {
        return;
    }
    let Some(mut desk) = Desk::open(renderer, 1) else { return };
    desk.run_left();
    desk.resize(uvec2(660, 200));
    desk.hide_and_show();
    desk.switch_to(other);
    // The old renderer's last frame would stay on the screen, so the new one must show a change.
    desk.look();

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
    desk.resize(uvec2(650, 150));
    desk.look();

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

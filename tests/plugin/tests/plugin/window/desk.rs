//! A game that uses all of the window, and notes what it sees.

use greenroom::{Cursor, Edit, Typing, WindowEvent, prelude::*};
use greenroom_host::{InputEvent, Session};
use greenroom_tests::write_png;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rig::{Drive, Rig};

pub(super) const FIELD: Rect = Rect { min: vec2(1.0, 2.0), max: vec2(7.0, 4.0) };
const SMALL: Handle<Image> = Handle::new("small.png");
const WIDE: Handle<Image> = Handle::new("wide.png");

pub(super) fn rig() -> Rig {
    let rig = Rig::new();
    for (name, size) in [("assets/small.png", [4, 4]), ("assets/wide.png", [513, 1])] {
        write_png(rig.path(name), &Image::from_fn(size, |_| Color::WHITE).unwrap());
    }
    rig
}

pub(super) fn game() -> Game {
    Game::new("Desk")
        .bind("fullscreen", [Key::F1])
        .scene(Dialog)
        .scene(Mishap)
        .start(Desk::default())
}

#[derive(Default, Serialize, Deserialize)]
struct Desk {
    is_typing: bool,
    name: String,
    composition: Option<(String, usize)>,
    edits: Vec<(Edit, bool)>,
    walked: f32,
    aim: Vec2,
    taps: u32,
    focus: Vec<bool>,
    is_fullscreen: bool,
    /// What was known as the scene entered.
    platform: (Vec<Name>, bool),
}

impl Scene for Desk {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(SMALL);
        setup.load(WIDE);
        setup.on(|desk, _, event: &WindowEvent| {
            desk.focus.push(*event == WindowEvent::FocusGained);
            Ok(())
        });
        setup
            .command("point(x)", "", |_, ctx, x| ctx.set_cursor(Cursor::Image(SMALL, uvec2(x, 0))));
        setup.command("point_wide", "", |_, ctx, ()| {
            ctx.set_cursor(Cursor::Image(WIDE, UVec2::ZERO))
        });
        setup.command("wide_icon", "", |_, ctx, ()| ctx.set_icon(WIDE));
        setup.command("choose(side, limit)", "", |_, ctx, (side, limit)| {
            let mut options = ctx.window_options();
            (options.size, options.frame_limit) = (Some(UVec2::splat(side)), Some(limit));
            ctx.set_window_options(options);
            Ok(())
        });
        Ok(())
    }

    fn enter(&mut self, ctx: &mut Context) -> Result {
        self.platform = (ctx.input().languages().collect(), ctx.can_quit());
        ctx.set_icon(SMALL)?;
        ctx.set_cursor(Cursor::Captured)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let input = ctx.input();
        self.is_typing ^= input.pressed("confirm");
        if self.is_typing {
            ctx.want_text(FIELD);
        }
        for typing in input.typing() {
            match *typing {
                Typing::Text(ref text) => self.name += text,
                Typing::Edit { edit: Edit::Copy, .. } => ctx.copy_text(self.name.as_str()),
                Typing::Edit { edit, select } => self.edits.push((edit, select)),
                _ => {}
            }
        }
        self.composition = input.composition().map(|it| (it.text().into(), it.caret()));
        self.walked += input.axis("left", "right");
        self.aim += input.raw_motion();
        self.taps += input.new_touches().len() as u32;
        if !input.typing().is_empty() {
            ctx.set_title(format!("{:.20}", self.name));
        }
        if ctx.input().pressed("fullscreen") {
            ctx.set_fullscreen(!ctx.is_fullscreen());
        }
        self.is_fullscreen = ctx.is_fullscreen();
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Dialog;

impl Scene for Dialog {}

/// Asks for everything, and fails.
#[derive(Serialize, Deserialize)]
struct Mishap;

impl Scene for Mishap {
    fn enter(&mut self, ctx: &mut Context) -> Result {
        ctx.set_fullscreen(true);
        ctx.set_title("Mishap");
        ctx.copy_text("mishap");
        bail!("it is a mishap")
    }
}

pub(super) fn tap(key: Key) -> [InputEvent; 2] {
    [InputEvent::Pressed(key.into()), InputEvent::Released(key.into())]
}

pub(super) trait Play {
    fn tick(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &mut Self;
    /// A field of the first scene.
    fn seen(&mut self, field: &str) -> Value;
}

impl Play for Session {
    fn tick(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &mut Self {
        events.into_iter().for_each(|event| self.input(event));
        self.step().unwrap();
        self
    }

    fn seen(&mut self, field: &str) -> Value {
        self.state(&format!("/scenes/desk#1/{field}"))
    }
}

//! Plays a game off screen, and compares what it draws with a picture that is worked out here.

use greenroom::prelude::*;
use greenroom_abstractions::RenderError;
use greenroom_host::{Flags, Host, RendererChoice, Session};
use greenroom_tests::{Comparison, skip, write_png};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::blocks;

pub(crate) const LATIN: Handle<Font> = Handle::new("latin.ttf");
pub(crate) const CJK: Handle<Font> = Handle::new("cjk.ttf");
/// Three pixels square: white corners, grey edges and a black middle.
pub(crate) const FRAME: Handle<Image> = Handle::new("frame.png");

pub(crate) const RENDERERS: [RendererChoice; 2] = [RendererChoice::Gl1, RendererChoice::Gl2];

pub(crate) struct Rig {
    pub(crate) session: Session,
    _files: TempDir,
}

impl Rig {
    /// Runs until the first scene is ready. `None` if the test has to be skipped.
    pub(crate) fn start(
        game: impl Fn() -> Game + 'static,
        renderer: RendererChoice,
        size: UVec2,
    ) -> Option<Self> {
        let files = TempDir::new().expect("there is a temporary folder");
        let path = |name: Name| files.path().join(&*name);
        std::fs::write(path(LATIN.name()), blocks::latin()).expect("it can be written to");
        std::fs::write(path(CJK.name()), blocks::cjk()).expect("it can be written to");
        let frame = picture(uvec2(3, 3), |at| (at - 1.5).abs().element_sum() / 2.0);
        write_png(path(FRAME.name()), &frame);

        let mut flags = Flags::default();
        (flags.headless, flags.renderer, flags.size) = (true, renderer, Some(size));
        (flags.assets, flags.saves) = (Some(files.path().into()), Some(files.path().join("saves")));
        let mut session = match Host::new(game).start(flags) {
            Err(error) if matches!(error.downcast_ref(), Some(RenderError::NoDevice { .. })) => {
                skip(&error);
                return None;
            }
            started => started.expect("the game starts"),
        };
        session.exec("wait(1)").expect("the game runs");
        Some(Self { session, _files: files })
    }

    pub(crate) fn screenshot(&mut self) -> Image {
        self.session.screenshot().expect("there is a frame")
    }
}

/// Shows what the [`Painter`] draws.
#[derive(Serialize, Deserialize)]
struct Easel;

struct Painter(Box<dyn Fn(&mut Canvas)>);

impl Utility for Painter {}

impl Scene for Easel {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(LATIN);
        setup.load(CJK);
        setup.load(FRAME);
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::BLACK);
        ctx.utility::<Painter>()?.0(canvas);
        Ok(())
    }
}

/// What each renderer makes of some drawing on black.
pub(crate) fn painted(
    size: UVec2,
    draw: impl Fn(&mut Canvas) + Copy + 'static,
) -> Vec<(RendererChoice, Image)> {
    let game = move || Game::new("Easel").utility(Painter(Box::new(draw))).start(Easel);
    let paint = |renderer| Some((renderer, Rig::start(game, renderer, size)?.screenshot()));
    RENDERERS.into_iter().filter_map(paint).collect()
}

/// Checks that on both renderers no pixel is further than `bound` from the one expected.
#[track_caller]
pub(crate) fn check(
    name: &str,
    expected: &Image,
    bound: u8,
    draw: impl Fn(&mut Canvas) + Copy + 'static,
) {
    for (renderer, actual) in painted(expected.size(), draw) {
        Comparison::new(&actual, expected, bound)
            .assert_at_most(0, &format!("{name} on {renderer:?}"));
    }
}

/// A grey picture, from the brightness at the middle of each pixel.
pub(crate) fn picture(size: UVec2, grey: impl Fn(Vec2) -> f32) -> Image {
    let color = |at: UVec2| {
        let grey = grey(at.as_vec2() + 0.5);
        Color::rgb(grey, grey, grey)
    };
    Image::from_fn(size, color).expect("the size is usable")
}

/// White rectangles on black, each given by its left, top, width and height.
pub(crate) fn white(size: UVec2, areas: &[[u16; 4]]) -> Image {
    picture(size, |at| areas.iter().any(|&it| area(it).contains(at)).into())
}

pub(crate) fn area(sides: [u16; 4]) -> Rect {
    let [left, top, width, height] = sides.map(f32::from);
    Rect::new(vec2(left, top), vec2(width, height))
}

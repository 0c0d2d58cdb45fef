use std::collections::VecDeque;

use greenroom_abstractions::View;
use greenroom_media::{Rect, Triangles};

use crate::{
    Inspect, Request,
    palette::Palette,
    panels::{BUILT_IN, Panels},
    routing::Routing,
    screen::{Contents, Queued, Screen},
};

/// The panels, the palette and the banner of troubles. It starts closed.
#[derive(Default)]
pub struct Overlay {
    pub(crate) is_open: bool,
    pub(crate) routing: Routing,
    /// The input since the last update.
    pub(crate) queue: VecDeque<Queued>,
    /// The screen is made when there is first something to show.
    pub(crate) screen: Option<Box<Screen>>,
    palette: Palette,
    pub(crate) panels: Panels,
}

impl Overlay {
    /// The titles of the panels that every game has.
    pub const PANELS: [&str; 6] = BUILT_IN;

    /// Opens it, and gives the keyboard to the palette.
    pub fn open(&mut self) {
        self.is_open = true;
        self.give_keyboard(true);
        self.refresh();
    }

    /// Closes it. Troubles are still shown.
    pub fn close(&mut self) {
        self.is_open = false;
        self.give_keyboard(false);
        self.refresh();
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether it shows [`Inspect::times`], which a host need not take otherwise.
    pub fn shows_times(&self) -> bool {
        self.is_open && self.panels.shows_times()
    }

    /// Chooses the panel of this title: one of [`PANELS`](Self::PANELS), or the game's own.
    pub fn select(&mut self, title: &str) {
        self.panels.select(title);
        self.refresh();
    }

    /// Makes the next [`update`](Self::update) look at the game again, however soon it comes.
    pub fn refresh(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.invalidate();
        }
    }

    /// Brings the [`triangles`](Self::triangles) up to date, once a frame. `seconds` is any clock
    /// that does not go back. Without input, it looks at the game ten times a second.
    pub fn update(&mut self, game: &mut dyn Inspect, view: View, seconds: f64) {
        if !self.is_open && self.queue.is_empty() && game.troubles().is_empty() {
            if let Some(screen) = &mut self.screen {
                screen.clear();
            }
            return;
        }
        let Self { is_open, palette, panels, queue, .. } = self;
        let contents = Contents { is_open: *is_open, palette, panels, game };
        let screen = self.screen.get_or_insert_with(|| Box::new(Screen::themed()));
        screen.update(contents, queue, view, seconds);
    }

    /// What to draw over the game.
    pub fn triangles(&self) -> &[Triangles] {
        self.screen.as_ref().map_or(&[], |screen| &screen.painter.triangles)
    }

    /// Each piece of text that can be seen and its place in logical pixels, for scripts and tests.
    pub fn labels(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.screen.iter().flat_map(|screen| screen.painter.labels())
    }

    /// The next command to run. Each needs an [`answer`](Self::answer), in any order.
    pub fn next_request(&mut self) -> Option<Request> {
        self.palette.transcript.next_request()
    }

    /// Shows what came of a command.
    pub fn answer(&mut self, request: Request, result: Result<serde_json::Value, String>) {
        self.palette.transcript.answer(request, result);
        self.refresh();
    }
}

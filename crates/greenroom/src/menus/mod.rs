//! Ready menus, and controls for a touch screen. Each is a plugin.
//!
//! Their words are English until the game's translations have the keys, which begin with `greenroom-`.

mod options;
mod slots;
mod touch;

use greenroom_canvas::Screen;
use greenroom_media::Name;
use greenroom_ui::{Theme, Ui, Widget, dialog, heading, scroll, stack};
pub use options::{Options, OptionsMenu, SaveOptions};
pub use slots::{SaveMenu, SaveSlots};
pub use touch::TouchControls;

use crate::Context;

const THEME: Theme = Theme::DARK.for_touch(Screen::WINDOW);
/// The width of a menu and of a question over it, in ems.
const WIDTH: f32 = 26.0;
const QUESTION_WIDTH: f32 = 20.0;

/// The event of a choice in a ready menu: the cue for a sound.
#[derive(Clone, Copy, Debug)]
pub struct Chose;

/// A title and a footer, with rows that scroll between them.
fn page<'a, C>(
    theme: &'a Theme,
    title: String,
    rows: Vec<Widget<'a, C>>,
    footer: impl IntoIterator<Item = Widget<'a, C>>,
    question: Option<Vec<Widget<'a, C>>>,
) -> Widget<'a, C> {
    let parts = [heading(title), scroll(rows)].into_iter().chain(footer);
    let question = question.map(|it| dialog(it).width(QUESTION_WIDTH * theme.text_size));
    stack([dialog(parts).width(WIDTH * theme.text_size)].into_iter().chain(question)).theme(theme)
}

/// Runs one tick of a menu, in which `cancel` chooses `back`.
fn choose<C>(ctx: &mut Context, ui: &mut Ui, menu: Widget<C>, back: C) -> Option<C> {
    let choice = ctx.interact(ui, menu).or_else(|| ctx.input().pressed("cancel").then_some(back));
    choice.inspect(|_| ctx.send(Chose))
}

/// Something of the game's that a menu shows, and what to call it unless a translation says.
#[derive(Clone)]
struct Labelled {
    name: Name,
    key: String,
    english: &'static str,
}

impl Labelled {
    fn new(kind: &str, name: impl Into<Name>, english: &'static str) -> Self {
        let name = name.into();
        // A key in Fluent has no other characters.
        let key = name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "-");
        Self { name, key: format!("greenroom-{kind}-{key}"), english }
    }

    fn label<'a>(&'a self, ctx: &'a Context) -> crate::Tr<'a> {
        ctx.tr_or(&self.key, self.english)
    }
}

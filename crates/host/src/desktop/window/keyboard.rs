//! The keyboard: as buttons, and while the game wants it as text.

use std::sync::Arc;

use greenroom_abstractions::{InputEvent, Key};
use greenroom_media::Rect;
use winit::{
    dpi::{LogicalPosition, LogicalSize},
    event::{Ime, KeyEvent},
    keyboard::{self, ModifiersState, NamedKey},
    window::Window,
};

use super::{appearance, clipboard::Clipboard};
use crate::{
    Session,
    platform::keys::{self, Layout},
    window::{Modifiers, Shortcut},
};

pub(super) struct Keyboard {
    clipboard: Clipboard,
    window: Arc<Window>,
    modifiers: Modifiers,
    layout: Layout,
    /// The keys that the game knows to be down.
    held: Vec<Key>,
    /// Where the input method has been told that text goes.
    text_area: Option<Rect>,
    composer: Option<Composer>,
}

/// What has text in the making.
#[derive(Clone, Copy, PartialEq)]
enum Composer {
    DeadKey,
    InputMethod,
}

impl Keyboard {
    pub(super) fn new(window: Arc<Window>) -> Self {
        let (modifiers, layout, held, text_area, composer) = Default::default();
        let clipboard = Clipboard::new(&window);
        Self { clipboard, window, modifiers, layout, held, text_area, composer }
    }

    pub(super) fn note_modifiers(&mut self, held: ModifiersState) {
        self.modifiers = Modifiers {
            shift: held.shift_key(),
            control: held.control_key(),
            alt: held.alt_key(),
            meta: held.super_key(),
        };
    }

    /// Forgets what a change of focus has ended.
    pub(super) fn let_go(&mut self) {
        (self.held, self.composer) = Default::default();
    }

    pub(super) fn handle_key(&mut self, event: &KeyEvent, session: &mut Session) {
        let key = keys::key(event.physical_key);
        if !event.state.is_pressed() {
            self.held.retain(|&other| Some(other) != key);
            key.into_iter().for_each(|key| session.input(InputEvent::Released(key.into())));
            return;
        }
        // The Enter that chooses a candidate must not also confirm the field.
        if self.composer == Some(Composer::InputMethod) || event.logical_key == NamedKey::Process {
            return;
        }
        let is_enter = matches!(key, Some(Key::Enter | Key::NumpadEnter));
        if is_enter && self.modifiers.alt && !self.modifiers.control {
            if !event.repeat {
                session.set_fullscreen(!session.window_options().fullscreen);
            }
            return;
        }
        self.learn_layout(event, session);
        if let Some(key) = key.filter(|_| !event.repeat) {
            self.held.push(key);
            session.input(InputEvent::Pressed(key.into()));
        }
        if self.text_area.is_some() {
            self.type_key(event, session);
        }
        #[cfg(feature = "devtools")]
        if self.text_area.is_none() {
            let overlay = &mut session.tools.overlay;
            crate::platform::keystrokes::type_in(event, self.modifiers, &self.window, overlay);
        }
    }

    pub(super) fn handle_ime(&mut self, ime: Ime, session: &mut Session) {
        match ime {
            Ime::Preedit(text, caret) if !text.is_empty() => {
                // An input method keeps releases to itself, so those keys would stick.
                self.held.drain(..).for_each(|key| session.input(InputEvent::Released(key.into())));
                let before = caret.and_then(|(_, end)| text.get(..end)).unwrap_or(&text);
                session.compose(&text, before.chars().count());
                self.composer = Some(Composer::InputMethod);
            }
            Ime::Preedit(..) | Ime::Disabled => self.end_composition(session),
            Ime::Commit(text) => {
                self.end_composition(session);
                session.type_text(&text);
            }
            Ime::Enabled => {}
        }
    }

    /// Switches the input method as the game wants, and hands the clipboard what it has copied.
    pub(super) fn follow(&mut self, session: &mut Session) {
        session.take_copied().into_iter().for_each(|text| self.clipboard.write(text));
        let wanted = session.window();
        if wanted.text_area == self.text_area {
            return;
        }
        if wanted.text_area.is_some() != self.text_area.is_some() {
            self.window.set_ime_allowed(wanted.text_area.is_some());
            self.window.reset_dead_keys();
            self.composer = None;
            if cfg!(target_os = "linux") {
                // On X11 winit switches only after its next event. Setting the title makes one, so
                // that it is not the first letter.
                self.window.set_title(&appearance::plain(wanted.title));
            }
        }
        if let Some(Rect { min, max }) = wanted.text_area {
            // X11 takes no size, and puts the candidates right at the place.
            let top = if cfg!(target_os = "linux") { max.y } else { min.y };
            let size = LogicalSize::new((max.x - min.x).abs(), (max.y - top).abs());
            self.window.set_ime_cursor_area(LogicalPosition::new(min.x, top), size);
        }
        self.text_area = wanted.text_area;
    }

    fn type_key(&mut self, event: &KeyEvent, session: &mut Session) {
        if let keyboard::Key::Dead(Some(accent)) = event.logical_key
            && event.text.is_none()
        {
            self.composer = Some(Composer::DeadKey);
            return session.compose(&accent.to_string(), 1);
        }
        let is_mac = cfg!(target_os = "macos");
        let shortcut = keys::meaning(event).and_then(|it| Shortcut::of(it, self.modifiers, is_mac));
        if shortcut.is_some() || event.text.is_some() {
            self.end_composition(session);
        }
        match (shortcut, &event.text) {
            (Some(Shortcut::Edit(edit)), _) => session.input(edit),
            (Some(Shortcut::Paste), _) => {
                self.clipboard.read().into_iter().for_each(|text| session.type_text(&text));
            }
            // Enter and Tab have texts too.
            (None, Some(text)) if !self.modifiers.is_command() => {
                session.type_text(&text.replace(char::is_control, ""));
            }
            (None, _) => {}
        }
    }

    fn end_composition(&mut self, session: &mut Session) {
        if self.composer.take().is_some() {
            session.compose("", 0);
        }
    }

    fn learn_layout(&mut self, event: &KeyEvent, session: &mut Session) {
        // Labels are saved in the order in which they are learnt, and would spell out a field's text.
        if self.text_area.is_some() {
            return;
        }
        // They are recorded too, and would give away what is typed into the palette.
        #[cfg(feature = "devtools")]
        if session.tools.overlay.has_keyboard() {
            return;
        }
        self.layout.handle(event).into_iter().for_each(|label| session.input(label));
    }
}

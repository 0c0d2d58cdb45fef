//! Who gets the player's input: the overlay or the game.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Event, Modifiers, PointerButton, pos2};
use glam::Vec2;
use greenroom_abstractions::{Button, InputEvent, Key, Mouse};

use crate::{Keystroke, Overlay, palette::Action, screen::Queued};

/// A button's release goes to whoever got its press, so that nothing stays stuck down.
#[derive(Default)]
pub(crate) struct Routing {
    has_keyboard: bool,
    /// The keys and mouse buttons that the game knows to be down.
    game_holds: BTreeSet<Button>,
    /// The buttons that are down, and hidden from the game.
    overlay_holds: BTreeSet<Button>,
    /// The fingers on the screen, and for each whether it came down on a card.
    fingers: BTreeMap<u64, bool>,
    pointer: Vec2,
    /// Whether the pointer has moved since the game was last told.
    is_pointer_hidden: bool,
    /// Input that the game has yet to get, because the overlay was opened from outside.
    pending: Vec<InputEvent>,
}

const TOGGLE: Button = Button::Key(Key::Backquote);
/// What a finger on a card stands for.
const FINGER: Button = Button::Mouse(Mouse::Left);

impl Overlay {
    /// Takes in what the player did, and adds to `game` whatever the game should get of it.
    pub fn hear(&mut self, event: InputEvent, game: &mut Vec<InputEvent>) {
        let is_for_game = match event {
            InputEvent::Pressed(button @ (Button::Key(_) | Button::Mouse(_))) => self.press(button),
            InputEvent::Released(button) => self.release(button),
            InputEvent::PointerMoved(to) => self.move_pointer(to),
            InputEvent::Wheel(lines) if self.has_pointer() => {
                self.tell(Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Line,
                    delta: egui::vec2(0.0, lines),
                    phase: egui::TouchPhase::Move,
                    source: egui::MouseWheelSource::Unknown,
                    modifiers: Modifiers::NONE,
                });
                false
            }
            InputEvent::Touched(finger, at) => self.touch(finger, at),
            InputEvent::Lifted(finger) if self.routing.fingers.remove(&finger) == Some(true) => {
                self.release(FINGER);
                false
            }
            InputEvent::FocusLost => {
                self.routing.game_holds.clear();
                for button in self.routing.overlay_holds.clone() {
                    self.release(button);
                }
                true
            }
            _ => true,
        };
        self.flush_input(game);
        game.extend(is_for_game.then_some(event));
    }

    /// Adds to `game` the release of each key that was down when [`open`](Self::open) was called.
    pub fn flush_input(&mut self, game: &mut Vec<InputEvent>) {
        game.append(&mut self.routing.pending);
    }

    /// Takes in typing, after [`hear`](Self::hear) has had the key's press. The key that opens the
    /// overlay should type nothing.
    pub fn type_in(&mut self, keystroke: Keystroke) {
        if !self.routing.has_keyboard {
            return;
        }
        let editing = self.panels.shown_state().filter(|state| state.is_editing());
        if let Some(state) =
            editing.filter(|_| [Key::Escape, Key::Enter].map(Into::into).contains(&keystroke))
        {
            if keystroke == Key::Escape.into() {
                state.stop_editing();
                return self.refresh();
            }
            // Whichever has the cursor takes it: the value's field, or the palette.
            self.queue.push_back(Queued::Palette(Action::Run));
            for pressed in [true, false] {
                let (key, modifiers) = (egui::Key::Enter, Modifiers::NONE);
                self.tell(Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                });
            }
        } else if keystroke == Key::Escape.into() {
            self.queue.push_back(Queued::Palette(Action::ClearLine));
            self.give_keyboard(false);
        } else {
            self.queue.extend(keystroke.queued());
        }
    }

    /// Whether keys go to the overlay, and not to the game.
    pub fn has_keyboard(&self) -> bool {
        self.routing.has_keyboard
    }

    pub(crate) fn give_keyboard(&mut self, to_overlay: bool) {
        let Routing { has_keyboard, game_holds, overlay_holds, pending, .. } = &mut self.routing;
        if std::mem::replace(has_keyboard, to_overlay) == to_overlay {
            return;
        }
        self.queue.push_back(Queued::Keyboard(to_overlay));
        for key in game_holds.extract_if(.., |held| to_overlay && matches!(held, Button::Key(_))) {
            overlay_holds.insert(key);
            pending.push(InputEvent::Released(key));
        }
    }

    fn press(&mut self, button: Button) -> bool {
        let is_ours = match button {
            TOGGLE if self.is_open => {
                self.close();
                true
            }
            TOGGLE => {
                self.open();
                true
            }
            Button::Mouse(mouse) => {
                let is_ours = self.has_pointer();
                self.give_keyboard(is_ours);
                if is_ours {
                    self.click(mouse, true);
                } else if std::mem::take(&mut self.routing.is_pointer_hidden) {
                    self.routing.pending.push(InputEvent::PointerMoved(self.routing.pointer));
                }
                is_ours || (mouse == Mouse::Left && self.pick())
            }
            _ => self.routing.has_keyboard,
        };
        let Routing { game_holds, overlay_holds, .. } = &mut self.routing;
        if is_ours { overlay_holds } else { game_holds }.insert(button);
        !is_ours
    }

    /// Tells the State panel of a click in the game, and says whether the game is not to hear of it.
    fn pick(&mut self) -> bool {
        let state = self.panels.shown_state().filter(|_| self.is_open);
        let is_taken = state.is_some_and(|state| state.click_game(self.routing.pointer));
        self.refresh();
        is_taken
    }

    fn release(&mut self, button: Button) -> bool {
        let was_ours = self.routing.overlay_holds.remove(&button);
        if was_ours && let Button::Mouse(mouse) = button {
            self.click(mouse, false);
        }
        self.routing.game_holds.remove(&button) || !was_ours
    }

    fn move_pointer(&mut self, to: Vec2) -> bool {
        self.routing.pointer = to;
        let is_ours = self.has_pointer();
        if is_ours {
            self.tell(Event::PointerMoved(pos2(to.x, to.y)));
        } else if self.routing.is_pointer_hidden {
            self.tell(Event::PointerGone);
        }
        self.routing.is_pointer_hidden = is_ours;
        !is_ours
    }

    fn touch(&mut self, finger: u64, at: Vec2) -> bool {
        let known = self.routing.fingers.get(&finger).copied();
        let is_ours = known.unwrap_or_else(|| self.covers(at));
        self.routing.fingers.insert(finger, is_ours);
        if is_ours {
            self.move_pointer(at);
            if known.is_none() && self.has_pointer() {
                self.press(FINGER);
            }
        }
        !is_ours
    }

    fn covers(&self, point: Vec2) -> bool {
        self.is_open && self.screen.as_ref().is_some_and(|screen| screen.covers(point))
    }

    /// A drag stays with whoever began it.
    fn has_pointer(&self) -> bool {
        let drags = |held: &BTreeSet<_>| held.iter().any(|held| matches!(held, Button::Mouse(_)));
        let Routing { game_holds, overlay_holds, pointer, .. } = &self.routing;
        self.is_open && !drags(game_holds) && (drags(overlay_holds) || self.covers(*pointer))
    }

    fn click(&mut self, mouse: Mouse, pressed: bool) {
        let button = match mouse {
            Mouse::Left => PointerButton::Primary,
            Mouse::Right => PointerButton::Secondary,
            _ => PointerButton::Middle,
        };
        let pos = pos2(self.routing.pointer.x, self.routing.pointer.y);
        self.tell(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    fn tell(&mut self, event: Event) {
        self.queue.push_back(Queued::Egui(event));
    }
}

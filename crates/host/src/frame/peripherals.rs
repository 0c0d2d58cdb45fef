//! The player's machine as it is now, which a load or a rewind does not take back.

use std::borrow::Cow;

use greenroom_abstractions::{Hardware, InputEvent, Rumble, WindowOptions};

use super::{Frame, window_events};

#[derive(Default)]
pub(crate) struct Peripherals {
    pub(crate) hardware: Hardware,
    /// Whether the window's options last for this run only.
    pub(crate) forgets_options: bool,
    /// The text that has yet to reach the clipboard.
    pub(crate) copied: Option<String>,
    /// Whether the last tick was a repeat, which may have told the game an old size of the window.
    was_in_the_past: bool,
    /// Each gamepad that may be shaking, and the rumble that has yet to reach it.
    rumbles: Vec<(u8, Option<Rumble>)>,
}

impl Peripherals {
    pub(crate) fn new(options: WindowOptions) -> Self {
        let mut new = Self::default();
        new.hardware.apply(InputEvent::WindowOptions(options));
        new.hardware.apply(InputEvent::CanQuit(!cfg!(target_family = "wasm")));
        new
    }

    pub(super) fn rumble(&mut self, gamepad: u8, rumble: Rumble) {
        self.rumbles.retain(|&(other, _)| other != gamepad);
        self.rumbles.push((gamepad, Some(rumble)));
    }

    pub(crate) fn stop_rumbling(&mut self) {
        self.rumbles.iter_mut().for_each(|(_, rumble)| *rumble = Some(Rumble::STOP));
    }

    pub(crate) fn next_rumble(&mut self) -> Option<(u8, Rumble)> {
        let index = self.rumbles.iter().position(|(_, rumble)| rumble.is_some())?;
        let (gamepad, rumble) = (self.rumbles[index].0, self.rumbles[index].1.take()?);
        if rumble == Rumble::STOP {
            self.rumbles.remove(index);
        }
        Some((gamepad, rumble))
    }
}

impl Frame {
    /// Notes an event from the window, and says whether it goes straight to the game. If not,
    /// [`report_hardware`](Self::report_hardware) will tell the game of any change.
    pub(crate) fn note_input(&mut self, event: InputEvent) -> bool {
        if let InputEvent::WindowOptions(options) = event {
            self.choose_window_options(options);
            return false;
        }
        self.peripherals.hardware.apply(event);
        match event {
            InputEvent::FocusLost => self.peripherals.stop_rumbling(),
            // Ticks that come again must go as they went.
            InputEvent::Connected(_) | InputEvent::Disconnected(_) | InputEvent::Focused(_) => {
                return self.timeline.is_live();
            }
            _ if Hardware::is_changed_by(&event) => return false,
            _ => {}
        }
        true
    }

    /// Tells the next tick where the game's idea of the hardware would be out of date.
    pub(super) fn report_hardware(&mut self) {
        let (game, input) = (&self.game.module.game, &mut self.game.inbox.input);
        let is_live = self.timeline.is_live();
        if std::mem::replace(&mut self.peripherals.was_in_the_past, !is_live) && is_live {
            input.extend(window_events(self.drawing.view));
        }
        let Some(known) = game.hardware().filter(|_| is_live) else { return };
        let mut known = Cow::Borrowed(known);
        for &event in input.iter().filter(|event| Hardware::is_changed_by(event)) {
            known.to_mut().apply(event);
        }
        known.changes_to(&self.peripherals.hardware, input);
    }

    /// Stops the motors, unless the game is being played.
    pub(crate) fn rest_motors(&mut self) {
        if self.game.is_paused() || self.game.is_over() || !self.timeline.is_live() {
            self.peripherals.stop_rumbling();
        }
    }
}

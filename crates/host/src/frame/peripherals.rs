//! The gamepads and the keyboard as they are now, which a load or a rewind does not take back.

use greenroom_abstractions::{Hardware, InputEvent, Rumble};

use super::Frame;

#[derive(Default)]
pub(crate) struct Peripherals {
    hardware: Hardware,
    /// Each gamepad that may be shaking, and the rumble that has yet to reach it.
    rumbles: Vec<(u8, Option<Rumble>)>,
}

impl Peripherals {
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
        self.peripherals.hardware.apply(event);
        match event {
            InputEvent::FocusLost => self.peripherals.stop_rumbling(),
            // Ticks that come again must go as they went.
            InputEvent::Connected(_) | InputEvent::Disconnected(_) => {
                return self.timeline.is_live();
            }
            InputEvent::Labelled(..) => return false,
            _ => {}
        }
        true
    }

    /// Tells the game where its idea of the hardware is out of date.
    pub(crate) fn report_hardware(&mut self) {
        let game = &mut self.game;
        let is_on_its_way = game.input.iter().chain(&game.inbox.input).any(Hardware::is_changed_by);
        if let Some(known) = game.module.game.hardware()
            && self.timeline.is_live()
            && !is_on_its_way
        {
            known.changes_to(&self.peripherals.hardware, &mut game.inbox.input);
        }
    }

    /// Stops the motors, unless the game is being played.
    pub(crate) fn rest_motors(&mut self) {
        if self.game.is_paused() || self.game.is_over() || !self.timeline.is_live() {
            self.peripherals.stop_rumbling();
        }
    }
}

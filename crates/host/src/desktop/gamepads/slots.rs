//! Numbers the gamepads, so that one which comes back has the number that it had.

use gilrs::EventType;
use greenroom_abstractions::InputEvent;

use super::controls::Controls;

/// What gilrs knows a gamepad's make by. Two of one make have the same.
type Model = [u8; 16];

#[derive(Default)]
pub(super) struct Slots {
    /// Every gamepad that has been seen, by its number.
    slots: Vec<Slot>,
    is_in_background: bool,
}

struct Slot {
    /// gilrs's id, which some systems do not give again.
    id: usize,
    model: Model,
    /// `None` while it is unplugged.
    controls: Option<Controls>,
}

impl Slots {
    /// The number of the gamepad with this id, if it is plugged in.
    pub(super) fn number(&self, id: usize) -> Option<u8> {
        let index = self.slots.iter().position(|slot| slot.id == id && slot.controls.is_some());
        index?.try_into().ok()
    }

    /// The system reports gamepads to every program, so one without the focus must drop their presses.
    pub(super) fn set_focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.is_in_background, !has_focus) {
            let plugged_in = self.slots.iter_mut().filter_map(|slot| slot.controls.as_mut());
            plugged_in.for_each(Controls::forget_reports);
        }
    }

    pub(super) fn connect(&mut self, id: usize, model: Model, send: &mut dyn FnMut(InputEvent)) {
        if self.number(id).is_some() {
            return;
        }
        let slot = Slot { id, model, controls: Some(Controls::default()) };
        let alike = self.slots.iter_mut().filter(|it| it.controls.is_none() && it.model == model);
        match alike.min_by_key(|vacant| vacant.id != id) {
            Some(vacant) => *vacant = slot,
            None => self.slots.push(slot),
        }
        self.number(id).map(InputEvent::Connected).into_iter().for_each(send);
    }

    pub(super) fn handle(
        &mut self,
        id: usize,
        model: Model,
        event: EventType,
        send: &mut dyn FnMut(InputEvent),
    ) {
        if event == EventType::Connected {
            return self.connect(id, model, send);
        }
        let Some(number) = self.number(id) else { return };
        let controls = &mut self.slots[usize::from(number)].controls;
        if event == EventType::Disconnected {
            *controls = None;
            return send(InputEvent::Disconnected(number));
        }
        let tilts = controls.iter_mut().flat_map(|controls| controls.handle(event));
        for (control, tilt) in tilts.filter(|_| !self.is_in_background) {
            send(InputEvent::Gamepad(number, control, tilt));
        }
    }
}

#[cfg(test)]
mod tests {
    use gilrs::Button;
    use greenroom_abstractions::{InputEvent::*, Pad};

    use super::*;

    const ON: EventType = EventType::Connected;
    const OFF: EventType = EventType::Disconnected;

    fn south(value: f32) -> EventType {
        EventType::ButtonChanged(Button::South, value, Button::South.to_nec().unwrap())
    }

    /// Each event comes with gilrs's id and the gamepad's make.
    fn feed(slots: &mut Slots, events: &[(usize, u8, EventType)]) -> Vec<InputEvent> {
        let mut sent = Vec::new();
        for &(id, model, event) in events {
            slots.handle(id, [model; 16], event, &mut |event| sent.push(event));
        }
        sent
    }

    #[test]
    fn a_gamepad_that_comes_back_has_its_number_whatever_its_id() {
        let slots = &mut Slots::default();
        let plugged = feed(slots, &[(0, 1, ON), (1, 2, ON), (1, 2, ON), (2, 2, ON)]);
        assert_eq!(plugged, [0, 1, 2].map(Connected));
        let unplugged = feed(slots, &[(0, 1, OFF), (1, 2, OFF), (2, 2, OFF), (2, 2, south(1.0))]);
        assert_eq!(unplugged, [0, 1, 2].map(Disconnected));

        let back =
            feed(slots, &[(0, 3, ON), (2, 2, ON), (7, 2, ON), (8, 1, ON), (8, 1, south(1.0))]);
        assert_eq!(back[..4], [3, 2, 1, 0].map(Connected));
        assert_eq!(back[4..], [Gamepad(0, Pad::South, 1.0)]);
    }

    #[test]
    fn without_the_focus_only_plugs_count() {
        let slots = &mut Slots::default();
        slots.set_focus(false);
        assert_eq!(feed(slots, &[(0, 1, ON), (0, 1, south(1.0))]), [Connected(0)]);
        slots.set_focus(true);
        let events = feed(slots, &[(0, 1, south(0.0)), (0, 1, south(1.0))]);
        assert_eq!(events, [Gamepad(0, Pad::South, 1.0)]);
    }
}

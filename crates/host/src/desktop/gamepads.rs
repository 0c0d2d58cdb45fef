//! From gilrs's gamepads to our input. They all act as one.

use gilrs::{Axis, Button, EventType, Gilrs};
use greenroom_abstractions::{InputEvent, Pad};

pub(crate) struct Gamepads {
    gilrs: Option<Gilrs>,
    /// The controls that are not at rest.
    active: Vec<Pad>,
}

impl Gamepads {
    pub(crate) fn open() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| log::info!("there are no gamepads: {error}"));
        Self { gilrs: gilrs.ok(), active: Vec::new() }
    }

    /// The system reports gamepads to every program, so those without the focus must drop it all.
    pub(crate) fn poll(&mut self, has_focus: bool, input: &mut Vec<InputEvent>) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            if has_focus {
                self.hear(event.event, input);
            }
        }
    }

    fn hear(&mut self, event: EventType, input: &mut Vec<InputEvent>) {
        let tilts: Vec<(Pad, f32)> = match event {
            // gilrs sends this with every press and release too.
            EventType::ButtonChanged(button, value, _) => {
                control(button).map(|pad| (pad, value)).into_iter().collect()
            }
            EventType::AxisChanged(axis, value, _) => {
                halves(axis).into_iter().flatten().zip([-value, value]).collect()
            }
            EventType::Disconnected => self.active.iter().map(|&pad| (pad, 0.0)).collect(),
            _ => return,
        };
        for (pad, tilt) in tilts {
            let was_active = self.active.extract_if(.., |other| *other == pad).count() > 0;
            self.active.extend((tilt > 0.0).then_some(pad));
            input.extend(
                (was_active || tilt > 0.0).then_some(InputEvent::Tilted(pad, tilt.max(0.0))),
            );
        }
    }
}

/// The controls for an axis's negative and positive values. gilrs counts upwards.
fn halves(axis: Axis) -> Option<[Pad; 2]> {
    Some(match axis {
        Axis::LeftStickX => [Pad::LeftStickLeft, Pad::LeftStickRight],
        Axis::LeftStickY => [Pad::LeftStickDown, Pad::LeftStickUp],
        Axis::RightStickX => [Pad::RightStickLeft, Pad::RightStickRight],
        Axis::RightStickY => [Pad::RightStickDown, Pad::RightStickUp],
        _ => return None,
    })
}

fn control(button: Button) -> Option<Pad> {
    Some(match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::LeftThumb => Pad::LeftStickClick,
        Button::RightThumb => Pad::RightStickClick,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_that_swings_over_or_is_unplugged_lets_go() {
        let (mut pads, mut input) = (Gamepads { gilrs: None, active: Vec::new() }, Vec::new());
        let code = Button::South.to_nec().unwrap();
        for event in [
            EventType::AxisChanged(Axis::LeftStickY, 0.75, code),
            EventType::AxisChanged(Axis::LeftStickY, -1.0, code),
            EventType::ButtonChanged(Button::LeftTrigger2, 0.5, code),
            EventType::Disconnected,
        ] {
            pads.hear(event, &mut input);
        }
        let (up, down, trigger) = (Pad::LeftStickUp, Pad::LeftStickDown, Pad::LeftTrigger);
        let expected =
            [(up, 0.75), (down, 1.0), (up, 0.0), (trigger, 0.5), (down, 0.0), (trigger, 0.0)];
        assert_eq!(input, expected.map(|(pad, tilt)| InputEvent::Tilted(pad, tilt)));
    }
}

//! From one gamepad's raw buttons and axes to our controls. `web/greenroom/gamepads.js` does the same.

use gilrs::{Axis, Button, EventType};
use glam::Vec2;
use greenroom_abstractions::Pad;

/// How far a stick or a trigger must leave its rest to count. The rest of its way is 0 to 1.
const DEAD_ZONE: f32 = 0.15;
/// Tilts are rounded to so many steps, or a tremor would fill recordings.
const STEPS: f32 = 128.0;

/// Each stick's left, right, down and up. gilrs counts upwards.
const DIRECTIONS: [[Pad; 4]; 2] = [
    [Pad::LeftStickLeft, Pad::LeftStickRight, Pad::LeftStickDown, Pad::LeftStickUp],
    [Pad::RightStickLeft, Pad::RightStickRight, Pad::RightStickDown, Pad::RightStickUp],
];

#[derive(Default)]
pub(super) struct Controls {
    /// Where the sticks are, before the dead zone.
    sticks: [Vec2; 2],
    /// The controls that the game knows not to be at rest.
    reported: Vec<(Pad, f32)>,
}

impl Controls {
    /// Takes in an event, and gives the controls that it has changed.
    pub(super) fn handle(&mut self, event: EventType) -> Vec<(Pad, f32)> {
        let mut tilts = match event {
            // gilrs sends this with every press and release too.
            EventType::ButtonChanged(button, value, _) if let Some(control) = control(button) => {
                vec![(control, past_dead_zone(Vec2::X * value).x)]
            }
            EventType::AxisChanged(axis, value, _) if let Some((stick, axis)) = place(axis) => {
                self.sticks[stick][axis] = value;
                let Vec2 { x, y } = past_dead_zone(self.sticks[stick]);
                DIRECTIONS[stick].into_iter().zip([-x, x, -y, y].map(|it| it.max(0.0))).collect()
            }
            _ => Vec::new(),
        };
        tilts.retain(|&(control, tilt)| {
            let before = self.reported.extract_if(.., |it| it.0 == control).last();
            self.reported.extend((tilt > 0.0).then_some((control, tilt)));
            tilt != before.map_or(0.0, |it| it.1)
        });
        tilts
    }

    /// Notes that the game has released them all.
    pub(super) fn forget_reports(&mut self) {
        self.reported.clear();
    }
}

/// The zone is round, so a stick keeps its angle, and does not cling to the axes.
fn past_dead_zone(stick: Vec2) -> Vec2 {
    let length = ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
    (stick.normalize_or_zero() * length * STEPS).round() / STEPS
}

/// Which stick an axis belongs to, and which of its two it is.
fn place(axis: Axis) -> Option<(usize, usize)> {
    Some(match axis {
        Axis::LeftStickX => (0, 0),
        Axis::LeftStickY => (0, 1),
        Axis::RightStickX => (1, 0),
        Axis::RightStickY => (1, 1),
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

    fn moved(axis: Axis, value: f32) -> EventType {
        EventType::AxisChanged(axis, value, Button::South.to_nec().unwrap())
    }

    /// Where the game takes a stick to be.
    fn seen(stick: Vec2) -> Vec2 {
        let mut controls = Controls::default();
        controls.handle(moved(Axis::LeftStickX, stick.x));
        controls.handle(moved(Axis::LeftStickY, stick.y));
        let [left, right, down, up] = DIRECTIONS[0].map(|control| {
            controls.reported.iter().find(|it| it.0 == control).map_or(0.0, |it| it.1)
        });
        Vec2::new(right - left, up - down)
    }

    #[test]
    fn the_dead_zone_is_round_and_a_stick_keeps_its_angle() {
        for degrees in (0..360_u16).step_by(5) {
            let way = Vec2::from_angle(f32::from(degrees).to_radians());
            assert_eq!(seen(way * 0.14), Vec2::ZERO, "{degrees}");
            assert_ne!(seen(way * 0.17), Vec2::ZERO, "{degrees}");
            for (pushed, length) in [(0.575, 0.5), (1.0, 1.0), (1.4, 1.0)] {
                assert!(seen(way * pushed).distance(way * length) < 0.01, "{degrees}, {pushed}");
            }
        }
    }

    #[test]
    fn a_stick_that_swings_over_lets_go_and_a_tremor_is_not_reported() {
        let mut controls = Controls::default();
        let mut push = |value| controls.handle(moved(Axis::RightStickY, value));
        assert_eq!(push(0.05), []);
        assert_eq!(push(1.0), [(Pad::RightStickUp, 1.0)]);
        assert_eq!(push(0.999), []);
        assert_eq!(push(-1.0), [(Pad::RightStickDown, 1.0), (Pad::RightStickUp, 0.0)]);
        assert_eq!(push(f32::NAN), [(Pad::RightStickDown, 0.0)]);
    }
}

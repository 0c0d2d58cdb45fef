use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use super::{InputEvent, Key};

/// Which gamepads are plugged in, and what is written on the keys.
///
/// The host and the game each have one. After a load or a rewind the game's is of another moment,
/// and the host sends it the [changes](Self::changes_to).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Hardware(Vec<InputEvent>);

impl Hardware {
    /// Whether an event is about hardware.
    pub fn is_changed_by(event: &InputEvent) -> bool {
        reset(*event).is_some()
    }

    /// Takes in an event, if it is.
    pub fn apply(&mut self, event: InputEvent) {
        let Some(reset) = reset(event) else { return };
        self.0.retain(|&known| self::reset(known) != Some(reset));
        if event != reset {
            self.0.push(event);
        }
    }

    /// Adds the events that would make this the same as `other`.
    pub fn changes_to(&self, other: &Self, events: &mut Vec<InputEvent>) {
        for &known in &self.0 {
            events.extend(reset(known).filter(|_| !other.0.contains(&known)));
        }
        for &known in &other.0 {
            events.extend((!self.0.contains(&known)).then_some(known));
        }
    }

    /// The numbers of the gamepads.
    pub fn gamepads(&self) -> impl Iterator<Item = u8> {
        self.0.iter().filter_map(|known| match *known {
            InputEvent::Connected(gamepad) => Some(gamepad),
            _ => None,
        })
    }

    /// What is written on a key, if that is known.
    pub fn label(&self, key: Key) -> Option<Name> {
        self.0.iter().find_map(|known| match *known {
            InputEvent::Labelled(other, label) if other == key => Some(label),
            _ => None,
        })
    }
}

/// The event that forgets all that is known of this event's gamepad or key.
fn reset(event: InputEvent) -> Option<InputEvent> {
    match event {
        InputEvent::Connected(gamepad) | InputEvent::Disconnected(gamepad) => {
            Some(InputEvent::Disconnected(gamepad))
        }
        InputEvent::Labelled(key, _) => Some(InputEvent::Labelled(key, Name::new(""))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{InputEvent::*, *};

    #[test]
    fn the_changes_lead_from_one_days_hardware_to_anothers() {
        let of = |events: &[InputEvent]| {
            let mut hardware = Hardware::default();
            events.iter().for_each(|&event| hardware.apply(event));
            hardware
        };
        let label = |key, text| Labelled(key, Name::new(text));
        let mut then = of(&[Connected(0), Connected(1), label(Key::W, "Z"), label(Key::Q, "A")]);
        let now =
            of(&[Connected(1), Connected(2), Connected(3), Disconnected(3), label(Key::W, ",")]);

        let mut changes = Vec::new();
        then.changes_to(&now, &mut changes);
        assert!(!changes.contains(&Disconnected(1)));
        changes.drain(..).for_each(|event| then.apply(event));
        assert_eq!(Vec::from_iter(then.gamepads()), [1, 2]);
        assert_eq!([Key::W, Key::Q].map(|key| then.label(key)), [Some(",".into()), None]);
        then.changes_to(&now, &mut changes);
        assert_eq!(changes, []);
    }
}

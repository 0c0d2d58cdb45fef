use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use super::{InputEvent, Key};
use crate::WindowOptions;

/// What is so on the player's machine: which gamepads are plugged in, what is written on the keys,
/// the languages, and the window's focus and options.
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

    /// The languages that the player prefers, as BCP 47 tags from the best.
    pub fn languages(&self) -> impl Iterator<Item = Name> {
        (0..=u8::MAX).map_while(|rank| {
            self.0.iter().find_map(|known| match *known {
                InputEvent::Language(other, tag) if other == rank => Some(tag),
                _ => None,
            })
        })
    }

    /// The player's choices about the window.
    pub fn window_options(&self) -> WindowOptions {
        let chosen = self.0.iter().find_map(|known| match *known {
            InputEvent::WindowOptions(options) => Some(options),
            _ => None,
        });
        chosen.unwrap_or_default()
    }

    /// Whether the window has the keyboard.
    pub fn has_focus(&self) -> bool {
        !self.0.contains(&InputEvent::Focused(false))
    }

    /// Whether quitting closes anything.
    pub fn can_quit(&self) -> bool {
        !self.0.contains(&InputEvent::CanQuit(false))
    }
}

/// The event that forgets all that is known of this event's subject.
fn reset(event: InputEvent) -> Option<InputEvent> {
    match event {
        InputEvent::Connected(gamepad) | InputEvent::Disconnected(gamepad) => {
            Some(InputEvent::Disconnected(gamepad))
        }
        InputEvent::Labelled(key, _) => Some(InputEvent::Labelled(key, Name::new(""))),
        InputEvent::Language(rank, _) => Some(InputEvent::Language(rank, Name::new(""))),
        InputEvent::WindowOptions(_) => Some(InputEvent::WindowOptions(WindowOptions::default())),
        InputEvent::Focused(_) => Some(InputEvent::Focused(true)),
        InputEvent::CanQuit(_) => Some(InputEvent::CanQuit(true)),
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

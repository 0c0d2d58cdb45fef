//! The actions that `hold` keeps down. They reach the game as an event in each tick, so they are
//! recorded and rewound as any input is.

use greenroom_abstractions::InputEvent;

#[derive(Default)]
pub(crate) struct Holds(Vec<Hold>);

struct Hold {
    press: InputEvent,
    /// What the next tick gets.
    next: InputEvent,
    ticks_left: u64,
}

impl Holds {
    pub(crate) fn add(&mut self, press: InputEvent, ticks: u64) {
        self.0.retain(|hold| hold.press != press);
        self.0.extend((ticks > 0).then_some(Hold { press, next: press, ticks_left: ticks }));
    }

    pub(crate) fn has(&self, press: InputEvent) -> bool {
        self.0.iter().any(|hold| hold.press == press)
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds one tick's events to its input.
    pub(crate) fn press(&mut self, input: &mut Vec<InputEvent>) {
        self.0.retain_mut(|hold| {
            input.push(hold.next);
            hold.next = match hold.next {
                InputEvent::Action(name) => InputEvent::StillHeld(None, name),
                InputEvent::PlayerAction(player, name) => InputEvent::StillHeld(Some(player), name),
                still_held => still_held,
            };
            hold.ticks_left -= 1;
            hold.ticks_left > 0
        });
    }
}

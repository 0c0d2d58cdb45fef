use greenroom_abstractions::{AudioListener, Cue, Owner, glam::Vec3};

use crate::units::within;

/// The pan of a sound that is right beside the listener. The far ear still hears a third of it.
const WIDEST: f32 = 0.8;

/// What a sound's place does to it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Placement {
    /// From 0 to 1.
    pub(crate) gain: f32,
    pub(crate) pan: f32,
    /// A sound that comes from one point is heard in mono.
    pub(crate) is_point: bool,
}

impl Placement {
    const NOWHERE: Self = Self { gain: 1.0, pan: 0.0, is_point: false };

    pub(crate) fn of(cue: &Cue, listeners: &[(Owner, AudioListener)]) -> Self {
        let Some(position) = cue.position else { return Self::NOWHERE };
        let heard = listeners.iter().map(|(_, it)| Self::heard(position, cue.range, it));
        // Within `near` of two listeners, it is as loud for both.
        let rank = |it: Self| (it.gain, -it.pan.abs());
        heard.reduce(|a, b| if rank(b) > rank(a) { b } else { a }).unwrap_or(Self::NOWHERE)
    }

    fn heard(position: Vec3, range: Option<[f32; 2]>, listener: &AudioListener) -> Self {
        let [near, far] = range.unwrap_or(listener.range);
        let offset = position - listener.position;
        let distance = offset.length();
        // With no `near`, the inverse of the distance would be nothing everywhere.
        let near = if near > 0.0 { near } else { far / 100.0 };
        let taper = 1.0 - (distance - near) / (far - near).max(0.0);
        let gain = if distance <= near { 1.0 } else { near / distance * taper };
        // Within `near` it moves to the middle, so it does not jump as it passes the listener.
        let side = offset.dot(listener.right) / distance.max(near);
        let (gain, side) = (within(gain, 0.0, 1.0, 0.0), within(side, -1.0, 1.0, 0.0));
        Self { gain, pan: side * WIDEST, is_point: true }
    }
}

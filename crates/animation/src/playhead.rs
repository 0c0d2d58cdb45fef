//! A place in a motion's cycle, and the events that it has passed.

use greenroom_media::{Name, Playback};
use serde::{Deserialize, Serialize};

use crate::{Motion, blend::Part, is_default};

/// Fifty ticks of `0.02_f32` fall just short of a second, and must still end a cycle that long.
const SLACK: f64 = 1e-6;
/// The clips of a blend have one footstep at slightly different phases. When the heaviest changes
/// between the two, the step is fired late, by at most this much of a cycle.
const LATENESS: f64 = 0.25;
/// One step skips the cycles past these, so that it cannot take for ever.
const MAX_CYCLES: f64 = 1000.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Playhead {
    /// From 0 to 1 in the direction of play, so precision does not wear away in a long loop.
    pub(crate) phase: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) backwards: bool,
    /// In the second half of a ping-pong.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) returning: bool,
    pub(crate) finished: bool,
    /// The events of this cycle so far. They go by name and count, so that each is fired once even
    /// if its time moves, with a blend's weights or an edit.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) passed: Vec<Name>,
}

/// Where events come from and go to.
pub(crate) struct Listener<'a> {
    pub(crate) leader: Option<&'a Part<'a>>,
    pub(crate) fired: &'a mut Vec<Name>,
}

impl Playhead {
    /// The place in the cycle from 0 to 1, counted forwards.
    pub(crate) fn along(&self) -> f64 {
        if self.backwards { 1.0 - self.phase } else { self.phase }
    }

    /// Moves on, and tells `travel` the two ends of each stretch that lies within one cycle.
    pub(crate) fn advance(
        &mut self,
        motion: &Motion,
        cycles: f64,
        listener: &mut Listener,
        mut travel: impl FnMut(f64, f64),
    ) {
        self.phase = if self.phase >= 0.0 { self.phase.min(1.0) } else { 0.0 };
        self.returning &= motion.playback == Playback::PingPong;
        if self.backwards != (motion.goes_backwards() != self.returning) {
            self.turn_round(listener);
            self.finished &= motion.playback != Playback::Once;
        }
        let mut left = if cycles > MAX_CYCLES { MAX_CYCLES + cycles.fract() } else { cycles };
        loop {
            let (phase, along) = (self.phase, self.along());
            let reaches_end = phase + left + SLACK >= 1.0;
            self.phase = if reaches_end { 1.0 } else { phase + left };
            travel(along, self.along());
            self.pass(listener, self.phase + SLACK, phase - LATENESS);
            if !reaches_end {
                return;
            }
            left = (phase + left - 1.0).max(0.0);
            self.finished |= motion.playback != Playback::PingPong || self.returning;
            match motion.playback {
                Playback::Once => return,
                Playback::PingPong => {
                    self.returning = !self.returning;
                    self.turn_round(listener);
                }
                _ => {
                    self.phase = 0.0;
                    self.passed.clear();
                }
            }
        }
    }

    /// A motion of still poses is over at once.
    pub(crate) fn finish(&mut self, listener: &mut Listener) {
        self.finished = true;
        self.pass(listener, 1.0, 0.0);
    }

    /// Passes the events before the playhead without firing them.
    pub(crate) fn skip(&mut self, listener: &mut Listener) {
        self.pass(listener, self.phase - SLACK, f64::INFINITY);
    }

    fn turn_round(&mut self, listener: &mut Listener) {
        (self.phase, self.backwards) = (1.0 - self.phase, !self.backwards);
        self.passed.clear();
        // An event right here has just been fired.
        self.pass(listener, self.phase + SLACK, f64::INFINITY);
    }

    /// Passes the events up to a phase in order, and fires those that are not before `earliest`.
    fn pass(&mut self, listener: &mut Listener, until: f64, earliest: f64) {
        let Some(leader) = listener.leader else { return };
        let backwards = self.backwards;
        let events = leader.clip.events.iter().enumerate().map(|(index, &(name, time))| {
            let along = leader.along(time);
            (if backwards { 1.0 - along } else { along }, index, name)
        });
        let reached = events.filter(|event| event.0 <= until);
        loop {
            let due = reached.clone().filter(|event| {
                let earlier = reached.clone().filter(|it| it.2 == event.2 && it < event);
                earlier.count() >= self.passed.iter().filter(|&&it| it == event.2).count()
            });
            let Some((phase, _, name)) = due.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
            self.passed.push(name);
            if phase >= earliest {
                listener.fired.push(name);
            }
        }
    }
}

//! Times each scene and system, but only while the Frame panel or the `profile` command looks.

mod times;

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
    time::Duration,
};

use greenroom_abstractions::{Call, Owner, Playable, Tracer};
use greenroom_devtools::TimeRow;
use web_time::Instant;

use self::times::{Pass, Times};

/// How many ticks, and how many frames, the panel's figures are the mean of.
const WINDOW: u32 = 60;

#[derive(Default)]
pub(crate) struct Profiler(Rc<Timer>);

/// The times from some moment on, which are taken for as long as this is kept.
pub(crate) struct Profile(Rc<RefCell<Times>>);

#[derive(Default)]
struct Timer(RefCell<Timing>);

#[derive(Default)]
struct Timing {
    /// The calls under way, from the outermost, and when each began.
    open: Vec<(Call, Option<Owner>, Instant)>,
    /// What each owner has taken of the tick or the drawing that is under way.
    spent: Vec<(Owner, Duration)>,
    profiles: Vec<Weak<RefCell<Times>>>,
    /// While the panel is shown: the last full window, and the one that is filling.
    panel: Option<(Times, Times)>,
}

impl Profiler {
    pub(crate) fn begin(&self) -> Profile {
        let times = Rc::default();
        self.0.0.borrow_mut().profiles.push(Rc::downgrade(&times));
        Profile(times)
    }

    /// Called in each frame, because a load or a reload brings another game.
    pub(crate) fn follow(&self, game: &mut dyn Playable, shows_panel: bool) {
        let timing = &mut *self.0.0.borrow_mut();
        timing.profiles.retain(|profile| profile.strong_count() > 0);
        timing.panel = shows_panel.then(|| timing.panel.take().unwrap_or_default());
        let is_wanted = shows_panel || !timing.profiles.is_empty();
        game.set_tracer(is_wanted.then(|| self.0.clone() as _));
    }

    /// The panel's rows.
    pub(crate) fn rows(&self) -> Vec<TimeRow> {
        let timing = self.0.0.borrow();
        timing.panel.as_ref().map(|(full, filling)| full.or(filling).rows()).unwrap_or_default()
    }
}

impl Profile {
    pub(crate) fn to_json(&self) -> serde_json::Value {
        self.0.borrow().to_json()
    }
}

impl Tracer for Timer {
    fn enter(&self, call: Call, owner: Option<Owner>) {
        let timing = &mut *self.0.borrow_mut();
        if timing.open.is_empty() {
            timing.spent.clear();
        }
        timing.open.push((call, owner, Instant::now()));
    }

    fn leave(&self) {
        let timing = &mut *self.0.borrow_mut();
        let Some((call, owner, began)) = timing.open.pop() else { return };
        let took = began.elapsed();
        match (timing.open.len(), call, owner) {
            (0, Call::Host(Call::TICK, _), _) => timing.note(Pass::Update, took),
            (0, Call::Host(Call::DRAWING, _), _) => timing.note(Pass::Draw, took),
            (1, _, Some(owner)) => match timing.spent.iter_mut().find(|it| it.0 == owner) {
                Some((_, spent)) => *spent += took,
                None => timing.spent.push((owner, took)),
            },
            _ => {}
        }
    }
}

impl Timing {
    fn note(&mut self, pass: Pass, whole: Duration) {
        for profile in self.profiles.iter().filter_map(Weak::upgrade) {
            profile.borrow_mut().note(pass, whole, &self.spent);
        }
        if let Some((full, filling)) = &mut self.panel
            && filling.note(pass, whole, &self.spent) >= WINDOW
        {
            full.take_from(filling, pass);
        }
    }
}

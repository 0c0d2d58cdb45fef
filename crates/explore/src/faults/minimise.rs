//! Makes input shorter and simpler, as delta debugging does. It works on holds, which are runs of
//! ticks with one input, because that is how games are played.

use std::ops::{ControlFlow, Range};

use crate::Input;

/// How many holds apart two may be, and still be tried as undoing each other.
const MAX_PAIR_DISTANCE: usize = 6;

/// What came of trying some input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// It shows the fault, after so many ticks.
    Fails(usize),
    /// It does not.
    Passes,
    /// There is no time for more tries.
    Stop,
}

/// The shortest and simplest input that was found to fail as `inputs` does. It is the last for which
/// `try_it` said so.
pub fn minimise(inputs: Vec<Input>, try_it: &mut dyn FnMut(&[Input]) -> Attempt) -> Vec<Input> {
    let mut minimiser = Minimiser { holds: holds(&inputs), best: inputs, try_it };
    _ = minimiser.run();
    minimiser.best
}

/// It breaks off when the time is up.
type Step<T = ()> = ControlFlow<(), T>;

struct Minimiser<'a> {
    best: Vec<Input>,
    /// The ticks of each of its holds.
    holds: Vec<Range<usize>>,
    try_it: &'a mut dyn FnMut(&[Input]) -> Attempt,
}

impl Minimiser<'_> {
    fn run(&mut self) -> Step {
        self.squeeze()?;
        loop {
            let before = self.size();
            self.drop_holds()?;
            self.drop_events()?;
            self.drop_pairs()?;
            self.shorten_holds()?;
            if self.size() == before {
                return Step::Continue(());
            }
        }
    }

    /// Each step that is kept lowers one of these, and raises neither.
    fn size(&self) -> (usize, usize) {
        (self.best.len(), self.best.iter().map(|input| input.len()).sum())
    }

    /// Cuts all pauses at once, as far as that goes. Each later try is then cheaper.
    fn squeeze(&mut self) -> Step {
        for most in [1, 4, 16, 64] {
            let cut = |hold: &Range<usize>| match &self.best[hold.clone()] {
                ticks if ticks[0].is_empty() => &ticks[..ticks.len().min(most)],
                ticks => ticks,
            };
            let inputs = Vec::from_iter(self.holds.iter().flat_map(cut).cloned());
            if inputs.len() == self.best.len() || self.keep_if_failing(inputs)? {
                break;
            }
        }
        Step::Continue(())
    }

    /// Takes out ever fewer holds at a time, or else leaves their ticks idle.
    fn drop_holds(&mut self) -> Step {
        let mut count = self.holds.len();
        while count > 0 {
            let mut at = 0;
            while at < self.holds.len() {
                let last = (at + count).min(self.holds.len()) - 1;
                let ticks = self.holds[at].start..self.holds[last].end;
                if !self.remove(ticks.clone(), 0..0)? && !self.replace(ticks, &Input::default())? {
                    at += count;
                }
            }
            count = if count == 1 { 0 } else { count.div_ceil(2) };
        }
        Step::Continue(())
    }

    /// Takes single events out of inputs that have several.
    fn drop_events(&mut self) -> Step {
        let (mut at, mut event) = (0, 0);
        while let Some(ticks) = self.holds.get(at).cloned() {
            let mut events = self.best[ticks.start].to_vec();
            if events.len() < 2 || event >= events.len() {
                (at, event) = (at + 1, 0);
                continue;
            }
            events.remove(event);
            event += usize::from(!self.replace(ticks, &Input::new(events))?);
        }
        Step::Continue(())
    }

    /// Takes as many ticks out of two holds at once, for a walk there and back.
    fn drop_pairs(&mut self) -> Step {
        let (mut at, mut distance) = (0, 1);
        while let Some(one) = self.holds.get(at).cloned() {
            let other = self.holds.get(at + distance).filter(|_| distance <= MAX_PAIR_DISTANCE);
            let Some(other) = other.cloned() else {
                (at, distance) = (at + 1, 1);
                continue;
            };
            let (ticks, inputs) =
                (one.len().min(other.len()), [one.start, other.start].map(|it| &self.best[it]));
            let may_cancel = inputs[0] != inputs[1] && inputs.iter().all(|input| !input.is_empty());
            let [one, other] = [one, other].map(|hold| hold.start..hold.start + ticks);
            distance += usize::from(!(may_cancel && self.remove(one, other)?));
        }
        Step::Continue(())
    }

    /// Cuts each hold, idle or not, by ever fewer ticks, or else leaves those idle.
    fn shorten_holds(&mut self) -> Step {
        let mut at = 0;
        while at < self.holds.len() {
            let mut cut = self.holds[at].len() - 1;
            while let Some(hold) = self.holds.get(at).filter(|_| cut > 0) {
                let end = hold.end;
                let is_cut = cut < hold.len()
                    && (self.remove(end - cut..end, 0..0)?
                        || self.replace(end - cut..end, &Input::default())?);
                if !is_cut {
                    cut /= 2;
                }
            }
            at += 1;
        }
        Step::Continue(())
    }

    fn remove(&mut self, one: Range<usize>, other: Range<usize>) -> Step<bool> {
        let is_kept = |tick: &usize| !one.contains(tick) && !other.contains(tick);
        let kept = (0..self.best.len()).filter(is_kept).map(|tick| self.best[tick].clone());
        self.keep_if_failing(kept.collect())
    }

    fn replace(&mut self, ticks: Range<usize>, input: &Input) -> Step<bool> {
        let mut inputs = self.best.clone();
        inputs[ticks].fill(input.clone());
        if inputs == self.best { Step::Continue(false) } else { self.keep_if_failing(inputs) }
    }

    fn keep_if_failing(&mut self, mut inputs: Vec<Input>) -> Step<bool> {
        match (self.try_it)(&inputs) {
            Attempt::Fails(ticks) => {
                inputs.truncate(ticks);
                (self.holds, self.best) = (holds(&inputs), inputs);
                Step::Continue(true)
            }
            Attempt::Passes => Step::Continue(false),
            Attempt::Stop => Step::Break(()),
        }
    }
}

fn holds(inputs: &[Input]) -> Vec<Range<usize>> {
    let mut end = 0;
    let ticks = |hold: &[Input]| {
        end += hold.len();
        end - hold.len()..end
    };
    inputs.chunk_by(|one, other| one == other).map(ticks).collect()
}

//! A recording says what it expects of some ticks after it has given their input, so that it can be
//! written as they happen. This reads far enough to put the two together.

use std::{collections::VecDeque, io::BufRead};

use crate::{
    Entry, TimelineError,
    checksums::Changes,
    fields::{Block, MAX_BLOCK_TICKS, Sample},
    lines::{Line, Lines},
};

/// An entry, and what is expected after it.
pub(crate) struct Step {
    pub(crate) entry: Entry,
    pub(crate) check: Option<Changes>,
    pub(crate) sample: Option<Sample>,
}

pub(crate) struct ReadAhead {
    pub(crate) lines: Lines<Box<dyn BufRead>>,
    steps: VecDeque<Step>,
    /// How many of them are ticks.
    ticks: usize,
    /// Why the line after them cannot be read. What comes before it is played first.
    damage: Option<TimelineError>,
}

impl ReadAhead {
    pub(crate) fn new(lines: Lines<Box<dyn BufRead>>, first: Entry) -> Self {
        let steps = [Step { entry: first, check: None, sample: None }].into();
        Self { lines, steps, ticks: 0, damage: None }
    }

    /// The entries that have been read. There is at least one, until the recording ends.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.steps.iter().map(|step| &step.entry)
    }

    pub(crate) fn next(&mut self) -> Result<Option<Step>, TimelineError> {
        while self.ticks <= MAX_BLOCK_TICKS && self.damage.is_none() {
            match self.read_line() {
                Ok(true) => {}
                Ok(false) => break,
                Err(damage) => self.damage = Some(damage),
            }
        }
        if let Some(damage) = self.damage.take_if(|_| self.steps.len() <= 1) {
            return Err(damage);
        }
        let step = self.steps.pop_front();
        self.ticks -= usize::from(step.as_ref().is_some_and(|step| step.entry.is_tick()));
        Ok(step)
    }

    /// Says whether there was one.
    fn read_line(&mut self) -> Result<bool, TimelineError> {
        match self.lines.line()? {
            None => return Ok(false),
            Some(Line::Entry(entry)) => {
                self.ticks += usize::from(entry.is_tick());
                self.steps.push_back(Step { entry: *entry, check: None, sample: None });
            }
            Some(Line::Check(changes)) => {
                self.steps.back_mut().into_iter().for_each(|it| it.check = Some(changes.clone()));
            }
            Some(Line::Expect(block)) => self.spread(&block)?,
        }
        Ok(true)
    }

    /// Gives each of the last ticks its sample.
    fn spread(&mut self, block: &Block) -> Result<(), TimelineError> {
        let samples = block.unpack().map_err(|cause| self.lines.damaged(cause))?;
        let ticks = self.steps.iter_mut().rev().filter(|step| step.entry.is_tick());
        let ticks = Vec::from_iter(ticks.take_while(|step| step.sample.is_none()));
        if ticks.len() < samples.len() {
            let (found, wanted) = (ticks.len(), samples.len());
            return Err(self
                .lines
                .damaged(format!("it is for {wanted} ticks, and follows {found}")));
        }
        for (step, sample) in ticks.into_iter().zip(samples.into_iter().rev()) {
            step.sample = Some(sample);
        }
        Ok(())
    }
}

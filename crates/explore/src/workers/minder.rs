//! One core's share of the supervisor: a thread that keeps a worker at work, and follows up what
//! that finds or dies of.

use greenroom_abstractions::Result;

use super::{
    ExploreError,
    board::Board,
    clock::Stage,
    outcome::{REACHED, write_new},
    process::{Death, Process, Silence},
    protocol::{Order, Reply},
};
use crate::{Fault, Finding, Trail};

/// A worker soon gives up on a call that is known to hang. One in so many waits in full, or a tick
/// that is only slow there would never be seen to end.
const PATIENT_EVERY: u64 = 8;

pub(super) struct Minder<'a> {
    pub(super) board: &'a Board<'a>,
    worker: Option<Worker>,
}

struct Worker {
    process: Process,
    number: u64,
    /// The number of the first discovery that it has not been sent.
    next_discovery: u64,
}

impl<'a> Minder<'a> {
    pub(super) fn new(board: &'a Board<'a>) -> Self {
        Self { board, worker: None }
    }

    pub(super) fn run(&mut self) -> Result {
        while !self.board.clock.is_past(Stage::Searching) {
            let notes = self.board.notes();
            let known = Vec::from_iter(notes.claimed.iter().cloned());
            let number = self.worker.as_ref().map_or(notes.workers, |worker| worker.number);
            let is_patient = number.is_multiple_of(PATIENT_EVERY);
            let hangs = if is_patient { Default::default() } else { notes.hangs.clone() };
            let order = Order::Search { known, hangs };
            drop(notes);
            match self.ask(&order, Stage::Searching)? {
                Ok(Reply::Searched(progress)) => {
                    self.board.notes().add(&progress);
                    progress.fault.map_or(Ok(()), |fault| self.follow_up(fault))?;
                    progress.reached.map_or(Ok(()), |way| self.arrive(way))?;
                }
                Err(Silence::Died(death)) => self.investigate(*death)?,
                Ok(_) | Err(Silence::TimeUp) => {}
            }
        }
        Ok(())
    }

    /// Gives an order of this stage to the worker, which is started if there is none.
    pub(super) fn ask(&mut self, order: &Order, stage: Stage) -> Result<Result<Reply, Silence>> {
        let last = if let Stage::Searching = stage { Stage::Shrinking } else { Stage::Writing };
        // A try is of no use unless it ends, and then there must be time left to write.
        let last = if let Order::Try { .. } = order { stage } else { last };
        let Some(mut worker) =
            self.worker.take().map_or_else(|| self.start(stage), |it| Ok(Some(it)))?
        else {
            return Ok(Err(Silence::TimeUp));
        };
        let (board, number) = (self.board, worker.number);
        if let Order::Search { .. } = order {
            let news = board.notes().discoveries.news_for(number, &mut worker.next_discovery);
            news.iter().for_each(|line| worker.process.tell(line));
        }
        let share = |line: String| board.notes().discoveries.push(number, line.into());
        let reply = worker.process.ask(order, (&board.clock, stage, last), share);
        self.worker = reply.is_ok().then_some(worker);
        match reply {
            Ok(Reply::Failed(cause)) if !matches!(order, Order::Record { .. }) => {
                Err(ExploreError::Worker(cause).into())
            }
            reply => Ok(reply),
        }
    }

    /// Writes a finding's recording, and has it printed.
    pub(super) fn report(&mut self, finding: Finding, restore_at: Option<usize>) -> Result {
        let (trail, name) = (finding.fault.trail.clone(), finding.fault.kind.name());
        let order = Order::Record { trail, finding: Some(finding.clone()), restore_at };
        let written = self.write(&order, name);
        let mut notes = self.board.notes();
        notes.reports.push(format!("{finding}{}", written.as_deref().unwrap_or_default()));
        notes.outcome.findings.push(finding);
        if notes.outcome.findings.len() >= self.board.plan.options.max_findings {
            self.board.clock.finish();
        }
        written.map(drop)
    }

    /// Gives `None` if the stage is over first.
    fn start(&self, stage: Stage) -> Result<Option<Worker>> {
        let Board { plan, clock, patience, .. } = self.board;
        let number = {
            let mut notes = self.board.notes();
            notes.workers += 1;
            notes.workers - 1
        };
        let spawned = Process::spawn((self.board.command)());
        let mut process = spawned.map_err(|cause| ExploreError::Io("start a worker", cause))?;
        let mut options = plan.options.clone();
        // The golden ratio keeps the workers' seeds far from those that people choose.
        options.seed ^= number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let order =
            Order::Start { options, folder: process.folder.path().into(), patience: *patience };
        match process.ask(&order, (clock, stage, stage), drop) {
            Ok(Reply::Failed(cause)) => Err(ExploreError::Worker(cause).into()),
            Ok(_) => {
                clock.begin();
                Ok(Some(Worker { process, number, next_discovery: 0 }))
            }
            Err(Silence::TimeUp) => Ok(None),
            Err(Silence::Died(death)) => Err(ExploreError::Start(death.fault.cause).into()),
        }
    }

    fn follow_up(&mut self, fault: Fault) -> Result {
        if !self.board.notes().claimed.insert(fault.key.clone()) {
            return Ok(());
        }
        let (finding, death): (_, Option<Box<Death>>) =
            match self.ask(&Order::Shrink(fault.clone()), Stage::Shrinking)? {
                Ok(Reply::Shrunk(finding)) => (finding, None),
                // A shorter trail may run into a worse fault.
                Err(Silence::Died(death)) => (fault.into(), Some(death)),
                Ok(_) | Err(Silence::TimeUp) => (fault.into(), None),
            };
        self.report(finding, None)?;
        death.map_or(Ok(()), |death| self.investigate(*death))
    }

    fn arrive(&mut self, way: Trail) -> Result {
        if std::mem::replace(&mut self.board.notes().is_reached, true) {
            return Ok(());
        }
        self.board.clock.finish();
        let trail = match self.ask(&Order::Shorten(way.clone()), Stage::Shrinking)? {
            Ok(Reply::Shortened(shorter)) => shorter,
            _ => way,
        };
        let order = Order::Record { trail: trail.clone(), finding: None, restore_at: None };
        let written = self.write(&order, REACHED)?;
        let (goal, mut notes) = (self.board.plan.options.reach.as_deref(), self.board.notes());
        let (goal, ticks) = (goal.unwrap_or_default(), trail.len());
        notes.reports.push(format!("reached `{goal}` with {ticks} ticks of input{written}"));
        notes.outcome.reached = Some(trail);
        Ok(())
    }

    /// Has a recording made and writes it. It gives a line that says where, or why not.
    fn write(&mut self, order: &Order, name: &str) -> Result<String> {
        let Some(folder) = &self.board.plan.options.out else { return Ok(String::new()) };
        let why = match self.ask(order, Stage::Writing)? {
            Ok(Reply::Recorded(text)) => {
                let path = write_new(folder, name, &text)?;
                let line = format!("\n  recording: {}", path.display());
                self.board.notes().outcome.files.push(path);
                return Ok(line);
            }
            Ok(Reply::Failed(cause)) => cause,
            Err(Silence::Died(death)) => death.fault.cause,
            Ok(_) | Err(Silence::TimeUp) => "time ran out".into(),
        };
        Ok(format!("\n  it could not be recorded: {why}"))
    }
}

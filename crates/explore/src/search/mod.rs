//! Decides what to try next.
//!
//! The search keeps an archive of states that are new in some way, goes back to a promising one and
//! plays on from there. `fields` learns which parts of a snapshot matter, `archive` tells states
//! apart by them, and `moves` learns which input is of use.

mod archive;
mod coverage;
mod dice;
mod fields;
mod goal;
mod hash;
mod moves;
mod round;

use archive::{Archive, Novelty, Offer};
pub use coverage::Coverage;
use dice::Dice;
use fields::{Fields, Measure, Reader, Reading};
pub use goal::Goal;
use greenroom_abstractions::{Probes, Result};
use greenroom_state::Snapshot;
use miette::Report;
use moves::{Moves, Payoff};
use round::Round;

use crate::{Checkpoint, Input, Options, Run, Trail};

/// The most discoveries that wait to be taken.
const MAX_DISCOVERIES: usize = 128;
/// The fewest moves between two reviews of the variables.
const REVIEW_MOVES: usize = 40;

/// Chooses where a [`Run`] goes back to, and its input from there.
pub struct Search {
    dice: Dice,
    is_random: bool,
    fields: Fields,
    reader: Reader,
    archive: Archive,
    moves: Moves,
    round: Round,
    /// The state after the last move, and the one before it.
    reading: Reading,
    before: Reading,
    measures: Vec<(Measure, i64)>,
    probes: Probes,
    moves_made: usize,
    next_review: usize,
    goal: Option<Goal>,
    reached: Option<Trail>,
    coverage: Coverage,
    discoveries: Vec<Checkpoint>,
}

impl Search {
    /// A search from the run's start. It fails if the goal cannot be read.
    pub fn new(options: &Options, run: &mut Run) -> Result<Self> {
        let mut coverage = Coverage::default();
        coverage.missed_scenes =
            run.game().tools().scenes.iter().map(ToString::to_string).collect();
        Ok(Self {
            dice: Dice::new(options.seed),
            is_random: options.is_random,
            fields: Fields::new(run.game().settings()),
            reader: Reader::default(),
            archive: Archive::new(options.memory),
            moves: Moves::new(run.game().settings()),
            round: Round::default(),
            reading: Reading::default(),
            before: Reading::default(),
            measures: Vec::new(),
            probes: Probes::default(),
            moves_made: 0,
            next_review: REVIEW_MOVES,
            goal: options.reach.as_deref().map(Goal::parse).transpose()?,
            reached: None,
            coverage,
            discoveries: Vec::new(),
        })
    }

    /// Begins a round. If the chosen state does not load, it is forgotten, and the error comes with
    /// the input that led to it.
    pub fn begin(&mut self, run: &mut Run) -> Result<(), (Report, Trail)> {
        self.review();
        self.moves.begin_round();
        // Now and then it begins afresh, so that no early misjudgement is for good.
        let afresh = self.is_random || self.dice.chance(0.002);
        let Some(choice) =
            (!afresh).then(|| self.archive.choose(&self.fields, &mut self.dice)).flatten()
        else {
            self.round = match self.is_random {
                true => Round::at_random(self.dice.between((50, 1000))),
                false => Round::new(None, &mut self.dice),
            };
            run.restart().map_err(|error| (error, Trail::default()))?;
            // A state that cannot be captured is reported after the first tick.
            _ = self.look_for_goal(run).and_then(|()| self.take_in(run, false));
            return Ok(());
        };
        let cell = choice.cell.clone();
        self.round = Round::new(Some(choice), &mut self.dice);
        let state = (cell.checkpoint.snapshot(), &cell.measures[..]);
        let read = self.reader.read(state, &mut self.fields, &mut self.coverage, &mut self.reading);
        read.map_err(Report::from).and_then(|()| run.go_back(&cell.checkpoint)).map_err(|error| {
            self.archive.remove(&cell);
            (error, cell.checkpoint.trail().clone())
        })
    }

    /// The input for the next tick, or `None` at the end of the round.
    pub fn next_input(&mut self, run: &mut Run) -> Option<Input> {
        let Self { round, moves, dice, .. } = self;
        let goes_on = !round.current.inputs.is_empty()
            || match run.is_settled() || self.is_random {
                true => round.advance(moves, self.reading.top, dice),
                false => round.wait_to_settle(moves, dice),
            };
        round.current.inputs.pop_front().filter(|_| goes_on)
    }

    /// Looks at the game after a tick that went well.
    pub fn observe(&mut self, run: &mut Run) -> Result {
        self.look_for_goal(run)?;
        if !self.round.current.inputs.is_empty() || !run.is_settled() {
            return Ok(());
        }
        std::mem::swap(&mut self.reading, &mut self.before);
        let novelty = self.take_in(run, true)?;
        if self.is_random {
            return Ok(());
        }

        let Self { before, reading, round, .. } = self;
        let has_effect =
            self.fields.learn(before, reading, round.current.cause(), round.current.ticks);
        let is_find = novelty.is_notable || novelty.is_sought;
        self.moves.reward(before.top, &round.current, Payoff { is_find, has_effect });
        self.moves_made += 1;
        if is_find {
            round.note_find(novelty.is_event, &mut self.dice);
            if self.discoveries.len() < MAX_DISCOVERIES && novelty.is_notable {
                self.discoveries.extend(novelty.cell.map(|cell| cell.checkpoint.clone()));
            }
        } else if before.scenes != reading.scenes
            || self.fields.has_teleported(before, reading, round.current.ticks)
        {
            round.note_stray();
        }
        Ok(())
    }

    /// Notes that the round ended in a fault, so that its start is chosen less.
    pub fn note_fault(&mut self) {
        self.round.choice.iter().for_each(|choice| self.archive.discourage(choice));
    }

    /// The input that has led to the goal, once some has.
    pub fn reached(&self) -> Option<&Trail> {
        self.reached.as_ref()
    }

    /// Whether the run is at the goal.
    pub fn is_goal(&self, run: &mut Run) -> bool {
        self.goal.as_ref().is_some_and(|goal| run.snapshot().is_ok_and(|it| goal.is_met(it)))
    }

    /// Goes on searching, because what was [`reached`](Self::reached) did not happen again.
    pub fn reject_goal(&mut self) {
        self.reached = None;
        self.note_fault();
    }

    /// The states that are new since the last call, and worth telling other searches of.
    pub fn take_discoveries(&mut self) -> Vec<Checkpoint> {
        std::mem::take(&mut self.discoveries)
    }

    /// Takes in a state that another search has found. Call it between rounds.
    pub fn adopt(&mut self, run: &mut Run, checkpoint: Checkpoint) -> Result {
        // Only a running game can be asked for its hints.
        let has_hints =
            self.fields.variables.iter().filter(|it| it.section == fields::MEASURES).count()
                > 1 + usize::from(self.coverage.has_path());
        self.probes.hints.clear();
        if has_hints {
            run.go_back(&checkpoint)?;
            _ = run.game_mut().probe(&mut self.probes);
        }
        self.read(checkpoint.snapshot())?;
        let (reading, measures, depth) = (&self.reading, &self.measures, checkpoint.trail().len());
        let offer = Offer { reading, before: None, measures, held: &[], depth, lens: None };
        self.archive.offer(&self.fields, &offer, &mut || Some(checkpoint.clone()));
        Ok(())
    }

    /// What it has reached so far.
    pub fn coverage(&self) -> Coverage {
        self.coverage.clone()
    }

    fn look_for_goal(&mut self, run: &mut Run) -> Result {
        if let (Some(goal), None) = (&mut self.goal, &self.reached)
            && run.game().status().is_running
            && goal.standing(run.snapshot()?).is_met
        {
            self.coverage.note_path(Ok(()));
            self.reached = Some(run.trail());
        }
        Ok(())
    }

    /// Reads the run's state, and offers it to the archive.
    fn take_in(&mut self, run: &mut Run, follows_move: bool) -> Result<Novelty> {
        // The checks report a hint that fails.
        _ = run.game_mut().probe(&mut self.probes);
        self.read(run.snapshot()?)?;
        if self.is_random || !run.is_settled() {
            return Ok(Novelty::default());
        }
        let offer = Offer {
            reading: &self.reading,
            before: follows_move.then_some(&self.before),
            measures: &self.measures,
            held: &self.round.held,
            depth: run.depth(),
            lens: self.round.choice.as_ref().map(|choice| choice.lens),
        };
        let novelty = self.archive.offer(&self.fields, &offer, &mut || run.checkpoint().ok()?);
        self.coverage.kept = self.coverage.kept.max(self.archive.cells());
        if let Some(goal) = self.goal.as_ref().filter(|_| !self.coverage.has_path())
            && (novelty.is_notable || !follows_move)
        {
            self.coverage.note_path(run.snapshot()?.get(goal.path()).map(drop));
        }
        Ok(novelty)
    }

    fn read(&mut self, snapshot: &Snapshot) -> Result {
        self.measures.clear();
        self.measures.extend(self.probes.hints.iter().map(|&(name, it)| (Measure::Hint(name), it)));
        if let Some(standing) = self.goal.as_mut().map(|goal| goal.standing(snapshot)) {
            self.measures.extend(standing.distance.map(|it| (Measure::Distance, it)));
            if standing.has_path {
                self.coverage.note_path(Ok(()));
            }
        }
        for scene in snapshot.keys().filter_map(|key| key.strip_prefix("scenes/")) {
            self.coverage.note_scene(scene.split('#').next().unwrap_or(scene));
        }
        let state = (snapshot, &self.measures[..]);
        Ok(self.reader.read(state, &mut self.fields, &mut self.coverage, &mut self.reading)?)
    }

    fn review(&mut self) {
        if self.moves_made < self.next_review {
            return;
        }
        self.fields.review();
        self.moves.review(&self.fields);
        self.reader.find_stacks(&mut self.fields);
        let reread = self.archive.review(&mut self.fields, &mut |cell, fields, reading| {
            let state = (cell.checkpoint.snapshot(), &cell.measures[..]);
            self.reader.read(state, fields, &mut self.coverage, reading).is_ok()
        });
        // Sorting anew must stay a small part of the work.
        self.next_review = self.moves_made + REVIEW_MOVES.max(self.moves_made / 50).max(2 * reread);
    }
}

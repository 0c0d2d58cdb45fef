//! Every failure at every step of random switch sequences, beside a model.

use greenroom_scene::{AssetUpdate, Owner, Progress, Result, SharedError, Switch, SwitchKind};
use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};

use crate::theatre::{Act, DT, Point, Theatre};

const POINTS: [Point; 11] = [
    Point::Started,
    Point::Guard,
    Point::Setup,
    Point::Load,
    Point::TimeLimit,
    Point::Checkpoint,
    Point::Leave(0),
    Point::Leave(1),
    Point::Leave(2),
    Point::Enter,
    Point::Dispose,
];

#[derive(Clone, Copy, Debug)]
struct Step {
    kind: SwitchKind,
    name: &'static str,
    /// How many ticks its assets take, if it has any.
    loading: Option<u32>,
    fades: bool,
    fault: Option<Point>,
    panics: bool,
}

#[derive(Default)]
struct Model {
    last_id: u64,
    stack: Vec<Owner>,
    ledger: Vec<String>,
}

impl Model {
    /// Gives the log of one switch, and words from the reason if it is rolled back.
    fn switch(&mut self, step: Step) -> (Vec<String>, Option<String>) {
        self.last_id += 1;
        let id = self.last_id;
        let new = (step.kind != SwitchKind::Pop)
            .then_some(Owner { name: step.name.into(), instance: id });
        let name = |owner: Option<&Owner>| owner.map_or("-", |owner| owner.name.as_str());
        let mut log =
            vec![format!("started {id} {} {}", name(self.stack.last()), name(new.as_ref()))];

        let outcome = self.attempt(step, new, &mut log);
        let mut mail = Vec::new();
        if let Ok(staying) = outcome {
            let is_written =
                |line: &&String| line.starts_with("leave") || line.starts_with("enter");
            mail.extend(log.iter().filter(is_written).cloned());
            log.push(format!("committed {id}"));
            log.extend(self.stack.drain(staying..).rev().map(|old| format!("dispose {old}")));
            self.stack.extend(new);
        } else {
            let was_set_up = log.len() > 1;
            log.extend(
                new.map(|new| if was_set_up { new } else { Owner::named(new.name) })
                    .map(|new| format!("dispose {new}")),
            );
            log.push(format!("rolled back {id}"));
        }
        log.push(format!("finished {id} {} {}", outcome.is_ok(), name(self.stack.last())));
        log.push(format!("report {id} {}", outcome.is_ok()));
        log.extend(mail.iter().map(|line| format!("heard {line}")));
        self.ledger.extend(mail);
        (log, outcome.err())
    }

    /// Goes as far as the fault lets it, and gives how many scenes stay.
    fn attempt(
        &self,
        step: Step,
        new: Option<Owner>,
        log: &mut Vec<String>,
    ) -> Result<usize, String> {
        let pass = |point| {
            if step.fault == Some(point) { Err(format!("fault at {point:?}")) } else { Ok(()) }
        };
        pass(Point::Started)?;
        if new.is_none() && self.stack.len() < 2 {
            return Err("no scene to go back to".into());
        }
        pass(Point::Guard)?;
        if let Some(new) = new {
            log.push(format!("setup {new}"));
            pass(Point::Setup)?;
            pass(Point::Load)?;
            pass(Point::TimeLimit).map_err(|_| "ran out")?;
        }
        pass(Point::Checkpoint)?;
        let leaving = match step.kind {
            SwitchKind::Goto => self.stack.len(),
            SwitchKind::Push => 0,
            _ => self.stack.len().min(1),
        };
        for (depth, old) in self.stack.iter().rev().take(leaving).enumerate() {
            log.push(format!("leave {old}"));
            pass(Point::Leave(depth))?;
        }
        if let Some(new) = new {
            log.push(format!("enter {new}"));
            pass(Point::Enter)?;
        }
        Ok(self.stack.len() - leaving)
    }
}

/// Plays one switch to its end, as its asset cache too. Says whether the last tick was an error.
fn perform(theatre: &mut Theatre, step: Step, before: &Model) -> Result<bool, TestCaseError> {
    let loading = match step.fault {
        Some(Point::TimeLimit) => Some(u32::MAX),
        Some(Point::Load) => step.loading.or(Some(0)),
        _ => step.loading,
    };
    let act = if loading.is_some() { Act::with_assets(step.name) } else { Act::new(step.name) };
    let switch = Switch::new(step.kind, Some(Box::new(act))).time_limit(4.0 * DT);
    (theatre.faults, theatre.faults_panic) = (Vec::from_iter(step.fault), step.panics);
    let id = theatre.stage.request(switch.fade(if step.fades { 4.0 * DT } else { 0.0 }))?;
    let new = Owner { name: step.name.into(), instance: id };

    for tick in 0..10 {
        theatre.updated = None;
        let is_error = theatre.tick().is_err();
        prop_assert_eq!(
            theatre.updated,
            before.stack.last().copied(),
            "the old scene keeps running"
        );
        if theatre.stage.switching().is_none() {
            return Ok(is_error);
        }
        prop_assert!(!is_error);
        prop_assert_eq!(&theatre.ledger, &before.ledger, "nothing is written before the commit");
        // An answer that comes late, to an earlier switch, is not this one's.
        theatre.stage.hear(&AssetUpdate::Ready(Owner { instance: id - 1, ..new }));
        theatre.stage.hear(&match (Some(tick) == loading, step.fault) {
            (false, _) => AssetUpdate::Progress(new, Progress { loaded: tick, total: 99 }),
            (true, Some(Point::Load)) => {
                AssetUpdate::Failed(new, SharedError::new(miette::miette!("fault at Load")))
            }
            (true, _) => AssetUpdate::Ready(new),
        });
    }
    Err(TestCaseError::fail("the switch never finished"))
}

fn check(steps: &[Step]) -> Result<(), TestCaseError> {
    let (mut theatre, mut model) = (Theatre::with(&[]).expect("it is empty"), Model::default());
    for &step in steps {
        let is_error = perform(&mut theatre, step, &model)?;
        let (log, reason) = model.switch(step);
        prop_assert_eq!(theatre.take_log(), log, "{:?}", step);
        prop_assert_eq!(is_error, model.stack.is_empty(), "only a failed first scene is an error");
        if let Some(reason) = reason {
            prop_assert!(
                theatre.why().is_some_and(|why| why.contains(&reason)),
                "{:?}",
                theatre.why()
            );
        }

        let ready: Vec<_> = model.stack.iter().map(|owner| format!("{owner} ready")).collect();
        prop_assert_eq!(theatre.states(), ready);
        prop_assert_eq!(&theatre.sessions, &model.stack.iter().copied().collect());
        prop_assert_eq!(&theatre.owners, &theatre.sessions);
        prop_assert_eq!(&theatre.ledger, &model.ledger);
    }
    Ok(())
}

fn step() -> impl Strategy<Value = Step> {
    use SwitchKind::*;
    let (kind, name) = (select(vec![Push, Push, Push, Goto, Replace, Pop]), select(vec!["a", "b"]));
    let fault = option::weighted(0.2, select(POINTS.to_vec()));
    (kind, name, option::of(0..3_u32), any::<bool>(), fault, any::<bool>()).prop_map(
        |(kind, name, loading, fades, fault, panics)| Step {
            kind,
            name,
            loading,
            fades,
            fault,
            panics,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_failure_at_any_step_leaves_one_consistent_stack(steps in vec(step(), 1..9)) {
        for (index, point, panics) in (0..steps.len())
            .flat_map(|index| POINTS.map(|point| [(index, point, false), (index, point, true)]))
            .flatten()
        {
            let mut steps = steps.clone();
            (steps[index].fault, steps[index].panics) = (Some(point), panics);
            check(&steps)?;
        }
    }
}

#[test]
fn ten_thousand_switches_with_failures_leave_nothing_behind() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    let mut cycle = |index: usize| {
        theatre.faults = vec![POINTS[index % POINTS.len()]];
        theatre.switch(Switch::push(Act::new("menu"))).unwrap();
        theatre.faults = Vec::new();
        theatre.switch(Switch::goto(Act::new("title"))).unwrap();
        theatre.take_log();
        theatre.ledger = Vec::new();
    };
    cycle(0);
    assert_eq!(allocation_counter::measure(|| (0..5000).for_each(&mut cycle)).bytes_current, 0);
    assert_eq!(theatre.states(), ["title#10003 ready"]);
    assert_eq!((theatre.sessions.len(), theatre.owners.len()), (1, 1));
    Ok(())
}

//! What a random life is made of, and how the real architecture is put through it.

use std::task::Poll;

use greenroom_core::{Component, CoreError, Lifecycle, Name, Phase, Result, System};
use proptest::{option, prelude::*, sample::select};

use crate::world::{Ending, World};

pub(super) const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

#[derive(Clone, Debug)]
pub(super) enum Step {
    Add(Part),
    Hook(Hook),
    Enter(Phase),
    Initialize,
    Tick,
    Destroy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Utility,
    Model,
    System,
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) id: usize,
    pub(super) kind: Kind,
    pub(super) pending_polls: u8,
    pub(super) init: Ending,
    pub(super) last_poll: Ending,
    pub(super) update: Ending,
    pub(super) destroy: Ending,
    pub(super) panics_in: Option<Phase>,
    /// What its `init` registers.
    pub(super) brings: Option<Box<Part>>,
}

#[derive(Clone, Debug)]
pub(super) struct Hook {
    pub(super) id: u8,
    pub(super) panics_in: Option<Phase>,
    pub(super) brings: Option<(Phase, Part)>,
}

/// What a step returned.
#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Done,
    Pending,
    Refused(&'static str),
    Failed(Vec<&'static str>),
}

fn phase() -> impl Strategy<Value = Phase> {
    select([&Phase::ORDER[..], &[Phase::FailedInitialization]].concat())
}

fn part() -> impl Strategy<Value = Part> {
    let ending = |successes: usize| {
        select([vec![Ending::Success; successes], vec![Ending::Error, Ending::Panic]].concat())
    };
    let lone = || {
        let kind = select(vec![Kind::Utility, Kind::Model, Kind::System]);
        let endings = (ending(30), ending(30), ending(12), ending(5));
        (
            0..NAMES.len(),
            kind,
            select(vec![0, 0, 0, 1, 2]),
            endings,
            option::weighted(0.08, phase()),
        )
            .prop_map(
                |(id, kind, pending_polls, (init, last_poll, update, destroy), panics_in)| Part {
                    id,
                    kind,
                    pending_polls,
                    init,
                    last_poll,
                    update,
                    destroy,
                    panics_in,
                    brings: None,
                },
            )
    };
    (lone(), option::weighted(0.25, lone()))
        .prop_map(|(part, brings)| Part { brings: brings.map(Box::new), ..part })
}

/// Some registrations, then anything at all, then the end.
pub(super) fn life() -> impl Strategy<Value = Vec<Step>> {
    let registration = || {
        let hook = (any::<u8>(), option::weighted(0.1, phase()), option::of((phase(), part())))
            .prop_map(|(id, panics_in, brings)| Step::Hook(Hook { id, panics_in, brings }));
        prop_oneof![3 => part().prop_map(Step::Add), 1 => hook].boxed()
    };
    let any_step = prop_oneof![
        4 => registration(),
        4 => phase().prop_map(Step::Enter),
        6 => Just(Step::Initialize),
        5 => Just(Step::Tick),
        1 => Just(Step::Destroy),
    ];
    (prop::collection::vec(registration(), 0..6), prop::collection::vec(any_step, 0..24))
        .prop_map(|(first, then)| [first, then, vec![Step::Destroy]].concat())
}

pub(super) fn perform(world: &mut World, step: Step) -> Verdict {
    let done = |()| Poll::Ready(());
    verdict(match step {
        Step::Add(part) => add(world, part).map(done),
        Step::Hook(hook) => {
            world.architecture.add_hook(move |phase, world| hook.hear(phase, world)).map(done)
        }
        Step::Enter(phase) => world.enter(phase).map(done),
        Step::Initialize => world.initialize(),
        Step::Tick => world.tick().map(done),
        Step::Destroy => world.destroy().map(done),
    })
}

fn verdict(result: Result<Poll<()>, CoreError>) -> Verdict {
    match result {
        Ok(Poll::Ready(())) => Verdict::Done,
        Ok(Poll::Pending) => Verdict::Pending,
        Err(CoreError::Failed(failure)) => Verdict::Failed(vec![failure.name.as_str()]),
        Err(CoreError::Destroy(all)) => {
            Verdict::Failed(all.iter().map(|it| it.name.as_str()).collect())
        }
        Err(CoreError::InvalidMove { .. }) => Verdict::Refused("move"),
        Err(CoreError::WrongPhase { .. }) => Verdict::Refused("phase"),
        Err(CoreError::Frozen { .. }) => Verdict::Refused("frozen"),
        Err(CoreError::Duplicate(_)) => Verdict::Refused("duplicate"),
        Err(other) => panic!("unexpected: {other}"),
    }
}

fn add(world: &mut World, part: Part) -> Result<(), CoreError> {
    fn add_as<const ID: usize>(world: &mut World, part: Part) -> Result<(), CoreError> {
        match part.kind {
            Kind::Utility => world.architecture.add_utility(Played::<ID>(part)),
            Kind::Model => world.architecture.add_model(Played::<ID>(part)),
            Kind::System => world.architecture.add_system(Played::<ID>(part)),
        }
    }
    [add_as::<0>, add_as::<1>, add_as::<2>, add_as::<3>, add_as::<4>, add_as::<5>][part.id](
        world, part,
    )
}

fn bring(world: &mut World, part: &Part) {
    let verdict = perform(world, Step::Add(part.clone()));
    world.log.push(format!("brought: {verdict:?}"));
}

fn panic_if(condition: bool) {
    _ = if condition { Ending::Panic } else { Ending::Success }.happen();
}

impl Hook {
    fn hear(&self, phase: Phase, world: &mut World) {
        assert_eq!(world.architecture.phase(), phase, "the phase is set before anyone hears");
        world.log.push(format!("hook {}: {phase}", self.id));
        if let Some((_, part)) = self.brings.as_ref().filter(|(when, _)| *when == phase) {
            bring(world, part);
        }
        panic_if(self.panics_in == Some(phase));
    }
}

struct Played<const ID: usize>(Part);

impl<const ID: usize> Played<ID> {
    fn note(world: &mut World, what: impl std::fmt::Display) {
        world.log.push(format!("{}: {what}", NAMES[ID]));
    }
}

impl<const ID: usize> Component<World> for Played<ID> {
    fn name(&self) -> Name {
        Name::new(NAMES[ID])
    }

    fn init(&mut self, world: &mut World) -> Result {
        Self::note(world, "init");
        if let Some(part) = &self.0.brings {
            bring(world, part);
        }
        self.0.init.happen()
    }

    fn poll_init(&mut self, world: &mut World) -> Result<Poll<()>> {
        if self.0.pending_polls > 0 {
            self.0.pending_polls -= 1;
            return Ok(Poll::Pending);
        }
        self.0.last_poll.happen()?;
        Self::note(world, "started");
        Ok(Poll::Ready(()))
    }

    fn on_phase(&mut self, phase: Phase, world: &mut World) {
        Self::note(world, phase);
        panic_if(self.0.panics_in == Some(phase));
    }

    fn destroy(&mut self, world: &mut World) -> Result {
        Self::note(world, "destroy");
        self.0.destroy.happen()
    }
}

impl<const ID: usize> System<World> for Played<ID> {
    fn update(&mut self, world: &mut World) -> Result {
        Self::note(world, "update");
        self.0.update.happen()
    }
}

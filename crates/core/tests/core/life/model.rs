//! What the manual says that an architecture does, with lists and nothing else.

use greenroom_core::Phase::{self, *};

use super::script::{Hook, Kind, NAMES, Part, Step, Verdict};
use crate::world::Ending::Success;

const WAY_UP: [Phase; 8] = [
    None,
    BeforeUtilityInit,
    AfterUtilityInit,
    BeforeModelInit,
    AfterModelInit,
    BeforeSystemInit,
    AfterSystemInit,
    Ready,
];

pub(crate) fn is_allowed(from: Phase, to: Phase) -> bool {
    to == FailedInitialization
        || WAY_UP.windows(2).any(|step| step == [from, to])
        || matches!(
            (from, to),
            (Ready | FailedInitialization, Destroying) | (Destroying, Destroyed)
        )
}

#[derive(Default)]
pub(super) struct Model {
    pub(super) is_strict: bool,
    pub(super) allows_late: bool,
    pub(super) moves: Vec<Phase>,
    pub(super) log: Vec<String>,
    hooks: Vec<Hook>,
    parts: Vec<Part>,
    started: Vec<usize>,
    halfway: Option<usize>,
}

impl Model {
    pub(super) fn perform(&mut self, step: Step) -> Verdict {
        let phase = self.phase();
        let has_ended = !WAY_UP.contains(&phase);
        match step {
            Step::Add(_) | Step::Hook(_) if has_ended || (phase == Ready && !self.allows_late) => {
                Verdict::Refused("frozen")
            }
            Step::Add(part) if self.parts.iter().any(|other| other.id == part.id) => {
                Verdict::Refused("duplicate")
            }
            Step::Add(part) => {
                self.parts.push(part);
                Verdict::Done
            }
            Step::Hook(hook) => {
                self.hooks.push(hook);
                Verdict::Done
            }
            Step::Enter(to) if self.is_strict && !is_allowed(phase, to) => Verdict::Refused("move"),
            Step::Enter(to) => blame(self.tell(to).into_iter().take(1)),
            Step::Initialize if has_ended => Verdict::Refused("phase"),
            Step::Initialize if phase == Ready => self.start(Kind::System),
            Step::Initialize => {
                let verdict = self.climb();
                if let Verdict::Failed(culprits) = &verdict {
                    self.tell(FailedInitialization);
                    self.log.push(format!("event: {} failed", culprits[0]));
                }
                verdict
            }
            Step::Tick if phase != Ready => Verdict::Refused("phase"),
            Step::Tick => match self.start(Kind::System) {
                failed @ Verdict::Failed(_) => failed,
                _ => self.update(),
            },
            Step::Destroy => self.destroy(),
        }
    }

    fn phase(&self) -> Phase {
        self.moves.last().copied().unwrap_or(None)
    }

    fn note(&mut self, id: usize, what: impl std::fmt::Display) {
        self.log.push(format!("{}: {what}", NAMES[id]));
    }

    fn bring(&mut self, part: Part) {
        let verdict = self.perform(Step::Add(part));
        self.log.push(format!("brought: {verdict:?}"));
    }

    fn part(&mut self, id: usize) -> &mut Part {
        self.parts.iter_mut().find(|part| part.id == id).expect("it is registered")
    }

    /// Makes a move, and gives those who panicked at it.
    fn tell(&mut self, phase: Phase) -> Vec<&'static str> {
        let (listeners, mut culprits) = (self.parts.clone(), Vec::new());
        self.moves.push(phase);
        self.log.push(format!("event: {phase}"));
        for hook in self.hooks.clone() {
            self.log.push(format!("hook {}: {phase}", hook.id));
            if let Some((_, part)) = hook.brings.filter(|(when, _)| *when == phase) {
                self.bring(part);
            }
            culprits.extend((hook.panics_in == Some(phase)).then_some("hook"));
        }
        for part in listeners {
            self.note(part.id, phase);
            culprits.extend((part.panics_in == Some(phase)).then_some(NAMES[part.id]));
        }
        culprits
    }

    fn climb(&mut self) -> Verdict {
        for step in WAY_UP.windows(2).skip_while({
            let phase = self.phase();
            move |step| step[0] != phase
        }) {
            let started = match step[0] {
                BeforeUtilityInit => self.start(Kind::Utility),
                BeforeModelInit => self.start(Kind::Model),
                BeforeSystemInit | AfterSystemInit => self.start(Kind::System),
                _ => Verdict::Done,
            };
            if started != Verdict::Done {
                return started;
            }
            if let Some(culprit) = self.tell(step[1]).first() {
                return Verdict::Failed(vec![culprit]);
            }
        }
        self.log.push("event: ArchitectureReady".into());
        Verdict::Done
    }

    fn start(&mut self, up_to: Kind) -> Verdict {
        loop {
            let waiting = self.parts.iter().filter(|part| !self.started.contains(&part.id));
            let first = waiting.filter(|part| part.kind <= up_to).min_by_key(|part| part.kind);
            let Some(id) = self.halfway.or(first.map(|part| part.id)) else { return Verdict::Done };
            let part = self.part(id).clone();
            if self.halfway.take().is_none() {
                self.note(id, "init");
                part.brings.into_iter().for_each(|other| self.bring(*other));
            }
            if part.init == Success && part.pending_polls > 0 {
                self.part(id).pending_polls -= 1;
                self.halfway = Some(id);
                return Verdict::Pending;
            }
            if (part.init, part.last_poll) != (Success, Success) {
                self.note(id, "released");
                self.parts.retain(|other| other.id != id);
                return Verdict::Failed(vec![NAMES[id]]);
            }
            self.note(id, "started");
            self.started.push(id);
        }
    }

    fn update(&mut self) -> Verdict {
        for part in self.parts.clone() {
            if part.kind == Kind::System && self.started.contains(&part.id) {
                self.note(part.id, "update");
                if part.update != Success {
                    return Verdict::Failed(vec![NAMES[part.id]]);
                }
            }
        }
        Verdict::Done
    }

    fn destroy(&mut self) -> Verdict {
        let mut culprits = Vec::new();
        if WAY_UP[..7].contains(&self.phase()) {
            culprits.extend(self.tell(FailedInitialization));
        }
        if [Ready, FailedInitialization].contains(&self.phase()) {
            culprits.extend(self.tell(Destroying));
        }
        while let Some(id) = self.started.pop() {
            self.note(id, "destroy");
            self.note(id, "released");
            culprits.extend((self.part(id).destroy != Success).then_some(NAMES[id]));
        }
        if let Some(id) = self.halfway.take() {
            self.note(id, "released");
        }
        if self.phase() != Destroyed {
            culprits.extend(self.tell(Destroyed));
            self.log.push("event: ArchitectureDestroyed".into());
        }
        self.parts.clear();
        blame(culprits)
    }
}

fn blame(culprits: impl IntoIterator<Item = &'static str>) -> Verdict {
    let culprits: Vec<_> = culprits.into_iter().collect();
    if culprits.is_empty() { Verdict::Done } else { Verdict::Failed(culprits) }
}

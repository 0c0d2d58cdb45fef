//! A context with a little of everything that a commit can touch, and one fault to be injected.

use std::{cell::RefCell, collections::BTreeSet, panic::resume_unwind};

use greenroom_abstractions::describe;
use greenroom_scene::{
    AssetRequest, AssetUpdate, Context, Name, Needs, Owner, Result, RuntimeEvent, Scene,
    SceneError, Stage, Supervisor, Switch, SwitchReport, Wanted,
};

/// An eighth of a second, so that sums are exact.
pub(crate) const DT: f32 = 0.125;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Point {
    /// A handler of `transition:started`.
    Started,
    Guard,
    Setup,
    Load,
    TimeLimit,
    Checkpoint,
    /// The `leave` of the scene at this depth below the top.
    Leave(usize),
    Enter,
    Dispose,
    Update,
    RollBack,
}

#[derive(Default)]
pub(crate) struct Theatre {
    pub(crate) stage: Stage<Theatre>,
    pub(crate) faults: Vec<Point>,
    pub(crate) faults_panic: bool,
    /// Whether the cache answers a request before it returns.
    pub(crate) answers_at_once: bool,
    /// What the handler of `transition:started` asks for.
    pub(crate) interrupts_with: Option<Switch<Theatre>>,
    /// The state that scenes write.
    pub(crate) ledger: Vec<String>,
    /// The events that scenes sent, until they are delivered to the log.
    pub(crate) mail: Vec<String>,
    pub(crate) sessions: BTreeSet<Owner>,
    /// Those who have timers and subscriptions.
    pub(crate) owners: BTreeSet<Owner>,
    pub(crate) updated: Option<Owner>,
    has_started: bool,
    leaves: usize,
    log: RefCell<Vec<String>>,
}

impl Theatre {
    /// A theatre with these scenes on its stack.
    pub(crate) fn with(scenes: &[&'static str]) -> Result<Self> {
        let mut theatre = Self::default();
        theatre.stage.add_guard(|theatre, _| theatre.pass(Point::Guard));
        for name in scenes {
            theatre.switch(Switch::push(Act::new(name)))?;
        }
        theatre.take_log();
        Ok(theatre)
    }

    pub(crate) fn tick(&mut self) -> Result<(), SceneError> {
        Stage::tick(self, DT)
    }

    pub(crate) fn switch(&mut self, switch: Switch<Self>) -> Result<(), SceneError> {
        self.stage.request(switch)?;
        self.tick()
    }

    pub(crate) fn take_log(&self) -> Vec<String> {
        self.log.take()
    }

    /// The live scenes, as `name#id state`.
    pub(crate) fn states(&self) -> Vec<String> {
        self.stage.states().map(|(owner, state)| format!("{owner} {state}")).collect()
    }

    /// Why the last switch was rolled back.
    pub(crate) fn why(&self) -> Option<String> {
        self.stage.last_report()?.error.as_ref().map(|error| describe(error))
    }

    fn note(&self, line: String) {
        self.log.borrow_mut().push(line);
    }

    fn pass(&self, point: Point) -> Result {
        match (self.faults.contains(&point), self.faults_panic) {
            (false, _) => Ok(()),
            (true, false) => miette::bail!("fault at {point:?}"),
            // Unlike `panic!`, this prints nothing.
            (true, true) => resume_unwind(Box::new(format!("fault at {point:?}"))),
        }
    }

    /// Does all that a `leave` or an `enter` can.
    fn meddle(&mut self, line: String) {
        self.note(line.clone());
        self.ledger.push(line.clone());
        self.mail.push(line);
    }
}

impl Supervisor for Theatre {
    fn announce(&mut self, event: RuntimeEvent) {
        let name = |name: Option<Name>| name.map_or("-", Name::as_str);
        self.has_started = matches!(event, RuntimeEvent::TransitionStarted { .. });
        self.note(match event {
            RuntimeEvent::TransitionStarted { id, from, to } => {
                format!("started {id} {} {}", name(from), name(to))
            }
            RuntimeEvent::TransitionCommitted { id } => format!("committed {id}"),
            RuntimeEvent::TransitionRolledBack { id, .. } => format!("rolled back {id}"),
            RuntimeEvent::TransitionFinished { id, committed, scene } => {
                format!("finished {id} {committed} {}", name(scene))
            }
            other => format!("{other:?}"),
        });
    }

    fn settle(&mut self) -> Result {
        std::mem::take(&mut self.mail).iter().for_each(|line| self.note(format!("heard {line}")));
        if std::mem::take(&mut self.has_started) {
            if let Some(switch) = self.interrupts_with.take() {
                let answer = self.stage.request(switch);
                self.note(format!("{answer:?}"));
            }
            self.pass(Point::Started)?;
        }
        Ok(())
    }

    fn release(&mut self, owner: Owner) {
        self.owners.remove(&owner);
    }
}

impl Context for Theatre {
    type Canvas<'a> = String;
    type Checkpoint = Vec<String>;

    fn stage(&self) -> &Stage<Self> {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage<Self> {
        &mut self.stage
    }

    fn checkpoint(&mut self) -> Result<Vec<String>> {
        self.leaves = 0;
        self.pass(Point::Checkpoint).map(|()| self.ledger.clone())
    }

    fn roll_back(&mut self, ledger: Vec<String>) -> Result {
        self.ledger = ledger;
        self.mail.clear();
        self.pass(Point::RollBack)
    }

    fn request_assets(&mut self, request: AssetRequest) {
        match request {
            AssetRequest::Require { owner, transition, .. } => {
                assert!(transition.is_none_or(|id| id == owner.instance));
                self.sessions.insert(owner);
                if self.answers_at_once {
                    self.stage.hear(&AssetUpdate::Ready(owner));
                }
            }
            AssetRequest::Release(owner) => _ = self.sessions.remove(&owner),
            _ => {}
        }
    }

    fn on_switched(&mut self, report: &SwitchReport) {
        self.note(format!("report {} {}", report.route.id, report.error.is_none()));
    }
}

/// A scene that notes each of its callbacks. One whose name ends in `menu` is an overlay.
pub(crate) struct Act {
    owner: Owner,
    pub(crate) needs_assets: bool,
    /// What its `enter` asks for.
    pub(crate) then: Option<Switch<Theatre>>,
}

impl Act {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { owner: Owner::named(name), needs_assets: false, then: None }
    }

    pub(crate) fn with_assets(name: &'static str) -> Self {
        Self { needs_assets: true, ..Self::new(name) }
    }
}

impl Scene<Theatre> for Act {
    fn name(&self) -> Name {
        self.owner.name
    }

    fn is_overlay(&self) -> bool {
        self.owner.name.ends_with("menu")
    }

    fn setup(&mut self, theatre: &Theatre, needs: &mut Needs) -> Result {
        self.owner = needs.owner;
        theatre.note(format!("setup {}", self.owner));
        needs.assets.extend(self.needs_assets.then_some(Wanted::Bundle(self.owner.name)));
        theatre.pass(Point::Setup)
    }

    fn enter(&mut self, theatre: &mut Theatre) -> Result {
        theatre.meddle(format!("enter {}", self.owner));
        theatre.owners.insert(self.owner);
        self.then.take().map(|next| theatre.stage.request(next)).transpose()?;
        theatre.pass(Point::Enter)
    }

    fn reenter(&mut self, theatre: &mut Theatre) -> Result {
        theatre.note(format!("reenter {}", self.owner));
        Ok(())
    }

    fn update(&mut self, theatre: &mut Theatre) -> Result {
        theatre.updated = Some(self.owner);
        theatre.pass(Point::Update)
    }

    fn draw(&self, _: &Theatre, canvas: &mut String) -> Result {
        canvas.push_str(&self.owner.name);
        Ok(())
    }

    fn leave(&mut self, theatre: &mut Theatre) -> Result {
        theatre.meddle(format!("leave {}", self.owner));
        theatre.leaves += 1;
        theatre.pass(Point::Leave(theatre.leaves - 1))
    }

    fn dispose(&mut self, theatre: &Theatre) -> Result {
        theatre.note(format!("dispose {}", self.owner));
        theatre.pass(Point::Dispose)
    }
}

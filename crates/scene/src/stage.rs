use std::any::Any;

use greenroom_abstractions::{AssetUpdate, Name, Owner, Panic, Progress, Result, SceneState};

use crate::{
    Context, Route, Scene, SceneError, Switch, SwitchReport,
    entry::Entry,
    prepare::{Loading, Plan, Transition},
};

type Guard<C> = Box<dyn Fn(&C, Route) -> Result>;

/// The stack of scenes, and the switch that is under way.
pub struct Stage<C> {
    pub(crate) stack: Vec<Entry<C>>,
    /// The switch that has been requested and has not reached its commit.
    pub(crate) transition: Option<Transition<C>>,
    pub(crate) last_id: u64,
    pub(crate) guards: Vec<Guard<C>>,
    pub(crate) fade_alpha: f32,
    /// How much `fade_alpha` changes in a second.
    pub(crate) fade_rate: f32,
    pub(crate) fade_style: Option<Name>,
    pub(crate) last_report: Option<SwitchReport>,
    is_driving: bool,
}

impl<C: Context> Stage<C> {
    /// The most scenes that the stack holds.
    pub const MAX_DEPTH: usize = 256;

    /// Asks for a switch, and gives its id. It begins at the end of this [`tick`](Self::tick), or of
    /// the next.
    ///
    /// Until an earlier switch reaches its commit, another is refused as [`SceneError::Busy`] and
    /// changes nothing. So `leave` and `enter` may ask for the next one.
    pub fn request(&mut self, switch: Switch<C>) -> Result<u64, SceneError> {
        if let Some(route) = self.switching() {
            return Err(SceneError::Busy(route.id));
        }
        self.last_id += 1;
        let id = self.last_id;
        let Switch { kind, scene, fade, style, time_limit } = switch;
        let target =
            scene.map(|scene| Entry::new(Owner { name: scene.name(), instance: id }, scene));
        let route = Route { id, kind, from: self.top(), to: target.as_ref().map(|it| it.owner) };
        let plan = Plan { route, fade, style, time_limit, seconds_loading: 0.0, has_begun: false };
        self.transition = Some(Transition::new(plan, target));
        Ok(id)
    }

    /// Takes back a switch that was asked for and has not begun, as if it never had been.
    pub fn withdraw(&mut self) {
        if self.transition.take_if(|transition| !transition.plan.has_begun).is_some() {
            self.last_id -= 1;
        }
    }

    /// Adds a guard, which is asked as each switch begins, and refuses it by returning an error.
    pub fn add_guard(&mut self, guard: impl Fn(&C, Route) -> Result + 'static) {
        self.guards.push(Box::new(guard));
    }

    /// Applies an answer of the asset cache, which may come as early as during the request.
    pub fn hear(&mut self, update: &AssetUpdate) {
        let Some(transition) = &mut self.transition else { return };
        let (owner, loading) = match update {
            AssetUpdate::Progress(owner, progress) => (owner, Loading::Waiting(*progress)),
            AssetUpdate::Ready(owner) => (owner, Loading::Done),
            AssetUpdate::Failed(owner, error) => (owner, Loading::Failed(error.clone())),
            _ => return,
        };
        if transition.plan.route.to == Some(*owner)
            && matches!(transition.loading, Loading::Waiting(_))
        {
            transition.loading = loading;
        }
    }

    /// Updates the top scene, then takes the switch under way as far as it can go in `seconds`.
    ///
    /// A switch that fails is no error here, because it is rolled back, unless there was no scene to
    /// go back to.
    pub fn tick(context: &mut C, seconds: f32) -> Result<(), SceneError> {
        Self::drive(context, |context| {
            if let Some(top) = context.stage().stack.len().checked_sub(1) {
                let from = context.stage().stack[top].state;
                if from != SceneState::Ready {
                    return Err(SceneError::InvalidMove { from, to: SceneState::Ready });
                }
                Self::call(context, top, "update", |scene, context| scene.update(context))?;
            }
            Self::settle(context)?;
            Self::advance(context, seconds)
        })
    }

    /// Draws the scenes that can be seen, from the bottom, and calls `between` after each.
    pub fn draw<'a>(
        context: &C,
        canvas: &mut C::Canvas<'a>,
        mut between: impl FnMut(&mut C::Canvas<'a>),
    ) -> Result<(), SceneError> {
        let stack = &context.stage().stack;
        let is_solid =
            |entry: &Entry<C>| entry.scene.as_ref().is_some_and(|scene| !scene.is_overlay());
        let seen = &stack[stack.iter().rposition(is_solid).unwrap_or(0)..];
        for entry in seen.iter().filter(|entry| entry.state == SceneState::Ready) {
            let scene = entry.scene.as_ref().ok_or(SceneError::Reentered)?;
            Panic::catch(|| scene.draw(context, canvas))
                .map_err(SceneError::failed(entry.owner.name, "draw"))?;
            between(canvas);
        }
        Ok(())
    }

    /// How many scenes the stack has.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// The scene on top.
    pub fn top(&self) -> Option<Owner> {
        self.stack.last().map(|entry| entry.owner)
    }

    /// Every live scene and its state: the stack from the bottom, then the one being prepared.
    pub fn states(&self) -> impl Iterator<Item = (Owner, SceneState)> {
        self.entries().map(|entry| (entry.owner, entry.state))
    }

    /// A live scene, unless one of its callbacks is running.
    pub fn scene(&self, owner: Owner) -> Option<&dyn Scene<C>> {
        self.entries().find(|entry| entry.owner == owner)?.scene.as_deref()
    }

    /// Whether this scene is on the stack with another above it.
    pub fn is_covered(&self, owner: Owner) -> bool {
        self.stack.iter().rev().skip(1).any(|entry| entry.owner == owner)
    }

    /// The switch that has been requested and has not reached its commit.
    pub fn switching(&self) -> Option<Route> {
        self.transition.as_ref().map(|transition| transition.plan.route)
    }

    /// How far that switch's assets are, while it waits for them.
    pub fn progress(&self) -> Option<Progress> {
        match self.transition.as_ref()?.loading {
            Loading::Waiting(progress) => Some(progress),
            _ => None,
        }
    }

    /// How much of the picture a fade hides, from 0 to 1.
    pub fn fade_alpha(&self) -> f32 {
        self.fade_alpha
    }

    /// The [style](Switch::fade_style) of that fade, if it has one.
    pub fn fade_style(&self) -> Option<Name> {
        self.fade_style
    }

    /// How the last switch ended.
    pub fn last_report(&self) -> Option<&SwitchReport> {
        self.last_report.as_ref()
    }

    /// Lends a scene of the stack beside the rest of the context, as
    /// [`LendsOwners`](greenroom_abstractions::LendsOwners) describes.
    pub fn lend_scene<R>(
        context: &mut C,
        owner: Owner,
        with: impl FnOnce(&mut dyn Any, &mut C) -> Result<R>,
    ) -> Option<Result<R>> {
        let index = context.stage().stack.iter().position(|entry| entry.owner == owner)?;
        Self::lend(context, index, |scene, context| with(scene, context))
    }

    fn entries(&self) -> impl Iterator<Item = &Entry<C>> {
        self.stack
            .iter()
            .chain(self.transition.as_ref().and_then(|transition| transition.target.as_ref()))
    }

    pub(crate) fn drive(
        context: &mut C,
        run: impl FnOnce(&mut C) -> Result<(), SceneError>,
    ) -> Result<(), SceneError> {
        if std::mem::replace(&mut context.stage_mut().is_driving, true) {
            return Err(SceneError::Reentered);
        }
        let result = run(context);
        context.stage_mut().is_driving = false;
        result
    }

    pub(crate) fn settle(context: &mut C) -> Result<(), SceneError> {
        Panic::catch(|| context.settle()).map_err(SceneError::context("deliver a scene's events"))
    }

    /// Runs one of a scene's callbacks.
    pub(crate) fn call(
        context: &mut C,
        index: usize,
        action: &'static str,
        callback: impl FnOnce(&mut dyn Scene<C>, &mut C) -> Result,
    ) -> Result<(), SceneError> {
        let failed = SceneError::failed(context.stage().stack[index].owner.name, action);
        Self::lend(context, index, callback).ok_or(SceneError::Reentered)?.map_err(failed)
    }

    /// Takes a scene out for one call, and puts it back whatever happens.
    fn lend<R>(
        context: &mut C,
        index: usize,
        call: impl FnOnce(&mut dyn Scene<C>, &mut C) -> Result<R>,
    ) -> Option<Result<R>> {
        let mut scene = context.stage_mut().stack[index].scene.take()?;
        let was_driving = std::mem::replace(&mut context.stage_mut().is_driving, true);
        let result = Panic::catch(|| call(scene.as_mut(), context));
        context.stage_mut().is_driving = was_driving;
        context.stage_mut().stack[index].scene = Some(scene);
        Some(result)
    }
}

impl<C> Default for Stage<C> {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            transition: None,
            last_id: 0,
            guards: Vec::new(),
            fade_alpha: 0.0,
            fade_rate: 0.0,
            fade_style: None,
            last_report: None,
            is_driving: false,
        }
    }
}

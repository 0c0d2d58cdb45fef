use greenroom_abstractions::{Owner, Result};
use greenroom_canvas::Canvas;
use greenroom_media::Name;
use greenroom_scene::Needs;

use super::{
    Declaration, Engine,
    rebuild::{Declared, Fingerprint, Started},
};
use crate::{Context, Scene, Setup};

/// A scene of any type, as the stage holds it.
pub(crate) type AnyScene = Box<dyn greenroom_scene::Scene<Engine>>;

/// A game's scene, in the form that `greenroom-scene` runs.
pub(crate) struct SceneAdapter<S> {
    pub(crate) scene: S,
    owner: Owner,
    /// What its `setup` declared, until it enters: a scene that is being prepared gets no events.
    declared: Vec<Declaration>,
    fingerprint: Fingerprint,
}

impl<S: Scene> SceneAdapter<S> {
    pub(crate) fn boxed(scene: S) -> AnyScene {
        let (declared, fingerprint) = Default::default();
        Box::new(Self { scene, owner: Owner::named(S::schema().name()), declared, fingerprint })
    }

    /// Learns who it is, and runs its `setup`.
    fn declare(&mut self, owner: Owner, ctx: &Context) -> Result<Declared> {
        self.owner = owner;
        Setup::run(ctx, owner, |setup| self.scene.setup(setup))
    }
}

impl<S: Scene> greenroom_scene::Scene<Engine> for SceneAdapter<S> {
    fn name(&self) -> Name {
        self.owner.name
    }

    fn is_overlay(&self) -> bool {
        S::IS_OVERLAY
    }

    fn setup(&mut self, engine: &Engine, needs: &mut Needs) -> Result {
        (needs.assets, self.declared) = self.declare(needs.owner, &engine.context)?;
        self.fingerprint = Fingerprint::of(&needs.assets, &self.declared);
        Ok(())
    }

    fn enter(&mut self, engine: &mut Engine) -> Result {
        let _call = engine.context.trace_owner("`enter` of the scene", self.owner);
        self.reenter(engine)?;
        self.scene.enter(engine.context.of(self.owner))
    }

    fn reenter(&mut self, engine: &mut Engine) -> Result {
        engine.apply(std::mem::take(&mut self.declared))?;
        let started = Started::new(
            self.fingerprint,
            |lent, owner, ctx| {
                lent.downcast_mut::<Self>().map_or(Ok(<_>::default()), |it| it.declare(owner, ctx))
            },
            |lent, ctx| lent.downcast_mut::<Self>().map_or(Ok(()), |this| this.scene.rebuild(ctx)),
        );
        engine.build(self.owner, self, started)
    }

    fn update(&mut self, engine: &mut Engine) -> Result {
        let _call = engine.context.trace_owner("`update` of the scene", self.owner);
        self.scene.update(engine.context.of(self.owner))
    }

    fn draw(&self, engine: &Engine, canvas: &mut Canvas) -> Result {
        let _call = engine.context.trace_owner("`draw` of the scene", self.owner);
        let ctx = &engine.context;
        // A covered scene would swing between its last two ticks for ever.
        let between =
            ctx.between.replace(if ctx.stage.is_covered(self.owner) { 1.0 } else { ctx.between() });
        let drawn = self.scene.draw(ctx, canvas);
        ctx.between.set(between);
        drawn
    }

    fn leave(&mut self, engine: &mut Engine) -> Result {
        let _call = engine.context.trace_owner("`leave` of the scene", self.owner);
        self.scene.leave(engine.context.of(self.owner))?;
        engine.ending.iter_mut().for_each(|ending| ending.record_left(self.owner, &self.scene));
        Ok(())
    }

    fn dispose(&mut self, engine: &Engine) -> Result {
        self.scene.dispose(&engine.context)
    }
}

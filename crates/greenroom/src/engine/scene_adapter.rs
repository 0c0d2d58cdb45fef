use greenroom_abstractions::{Call, Owner, Result};
use greenroom_canvas::Canvas;
use greenroom_media::Name;
use greenroom_scene::Needs;

use super::{Declaration, Engine};
use crate::{Scene, Setup};

/// A scene of any type, as the stage holds it.
pub(crate) type AnyScene = Box<dyn greenroom_scene::Scene<Engine>>;

/// A game's scene, in the form that `greenroom-scene` runs.
pub(crate) struct SceneAdapter<S> {
    pub(crate) scene: S,
    owner: Owner,
    /// What its `setup` declared, until it enters: a scene that is being prepared gets no events.
    declared: Vec<Declaration>,
}

impl<S: Scene> SceneAdapter<S> {
    pub(crate) fn boxed(scene: S) -> AnyScene {
        Box::new(Self { scene, owner: Owner::named(S::schema().name()), declared: Vec::new() })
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
        self.owner = needs.owner;
        (needs.assets, self.declared) =
            Setup::run(&engine.context, self.owner, |setup| self.scene.setup(setup))?;
        Ok(())
    }

    fn enter(&mut self, engine: &mut Engine) -> Result {
        let _call = Call::Callback("`enter` of the scene", self.owner.name.as_str()).enter();
        self.reenter(engine)?;
        self.scene.enter(engine.context.of(self.owner))
    }

    fn reenter(&mut self, engine: &mut Engine) -> Result {
        engine.apply(std::mem::take(&mut self.declared))?;
        engine.build(self.owner, self, |lent, ctx| {
            lent.downcast_mut::<Self>().map_or(Ok(()), |this| this.scene.rebuild(ctx))
        })
    }

    fn update(&mut self, engine: &mut Engine) -> Result {
        let _call = Call::Callback("`update` of the scene", self.owner.name.as_str()).enter();
        self.scene.update(engine.context.of(self.owner))
    }

    fn draw(&self, engine: &Engine, canvas: &mut Canvas) -> Result {
        let _call = Call::Callback("`draw` of the scene", self.owner.name.as_str()).enter();
        let ctx = &engine.context;
        // A covered scene would swing between its last two ticks for ever.
        let between =
            ctx.between.replace(if ctx.stage.is_covered(self.owner) { 1.0 } else { ctx.between() });
        let drawn = self.scene.draw(ctx, canvas);
        ctx.between.set(between);
        drawn
    }

    fn leave(&mut self, engine: &mut Engine) -> Result {
        let _call = Call::Callback("`leave` of the scene", self.owner.name.as_str()).enter();
        self.scene.leave(engine.context.of(self.owner))?;
        engine.ending.iter_mut().for_each(|ending| ending.record_left(self.owner, &self.scene));
        Ok(())
    }

    fn dispose(&mut self, engine: &Engine) -> Result {
        self.scene.dispose(&engine.context)
    }
}

//! What is heard of the level itself. None of it changes what happens.

use greenroom::{
    Volumes,
    entities::{Entity, Transform},
    prelude::*,
};

use super::{Level, PLAYERS, effects::Torch};

const CRACKLE: Handle<Sound> = Handle::new("sounds/crackle.wav");

const UNDERGROUND: GroupEffects = GroupEffects::NONE.reverb(0.3, 1.4);

pub(super) fn load(setup: &mut Setup<Level>) {
    setup.load_optional(CRACKLE);
}

impl Level {
    /// The torches crackle as long as the level lasts, and a dark level echoes.
    pub(super) fn start_ambience(&self, ctx: &mut Context) -> Result {
        for (torch, at) in self.world.query::<(Entity, &Transform)>().with::<Torch>() {
            // At one speed, two torches would be heard as one.
            let speed = 0.85 + (torch.index() % 7) as f32 * 0.05;
            let cue = Cue::of(CRACKLE).at(at.position).speed(speed).max_copies(4).fade(0.3);
            ctx.loop_sound(("torch", torch), cue)?;
        }
        if ctx.asset(self.map())?.properties.color("ambient").is_some() {
            ctx.set_group_effects(Volumes::EFFECTS, UNDERGROUND);
        }
        Ok(())
    }

    /// Each player hears from the middle of their own picture.
    pub(super) fn listen(&self, ctx: &mut Context) {
        let listeners: [_; PLAYERS] = std::array::from_fn(|player| {
            let view = ctx.has_joined(player).then(|| self.cameras[player].view(ctx.window()))?;
            Some(AudioListener::at(view.min.midpoint(view.max)).range(50.0, 220.0))
        });
        ctx.set_listeners(listeners.into_iter().flatten());
    }
}

//! Shaders that scene switches fade through.

use greenroom_abstractions::{Handle, Result};
use greenroom_canvas::Canvas;
use greenroom_media::{Name, Shader};

use crate::{Context, Game, Setup, Utility};

/// Holds the shaders for as long as the game runs, as neither scene lasts through a switch.
struct Transitions(Vec<Handle<Shader>>);

impl Utility for Transitions {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        self.0.iter().for_each(|&shader| setup.load(shader));
        Ok(())
    }
}

/// A shader that [`Game::transition`] has registered.
pub(crate) struct Transition {
    pub(crate) name: Name,
    /// Through a pointer, so that a game with no transitions is built without effects.
    pub(crate) draw: fn(&mut Canvas, Name, f32),
}

impl Game {
    /// Loads a shader for [`Switch::transition`](crate::Switch::transition). It runs as an
    /// [effect](Canvas::effect), with its parameter `progress` going from 0 to 1 as the old scene is
    /// hidden, and back as the new one is shown.
    pub fn transition(self, shader: Handle<Shader>) -> Self {
        self.then(move |ctx| {
            if ctx.catalog.transitions.is_empty() {
                super::add_utility(ctx, Transitions(Vec::new()))?;
            }
            ctx.architecture.get_mut::<Transitions>()?.0.push(shader);
            let draw = |canvas: &mut Canvas, name, progress: f32| {
                canvas.effect(Handle::<Shader>::named(name)).set("progress", progress);
            };
            ctx.catalog.transitions.push(Transition { name: shader.name(), draw });
            Ok(())
        })
    }
}

impl Context {
    pub(crate) fn transition(&self, name: Name) -> Option<&Transition> {
        self.catalog.transitions.iter().find(|transition| transition.name == name)
    }
}

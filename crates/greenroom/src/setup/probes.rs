//! What a game tells `greenroom explore` and `greenroom test` about its own state.

use std::rc::Rc;

use greenroom_abstractions::{Call, HAS_TOOLS, Probes, Result};
use greenroom_media::Name;

use super::Setup;
use crate::{Context, engine::Engine};

impl<T: 'static> Setup<'_, T> {
    /// Declares something that must be true after every tick. `greenroom explore` looks for input
    /// that makes it false, and `greenroom test` checks it in every recording. Play never calls it.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// # struct Level { health: u32, most: u32 }
    /// # fn setup(setup: &mut Setup<Level>) {
    /// setup.invariant("health stays within its bar", |level, _| Ok(level.health <= level.most));
    /// # }
    /// ```
    pub fn invariant(&mut self, name: impl Into<Name>, holds: fn(&T, &Context) -> Result<bool>) {
        self.probe("the invariant", name, holds, |probes, name, holds| {
            probes.broken.extend((!holds).then_some(name));
        });
    }

    /// Tells `greenroom explore` what counts as progress: it goes on from a state in which `measure`
    /// gives a number that it has not given before. Play never calls it.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// # struct Level { score: u32 }
    /// # fn setup(setup: &mut Setup<Level>) {
    /// setup.hint("rank", |level, _| Ok((level.score / 1000).into()));
    /// # }
    /// ```
    pub fn hint(&mut self, name: impl Into<Name>, measure: fn(&T, &Context) -> Result<i64>) {
        self.probe("the hint", name, measure, |probes, name, value| {
            probes.hints.push((name, value))
        });
    }

    fn probe<R: 'static>(
        &mut self,
        kind: &'static str,
        name: impl Into<Name>,
        read: fn(&T, &Context) -> Result<R>,
        note: fn(&mut Probes, Name, R),
    ) {
        if !HAS_TOOLS {
            return;
        }
        let (owner, name) = (self.owner, name.into());
        let probe = move |engine: &mut Engine, probes: &mut Probes| {
            let _call = Call::Handler(owner, kind, name.as_str()).enter();
            let value = engine.call_owner(owner, |this, ctx| read(this, ctx))?;
            note(probes, name, value);
            Ok(())
        };
        self.declare(move |engine, _| {
            engine.declared_tools.probes.push((owner, Rc::new(probe)));
            Ok(())
        });
    }
}

//! Works out the order in which the systems run.

use greenroom_abstractions::Result;
use greenroom_core::Pass;
use greenroom_media::Name;

use crate::{Game, GameError};

const SCENE: Name = Name::new(Game::SCENE);

/// A game's systems, and which must run before which.
#[derive(Default)]
pub(super) struct SystemOrder {
    /// In the order registered.
    pub(super) systems: Vec<Name>,
    /// In each, a name runs before the next one.
    pub(super) chains: Vec<Vec<Name>>,
}

impl SystemOrder {
    /// An error for each name in a chain that is no system's.
    pub(super) fn unknown_names(&self) -> impl Iterator<Item = GameError> {
        let names = self.chains.iter().flatten();
        names.filter(|&&name| name != SCENE && !self.systems.contains(&name)).map(|name| {
            let registered = self.systems.iter().map(|system| system.as_str()).collect();
            GameError::Unregistered { kind: "system", name: name.to_string(), registered }
        })
    }

    /// Each system and its pass: in the order registered, but each after those that it must follow.
    pub(super) fn sorted(&self) -> Result<Vec<(Name, Pass)>> {
        let sort = |names: &[Name]| -> Result<_> {
            let mut sorted = Vec::new();
            names
                .iter()
                .try_for_each(|&name| self.place(name, &mut Vec::new(), &mut sorted).map(drop))?;
            sorted.retain(|(name, _)| self.systems.contains(name));
            Ok(sorted)
        };
        // The late systems go last, or they would pull those that they follow to the front.
        let mut names = [&self.systems[..], &[SCENE]].concat();
        let passes = sort(&names)?;
        let late =
            Vec::from_iter(names.extract_if(.., |name| !passes.contains(&(*name, Pass::Main))));
        names.extend(late);
        sort(&names)
    }

    /// Appends `name` after all that it follows, and gives its pass. `waiting` all follow it.
    fn place(
        &self,
        name: Name,
        waiting: &mut Vec<Name>,
        sorted: &mut Vec<(Name, Pass)>,
    ) -> Result<Pass> {
        if let Some(&(_, pass)) = sorted.iter().find(|(other, _)| *other == name) {
            return Ok(pass);
        }
        if let Some(start) = waiting.iter().position(|&other| other == name) {
            let cycle = [name].into_iter().chain(waiting.drain(start..).rev());
            return Err(GameError::OrderCycle(cycle.map(Name::as_str).collect()).into());
        }
        waiting.push(name);
        let mut pass = if name == SCENE { Pass::Late } else { Pass::Main };
        for pair in self.chains.iter().flat_map(|chain| chain.windows(2)) {
            if pair[1] == name {
                pass = pass.max(self.place(pair[0], waiting, sorted)?);
            }
        }
        waiting.pop();
        sorted.push((name, pass));
        Ok(pass)
    }
}

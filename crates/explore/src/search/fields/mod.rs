//! Reads a snapshot as variables, and learns from play what each of them is.

mod place;
mod reader;
mod reading;
mod tally;
mod variable;

use greenroom_abstractions::{Scope, Settings, component_name};
pub(super) use reader::Reader;
pub(super) use reading::{Measure, Reading};
use variable::Kind;
pub(super) use variable::{Role, Variable};

use super::hash::Map;

/// The section of what is not in a snapshot's fields: the stack of scenes, hints and the goal.
pub(super) const MEASURES: usize = 0;
/// The variable for the stack of scenes.
pub(super) const SCENES: usize = 0;

/// A model, a system, or all instances of a scene.
#[derive(Default)]
pub(super) struct Section {
    pub(super) is_scene: bool,
    /// Whether it holds the player's options or records, which seldom bear on play.
    pub(super) is_aside: bool,
    /// Whether it is a scene that has only been seen over another, as a pause menu is.
    pub(super) is_overlay: bool,
    /// Whether it is a scene that goes on while another covers it.
    runs_covered: bool,
    /// The variables that say where the player is, if it has any.
    pub(super) place: Vec<usize>,
}

/// Every section and variable that has been seen.
pub(super) struct Fields {
    pub(super) sections: Map<String, Section>,
    pub(super) variables: Vec<Variable>,
    aside: Vec<String>,
}

impl Fields {
    pub(super) fn new(settings: &Settings) -> Self {
        let aside = settings.scopes.iter().filter(|(_, scope)| *scope == Scope::Player);
        Self {
            sections: Map::from_iter([(String::new(), Section::default())]),
            variables: vec![Variable::measure("scenes".into())],
            aside: aside.map(|(name, _)| name.to_string()).collect(),
        }
    }

    fn section(&mut self, key: &str) -> usize {
        let name = key.split('#').next().unwrap_or(key);
        self.sections.get_index_of(name).unwrap_or_else(|| {
            let is_scene = name.starts_with("scenes/");
            let is_aside =
                component_name(name).is_some_and(|it| self.aside.iter().any(|o| o == it));
            let section =
                Section { is_scene, is_aside, is_overlay: is_scene, ..Section::default() };
            self.sections.insert_full(name.into(), section).0
        })
    }

    /// Counts what a move of this kind did. Says whether it changed more than time alone would.
    pub(super) fn learn(
        &mut self,
        before: &Reading,
        after: &Reading,
        cause: Cause,
        ticks: u32,
    ) -> bool {
        let mut has_effect = before.scenes != after.scenes;
        // What a switch of scenes changes says nothing of how a variable behaves.
        if before.instances != after.instances {
            return has_effect;
        }
        for (old, new) in before.covered.iter().zip(&after.covered) {
            self.sections[old.0].runs_covered |= old.1 != new.1;
        }
        for (index, variable) in self.variables.iter_mut().enumerate() {
            let (old, new) = (before.sample(index), after.sample(index));
            if old.count + new.count > 0 {
                variable.tally.count((old, new), cause, ticks, variable.kind);
                has_effect |= match variable.role {
                    Role::Rare | Role::Busy => old.exact != new.exact,
                    Role::Place => old.binned != new.binned,
                    _ => false,
                };
            }
        }
        has_effect
    }

    /// Whether the player has gone much further than so many ticks can carry, as after a death.
    pub(super) fn has_teleported(&self, before: &Reading, after: &Reading, ticks: u32) -> bool {
        let mut places = self.variables.iter().enumerate().filter(|it| it.1.role == Role::Place);
        places.any(|(index, variable)| {
            let (old, new) = (before.sample(index), after.sample(index));
            let reach = variable.tally.step() * (2.5 + f64::from(ticks) / 10.0);
            old.count.min(new.count) > 0 && (new.head_sum() - old.head_sum()).abs() > reach
        })
    }

    /// For each control, the most that it does to any variable while this scene is on top.
    pub(super) fn influences(&self, scene: usize, controls: usize) -> Vec<f64> {
        let mut most = vec![0.0_f64; controls];
        for variable in self.variables.iter().filter(|it| self.bears_on(scene, it)) {
            most.iter_mut()
                .zip(variable.tally.influences())
                .for_each(|(most, it)| *most = most.max(it));
        }
        most
    }

    /// Whether the player glides about in this scene, and does not go by steps.
    pub(super) fn is_continuous(&self, scene: usize) -> bool {
        let places = self.variables.iter().filter(|it| it.role == Role::Place);
        places.filter(|it| self.bears_on(scene, it)).any(|it| it.bin > 0.0 && it.is_continuous())
    }

    /// Whether a variable is of this section, or of a model or a system that is part of play.
    pub(super) fn bears_on(&self, section: usize, variable: &Variable) -> bool {
        let own = &self.sections[variable.section];
        variable.section == section || !own.is_scene && !own.is_aside
    }

    /// Works out afresh what each variable is.
    pub(super) fn review(&mut self) {
        self.variables.iter_mut().for_each(Variable::review);
        for (index, section) in self.sections.values_mut().enumerate() {
            if index != MEASURES && !section.is_aside {
                section.place = place::find(&self.variables, index, &section.place);
                section.place.iter().for_each(|&it| self.variables[it].role = Role::Place);
            }
        }
        self.variables.iter_mut().for_each(Variable::review_bin);
    }
}

/// What the player did between two readings.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Nothing,
    /// The control of this number, alone.
    Control(usize),
    Several,
}

use std::{collections::BTreeMap, sync::Arc};

use greenroom_media::{Clip, Name};

use super::{DefinitionError, State, compile::compile, json, problem::Problems, word::Word};
use crate::{Machine, Parameter, graph::Action};

/// A definition on its way to being a [`Machine`]. [`build`](Self::build) reports every mistake.
#[must_use]
pub struct Builder<'a, C: ?Sized = ()> {
    pub(super) name: Name,
    pub(super) parameters: Vec<(Word, Parameter)>,
    pub(super) clips: BTreeMap<&'a str, &'a Clip>,
    pub(super) actions: BTreeMap<&'a str, Action<C>>,
    pub(super) root: State<C>,
    pub(super) problems: Problems,
}

impl<'a, C: ?Sized> Builder<'a, C> {
    pub(crate) fn new(name: Name) -> Self {
        Self {
            name,
            parameters: Vec::new(),
            clips: BTreeMap::new(),
            actions: BTreeMap::new(),
            root: State::new(Word::default()),
            problems: Problems::default(),
        }
    }

    /// Adds a number.
    pub fn number(self, name: &str, initial: f32) -> Self {
        self.parameter(name, Parameter::Number(initial))
    }

    /// Adds a boolean.
    pub fn flag(self, name: &str, initial: bool) -> Self {
        self.parameter(name, Parameter::Flag(initial))
    }

    /// Adds a trigger.
    pub fn trigger(self, name: &str) -> Self {
        self.parameter(name, Parameter::Trigger(false))
    }

    fn parameter(mut self, name: &str, initial: Parameter) -> Self {
        self.parameters.push((name.into(), initial));
        self
    }

    /// Offers clips for states to name, such as `&atlas.clips`. Those that are used are copied.
    pub fn clips<N>(mut self, clips: impl IntoIterator<Item = (&'a N, &'a Clip)>) -> Self
    where
        N: AsRef<str> + ?Sized + 'a,
    {
        for (name, clip) in clips {
            if self.clips.insert(name.as_ref(), clip).is_some() {
                self.problems.duplicate("clip", &name.as_ref().into());
            }
        }
        self
    }

    /// Offers an action for a JSON definition to name.
    pub fn action(
        mut self,
        name: &'a str,
        action: impl Fn(&mut C) + Send + Sync + 'static,
    ) -> Self {
        if self.actions.insert(name, Arc::new(action)).is_some() {
            self.problems.duplicate("action", &name.into());
        }
        self
    }

    /// Adds a state. An instance starts in the first, unless a [`pick`](Self::pick) holds.
    pub fn state(self, name: &str, define: impl FnOnce(State<C>) -> State<C>) -> Self {
        Self { root: self.root.state(name, define), ..self }
    }

    /// Starts an instance in this state if the condition holds in its first update.
    pub fn pick(self, state: &str, when: &str) -> Self {
        Self { root: self.root.pick(state, when), ..self }
    }

    /// Adds a transition from every state, by the rules of [`State::any_to`].
    pub fn any_to(self, target: &str, when: &str) -> Self {
        Self { root: self.root.any_to(target, when), ..self }
    }

    /// Adds a transition from every state, with an action.
    pub fn any_to_with(
        self,
        target: &str,
        when: &str,
        action: impl Fn(&mut C) + Send + Sync + 'static,
    ) -> Self {
        Self { root: self.root.any_to_with(target, when, action), ..self }
    }

    /// Adds the parameters, states and transitions of a JSON file.
    ///
    /// ```
    /// # use greenroom_fsm::{Instance, Machine};
    /// let file = r#"{
    ///     "parameters": { "push": "trigger" },
    ///     "states": [
    ///         { "name": "shut", "transitions": [{ "to": "open", "when": "push" }] },
    ///         { "name": "open", "enter": ["creak"] }
    ///     ]
    /// }"#;
    /// let door = Machine::<u32>::builder("door")
    ///     .action("creak", |creaks| *creaks += 1)
    ///     .json("door.json", file)
    ///     .build()?;
    ///
    /// let mut creaks = 0;
    /// door.fire(&mut Instance::default(), "push")?.run(&mut creaks);
    /// assert_eq!(creaks, 1);
    /// # Ok::<(), miette::Report>(())
    /// ```
    pub fn json(mut self, file_name: &str, bytes: impl AsRef<[u8]>) -> Self {
        json::read(&mut self, file_name, bytes.as_ref());
        self
    }

    /// Checks the definition, and makes the machine.
    pub fn build(self) -> Result<Machine<C>, DefinitionError> {
        compile(self).map(|graph| Machine(Arc::new(graph)))
    }
}

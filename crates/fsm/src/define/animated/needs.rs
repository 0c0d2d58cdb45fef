//! What a file asks of its models, which can only be checked once they have loaded.

use greenroom_abstractions::Handle;
use greenroom_animation::{AnimationError, Animator, Clip, ModelLookup, RootJoint};
use greenroom_media::{Animation, Model3d, Name};
use miette::Diagnostic;

use crate::define::{DefinitionError, ProblemKind, problem::Problems, word::Word};

pub(crate) struct Needs {
    model: Handle<Model3d>,
    /// Each with the place that asks for it.
    list: Vec<(Word, Need)>,
    /// The names of the file's own `clips`.
    offered: Vec<String>,
}

pub(super) enum Need {
    File(Handle<Model3d>),
    Joint(Name),
    Clip(Clip),
    /// A state's clip, whose name could as well have been one of the file's own.
    NamedClip(Clip),
    /// A clip with one of its events.
    Event(Clip),
}

impl Needs {
    pub(super) fn new(model: Word) -> Self {
        let handle = Handle::named(Name::intern(&model.text));
        Self { model: handle, list: vec![(model, Need::File(handle))], offered: Vec::new() }
    }

    pub(super) fn model(&self) -> Name {
        self.model.name()
    }

    pub(super) fn add(&mut self, at: Word, need: Need) {
        self.list.push((at, need));
    }

    pub(super) fn offer(&mut self, clip: &str) {
        self.offered.push(clip.into());
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = Handle<Model3d>> {
        self.list.iter().filter_map(|(_, need)| match need {
            Need::File(file) => Some(*file),
            _ => None,
        })
    }

    pub(crate) fn check(
        &self,
        name: Name,
        models: &dyn ModelLookup,
    ) -> Result<(), DefinitionError> {
        let mut problems = Problems::default();
        for (at, need) in &self.list {
            let Err(error) = self.check_one(need, models) else { continue };
            // What follows from a missing file or clip has been reported there.
            let is_new = match (need, &error) {
                (Need::File(_), _) => true,
                (Need::Event(_), error) => matches!(error, AnimationError::EventOutsideClip { .. }),
                (_, error) => !matches!(error, AnimationError::Asset(_)),
            };
            if let (Need::NamedClip(_), Ok(model)) = (need, models.loaded_model(self.model)) {
                let animations = model.animations().iter().map(Animation::name);
                let mut known =
                    Vec::from_iter(self.offered.iter().map(String::as_str).chain(animations));
                // Only a few are listed, and a model may have hundreds.
                let word = at.text.to_lowercase();
                known.sort_by_cached_key(|it| !it.to_lowercase().contains(&word));
                problems.unknown("clip", at, known);
            } else if is_new {
                let help = error.help().map(|help| help.to_string()).unwrap_or_default();
                problems.push(at, ProblemKind::Model { found: error.to_string(), help });
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(problems.into_error(name)) }
    }

    fn check_one(&self, need: &Need, models: &dyn ModelLookup) -> Result<(), AnimationError> {
        match need {
            Need::File(file) => Ok(models.loaded_model(*file).map(drop)?),
            Need::Joint(joint) => {
                Animator::new(self.model).with_root_motion(RootJoint::new(*joint)).check(models)
            }
            Need::Clip(clip) | Need::NamedClip(clip) | Need::Event(clip) => {
                clip.check(models, self.model)
            }
        }
    }
}

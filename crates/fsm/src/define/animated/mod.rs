//! The JSON form of a machine for a 3D model: the usual one, with motions, fades and layers.

mod clips;
mod needs;
mod states;
mod values;

use std::collections::BTreeMap;

use greenroom_abstractions::Handle;
use greenroom_animation::{Animator, Layer, RootJoint};
use greenroom_media::Name;
use greenroom_syntax::json::{Object, Reader, Value, optional};
pub(crate) use needs::Needs;

use self::{clips::Library, needs::Need, states::States};
use super::{
    DefinitionError, ProblemKind, State, clause,
    compile::{self, Offered},
    json_reader::{self, FileReader},
    problem::Problems,
    word::Word,
};
use crate::animated::{Amount, Definition, LayerMachine, MAX_LAYERS};

const MACHINE: &[&str] =
    &["model", "fade", "root_motion", "clips", "parameters", "states", "any", "pick", "layers"];
const LAYER: &[&str] =
    &["name", "mask", "except", "weight", "additive", "reference", "states", "any", "pick"];
const ROOT_MOTION: &[&str] = &["joint", "turn", "vertical"];
const DEFAULT_FADE: f32 = 0.2;

pub(crate) fn read(file_name: &str, bytes: &[u8]) -> Result<Definition, DefinitionError> {
    let (name, mut problems) = (Name::intern(file_name), Problems::default());
    let definition = json_reader::source(file_name, bytes, &mut problems)
        .and_then(|source| FileReader { source: &source, problems: &mut problems }.machine(name));
    match definition {
        Some(definition) if problems.is_empty() => Ok(definition),
        _ => Err(problems.into_error(name)),
    }
}

impl FileReader<'_> {
    fn machine(&mut self, name: Name) -> Option<Definition> {
        let root = self.parse()?;
        let fields = self.object(&root, MACHINE)?;
        let mut written = Vec::new();
        self.parameters(fields, &mut written);
        let parameters = clause::declare(&written, self.problems);
        let mut needs = Needs::new(self.word_in(fields, "model").unwrap_or_default());
        let library = Library::read(self, optional(fields, "clips"), &mut needs);

        let mut animator = Animator::new(Handle::named(needs.model()));
        if let Some(joint) =
            optional(fields, "root_motion").and_then(|it| self.root(it, &mut needs))
        {
            animator = animator.with_root_motion(joint);
        }
        let (motions, fades) = (Vec::new(), Vec::new());
        let mut states = States { name, parameters, library, needs, motions, fades };
        let base = Word::from(Animator::BASE.as_str());
        let mut layers = Vec::from_iter(self.layer_machine(&mut states, base, fields));
        for (layer, machine) in self.layers(&mut states, optional(fields, "layers")) {
            animator = animator.with_layer(layer);
            layers.push(machine);
        }
        let fade = optional(fields, "fade").and_then(|it| self.seconds(it)).unwrap_or(DEFAULT_FADE);
        let States { needs, motions, fades, .. } = states;
        Some(Definition { name, animator, layers, motions, fades, fade, needs })
    }

    fn root(&mut self, value: &Value, needs: &mut Needs) -> Option<RootJoint> {
        if value.as_object().is_none() {
            return self.joint(value, needs).map(RootJoint::new);
        }
        let fields = self.object(value, ROOT_MOTION)?;
        let (turn, vertical) = (self.flag(fields, "turn"), self.flag(fields, "vertical"));
        let joint = self.required(fields, "joint").and_then(|it| self.joint(it, needs))?;
        Some(RootJoint::new(joint).turn(turn.unwrap_or(true)).vertical(vertical.unwrap_or(false)))
    }

    fn joint(&mut self, value: &Value, needs: &mut Needs) -> Option<Name> {
        let word = self.word(value)?;
        let joint = Name::intern(&word.text);
        needs.add(word, Need::Joint(joint));
        Some(joint)
    }

    fn layers(&mut self, states: &mut States, list: Option<&Value>) -> Vec<(Layer, LayerMachine)> {
        let mut names = vec![Animator::BASE.to_string()];
        self.list(list, |this, object| {
            let fields = this.object(object, LAYER)?;
            let name = this.word_in(fields, "name")?;
            if names.len() > MAX_LAYERS {
                let limit = ProblemKind::Limit { what: "layers", limit: MAX_LAYERS };
                return this.problems.add(&name, limit);
            } else if names.contains(&name.text) {
                this.problems.duplicate("layer", &name);
            }
            names.push(name.text.clone());
            let layer = this.layer(states, &name, fields);
            Some((layer, this.layer_machine(states, name, fields)?))
        })
    }

    fn layer(&mut self, states: &mut States, name: &Word, fields: &Object) -> Layer {
        let [mask, except] = ["mask", "except"].map(|field| {
            self.one_or_list(optional(fields, field), |this, it| this.joint(it, &mut states.needs))
        });
        let layer = Layer::new(Name::intern(&name.text)).mask(mask).except(except);
        let reference = optional(fields, "reference").and_then(|it| self.word(it));
        match (self.flag(fields, "additive").unwrap_or(false), reference) {
            (true, Some(clip)) => layer.additive_from(states.library.clip(clip, &mut states.needs)),
            (true, None) => layer.additive(),
            (false, Some(clip)) => {
                let found = "only an additive layer has a reference";
                self.problems.structure(&clip, found, "add `\"additive\": true`");
                layer
            }
            (false, None) => layer,
        }
    }

    fn layer_machine(
        &mut self,
        states: &mut States,
        name: Word,
        fields: &Object,
    ) -> Option<LayerMachine> {
        let weight = optional(fields, "weight").and_then(|it| {
            let weight = self.amount(it, &states.parameters)?;
            let is_outside = matches!(weight, Amount::Fixed(it) if !(0.0..=1.0).contains(&it));
            if is_outside { self.expected("a weight from 0 to 1", it) } else { Some(weight) }
        });
        let mut root = State::new(name);
        self.sub_machine(states, fields, &mut root);
        compile::require_states(&root, self.problems);
        let offered = Offered { clips: BTreeMap::new(), actions: BTreeMap::new() };
        let parameters = states.parameters.clone();
        Some(LayerMachine {
            name: Name::intern(&root.name.text),
            weight: weight.unwrap_or(Amount::Fixed(1.0)),
            graph: compile::graph(states.name, parameters, &root, offered, self.problems)?,
        })
    }
}

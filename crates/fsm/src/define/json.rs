//! The JSON form of a definition.

use greenroom_media::Playback;
use greenroom_syntax::json::{self, Dialect, Object, Reader, Value, optional, span};

use super::{
    Builder, ProblemKind, State,
    json_reader::{self, FileReader},
    state::{Call, TransitionSource},
};
use crate::Parameter;

const MACHINE: &[&str] = &["parameters", "states", "any", "pick"];
const STATE: &[&str] = &[
    "name",
    "clip",
    "playback",
    "reverse",
    "enter",
    "exit",
    "transitions",
    "states",
    "any",
    "pick",
];
const TRANSITION: &[&str] = &["to", "when", "actions"];
const PICK: &[&str] = &["to", "when"];
const PLAYBACKS: [(&str, Playback); 3] =
    [("loop", Playback::Loop), ("once", Playback::Once), ("ping_pong", Playback::PingPong)];

/// Adds a file to the builder. `None` if it stopped early, having said why.
pub(super) fn read<C: ?Sized>(
    to: &mut Builder<'_, C>,
    file_name: &str,
    bytes: &[u8],
) -> Option<()> {
    let source = json_reader::source(file_name, bytes, &mut to.problems)?;
    let mut reader = FileReader { source: &source, problems: &mut to.problems };
    let root = json::parse(source.inner(), Dialect::Json5).map_err(|(found, at)| {
        let kind = ProblemKind::Syntax { found, help: "a definition is a JSON object" };
        reader.problems.push(&reader.word_at("", at), kind);
    });
    let root = root.ok()?;
    let fields = reader.object(&root, MACHINE)?;
    reader.sub_machine(fields, &mut to.root);
    if let Some(parameters) = optional(fields, "parameters") {
        let parameters =
            parameters.as_object().or_else(|| reader.expected("an object", parameters));
        for property in &parameters?.properties {
            let name = reader.word_at(property.name.as_str(), span(&property.name));
            to.parameters.extend(reader.parameter(&property.value).map(|initial| (name, initial)));
        }
    }
    Some(())
}

impl FileReader<'_> {
    fn parameter(&mut self, initial: &Value) -> Option<Parameter> {
        match initial {
            Value::BooleanLit(flag) => Some(Parameter::Flag(flag.value)),
            Value::StringLit(text) if text.value == "trigger" => Some(Parameter::Trigger(false)),
            Value::NumberLit(text) if let Ok(number) = text.value.parse() => {
                Some(Parameter::Number(number))
            }
            _ => self.expected("a number, `true`, `false` or \"trigger\"", initial),
        }
    }

    fn sub_machine<C: ?Sized>(&mut self, fields: &Object, state: &mut State<C>) {
        state.children.extend(self.list(optional(fields, "states"), Self::state));
        state.from_any.extend(self.transition_list(optional(fields, "any"), TRANSITION));
        state.picks.extend(self.transition_list(optional(fields, "pick"), PICK));
    }

    fn state<C: ?Sized>(&mut self, object: &Value) -> Option<State<C>> {
        let fields = self.object(object, STATE)?;
        let mut state = State::new(self.word_in(fields, "name")?);
        state.clip = optional(fields, "clip").and_then(|clip| self.word(clip));
        state.playback =
            optional(fields, "playback").and_then(|it| self.choice("playback", it, &PLAYBACKS));
        state.reverse =
            optional(fields, "reverse").and_then(|it| self.boolean(it)).unwrap_or(false);
        state.on_enter = self.calls(optional(fields, "enter"));
        state.on_exit = self.calls(optional(fields, "exit"));
        state.own = self.transition_list(optional(fields, "transitions"), TRANSITION);
        self.sub_machine(fields, &mut state);
        Some(state)
    }

    fn transition_list<C: ?Sized>(
        &mut self,
        list: Option<&Value>,
        known: &[&str],
    ) -> Vec<TransitionSource<C>> {
        self.list(list, |this, object| {
            let fields = this.object(object, known)?;
            let when =
                optional(fields, "when").and_then(|when| this.word(when)).unwrap_or_default();
            let actions = this.calls(optional(fields, "actions"));
            Some(TransitionSource { target: this.word_in(fields, "to")?, when, actions })
        })
    }

    fn calls<C: ?Sized>(&mut self, list: Option<&Value>) -> Vec<Call<C>> {
        self.list(list, |this, name| this.word(name).map(Call::Named))
    }
}

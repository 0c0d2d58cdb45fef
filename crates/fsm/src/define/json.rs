//! The JSON form of a definition.

use greenroom_media::Playback;
use jsonc_parser::ast::Value;

use super::{
    Builder, State,
    json_reader::{self, Fields, Reader},
    state::{Arrow, Call},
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
    let mut reader = Reader { source: &source, problems: &mut to.problems };
    let root = reader.parse()?;
    let fields = reader.fields(&root, MACHINE)?;
    reader.sub_machine(&fields, &mut to.root);
    if let Some(parameters) = fields.get("parameters") {
        for property in reader.properties(parameters)? {
            let name = reader.word(property.name.as_str(), &property.name);
            to.parameters.extend(reader.parameter(&property.value).map(|initial| (name, initial)));
        }
    }
    Some(())
}

impl Reader<'_> {
    fn parameter(&mut self, initial: &Value<'_>) -> Option<Parameter> {
        match initial {
            Value::BooleanLit(flag) => Some(Parameter::Flag(flag.value)),
            Value::StringLit(text) if text.value == "trigger" => Some(Parameter::Trigger(false)),
            Value::NumberLit(text) if let Ok(number) = text.value.parse() => {
                Some(Parameter::Number(number))
            }
            _ => self.expected("a number, `true`, `false` or \"trigger\"", initial),
        }
    }

    fn sub_machine<C: ?Sized>(&mut self, fields: &Fields<'_>, state: &mut State<C>) {
        state.children.extend(self.list(fields.get("states"), Self::state));
        state.from_any.extend(self.arrows(fields.get("any"), TRANSITION));
        state.picks.extend(self.arrows(fields.get("pick"), PICK));
    }

    fn state<C: ?Sized>(&mut self, object: &Value<'_>) -> Option<State<C>> {
        let fields = self.fields(object, STATE)?;
        let mut state = State::new(self.required(object, &fields, "name")?);
        state.clip = fields.get("clip").and_then(|clip| self.string(clip));
        state.playback = fields.get("playback").and_then(|playback| self.playback(playback));
        state.reverse = fields.get("reverse").and_then(|it| self.boolean(it)).unwrap_or(false);
        state.on_enter = self.calls(fields.get("enter"));
        state.on_exit = self.calls(fields.get("exit"));
        state.own = self.arrows(fields.get("transitions"), TRANSITION);
        self.sub_machine(&fields, &mut state);
        Some(state)
    }

    fn playback(&mut self, value: &Value<'_>) -> Option<Playback> {
        let word = self.string(value)?;
        let found = PLAYBACKS.iter().find(|(name, _)| *name == word.text);
        if found.is_none() {
            self.problems.unknown("playback", &word, PLAYBACKS.map(|(name, _)| name));
        }
        found.map(|&(_, playback)| playback)
    }

    fn arrows<C: ?Sized>(&mut self, list: Option<&&Value<'_>>, known: &[&str]) -> Vec<Arrow<C>> {
        self.list(list, |this, object| {
            let fields = this.fields(object, known)?;
            let when = fields.get("when").and_then(|when| this.string(when)).unwrap_or_default();
            let actions = this.calls(fields.get("actions"));
            Some(Arrow { target: this.required(object, &fields, "to")?, when, actions })
        })
    }

    fn calls<C: ?Sized>(&mut self, list: Option<&&Value<'_>>) -> Vec<Call<C>> {
        self.list(list, |this, name| this.string(name).map(Call::Named))
    }
}

//! The JSON form of a definition.

use greenroom_media::Playback;
use greenroom_syntax::json::{self, Object, Reader, Value, optional, span};

use super::{
    Builder, ProblemKind, State,
    json_reader::{self, FileReader},
    state::{Call, TransitionSource},
    word::Word,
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

/// What differs between the files for sprites and those for 3D models.
pub(super) trait Dialect<C: ?Sized> {
    /// The fields that a state, and a transition, may have besides the usual ones.
    const STATE: &[&str] = &[];
    const TRANSITION: &[&str] = &[];

    /// Reads the rest of a state.
    fn state(&mut self, _: &mut FileReader, _: &Object, _: &mut State<C>) {}

    /// Reads the rest of a transition, and says where it is kept.
    fn transition(&mut self, _: &mut FileReader, _: &Object) -> Option<usize> {
        None
    }

    fn call(name: Word) -> Call<C> {
        Call::Named(name)
    }
}

struct Sprites;

impl<C: ?Sized> Dialect<C> for Sprites {}

/// Adds a file to the builder. `None` if it stopped early, having said why.
pub(super) fn read<C: ?Sized>(
    to: &mut Builder<'_, C>,
    file_name: &str,
    bytes: &[u8],
) -> Option<()> {
    let source = json_reader::source(file_name, bytes, &mut to.problems)?;
    let mut reader = FileReader { source: &source, problems: &mut to.problems };
    let root = reader.parse()?;
    let fields = reader.object(&root, MACHINE)?;
    reader.sub_machine(&mut Sprites, fields, &mut to.root);
    reader.parameters(fields, &mut to.parameters);
    Some(())
}

impl<'a> FileReader<'a> {
    pub(super) fn parse(&mut self) -> Option<Value<'a>> {
        let root = json::parse(self.source.inner(), json::Dialect::Json5).map_err(|(found, at)| {
            let kind = ProblemKind::Syntax { found, help: "a definition is a JSON object" };
            self.problems.push(&self.word_at("", at), kind);
        });
        root.ok()
    }

    pub(super) fn parameters(&mut self, fields: &Object, to: &mut Vec<(Word, Parameter)>) {
        for (name, initial) in self.entries(optional(fields, "parameters")) {
            to.extend(self.parameter(initial).map(|initial| (name, initial)));
        }
    }

    /// The names and values of an object that may be absent.
    pub(super) fn entries<'v, 't>(
        &mut self,
        value: Option<&'v Value<'t>>,
    ) -> Vec<(Word, &'v Value<'t>)> {
        let object = value.and_then(|it| it.as_object().or_else(|| self.expected("an object", it)));
        let properties = object.into_iter().flat_map(|object| &object.properties);
        properties.map(|it| (self.word_at(it.name.as_str(), span(&it.name)), &it.value)).collect()
    }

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

    pub(super) fn sub_machine<C: ?Sized, D: Dialect<C>>(
        &mut self,
        dialect: &mut D,
        fields: &Object,
        state: &mut State<C>,
    ) {
        let children = self.list(optional(fields, "states"), |this, it| this.state(dialect, it));
        state.children.extend(children);
        let transition = [TRANSITION, D::TRANSITION].concat();
        state.from_any.extend(self.transition_list(dialect, optional(fields, "any"), &transition));
        state.picks.extend(self.transition_list(dialect, optional(fields, "pick"), PICK));
    }

    fn state<C: ?Sized, D: Dialect<C>>(
        &mut self,
        dialect: &mut D,
        object: &Value,
    ) -> Option<State<C>> {
        let fields = self.object(object, &[STATE, D::STATE].concat())?;
        let mut state = State::new(self.word_in(fields, "name")?);
        state.clip = optional(fields, "clip").and_then(|clip| self.word(clip));
        state.playback =
            optional(fields, "playback").and_then(|it| self.choice("playback", it, &PLAYBACKS));
        state.reverse =
            optional(fields, "reverse").and_then(|it| self.boolean(it)).unwrap_or(false);
        state.on_enter = self.calls::<C, D>(optional(fields, "enter"));
        state.on_exit = self.calls::<C, D>(optional(fields, "exit"));
        let transition = [TRANSITION, D::TRANSITION].concat();
        state.own = self.transition_list(dialect, optional(fields, "transitions"), &transition);
        self.sub_machine(dialect, fields, &mut state);
        dialect.state(self, fields, &mut state);
        Some(state)
    }

    fn transition_list<C: ?Sized, D: Dialect<C>>(
        &mut self,
        dialect: &mut D,
        list: Option<&Value>,
        known: &[&str],
    ) -> Vec<TransitionSource<C>> {
        self.list(list, |this, object| {
            let fields = this.object(object, known)?;
            let when =
                optional(fields, "when").and_then(|when| this.word(when)).unwrap_or_default();
            let actions = this.calls::<C, D>(optional(fields, "actions"));
            let extra = dialect.transition(this, fields);
            Some(TransitionSource { target: this.word_in(fields, "to")?, when, actions, extra })
        })
    }

    fn calls<C: ?Sized, D: Dialect<C>>(&mut self, list: Option<&Value>) -> Vec<Call<C>> {
        self.list(list, |this, name| this.word(name).map(D::call))
    }
}

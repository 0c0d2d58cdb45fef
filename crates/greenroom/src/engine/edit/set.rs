//! Sets one value of a running game, whole or not at all.

use greenroom_abstractions::{Call, Result, SharedError};
use greenroom_state::{Probe, Snapshot, Value};
use miette::{Diagnostic, IntoDiagnostic};
use thiserror::Error;

use super::{
    Refused,
    check::check,
    json::Json,
    part::{Part, PartKind},
    tree,
    typing::Typing,
};
use crate::{
    GameError,
    engine::{Engine, snapshot::Saved},
};

const MAX_VARIANTS: usize = 256;

/// The type took a value, and the game's code did not.
#[derive(Debug, Error, Diagnostic)]
#[error("cannot set `{0}`")]
#[diagnostic(code(greenroom::game::set))]
struct Failed(
    String,
    #[source]
    #[diagnostic_source]
    SharedError,
);

/// The place that a path names, in the state of this moment.
struct Target {
    whole: Snapshot,
    part: Part,
    /// The section, as its type reads it and as a dump shows it.
    exact: Value,
    shown: Value,
    keys: Vec<String>,
}

impl Engine {
    /// Gives the value as it is afterwards, as JSON.
    pub(in crate::engine) fn set(&mut self, path: &str, json: &str) -> Result<String> {
        let _call = self.context.trace(Call::Callback("the palette command", "state.set"), None);
        let wish = Json::parse(json).map_err(|error| {
            Refused::new(
                path,
                format!("that is not JSON, in which text has double quotes: {error}"),
            )
        })?;
        let target = self.target(path)?;
        if wish.shows(&target.whole.get(path)?) {
            return serde_json::to_string(&target.whole.get(path)?).into_diagnostic();
        }
        if let PartKind::Engine = target.part.kind {
            require_settable(&target.keys, &wish).map_err(|why| Refused::new(path, why))?;
        }
        let wish = wish.at(&target.keys);
        let (tree, misfit) = self.typed(&mut Typing::default(), &target, &wish)?;
        if let Some(why) = misfit {
            return Err(Refused::new(path, why).into());
        }

        let Target { whole, part, shown, .. } = &target;
        let (alone, now) = (part.with_tree(&tree)?, &mut Snapshot::default());
        let failed = |error| Failed(path.into(), SharedError::new(error));
        let declared_the_same = self.declares_the_same().unwrap_or(false);
        self.transact(|engine| {
            Probe::run_leniently(|| part.put(engine, whole, &alone)).0?;
            engine.capture(now)?;
            check(&wish, &part.path(), shown, &now.value(&part.key)?.unwrap_or(Value::Unit))?;
            // Otherwise the game would differ from one that is restored from its state.
            if declared_the_same && !engine.declares_the_same()? {
                let why = "a `setup` would then load or declare something else";
                return Err(Refused::new(path, why).into());
            }
            engine.rebuild()
        })
        .map_err(|error| if error.is::<Refused>() { error } else { failed(error).into() })?;

        self.capture(now)?;
        // A field may be left out while it has its default.
        now.get(path).map_or(Ok(json.into()), |it| serde_json::to_string(&it).into_diagnostic())
    }

    /// Does as [`Playable::variants`](greenroom_abstractions::Playable::variants) says.
    pub(in crate::engine) fn variants(&self, path: &str) -> Result<Vec<(String, String)>> {
        let (target, typing, mut found) = (self.target(path)?, &mut Typing::default(), Vec::new());
        for nth in 0..MAX_VARIANTS {
            let typed = self.typed(typing, &target, &Json::Blank(nth).at(&target.keys));
            if typing.is_out_of_variants {
                break;
            }
            // One that the type refuses when it is blank is offered too, for its name.
            let Ok((tree, _)) = typed else { continue };
            let shown = tree.with_tables_shown();
            let Some(value) = tree::descendant(&shown, &target.keys) else { break };
            let name = match (value, value.unwrapped()) {
                (_, Value::Variant(name, _)) => name,
                (_, Value::Option(None)) => "None",
                (Value::Option(_), _) => "Some",
                _ => break,
            };
            found.push((name.into(), serde_json::to_string(value).into_diagnostic()?));
        }
        Ok(found)
    }

    fn target(&self, path: &str) -> Result<Target> {
        let mut whole = Snapshot::default();
        self.capture(&mut whole)?;
        let ((key, rest), saved) = (whole.locate(path)?, Saved::read(&whole, &mut Vec::new())?);
        let found = Part::find(self, &saved, key).zip(whole.exact_value(key)?);
        let (part, exact) = found.ok_or_else(|| GameError::Incomplete(key.into()))?;
        let shown = exact.clone().with_tables_shown();
        let start = path[..path.len() - rest.len()].trim_end_matches('.');
        let keys = tree::keys(&shown, rest).map_err(|error| error.within(start))?;
        Ok(Target { whole, part, exact, shown, keys })
    }

    fn typed(
        &self,
        typing: &mut Typing,
        Target { part, exact, .. }: &Target,
        wish: &Json,
    ) -> Result<(Value, Option<String>), Refused> {
        typing.apply(wish, (&part.path(), exact), &|tree| part.read(self, &part.with_tree(tree)?))
    }
}

/// The rest of the engine's section has to agree with the stack, the devices and the timeline.
fn require_settable(keys: &[String], wish: &Json) -> Result<(), &'static str> {
    let is_time = matches!(wish, Json::Number(it) if it.parse().is_ok_and(|it: f32| it >= 0.0));
    match Vec::from_iter(keys.iter().map(String::as_str))[..] {
        ["clock", "paused"] | ["random", "state"] => Ok(()),
        ["clock", "scale"] | ["timers", _, "1", "left"] => {
            is_time.then_some(()).ok_or("it takes a number, 0 or more")
        }
        _ => Err("of `engine`, only `clock.scale`, `clock.paused`, `random.state` and a timer's \
            `left` can be set"),
    }
}

use greenroom_abstractions::{Owner, Result};
use greenroom_state::Snapshot;
use miette::IntoDiagnostic;
use serde_json::Value;

/// A path of the state, whose section may come and go.
#[derive(Clone)]
pub(super) struct Target {
    path: String,
    /// The section's key. A scene's has an instance only if the path has.
    section: String,
    /// The path within the section.
    rest: String,
}

impl Target {
    /// Finds the section that the path names, in the `present` or in an `earlier` state.
    pub(super) fn find<'a>(
        path: &str,
        present: &'a Snapshot,
        mut earlier: impl Iterator<Item = &'a Snapshot>,
    ) -> Result<Self> {
        let rest = match present.locate(path) {
            Ok((_, rest)) => rest,
            Err(_) if let Some((_, rest)) = earlier.find_map(|it| it.locate(path).ok()) => rest,
            Err(error) => match Vec::from_iter(path.splitn(3, '.'))[..] {
                // These may have come and gone between two keyframes.
                ["scenes" | "commands", _] => "",
                ["scenes" | "commands", _, rest] => rest,
                _ if present.get(path).is_ok() => return Err(TooWide(path.into()).into()),
                _ => return Err(error.into()),
            },
        };
        let section = path[..path.len() - rest.len()].trim_end_matches('.').replacen('.', "/", 1);
        Ok(Self { path: path.into(), section, rest: rest.into() })
    }

    pub(super) fn section(&self) -> &str {
        &self.section
    }

    pub(super) fn is_in_scene(&self) -> bool {
        self.section.starts_with("scenes/")
    }

    /// Whether the path names this scene, unless it names one that is further up too.
    pub(super) fn names(&self, scene: Owner) -> bool {
        let named = self.section.strip_prefix("scenes/");
        named.and_then(|it| it.strip_prefix(scene.name.as_str())).is_some_and(|instance| {
            instance.is_empty()
                || instance.strip_prefix('#').is_some_and(|it| it.parse() == Ok(scene.instance))
        })
    }

    /// The value as `state.dump` shows it, if the state has it.
    pub(super) fn read(&self, state: &Snapshot) -> Result<Option<Value>> {
        let Ok((key, _)) = state.locate(&self.path) else { return Ok(None) };
        let segments = Vec::from_iter(self.rest.split_terminator('.'));
        let Some(section) = state.value_along(key, &segments)? else { return Ok(None) };
        let value = section.at(&self.rest).ok();
        value.map(|value| serde_json::to_value(&*value)).transpose().into_diagnostic()
    }
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("`{0}` is more than one part of the state")]
#[diagnostic(
    code(greenroom::history::too_wide),
    help("name one model, system or scene, or a value in it: `models.purse.coins`")
)]
struct TooWide(String);

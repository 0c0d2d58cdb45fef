//! What a game tells a developer's tools about itself.

use std::fmt::{self, Display};

use greenroom_media::Name;

use crate::{Owner, Progress};

/// What a game offers to the palette and the overlay at this moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tools {
    /// The scenes that an [`Order`](crate::Order) can name.
    pub scenes: Vec<Name>,
    /// The game's own commands.
    pub commands: Vec<Signature>,
    /// The titles of its own panels.
    pub panels: Vec<String>,
    /// The scene that is waiting for its assets, and how far they are.
    pub loading: Option<(Owner, Progress)>,
}

/// What a game's invariants and hints say of its state at this moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probes {
    /// The invariants that do not hold.
    pub broken: Vec<Name>,
    /// Each hint, and its value.
    pub hints: Vec<(Name, i64)>,
}

/// How a command is called. It displays as its usage: `give(item, count)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// What comes before the brackets.
    pub id: String,
    /// What it does, in a sentence.
    pub help: String,
    /// What comes between the brackets.
    pub parameters: Vec<Parameter>,
}

/// One place between a command's brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// What the usage calls it.
    pub name: String,
    /// What it has to be, such as `a whole number`.
    pub kind: String,
    /// The values to complete it with.
    pub choices: Vec<String>,
}

impl Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.parameters.iter().map(|parameter| &*parameter.name).collect();
        match names.as_slice() {
            [] => f.write_str(&self.id),
            names => write!(f, "{}({})", self.id, names.join(", ")),
        }
    }
}

impl Signature {
    /// The usage with what each argument has to be, for whoever got one wrong.
    pub fn usage(&self) -> String {
        let kinds = self.parameters.iter().map(|it| format!("; `{}` is {}", it.name, it.kind));
        format!("usage: {self}{}", kinds.collect::<String>())
    }
}

/// A game's own panel in the overlay, from the top.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// What it shows.
    pub rows: Vec<PanelRow>,
}

/// One row of a [`Panel`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum PanelRow {
    /// The title of the rows below it.
    Heading(String),
    /// Text, which wraps.
    Text(String),
    /// A `label` and its `value`.
    Value { label: String, value: String },
    /// A `label` and a bar, of which `value` out of `most` is filled.
    Meter { label: String, value: f32, most: f32 },
    /// A button with a `label`, which runs a palette `command`.
    Button { label: String, command: String },
}

impl Panel {
    /// Adds a title for the rows below it.
    pub fn heading(&mut self, text: impl Display) {
        self.rows.push(PanelRow::Heading(text.to_string()));
    }

    /// Adds text, which wraps.
    pub fn text(&mut self, text: impl Display) {
        self.rows.push(PanelRow::Text(text.to_string()));
    }

    /// Adds a label and its value.
    pub fn value(&mut self, label: impl Display, value: impl Display) {
        self.rows.push(PanelRow::Value { label: label.to_string(), value: value.to_string() });
    }

    /// Adds a bar, of which `value` out of `most` is filled.
    pub fn meter(&mut self, label: impl Display, value: f32, most: f32) {
        self.rows.push(PanelRow::Meter { label: label.to_string(), value, most });
    }

    /// Adds a button that runs a palette command, such as `give(key, 1)`.
    pub fn button(&mut self, label: impl Display, command: impl Display) {
        self.rows.push(PanelRow::Button { label: label.to_string(), command: command.to_string() });
    }
}

/// Whether a game answers what only a developer's tools ask. The host's `devtools` switches it on,
/// so a shipped game is built without that code.
pub const HAS_TOOLS: bool = cfg!(feature = "tools");

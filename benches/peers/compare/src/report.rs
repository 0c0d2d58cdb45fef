//! The table of ratios, as Markdown.

use std::fmt::Write;

use crate::rows::Row;

/// What one side of a row cost in each round.
#[derive(Clone)]
pub struct Side {
    name: String,
    unit: &'static str,
    sorted: Vec<f64>,
}

impl Side {
    pub fn new(name: String, unit: &'static str, mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        Self { name, unit, sorted: values }
    }

    pub fn median(&self) -> f64 {
        let count = self.sorted.len();
        self.sorted[(count - 1) / 2].midpoint(self.sorted[count / 2])
    }

    /// The median, and the lowest and highest of several rounds.
    pub fn figure(&self) -> String {
        let (median, unit) = (self.median(), self.unit);
        let digits = [100.0, 10.0, 0.5].into_iter().filter(|&limit| median < limit).count();
        match self.sorted[..] {
            [low, .., high] => format!("{median:.digits$} {unit} ({low:.digits$}–{high:.digits$})"),
            _ => format!("{median:.digits$} {unit}"),
        }
    }
}

pub struct Outcome<'a> {
    pub row: &'a Row,
    /// Greenroom's, and the other.
    pub sides: [Side; 2],
}

impl Outcome<'_> {
    pub fn ratio(&self) -> f64 {
        self.sides[0].median() / self.sides[1].median()
    }
}

pub fn table(outcomes: &[Outcome]) -> String {
    let mut text =
        "| id | Greenroom | Against | Ratio | At most |\n| --- | --- | --- | --- | --- |\n"
            .to_owned();
    for outcome @ Outcome { row: Row { id, at_most, .. }, sides } in outcomes {
        let [ours, theirs] =
            sides.each_ref().map(|side| format!("{}: {}", side.name, side.figure()));
        let ratio = outcome.ratio();
        let verdict =
            |bound: f64| format!("{bound}{}", if ratio <= bound { "" } else { ", missed" });
        let verdict = at_most.map(verdict).unwrap_or_default();
        _ = writeln!(text, "| `{id}` | {ours} | {theirs} | {ratio:.2} | {verdict} |");
    }
    text
}

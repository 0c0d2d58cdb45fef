//! `cargo xtask bench --peers`.

mod builds;
mod pictures;
mod programs;
mod report;
mod rows;
mod runs;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, builder::PossibleValuesParser};
use serde_json::json;

use crate::{report::Outcome, rows::Work, runs::Runs};

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench --peers", about)]
struct Args {
    /// The rows to measure [default: all]
    #[arg(value_name = "ID", value_parser = PossibleValuesParser::new(rows::all().iter().map(|row| row.id)))]
    ids: Vec<String>,

    /// How many times each program runs
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// Also write the rows as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut rows = rows::all();
    rows.retain(|row| args.ids.is_empty() || args.ids.iter().any(|id| id == row.id));

    let asides = rows::asides().into_iter().filter(|_| args.ids.is_empty());
    let runs = Runs::take(rows.iter().flat_map(|row| row.entries()).chain(asides), args.rounds)?;
    let mut outcomes = Vec::new();
    for row in &rows {
        let sides = match &row.work {
            Work::Frames(cost, sides) => {
                [runs.best(&sides[0], *cost)?, runs.best(&sides[1], *cost)?]
            }
            Work::Build => [builds::template()?, builds::bevy()?],
        };
        outcomes.push(Outcome { row, sides });
    }
    print!("{}\n{}", report::table(&outcomes), runs.summary());

    let Some(path) = args.json else { return Ok(()) };
    let rows = outcomes.iter().map(|it| json!({ "id": it.row.id, "ratio": it.ratio() }));
    let text = format!("{:#}\n", serde_json::Value::from_iter(rows));
    fs::write(&path, text).with_context(|| format!("cannot write `{}`", path.display()))
}

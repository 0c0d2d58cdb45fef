//! `greenroom explore`: builds the game, whose own program then does the searching.

use std::{num::NonZero, path::PathBuf, process::ExitCode, thread, time::Duration};

use greenroom_abstractions::describe;
use greenroom_host::explore::{Goal, Plan, TASK};
use miette::{IntoDiagnostic, Result};

use crate::{
    children::Game,
    dev::exit_code,
    project::{Project, ProjectError},
};

/// How soon it notices that the search has ended.
const HEARTBEAT: Duration = Duration::from_millis(20);
const MAX_JOBS: u16 = 256;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How long to search, not counting the build. Shrinking what it found may take 10 more
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse_seconds)]
    seconds: f64,

    /// What the random choices start from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The folder for the recordings. Nothing in it is replaced
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,

    /// Look for a state in which this path has this value, as in models.purse.coins=10
    #[arg(long, value_name = "PATH=JSON", value_parser = parse_goal)]
    reach: Option<String>,

    /// How many games to run side by side [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS.into()))]
    jobs: Option<u16>,

    /// Play plain random input from the start, to compare with
    #[arg(long)]
    random: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    greenroom_host::start_logging();
    let mut plan = Plan::default();
    (plan.seconds, plan.jobs) =
        (args.seconds, args.jobs.and_then(|jobs| NonZero::new(jobs.into())));
    (plan.options.seed, plan.options.is_random) = (args.seed, args.random);
    (plan.options.out, plan.options.reach) = (Some(args.out), args.reach);
    let plan = serde_json::to_string(&plan).into_diagnostic()?;

    let project = Project::find()?;
    project.warn_of_missing_features(None);
    let build = project.build_for_tools()?;
    let game = Game::start(build.command().env(TASK, plan))
        .map_err(|cause| ProjectError::Io("start the game", cause))?;
    loop {
        match game.status().map_err(|cause| ProjectError::Io("wait for the game", cause))? {
            Some(status) => return Ok(exit_code(status)),
            None => thread::sleep(HEARTBEAT),
        }
    }
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    seconds.ok_or("write a number of seconds above 0, as in 60")
}

fn parse_goal(text: &str) -> Result<String, String> {
    Goal::parse(text).map(|_| text.to_owned()).map_err(|error| describe(error.as_ref()))
}

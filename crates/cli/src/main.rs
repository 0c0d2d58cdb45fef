//! The `greenroom` command.

mod asset_file;
mod check;
mod children;
mod dev;
mod explore;
mod new;
mod output;
mod package;
mod pipeline;
mod project;
mod serve;
mod test;
mod view;
mod web;

use std::process::ExitCode;

use clap::Parser;
use greenroom_host::conclude;

use crate::project::ProjectError;

/// Tools for a Greenroom game and its files
#[derive(Parser)]
#[command(name = "greenroom", version)]
enum Command {
    /// Create a small playable game
    New(new::Args),
    /// Build and run the game in this folder, and swap in each edit while it runs
    Dev(dev::Args),
    /// Serve the game in this folder to a browser on this machine, and swap in each edit
    Serve(serve::Args),
    /// Replay the game's recordings in today's code, and name the first tick and field that differ
    Test(test::Args),
    /// Let the game in this folder play itself, and write each fault that it finds as a recording
    Explore(explore::Args),
    /// Build the game in this folder into dist/, ready to hand to players
    Package(package::Args),
    /// Show an image, sprite sheet, Aseprite file, Tiled map or glTF model, and reload it when it changes
    #[command(about = "Show an image, sprite sheet, Aseprite file, Tiled map or glTF model")]
    View(Box<view::Args>),
    /// Load assets, manifests and pipeline files, compile shaders, and report every problem
    ///
    /// A manifest's paths start from the asset root. If none of its files is there, the folders
    /// above the manifest are tried. When they are found from a folder inside the root and --assets
    /// was not given, they are checked from there, with a warning. Otherwise one error names that
    /// folder.
    ///
    /// A manifest is checked with every file that it lists, and may name the bundles of another
    /// under the same root. A bundle that lists itself hides its files. A Tiled tileset or template
    /// is checked through a map that uses it. Any other kind of file is skipped in a folder, and an
    /// error if it is named. The kinds that were skipped are listed, with what to export instead.
    ///
    /// A .json file is a pipeline file if it has pipelineName, allPipelineData or allJobData, and a
    /// manifest if one of its bundles has assets or bundles, even where those are slightly misspelt
    /// or the syntax is broken. Any other is a sprite sheet, a Tiled file, or data of which only the
    /// syntax is checked. One that looks like a map or a sheet, and loads only as data, is an error.
    ///
    /// Names that start with a dot are passed over. A symbolic link is followed unless it leads
    /// into the folder or above it, and one that leads nowhere is an error. Assets are loaded one
    /// at a time, so memory follows the largest with its dependencies.
    Check(check::Args),
    /// Look into pipeline module files
    #[command(subcommand)]
    Pipeline(pipeline::Command),
}

fn main() -> ExitCode {
    let command = Command::parse();
    if matches!(
        command,
        Command::Dev(_)
            | Command::Explore(_)
            | Command::Test(_)
            | Command::Serve(_)
            | Command::Package(_)
    ) && let Err(cause) = children::end_on_signals()
    {
        return conclude(Err(ProjectError::Io("listen for signals", cause).into()));
    }
    match command {
        Command::New(args) => conclude(new::run(args)),
        Command::Dev(args) => dev::run(args).unwrap_or_else(|error| conclude(Err(error))),
        Command::Explore(args) => explore::run(args).unwrap_or_else(|error| conclude(Err(error))),
        Command::Serve(args) => conclude(serve::run(args)),
        Command::Test(args) => test::run(args).unwrap_or_else(|error| conclude(Err(error))),
        Command::Package(args) => conclude(package::run(args)),
        Command::View(args) => conclude(view::run(*args)),
        Command::Check(args) => check::run(&args).unwrap_or_else(|error| conclude(Err(error))),
        Command::Pipeline(command) => conclude(command.run()),
    }
}

//! The `greenroom` command.

mod asset_file;
mod check;
mod output;
mod pipeline;
mod view;

use std::process::ExitCode;

use clap::Parser;
use greenroom_host::conclude;

/// Tools for a Greenroom game and its files
#[derive(Parser)]
#[command(name = "greenroom", version)]
enum Command {
    /// Show an image, sprite sheet, Aseprite file, Tiled map or glTF model, and reload it when it changes
    #[command(about = "Show an image, sprite sheet, Aseprite file, Tiled map or glTF model")]
    View(Box<view::Args>),
    /// Load assets, manifests and pipeline files without a GPU, and report every problem
    Check(check::Args),
    /// Look into pipeline module files
    #[command(subcommand)]
    Pipeline(pipeline::Command),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::View(args) => conclude(view::run(*args)),
        Command::Check(args) => check::run(&args).unwrap_or_else(|error| conclude(Err(error))),
        Command::Pipeline(command) => conclude(command.run()),
    }
}

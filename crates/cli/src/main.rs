//! The `greenroom` command.

mod asset_file;
mod pipeline;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Tools for a Greenroom game and its files
#[derive(Parser)]
#[command(name = "greenroom", version)]
enum Command {
    /// Show an image, sprite sheet, Aseprite file, Tiled map or glTF model, and reload it when it changes
    #[command(about = "Show an image, sprite sheet, Aseprite file, Tiled map or glTF model")]
    View(Box<view::Args>),
    /// Look into pipeline module files
    #[command(subcommand)]
    Pipeline(pipeline::Command),
}

fn main() -> ExitCode {
    greenroom_host::start_logging();
    greenroom_host::conclude(match Command::parse() {
        Command::View(args) => view::run(*args),
        Command::Pipeline(command) => command.run(),
    })
}

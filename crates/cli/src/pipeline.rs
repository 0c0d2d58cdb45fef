//! `greenroom pipeline`: what module files merge into, with no game and no device.

use std::{io::Write, path::PathBuf};

use clap::Subcommand;
use greenroom_host::{Frame, PipelineModule};
use miette::{IntoDiagnostic, Result};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Merge module files, and print the jobs of one pipeline in running order
    Order {
        /// The pipeline, such as render
        name: String,
        /// The module files, in the order of registration
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Show the groups, and the module that owns each element
        #[arg(long)]
        tree: bool,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Self::Order { name, files, tree } = self;
        let outline =
            greenroom_pipeline::order(&name, Vec::<PipelineModule<Frame>>::new(), &files)?;
        let text = if tree {
            format!("{outline}\n")
        } else {
            outline.jobs().map(|job| format!("{job}\n")).collect()
        };
        std::io::stdout().write_all(text.as_bytes()).into_diagnostic()
    }
}

//! Plays the example that is named, with the flags that every game gets.

use std::process::ExitCode;

use clap::{
    Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use examples::{EXAMPLES, Example};
use greenroom_host::Flags;

#[derive(Parser)]
struct Arguments {
    /// The example to play
    #[arg(value_parser = by_name())]
    example: &'static Example,

    #[command(flatten)]
    flags: Flags,
}

fn by_name() -> impl TypedValueParser<Value = &'static Example> {
    PossibleValuesParser::new(EXAMPLES.iter().map(|example| example.name))
        .try_map(|name| examples::find(&name).ok_or("there is no such example"))
}

fn main() -> ExitCode {
    let Arguments { example, flags } = Arguments::parse();
    greenroom_host::start_logging();
    greenroom_host::conclude((example.host)().play(flags))
}

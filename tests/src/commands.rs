//! Reading errors, and running palette commands. `exec` stands for a session, so that this library
//! does not depend on the host.

use greenroom_abstractions::{Result, describe};
use serde_json::Value;

/// An error, its causes and those related to it.
#[track_caller]
pub fn message<T>(result: Result<T>) -> String {
    let error = result.err().expect("it fails");
    let related = error.related().into_iter().flatten().map(ToString::to_string);
    std::iter::once(describe(error.as_ref())).chain(related).collect::<Vec<_>>().join("\n")
}

/// Asserts that the text has each of the parts.
#[track_caller]
pub fn assert_says(text: impl AsRef<str>, parts: &[&str]) {
    let text = text.as_ref();
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in: {text}");
    }
}

/// Runs commands that must succeed, and gives the last one's result.
#[track_caller]
pub fn run_commands(commands: &[&str], mut exec: impl FnMut(&str) -> Result<Value>) -> Value {
    let mut last = Value::Null;
    for command in commands {
        match exec(command) {
            Ok(result) => last = result,
            Err(error) => panic!("{command}: {error:?}"),
        }
    }
    last
}

/// The game's state at a JSON pointer.
#[track_caller]
pub fn state_at(pointer: &str, exec: impl FnMut(&str) -> Result<Value>) -> Value {
    let mut dump = run_commands(&["state.dump"], exec);
    match dump.pointer_mut(pointer) {
        Some(state) => state.take(),
        None => panic!("no {pointer} in {dump:#}"),
    }
}

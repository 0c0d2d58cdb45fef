//! Finding a command among the built-in ones and the game's own.

use greenroom_abstractions::{Order, Panic, Result, Signature};

use super::{CommandError, Outcome, built_in::COMMANDS, control, parse};
use crate::{Frame, Session};

/// Every command, with the values that its arguments can take now.
pub(crate) fn signatures(frame: &Frame) -> Vec<Signature> {
    let built_in = COMMANDS.iter().map(|command| command.signature(Some(frame)));
    built_in.chain(own(frame).map(|(_, signature)| signature)).collect()
}

/// The game's commands: its own id for each, and how it is called here.
fn own(frame: &Frame) -> impl Iterator<Item = (String, Signature)> + use<> {
    frame.game.tools().commands.into_iter().map(|mut signature| {
        let id = signature.id.clone();
        // Scripts rely on the built-in names.
        if COMMANDS.iter().any(|command| command.id == id) {
            signature.id = format!("game.{id}");
        }
        (id, signature)
    })
}

impl Session {
    /// Begins the command on a line.
    pub(crate) fn begin(&mut self, line: &str) -> Result<Outcome> {
        let (name, text) = parse::parse(line)?;
        let arguments = |signature: &Signature| {
            parse::arguments(text, signature.parameters.len())
                .ok_or_else(|| CommandError::Usage(signature.usage()))
        };
        if let Some(command) = COMMANDS.iter().find(|command| command.id == name) {
            return Panic::catch(|| command.run(self, text));
        }
        if let Some((id, signature)) = own(&self.frame).find(|(_, signature)| signature.id == name)
        {
            return control::obey(self, Order::Run { id, arguments: arguments(&signature)? });
        }
        let known = signatures(&self.frame);
        Err(CommandError::unknown("command", name, known.iter().map(|it| it.id.as_str())).into())
    }
}

//! What crosses between the game and the host's services and jobs.

use greenroom_abstractions::{Envelope, Message, Problem, Result, SharedError};
use greenroom_state::Snapshot;

use super::Engine;
use crate::{Context, GameError};

/// A type of message that the game receives.
pub(crate) struct MessageType {
    name: &'static str,
    send: fn(&Envelope, &mut Context) -> Result,
}

impl Context {
    pub(crate) fn register_message<M: Message>(&mut self) -> Result {
        let name = M::schema().name();
        if self.catalog.messages.iter().any(|other| other.name == name) {
            return Err(GameError::Duplicate { kind: "message", name: name.into() }.into());
        }
        let send = |envelope: &Envelope, ctx: &mut Context| {
            envelope.open::<M>()?.into_iter().for_each(|message| ctx.send(message));
            Ok(())
        };
        self.catalog.messages.push(MessageType { name, send });
        Ok(())
    }
}

impl Engine {
    /// Sends a message on as an event. One that cannot be read is the host's mistake, and only reported.
    pub(super) fn receive(&mut self, envelope: &Envelope) {
        let (ctx, name) = (&mut self.context, envelope.name());
        let sent = match ctx.catalog.messages.iter().find(|it| it.name == name) {
            Some(message_type) => (message_type.send)(envelope, ctx),
            None => {
                let registered = ctx.catalog.messages.iter().map(|it| it.name).collect();
                Err(GameError::Unregistered { kind: "message", name: name.into(), registered }
                    .into())
            }
        };
        ctx.outbox
            .problems
            .extend(sent.err().map(|error| Problem::Message(SharedError::new(error))));
    }

    /// Writes what the latest owner to share this name shares.
    pub(super) fn shared(&mut self, name: &str, snapshot: &mut Snapshot) -> Result {
        let found = self.declared_tools.shares.iter().rfind(|(_, other, _)| *other == name);
        found.map(|(.., share)| share.clone()).map_or(Ok(()), |share| share(self, snapshot))
    }
}

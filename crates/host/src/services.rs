//! Messages between the game and the services of its host.

use std::{
    collections::HashMap,
    sync::mpsc::{Receiver, Sender, channel},
};

use greenroom_abstractions::{Envelope, Message, Panic, Result};
use miette::WrapErr;

use crate::{HostError, shared::SharedTypes};

/// Sends messages to the game, from any thread. Each arrives as an event in a later tick, once the
/// game has a scene, and is recorded like any input.
#[derive(Clone)]
pub struct Mailbox(Sender<Envelope>);

impl Mailbox {
    /// Sends a message. Once the game has ended, that does nothing.
    pub fn post(&self, message: &impl Message) -> Result {
        _ = self.0.send(Envelope::new(message)?);
        Ok(())
    }
}

type Service = Box<dyn FnMut(&Envelope, &Mailbox) -> Result>;

pub(crate) struct Services {
    /// By the name of the message that each takes.
    services: HashMap<&'static str, Service>,
    pub(crate) mailbox: Mailbox,
    posted: Receiver<Envelope>,
    pub(crate) shared_types: SharedTypes,
}

impl Services {
    pub(crate) fn new() -> Self {
        let (sender, posted) = channel();
        Self {
            services: HashMap::new(),
            mailbox: Mailbox(sender),
            posted,
            shared_types: SharedTypes::default(),
        }
    }

    pub(crate) fn add<M: Message>(
        &mut self,
        mut service: impl FnMut(M, &Mailbox) -> Result + 'static,
    ) -> Result<(), HostError> {
        let name = M::schema().name();
        let service = move |envelope: &Envelope, mailbox: &Mailbox| {
            envelope.open()?.map_or(Ok(()), |message| service(message, mailbox))
        };
        match self.services.insert(name, Box::new(service)) {
            Some(_) => Err(HostError::TwoServices(name)),
            None => Ok(()),
        }
    }

    pub(crate) fn deliver(&mut self, envelope: &Envelope) -> Result {
        let name = envelope.name();
        let service =
            self.services.get_mut(name).ok_or_else(|| HostError::NoService(name.into()))?;
        Panic::catch(|| service(envelope, &self.mailbox))
            .wrap_err_with(|| format!("the service for `{name}` failed"))
    }

    /// What has been posted to the game since the last call.
    pub(crate) fn collect(&self) -> impl Iterator<Item = Envelope> {
        self.posted.try_iter()
    }
}

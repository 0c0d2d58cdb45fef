use std::{
    any::{Any, TypeId, type_name},
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
};

use greenroom_base::{LendsOwners, Owner, Result};

use crate::{
    EventError, Flow, Subscription, Terms,
    cascade::{Cascade, Cause},
    handlers::Handlers,
    property::Binding,
    terms::Rank,
};

/// Queues events of any type, and delivers each to the handlers of its type, with the context `C`.
pub struct EventBus<C> {
    channels: BTreeMap<TypeId, Channel<C>>,
    pub(crate) queue: VecDeque<Queued<C>>,
    pub(crate) bindings: Handlers<Box<dyn Binding<C>>>,
    /// The subscriptions that have an owner, by that and their serial.
    owned: BTreeMap<(Owner, u64), Subscription>,
    next_serial: u64,
    pub(crate) cascade: Cascade,
    pub(crate) is_dispatching: bool,
}

/// An event's place in the queue. Its payload waits in its channel, so that it needs no box.
pub(crate) struct Queued<C> {
    pub(crate) deliver: fn(&mut C, Cause) -> Result<(), EventError>,
    pub(crate) cause: Cause,
}

/// A handler without its event's type, so that the bus's own code is not compiled for each type.
type Handler<C> = Box<dyn FnMut(&mut C, &dyn Any) -> Result<Flow>>;

const FILED: &str = "a channel is filed under its type";

/// Everything that concerns one type of event.
struct Channel<C> {
    payloads: Box<dyn Payloads>,
    handlers: Handlers<Handler<C>>,
}

impl<C: AsMut<Self> + 'static> EventBus<C> {
    /// Queues an event for the next [`dispatch`](Self::dispatch), or for the one under way.
    pub fn send<E: 'static>(&mut self, event: E) {
        self.payloads().push_back(event);
        self.queue.push_back(Queued { deliver: Self::deliver::<E>, cause: self.cascade.send() });
    }

    /// Subscribes a handler on the default [`Terms`].
    pub fn on<E: 'static, R: Into<Flow>>(
        &mut self,
        handler: impl FnMut(&mut C, &E) -> Result<R> + 'static,
    ) -> Subscription {
        self.subscribe(Terms::default(), handler)
    }

    /// Subscribes a handler. It returns `Ok(())`, or `Ok(Flow::Stop)` to keep the event from the rest.
    pub fn subscribe<E: 'static, R: Into<Flow>>(
        &mut self,
        terms: Terms,
        mut handler: impl FnMut(&mut C, &E) -> Result<R> + 'static,
    ) -> Subscription {
        let subscription = self.next_subscription(Some(TypeId::of::<E>()), terms);
        let handler: Handler<C> = Box::new(move |context, event| {
            handler(context, event.downcast_ref().expect(FILED)).map(Into::into)
        });
        self.channel::<E>().handlers.insert(subscription.rank, terms, handler);
        subscription
    }

    /// Subscribes a handler that is given its owner too, so it can be one of the owner's methods.
    pub fn subscribe_as<O: 'static, E: 'static, R: Into<Flow>>(
        &mut self,
        owner: Owner,
        terms: Terms,
        mut handler: impl FnMut(&mut O, &mut C, &E) -> Result<R> + 'static,
    ) -> Subscription
    where
        C: LendsOwners,
    {
        let absent = move || Err(EventError::Owner { owner, expected: type_name::<O>() }.into());
        self.subscribe(terms.owner(owner), move |context: &mut C, event: &E| {
            let lent = context.lend(owner, |lent, context| {
                lent.downcast_mut().map_or_else(absent, |owner| handler(owner, context, event))
            });
            lent.unwrap_or_else(absent)
        })
    }

    /// Ends a subscription or a binding, and says whether it was still on.
    pub fn unsubscribe(&mut self, subscription: Subscription) -> bool {
        let Subscription { event, rank } = subscription;
        let terms = match event {
            Some(event) => self.channels.get_mut(&event).and_then(|it| it.handlers.remove(rank)),
            None => self.bindings.remove(rank),
        };
        if let Some(owner) = terms.and_then(|terms| terms.owner) {
            self.owned.remove(&(owner, rank.serial));
        }
        terms.is_some()
    }

    /// Ends every subscription and binding of an owner.
    pub fn release(&mut self, owner: Owner) {
        let all = (owner, 0)..=(owner, u64::MAX);
        let owned: Vec<_> = self.owned.range(all).map(|(_, &subscription)| subscription).collect();
        for subscription in owned {
            self.unsubscribe(subscription);
        }
    }

    /// How many subscriptions and bindings there are.
    pub fn subscriptions(&self) -> usize {
        self.bindings.len() + self.channels.values().map(|it| it.handlers.len()).sum::<usize>()
    }

    /// Drops the events that are waiting.
    pub fn discard_queued(&mut self) {
        self.queue.clear();
        self.channels.values_mut().for_each(|channel| channel.payloads.clear());
    }

    pub(crate) fn next_subscription(
        &mut self,
        event: Option<TypeId>,
        terms: Terms,
    ) -> Subscription {
        let rank = Rank { priority: Reverse(terms.priority), serial: self.next_serial };
        let subscription = Subscription { event, rank };
        self.next_serial += 1;
        if let Some(owner) = terms.owner {
            self.owned.insert((owner, rank.serial), subscription);
        }
        subscription
    }

    pub(crate) fn payloads<E: 'static>(&mut self) -> &mut VecDeque<E> {
        (self.channel::<E>().payloads.as_mut() as &mut dyn Any).downcast_mut().expect(FILED)
    }

    /// The handlers of a type that has been sent.
    pub(crate) fn handlers(&mut self, event: TypeId) -> &mut Handlers<Handler<C>> {
        &mut self.channels.get_mut(&event).expect(FILED).handlers
    }

    fn channel<E: 'static>(&mut self) -> &mut Channel<C> {
        self.open(TypeId::of::<E>(), || Box::new(VecDeque::<E>::new()))
    }

    fn open(&mut self, event: TypeId, payloads: fn() -> Box<dyn Payloads>) -> &mut Channel<C> {
        let new = || Channel { payloads: payloads(), handlers: Handlers::default() };
        self.channels.entry(event).or_insert_with(new)
    }
}

impl<C> Default for EventBus<C> {
    fn default() -> Self {
        Self {
            channels: BTreeMap::new(),
            queue: VecDeque::new(),
            bindings: Handlers::default(),
            owned: BTreeMap::new(),
            next_serial: 0,
            cascade: Cascade::default(),
            is_dispatching: false,
        }
    }
}

/// The waiting events of one type.
trait Payloads: Any {
    fn clear(&mut self);
}

impl<E: 'static> Payloads for VecDeque<E> {
    fn clear(&mut self) {
        VecDeque::clear(self);
    }
}

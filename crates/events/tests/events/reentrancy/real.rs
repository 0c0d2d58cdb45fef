use std::panic::resume_unwind;

use greenroom_events::{EventBus, Flow, Owner, Result, Subscription, Terms};

use super::{Action, Bus, Ending, Play, Wish};

#[derive(Default)]
pub(super) struct Real {
    pub(super) bus: EventBus<Real>,
    pub(super) play: Play,
    subscriptions: Vec<Subscription>,
}

struct Event<const TOPIC: usize>(u32);

fn owner(instance: u64) -> Owner {
    Owner { name: "level".into(), instance }
}

impl AsMut<EventBus<Self>> for Real {
    fn as_mut(&mut self) -> &mut EventBus<Self> {
        &mut self.bus
    }
}

impl Real {
    fn subscribe(&mut self, wish: Wish) -> Subscription {
        let id = self.subscriptions.len();
        let run = move |this: &mut Self, heard| -> Result<Flow> {
            match this.handle(id, wish.script, heard) {
                Ending::Continue => Ok(Flow::Continue),
                Ending::Stop => Ok(Flow::Stop),
                Ending::Error => miette::bail!("it went wrong"),
                Ending::Panic => resume_unwind(Box::new("it blew up")),
            }
        };
        let terms = Terms::default().priority(wish.priority);
        let terms = wish.owner.map_or(terms, |instance| terms.owner(owner(instance)));
        let terms = if wish.once { terms.once() } else { terms };
        match wish.topic {
            0 => self.bus.subscribe(terms, move |this, it: &Event<0>| run(this, it.0.to_string())),
            1 => self.bus.subscribe(terms, move |this, it: &Event<1>| run(this, it.0.to_string())),
            _ => EventBus::bind(
                self,
                terms,
                |this| Ok(&this.play.property),
                move |this, change| {
                    run(this, format!("{} -> {}", change.old, change.new)).map(drop)
                },
            )
            .expect("the property can be read"),
        }
    }
}

impl Bus for Real {
    fn play(&mut self) -> &mut Play {
        &mut self.play
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Send(topic) => {
                self.play.sent += 1;
                match topic {
                    0 => self.bus.send(Event::<0>(self.play.sent)),
                    _ => self.bus.send(Event::<1>(self.play.sent)),
                }
            }
            Action::Set(value) => self.play.property = value,
            Action::Subscribe(wish) => {
                let subscription = self.subscribe(wish);
                self.subscriptions.push(subscription);
            }
            Action::Unsubscribe(back) => {
                let subscription = self.subscriptions.iter().rev().nth(back);
                let was_on = subscription.is_some_and(|&it| self.bus.unsubscribe(it));
                self.play.log.push(format!("was on: {was_on}"));
            }
            Action::Release(instance) => self.bus.release(owner(instance)),
            Action::Dispatch => {
                let is_ok = EventBus::dispatch(self).is_ok();
                self.play.log.push(format!("dispatched: {is_ok}"));
            }
        }
    }
}

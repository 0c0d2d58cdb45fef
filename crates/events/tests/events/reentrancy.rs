//! Random handlers that use the bus from inside it, beside a model of the documented order.

use std::{collections::VecDeque, panic::resume_unwind};

use greenroom_events::{EventBus, Flow, Owner, Result, Subscription, Terms};
use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};

const SCRIPTS: usize = 5;
/// The topic of the one property. Those below it are types of event.
const PROPERTY: usize = 2;
/// How many actions the handlers of one dispatch may take, which keeps it below the depth limit.
const FUEL: u32 = 40;

#[derive(Clone, Copy, Debug)]
enum Action {
    Send(usize),
    Set(u32),
    Subscribe(Wish),
    /// Counts back from the latest subscription.
    Unsubscribe(usize),
    Release(u64),
    Dispatch,
}

#[derive(Clone, Copy, Debug)]
struct Wish {
    topic: usize,
    script: usize,
    priority: i32,
    once: bool,
    owner: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    Continue,
    Stop,
    Error,
    Panic,
}

/// What a handler does, and how it ends.
type Script = (Vec<Action>, Ending);

/// What the real bus and the model each keep for the handlers.
#[derive(Clone, Default)]
struct Play {
    scripts: Vec<Script>,
    fuel: u32,
    sent: u32,
    property: u32,
    log: Vec<String>,
}

trait Bus {
    fn play(&mut self) -> &mut Play;
    fn act(&mut self, action: Action);

    fn handle(&mut self, id: usize, script: usize, heard: String) -> Ending {
        self.play().log.push(format!("#{id} hears {heard}"));
        let (actions, ending) = self.play().scripts[script].clone();
        for action in actions {
            let Some(fuel) = self.play().fuel.checked_sub(1) else { break };
            self.play().fuel = fuel;
            self.act(action);
        }
        ending
    }
}

#[derive(Default)]
struct Real {
    bus: EventBus<Real>,
    play: Play,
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

#[derive(Default)]
struct Model {
    play: Play,
    queue: VecDeque<(usize, u32)>,
    /// Every subscription that was ever made, until it ends, with the property as it last knew it.
    handlers: Vec<Option<(Wish, u32)>>,
    is_dispatching: bool,
}

impl Model {
    /// Who listens at this moment, in running order.
    fn audience(&self, topic: usize) -> Vec<usize> {
        let wishes = self.handlers.iter().enumerate().filter_map(|(id, it)| Some((id, (*it)?.0)));
        let mut wishes: Vec<_> = wishes.filter(|(_, wish)| wish.topic == topic).collect();
        wishes.sort_by_key(|(_, wish)| -wish.priority);
        wishes.into_iter().map(|(id, _)| id).collect()
    }

    /// Gives nothing if the handler failed.
    fn call(&mut self, id: usize, heard: String) -> Option<Ending> {
        let Some((wish, _)) = self.handlers[id] else { return Some(Ending::Continue) };
        self.handlers[id] = (!wish.once).then_some((wish, self.play.property));
        Some(self.handle(id, wish.script, heard))
            .filter(|it| matches!(it, Ending::Continue | Ending::Stop))
    }

    fn drain(&mut self) -> Option<()> {
        loop {
            while let Some((topic, payload)) = self.queue.pop_front() {
                for id in self.audience(topic) {
                    if self.call(id, payload.to_string())? == Ending::Stop {
                        break;
                    }
                }
            }
            let lines = self.play.log.len();
            for id in self.audience(PROPERTY) {
                let new = self.play.property;
                if let Some((_, old)) = self.handlers[id].filter(|&(_, old)| old != new) {
                    self.call(id, format!("{old} -> {new}"))?;
                }
            }
            if self.play.log.len() == lines {
                return Some(());
            }
        }
    }
}

impl Bus for Model {
    fn play(&mut self) -> &mut Play {
        &mut self.play
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Send(topic) => {
                self.play.sent += 1;
                self.queue.push_back((topic, self.play.sent));
            }
            Action::Set(value) => self.play.property = value,
            Action::Subscribe(wish) => self.handlers.push(Some((wish, self.play.property))),
            Action::Unsubscribe(back) => {
                let was_on =
                    self.handlers.iter_mut().rev().nth(back).and_then(Option::take).is_some();
                self.play.log.push(format!("was on: {was_on}"));
            }
            Action::Release(instance) => {
                for handler in &mut self.handlers {
                    handler.take_if(|(wish, _)| wish.owner == Some(instance));
                }
            }
            Action::Dispatch => {
                let is_nested = std::mem::replace(&mut self.is_dispatching, true);
                let is_ok = is_nested || self.drain().is_some();
                self.is_dispatching = is_nested;
                self.play.log.push(format!("dispatched: {is_ok}"));
            }
        }
    }
}

fn action() -> impl Strategy<Value = Action> {
    let wish = (0..=PROPERTY, 0..SCRIPTS, -1..=1, prop::bool::weighted(0.25), option::of(1..4_u64))
        .prop_map(|(topic, script, priority, once, owner)| Wish {
            topic,
            script,
            priority,
            once,
            owner,
        });
    prop_oneof![
        5 => (0..PROPERTY).prop_map(Action::Send),
        2 => (0..3_u32).prop_map(Action::Set),
        6 => wish.prop_map(Action::Subscribe),
        2 => (0..8_usize).prop_map(Action::Unsubscribe),
        1 => (1..4_u64).prop_map(Action::Release),
        2 => Just(Action::Dispatch),
    ]
}

fn script() -> impl Strategy<Value = Script> {
    let ending = prop_oneof![
        20 => Just(Ending::Continue),
        4 => Just(Ending::Stop),
        1 => Just(Ending::Error),
        1 => Just(Ending::Panic),
    ];
    (vec(action(), 0..4), ending)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn handlers_that_use_the_bus_keep_the_documented_order(
        scripts in vec(script(), SCRIPTS),
        actions in vec(action(), 0..40),
    ) {
        let (mut real, mut model) = (Real::default(), Model::default());
        (real.play.scripts, model.play.scripts) = (scripts.clone(), scripts);
        for action in actions.into_iter().chain([Action::Dispatch]) {
            for bus in [&mut real as &mut dyn Bus, &mut model] {
                bus.play().fuel = FUEL;
                bus.play().log.clear();
                bus.act(action);
            }
            prop_assert_eq!(&real.play.log, &model.play.log);
            prop_assert_eq!(real.bus.subscriptions(), model.handlers.iter().flatten().count());
        }
    }
}

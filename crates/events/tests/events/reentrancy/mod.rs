//! Random handlers that use the bus from inside it, beside a model of the documented order.

mod model;
mod real;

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
        let (mut real, mut model) = (real::Real::default(), model::Model::default());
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

//! A game that goes back in place must go on exactly as a new one that resumes from there.

use greenroom_abstractions::{
    AssetRequest, AssetUpdate, Inbox, InputEvent, IntoPlayable, Key, Order, Outbox, Playable,
    Request,
};
use greenroom_assets::AssetCache;
use greenroom_state::Snapshot;

/// How long the two are compared after each rollback.
const TICKS: usize = 10;

/// Plays a game from a scene, with `keys` going down and up at random. So many times it goes back to
/// some earlier state, on any branch, and is compared tick by tick with a game that was resumed there.
///
/// Gives how often it went back in place. The other times it must have been left as it was.
pub fn assert_rolls_back_as_it_resumes<G: IntoPlayable>(
    game: impl Fn() -> G,
    mut assets: AssetCache,
    scene: Option<&str>,
    keys: &[Key],
    rounds: usize,
) -> usize {
    let new_game = || game().into_playable().expect("the game is whole");
    let (mut played, mut dice) = (Driven::new(new_game()), Dice(1));
    played.settle(&mut assets);
    if let Some(scene) = scene {
        played.game.obey(&Order::Goto(scene.into())).expect("the game has that scene");
        played.settle(&mut assets);
    }

    let (mut states, mut in_place) = (Vec::new(), 0);
    for round in 0..rounds {
        for _ in 0..=dice.below(2 * TICKS) {
            states.push(played.tick(&dice.input(keys), &mut assets).0);
        }
        let (before, state) = (played.state(), &states[dice.below(states.len())]);
        if !played.game.roll_back(state).expect("its own state fits") {
            assert_eq!(played.state().difference(&before), None, "round {round} changed it");
            continue;
        }
        in_place += 1;
        assert_eq!(played.state().difference(state), None, "in round {round}");

        let inputs = Vec::from_iter((0..TICKS).map(|_| dice.input(keys)));
        let expected = resume(new_game(), state, &inputs, &mut assets);
        for (tick, (input, expected)) in inputs.iter().zip(expected).enumerate() {
            let (state, requests) = played.tick(input, &mut assets);
            assert_eq!(state.difference(&expected.0), None, "in tick {tick} of round {round}");
            assert_eq!(requests, expected.1, "in tick {tick} of round {round}");
        }
    }
    in_place
}

/// The state after a tick, and what the tick asked for besides assets.
type Ticked = (Snapshot, Vec<Request>);

/// Takes a game's requests for assets, and appends the answers.
trait Load {
    fn load(&mut self, requests: Vec<AssetRequest>, updates: &mut Vec<AssetUpdate>);
}

impl Load for AssetCache {
    fn load(&mut self, requests: Vec<AssetRequest>, updates: &mut Vec<AssetUpdate>) {
        requests.into_iter().for_each(|request| self.request(request));
        self.wait_until_idle();
        self.poll(updates, &mut Vec::new());
    }
}

impl Load for greenroom_assets::Staging<'_> {
    fn load(&mut self, requests: Vec<AssetRequest>, updates: &mut Vec<AssetUpdate>) {
        requests.into_iter().for_each(|request| self.request(request));
        assert!(Self::load(self, updates), "the assets are on this machine");
    }
}

fn resume(
    mut game: Box<dyn Playable>,
    state: &Snapshot,
    inputs: &[Vec<InputEvent>],
    assets: &mut AssetCache,
) -> Vec<Ticked> {
    game.resume(state).expect("its own state fits");
    let (mut resumed, mut staging) = (Driven::new(game), assets.stage());
    staging.begin_game();
    while !resumed.game.status().is_running {
        resumed.tick(&[], &mut staging);
    }
    inputs.iter().map(|input| resumed.tick(input, &mut staging)).collect()
}

/// A game, and the assets that are on their way to it.
struct Driven {
    game: Box<dyn Playable>,
    inbox: Inbox,
}

impl Driven {
    fn new(game: Box<dyn Playable>) -> Self {
        Self { game, inbox: Inbox::default() }
    }

    fn settle(&mut self, assets: &mut AssetCache) {
        while !self.game.status().has_scene || self.game.status().is_switching {
            self.tick(&[], assets);
        }
    }

    fn tick(&mut self, input: &[InputEvent], assets: &mut impl Load) -> Ticked {
        let (mut outbox, mut wanted, mut others) = (Outbox::default(), Vec::new(), Vec::new());
        self.inbox.input.extend(input);
        self.game.tick(&self.inbox, &mut outbox).expect("the game runs");
        self.inbox.clear();
        for request in outbox.requests {
            match request {
                Request::Assets(request) => wanted.push(request),
                other => others.push(other),
            }
        }
        assets.load(wanted, &mut self.inbox.assets);
        let is_running = self.game.status().is_running;
        (if is_running { self.state() } else { Snapshot::default() }, others)
    }

    fn state(&self) -> Snapshot {
        self.game.snapshot().expect("the game can be captured")
    }
}

/// A linear congruential generator.
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % end
    }

    /// Up to two events, so that a key may be tapped or pressed twice within a tick.
    fn input(&mut self, keys: &[Key]) -> Vec<InputEvent> {
        let count = self.below(4).saturating_sub(1);
        let event = |_| {
            let key = keys[self.below(keys.len())].into();
            [InputEvent::Pressed(key), InputEvent::Released(key)][self.below(2)]
        };
        (0..count).map(event).collect()
    }
}

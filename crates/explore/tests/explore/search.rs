//! What lies behind a long chain of right moves is found, and random input does not find it.

mod dressing;
mod games;
mod reach;

use games::WON;
use greenroom::{describe, prelude::*};
use greenroom_explore::{Options, Outcome, Rig, Run, Search};
use greenroom_host::{Flags, Host};

type Make = fn() -> Game;

fn rig(game: Make) -> Rig {
    Host::new(game).rig(Flags::default()).expect("the game is well defined")
}

fn explore(game: fn() -> Game, configure: impl FnOnce(&mut Options)) -> Outcome {
    let mut options = Options::default();
    configure(&mut options);
    greenroom_explore::explore(rig(game), &options).expect("the game can be explored")
}

/// A search without the checks for faults, whose ticks are all its own.
struct Player {
    run: Run,
    search: Search,
}

impl Player {
    fn new(game: fn() -> Game, configure: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        configure(&mut options);
        let mut run = Run::start(rig(game)).expect("the game starts");
        Self { search: Search::new(&options, &mut run).expect("the goal can be read"), run }
    }

    /// Plays until it has run so many ticks, and says whether it won before that.
    fn wins(&mut self, ticks: u64) -> bool {
        let Self { run, search } = self;
        while run.ticks() < ticks {
            search.begin(run).expect("every state loads");
            while !run.has_quit()
                && let Some(input) = search.next_input(run)
            {
                if let Err(error) = run.tick(&input) {
                    assert!(describe(error.as_ref()).contains(WON), "{error:?}");
                    return true;
                }
                search.observe(run).expect("every state can be captured");
            }
        }
        false
    }
}

#[track_caller]
fn assert_three_seeds_win(game: Make, ticks: u64) {
    for seed in 0..3 {
        let mut player = Player::new(game, |options| options.seed = seed);
        assert!(player.wins(ticks), "seed {seed} does not win");
        println!("seed {seed} wins after {} ticks", player.run.ticks());
    }
}

#[track_caller]
fn assert_only_a_search_wins(game: Make, ticks: u64) {
    assert_three_seeds_win(game, ticks);
    assert!(!Player::new(game, |options| options.is_random = true).wins(ticks));
}

#[test]
fn a_combination_of_24_actions_is_found() {
    assert_only_a_search_wins(games::dial, 30_000);
}

#[test]
fn a_hint_shows_progress_that_the_fields_hide() {
    assert!(Player::new(|| games::safe(true), |_| {}).wins(12_000));
    assert!(!Player::new(|| games::safe(false), |_| {}).wins(12_000));
}

#[test]
#[ignore = "it takes some seconds"]
fn combinations_of_clicks_of_raw_keys_and_of_two_players_are_found() {
    for game in [games::keypad, games::cheat, games::duet] {
        assert_only_a_search_wins(game, 40_000);
    }
}

#[test]
#[ignore = "it takes a minute"]
fn a_maze_of_keys_and_doors_behind_a_menu_is_got_through() {
    assert_only_a_search_wins(games::maze, 200_000);
}

#[test]
#[ignore = "it takes a minute"]
fn a_pushing_puzzle_with_an_undo_stack_is_solved() {
    // It is small enough for random input to solve as well.
    assert_three_seeds_win(games::store, 150_000);
}

#[test]
#[ignore = "it takes a minute"]
fn a_platform_level_is_crossed() {
    assert_only_a_search_wins(games::ledges, 250_000);
}

#[test]
fn a_search_is_the_same_each_time_and_another_seed_is_another_search() {
    let play = |seed| {
        let mut player = Player::new(games::maze, |options| options.seed = seed);
        player.wins(2_000);
        (player.run.trail(), player.search.coverage())
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1).0, play(2).0);
}

#[test]
fn the_archive_keeps_to_its_memory_and_still_gets_there() {
    const MEMORY: usize = 80_000;
    let mut player = Player::new(games::dial, |options| options.memory = MEMORY);
    let start = player.run.checkpoint().expect("it can be captured").expect("it is settled");
    assert!(player.wins(60_000));
    let mut roomy = Player::new(games::dial, |_| {});
    assert!(roomy.wins(60_000));
    let bytes = |player: &Player| player.search.coverage().kept * start.bytes();
    assert!(bytes(&player) < MEMORY && bytes(&roomy) > MEMORY, "{}", bytes(&roomy));
}

#[test]
fn a_search_goes_on_from_what_another_has_found() {
    let mut first = Player::new(games::dial, |_| {});
    let mut found = Vec::new();
    while !first.wins(first.run.ticks() + 1) {
        found.append(&mut first.search.take_discoveries());
        assert!(first.run.ticks() < 60_000);
    }
    let mut second = Player::new(games::dial, |options| options.seed = 9);
    for checkpoint in found {
        second.search.adopt(&mut second.run, checkpoint).expect("it is the same game");
    }
    assert!(second.search.take_discoveries().is_empty());
    assert!(second.wins(60_000));
    let mut alone = Player::new(games::dial, |options| options.seed = 9);
    assert!(!alone.wins(second.run.ticks()));
}

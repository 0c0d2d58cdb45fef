use greenroom::prelude::*;
use greenroom_explore::{Goal, Outcome, Run};
use serde::{Deserialize, Serialize};

use super::{Player, explore, rig};

#[derive(Default, Serialize, Deserialize)]
enum Phase {
    #[default]
    Walking,
    Lost,
    Flash {
        at: i32,
    },
}

/// An open field, in which one column flashes for a tick when it is stepped on.
#[derive(Default, Serialize, Deserialize)]
struct Field {
    at: IVec2,
    height: f32,
    phase: Phase,
}

impl Scene for Field {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let way = ctx.input().direction().round().as_ivec2();
        self.at += way;
        self.height = self.at.y as f32 / 10.0;
        let is_on_spot = way != IVec2::ZERO && self.at.x == 3;
        let usual = if self.at.x < -5 { Phase::Lost } else { Phase::Walking };
        self.phase = if is_on_spot { Phase::Flash { at: 3 } } else { usual };
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Attic;

impl Scene for Attic {}

fn game() -> Game {
    Game::new("Field").start(Field::default()).scene(Attic)
}

fn reach(goal: &str, ticks: u64) -> Outcome {
    explore(game, |options| (options.reach, options.ticks) = (Some(goal.into()), ticks))
}

/// The length of the way that was found, which is played again here.
#[track_caller]
fn ticks_to(goal: &str, ticks: u64) -> usize {
    let way = reach(goal, ticks).reached.unwrap_or_else(|| panic!("{goal} was not reached"));
    let mut run = Run::start(rig(game)).expect("the game starts");
    run.replay(&way.inputs()).expect("the game is sound");
    let snapshot = run.snapshot().expect("it can be captured");
    assert!(Goal::parse(goal).expect("it is a goal").is_met(snapshot), "{goal}");
    way.len()
}

#[test]
fn a_goal_that_is_met_for_one_tick_counts_and_the_way_is_short() {
    assert_eq!(ticks_to(r#"scenes.field.phase={"Flash":{"at":3}}"#, 15_000), 3);
    assert_eq!(ticks_to("scenes.field.phase=\"Walking\"", 15_000), 0);
}

#[test]
fn numbers_compare_as_numbers() {
    assert_eq!(ticks_to("scenes.field.at.0 = -4.0", 15_000), 4);
    assert_eq!(ticks_to("scenes.field.height=1", 15_000), 10);
    assert_eq!(ticks_to("scenes.field.height=0.3", 15_000), 3);
}

#[test]
fn the_search_leans_towards_the_goal() {
    // The field has more places at this distance than the search has ticks.
    let mut player = Player::new(game, |it| it.reach = Some("scenes.field.at=[-310,170]".into()));
    while player.search.reached().is_none() {
        assert!(!player.wins(player.run.ticks() + 1) && player.run.ticks() < 40_000);
    }
}

#[test]
fn a_path_that_never_exists_is_said_to_be_so() {
    let outcome = reach("scenes.field.hieght=1", 500);
    let said = outcome.coverage.missing_path().expect("no state has it");
    assert!(said.contains("no `hieght`") && said.contains("`height`"), "{said}");
    assert!(outcome.reached.is_none() && outcome.coverage.to_string().contains(said));

    let outcome = reach("scenes.field.phase=\"Flying\"", 500);
    assert!(outcome.reached.is_none() && outcome.coverage.missing_path().is_none());
}

#[test]
fn a_goal_that_cannot_be_read_is_refused() {
    for (goal, expected) in
        [("a.b", "an `=`"), ("=1", "an `=`"), ("a=", "an `=`"), ("a=Won", "not JSON")]
    {
        let error = Goal::parse(goal).err().expect("it is no goal").to_string();
        assert!(error.contains(expected), "{goal}: {error}");
    }
}

#[test]
fn coverage_names_the_scenes_and_the_states() {
    let coverage = explore(game, |options| options.ticks = 3_000).coverage;
    let expected = "scenes reached: field\nscenes not reached: attic\n\
                    states reached:\n  scenes.field.phase: Lost, Walking";
    // A flash may be over before the state is read.
    assert_eq!(coverage.to_string().replace("Flash, ", ""), expected);

    let mut merged = explore(game, |options| options.ticks = 1).coverage;
    (0..2).for_each(|_| merged.merge(&coverage));
    assert_eq!(merged, coverage);
}

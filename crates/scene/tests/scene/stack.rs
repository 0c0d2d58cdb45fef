use greenroom_abstractions::describe;
use greenroom_scene::{
    AssetUpdate, Owner, Progress, Result, Scene, SceneError, Stage, Switch, SwitchKind,
};

use crate::theatre::{Act, DT, Point, Theatre};

fn owner(name: &'static str, instance: u64) -> Owner {
    Owner { name: name.into(), instance }
}

/// A switch to `door`, whose `enter` asks for `cellar`.
fn through_a_door() -> Switch<Theatre> {
    let mut door = Act::new("door");
    door.then = Some(Switch::replace(Act::new("cellar")));
    Switch::goto(door)
}

#[test]
fn a_second_switch_is_busy_and_changes_nothing() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.stage.request(Switch::goto(Act::with_assets("level")))?;
    for _ in 0..2 {
        let refusal = theatre.stage.request(Switch::push(Act::new("menu"))).unwrap_err();
        assert_eq!(refusal.to_string(), "switch 2 is still being prepared");
        theatre.tick()?;
    }
    theatre.stage.hear(&AssetUpdate::Ready(owner("level", 2)));
    theatre.tick()?;
    assert_eq!(theatre.states(), ["level#2 ready"]);
    assert_eq!(theatre.stage.request(Switch::pop())?, 3);
    Ok(())
}

#[test]
fn a_handler_of_the_start_finds_the_stage_busy() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.interrupts_with = Some(Switch::push(Act::new("menu")));
    theatre.switch(Switch::goto(Act::new("level")))?;
    assert_eq!(theatre.take_log()[..2], ["started 2 title level", "Err(Busy(2))"]);
    assert_eq!(theatre.states(), ["level#2 ready"]);
    Ok(())
}

#[test]
fn enter_may_ask_for_the_next_switch() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.switch(through_a_door())?;
    assert_eq!(theatre.states(), ["door#2 ready", "cellar#3 created"]);
    theatre.take_log();
    theatre.tick()?;
    assert_eq!(theatre.take_log()[0], "started 3 door cellar");
    assert_eq!(theatre.states(), ["cellar#3 ready"]);
    Ok(())
}

#[test]
fn the_switch_that_a_failed_commit_asked_for_is_dropped_with_it() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.faults = vec![Point::Enter];
    theatre.switch(through_a_door())?;
    assert_eq!(theatre.states(), ["title#1 ready"]);
    assert_eq!(theatre.why().unwrap(), "the scene `door` failed to enter: fault at Enter");
    assert!(theatre.take_log().contains(&"dispose cellar".to_owned()));
    Ok(())
}

#[test]
fn a_cache_may_answer_during_the_request() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.answers_at_once = true;
    theatre.switch(Switch::goto(Act::with_assets("level")))?;
    assert_eq!(theatre.states(), ["level#2 ready"]);
    Ok(())
}

#[test]
fn progress_can_be_read_until_the_time_runs_out() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.switch(Switch::goto(Act::with_assets("level")).time_limit(2.0 * DT))?;
    let progress = Progress { loaded: 1, total: 4 };
    theatre.stage.hear(&AssetUpdate::Progress(owner("level", 2), progress));
    for _ in 0..3 {
        assert_eq!(theatre.stage.progress(), Some(progress));
        assert_eq!(theatre.states(), ["title#1 ready", "level#2 assetsLoading"]);
        theatre.tick()?;
    }
    assert_eq!(theatre.stage.progress(), None);
    assert_eq!(theatre.why().unwrap(), "`level` had 1 of its 4 assets when its 0.25 s ran out");
    assert_eq!(theatre.stage.last_report().unwrap().seconds_loading, 3.0 * DT);
    Ok(())
}

#[test]
fn a_guard_sees_the_route() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.stage.add_guard(|_, route| {
        assert_eq!((route.id, route.kind), (2, SwitchKind::Push));
        miette::bail!("no way from {} to {}", route.from.unwrap(), route.to.unwrap())
    });
    theatre.switch(Switch::push(Act::new("vault")))?;
    assert_eq!(
        theatre.why().unwrap(),
        "a guard refused the switch: no way from title#1 to vault#2"
    );
    Ok(())
}

#[test]
fn scenes_are_drawn_from_the_highest_solid_one() -> Result {
    let theatre = Theatre::with(&["title", "level", "menu", "submenu"])?;
    let mut canvas = String::new();
    Stage::draw(&theatre, &mut canvas, |canvas| canvas.push(' '))?;
    assert_eq!(canvas, "level menu submenu ");
    let covered = theatre.stage.states().map(|(owner, _)| theatre.stage.is_covered(owner));
    assert!(covered.eq([true, true, true, false]));
    Ok(())
}

#[test]
fn the_stack_has_a_limit() -> Result {
    let mut theatre = Theatre::with(&["menu"; Stage::<Theatre>::MAX_DEPTH])?;
    assert_eq!(theatre.why(), None);
    theatre.switch(Switch::push(Act::new("menu")))?;
    assert_eq!(theatre.why().unwrap(), "the stack already holds 256 scenes");
    Ok(())
}

#[test]
fn a_failed_update_is_the_error_of_the_tick_and_keeps_the_scene() -> Result {
    let mut theatre = Theatre::with(&["level"])?;
    (theatre.faults, theatre.faults_panic) = (vec![Point::Update], true);
    let error = theatre.tick().unwrap_err();
    assert_eq!(describe(&error), "the scene `level` failed to update: panicked: fault at Update");
    assert!(theatre.stage.scene(owner("level", 1)).is_some());
    Ok(())
}

#[test]
fn a_rollback_that_fails_is_the_error_of_the_tick() -> Result {
    for panics in [false, true] {
        let mut theatre = Theatre::with(&["title"])?;
        (theatre.faults, theatre.faults_panic) = (vec![Point::Enter, Point::RollBack], panics);
        let error = theatre.switch(Switch::goto(Act::new("level"))).unwrap_err();
        assert_eq!(error.to_string(), "could not undo a failed switch");
        assert_eq!(theatre.states(), ["title#1 ready"]);
    }
    Ok(())
}

#[test]
fn a_scene_cannot_drive_the_stage() -> Result {
    struct Meddler;
    impl Scene<Theatre> for Meddler {
        fn enter(&mut self, theatre: &mut Theatre) -> Result {
            assert!(matches!(theatre.tick(), Err(SceneError::Reentered)));
            assert!(matches!(Stage::shut_down(theatre), Err(SceneError::Reentered)));
            Ok(())
        }
    }
    let mut theatre = Theatre::with(&["title"])?;
    theatre.switch(Switch::push(Meddler))?;
    assert_eq!(theatre.states(), ["title#1 ready", "meddler#2 ready"]);
    Ok(())
}

#[test]
fn shutting_down_ends_the_switch_and_then_every_scene_past_failures() -> Result {
    let mut theatre = Theatre::with(&["level", "menu"])?;
    theatre.switch(Switch::goto(Act::with_assets("boss")))?;
    theatre.take_log();
    theatre.faults = vec![Point::Leave(0)];

    let error = Stage::shut_down(&mut theatre).unwrap_err();
    assert_eq!(error.to_string(), "the scene `menu` failed to leave");
    assert_eq!(theatre.why().unwrap(), "the game stopped first");
    assert_eq!(
        theatre.take_log().join(", "),
        "dispose boss#3, rolled back 3, finished 3 false menu, report 3 false, \
         leave menu#2, dispose menu#2, heard leave menu#2, \
         leave level#1, dispose level#1, heard leave level#1"
    );
    assert!(
        theatre.states().is_empty() && theatre.sessions.is_empty() && theatre.owners.is_empty()
    );
    Stage::shut_down(&mut theatre)?;
    assert!(theatre.take_log().is_empty());
    Ok(())
}

#[test]
fn a_steady_tick_allocates_nothing_even_while_a_switch_loads() -> Result {
    let mut theatre = Theatre::with(&["title"])?;
    theatre.switch(Switch::goto(Act::with_assets("level")))?;
    let allocations =
        allocation_counter::measure(|| (0..100).for_each(|_| theatre.tick().unwrap()));
    assert_eq!(allocations.count_total, 0);
    Ok(())
}

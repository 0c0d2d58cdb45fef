use greenroom_scene::{Layout, Result, Stage, Switch};

use crate::theatre::{Act, DT, Theatre};

/// A new theatre from the other's layout, which goes through JSON. It has yet to re-enter.
fn restored(from: &Theatre) -> Result<Theatre> {
    let json = serde_json::to_string(&from.stage.layout()).expect("a layout is plain data");
    let layout: Layout = serde_json::from_str(&json).expect("it was just written");
    let mut theatre = Theatre::with(&[])?;
    Stage::restore(&mut theatre, layout, |owner| Ok(Box::new(Act::new(owner.name.as_str()))))?;
    Ok(theatre)
}

#[test]
fn a_restored_stack_is_set_up_and_does_not_enter_again() -> Result {
    let original = Theatre::with(&["level", "menu"])?;
    let mut theatre = restored(&original)?;
    assert_eq!(theatre.sessions, original.sessions);
    Stage::reenter(&mut theatre)?;
    assert_eq!(
        theatre.take_log(),
        ["setup level#1", "setup menu#2", "reenter level#1", "reenter menu#2"]
    );
    assert_eq!(theatre.states(), original.states());
    assert_eq!(theatre.stage.request(Switch::pop())?, 3);
    Ok(())
}

#[test]
fn a_switch_under_way_carries_on_without_starting_again() -> Result {
    let mut original = Theatre::with(&["title"])?;
    original.switch(Switch::goto(Act::new("level")).fade(4.0 * DT))?;
    let mut theatre = restored(&original)?;
    Stage::reenter(&mut theatre)?;
    assert_eq!(theatre.stage.layout(), original.stage.layout());

    theatre.take_log();
    for theatre in [&mut original, &mut theatre] {
        theatre.tick()?;
        assert_eq!(
            (theatre.states(), theatre.stage.fade_alpha()),
            (vec!["level#2 ready".into()], 1.0)
        );
    }
    assert_eq!(theatre.take_log()[..2], ["setup level#2", "leave title#1"]);
    Ok(())
}

#[test]
fn scenes_that_have_not_reentered_neither_run_nor_draw_nor_leave() -> Result {
    let mut theatre = restored(&Theatre::with(&["level"])?)?;
    assert_eq!(
        theatre.tick().unwrap_err().to_string(),
        "invalid transition: assetsLoading -> ready"
    );
    let mut canvas = String::new();
    Stage::draw(&theatre, &mut canvas, |_| {})?;
    Stage::shut_down(&mut theatre)?;

    assert_eq!((theatre.updated, canvas.as_str()), (None, ""));
    assert_eq!(theatre.take_log(), ["setup level#1", "dispose level#1"]);
    assert!(theatre.sessions.is_empty());
    Ok(())
}

#[test]
fn a_running_stage_refuses_to_be_restored_or_to_reenter() -> Result {
    let mut theatre = Theatre::with(&["level"])?;
    let layout = theatre.stage.layout();
    let refusal = Stage::restore(&mut theatre, layout, |_| Ok(Box::new(Act::new("other"))));
    assert_eq!(refusal.unwrap_err().to_string(), "invalid transition: ready -> created");
    assert_eq!(
        Stage::reenter(&mut theatre).unwrap_err().to_string(),
        "invalid transition: ready -> entering"
    );
    assert_eq!(theatre.states(), ["level#1 ready"]);
    Ok(())
}

#[test]
fn a_scene_that_cannot_be_restored_is_named() -> Result {
    let layout = Theatre::with(&["level"])?.stage.layout();
    let refusal = Stage::restore(&mut Theatre::default(), layout, |_| miette::bail!("it is gone"));
    assert_eq!(refusal.unwrap_err().to_string(), "the scene `level` failed to be restored");
    Ok(())
}

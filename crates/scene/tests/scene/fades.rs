use greenroom_scene::{AssetUpdate, Result, Switch};

use crate::theatre::{Act, DT, Point, Theatre};

/// The top scene and the curtain, after each of some ticks.
fn watch(theatre: &mut Theatre, ticks: usize) -> Result<String> {
    let mut frames = Vec::new();
    for _ in 0..ticks {
        theatre.tick()?;
        let top = theatre.stage.top().map_or("-", |top| top.name.as_str());
        frames.push(format!("{top} {}", theatre.stage.fade_alpha()));
    }
    Ok(frames.join(", "))
}

fn fade_to(act: Act) -> Switch<Theatre> {
    Switch::goto(act).fade(4.0 * DT)
}

#[test]
fn the_commit_happens_behind_the_closed_curtain() -> Result {
    let mut theatre = Theatre::with(&["a"])?;
    theatre.stage.request(fade_to(Act::new("b")))?;
    assert_eq!(watch(&mut theatre, 5)?, "a 0.5, b 1, b 0.5, b 0, b 0");
    Ok(())
}

#[test]
fn the_curtain_stays_open_until_the_assets_are_there() -> Result {
    let mut theatre = Theatre::with(&["a"])?;
    theatre.stage.request(fade_to(Act::with_assets("b")))?;
    assert_eq!(watch(&mut theatre, 3)?, "a 0, a 0, a 0");
    theatre.stage.hear(&AssetUpdate::Ready(theatre.stage.switching().unwrap().to.unwrap()));
    assert_eq!(watch(&mut theatre, 2)?, "a 0.5, b 1");
    Ok(())
}

#[test]
fn a_failed_switch_opens_the_curtain_again() -> Result {
    let mut theatre = Theatre::with(&["a"])?;
    theatre.faults = vec![Point::Enter];
    theatre.stage.request(fade_to(Act::new("b")))?;
    assert_eq!(watch(&mut theatre, 4)?, "a 0.5, a 1, a 0.5, a 0");
    Ok(())
}

#[test]
fn the_first_scene_only_fades_in_and_a_plain_switch_does_not_hold_that_up() -> Result {
    let mut theatre = Theatre::with(&[])?;
    theatre.stage.request(fade_to(Act::new("a")))?;
    assert_eq!(watch(&mut theatre, 1)?, "a 1");
    theatre.stage.request(Switch::goto(Act::new("b")))?;
    assert_eq!(watch(&mut theatre, 2)?, "b 0.5, b 0");
    Ok(())
}

#[test]
fn a_fade_that_is_no_duration_is_no_fade() -> Result {
    for seconds in [-1.0, f32::NAN, f32::INFINITY] {
        let mut theatre = Theatre::with(&["a"])?;
        theatre.stage.request(Switch::goto(Act::new("b")).fade(seconds))?;
        assert_eq!(watch(&mut theatre, 1)?, "b 0");
    }
    Ok(())
}

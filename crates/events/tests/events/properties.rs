use greenroom_base::describe;
use greenroom_events::{EventBus, Owner, Result, Terms};

use crate::Arena;

fn watched() -> Result<Arena> {
    let mut arena = Arena::default();
    EventBus::bind(
        &mut arena,
        Terms::default(),
        |arena| Ok(&arena.speed),
        |arena, change| arena.note(format!("{} -> {}", change.old, change.new)),
    )?;
    Ok(arena)
}

#[test]
fn only_a_real_change_is_heard() -> Result {
    let mut arena = watched()?;
    for speed in [0.0, 1.0, 1.0, f32::NAN, f32::NAN, 2.0] {
        arena.speed = speed;
        arena.dispatch()?;
    }
    assert_eq!(arena.log, ["0 -> 1", "1 -> NaN", "NaN -> 2"]);
    Ok(())
}

#[test]
fn a_change_that_is_undone_within_a_dispatch_is_none() -> Result {
    let mut arena = watched()?;
    arena.bus.on(|arena, &speed: &f32| {
        arena.speed = speed;
        Ok(())
    });
    [5.0_f32, 0.0].into_iter().try_for_each(|speed| arena.send(speed))?;
    arena.dispatch()?;
    assert!(arena.log.is_empty());
    Ok(())
}

#[test]
fn a_handler_may_clamp_its_own_property() -> Result {
    let mut arena = watched()?;
    EventBus::bind(
        &mut arena,
        Terms::default(),
        |arena| Ok(&arena.speed),
        |arena, change| {
            arena.speed = change.new.min(10.0);
            Ok(())
        },
    )?;
    arena.speed = 99.0;
    arena.dispatch()?;
    assert_eq!(arena.log, ["0 -> 99", "99 -> 10"]);
    Ok(())
}

#[test]
fn a_property_that_cannot_be_read_is_an_error_of_its_owner() -> Result {
    fn first_line(arena: &Arena) -> Result<&String> {
        arena.log.first().ok_or_else(|| miette::miette!("the log is empty"))
    }
    let (mut arena, terms) = (Arena::default(), Terms::default().owner(Owner::named("hud")));
    assert!(EventBus::bind(&mut arena, terms, first_line, |_, _| Ok(())).is_err());
    assert_eq!(arena.bus.subscriptions(), 0);

    arena.note("hello")?;
    EventBus::bind(&mut arena, terms, first_line, |_, _| Ok(()))?;
    arena.log.clear();
    let message = describe(&arena.dispatch().unwrap_err());
    assert!(
        message.starts_with("`hud` failed") && message.ends_with("the log is empty"),
        "{message}"
    );
    Ok(())
}

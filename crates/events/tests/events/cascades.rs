use greenroom_events::{EventBus, MAX_CASCADE_DEPTH, MAX_CASCADE_EVENTS, Result, Terms};

use crate::Arena;

struct Serve;
struct Ping;
struct Pong;
struct Echo;

/// The loop that a dispatch is cut for, without module paths.
fn cut(arena: &mut Arena) -> String {
    let message = arena.dispatch().expect_err("it is endless").to_string();
    let events = message.strip_prefix("events keep causing each other: ").expect("it is a cascade");
    events.replace("events::cascades::", "").replace("greenroom_events::property::", "")
}

#[test]
fn a_chain_may_be_exactly_as_deep_as_the_limit() -> Result {
    let mut arena = Arena::default();
    arena
        .bus
        .on(|arena, &left: &u32| if left > 1 { arena.send(left - 1) } else { arena.note("end") });
    arena.bus.send(MAX_CASCADE_DEPTH);
    arena.dispatch()?;
    arena.bus.send(MAX_CASCADE_DEPTH + 1);
    assert_eq!(cut(&mut arena), "u32 -> u32");
    assert_eq!(arena.log, ["end"]);
    Ok(())
}

#[test]
fn a_loop_is_named_without_its_way_in_or_its_side_effects() -> Result {
    let mut arena = Arena::default();
    arena.bus.on(|arena, _: &Serve| arena.send(Ping));
    arena.bus.on(|arena, _: &Ping| arena.send(Echo).and(arena.send(Pong)));
    arena.bus.on(|arena, _: &Pong| arena.send(Echo).and(arena.send(Ping)));
    arena.bus.send(Serve);
    assert_eq!(cut(&mut arena), "Ping -> Pong -> Ping");

    arena.bus.on(|arena, _: &Echo| arena.note("echo"));
    arena.bus.send(Echo);
    arena.dispatch()?;
    assert_eq!(arena.log, ["echo"], "the queue was emptied, and the bus works");
    Ok(())
}

#[test]
fn a_loop_that_branches_is_cut_by_its_count() {
    let mut arena = Arena::default();
    arena.bus.on(|arena, _: &Ping| {
        arena.health += 100;
        (0..100).try_for_each(|_| arena.send(Ping))
    });
    arena.bus.send(Ping);
    assert_eq!(cut(&mut arena), "Ping -> Ping");
    assert_eq!(arena.health, MAX_CASCADE_EVENTS as i32 + 100);
}

#[test]
fn a_loop_through_a_property_names_the_event_that_changes_it() -> Result {
    let mut arena = Arena::default();
    arena.bus.on(|arena, _: &Ping| {
        arena.health += 1;
        Ok(())
    });
    EventBus::bind(
        &mut arena,
        Terms::default(),
        |arena| Ok(&arena.health),
        |arena, _| arena.send(Ping).and(arena.send(Echo)),
    )?;
    arena.bus.send(Ping);
    let events = cut(&mut arena);
    assert!(events.contains("Change<i32> -> Ping"), "{events}");
    Ok(())
}

#[test]
fn two_properties_that_change_each_other_are_both_named() -> Result {
    let mut arena = Arena::default();
    EventBus::bind(
        &mut arena,
        Terms::default(),
        |arena| Ok(&arena.health),
        |arena, _| {
            arena.speed += 1.0;
            Ok(())
        },
    )?;
    EventBus::bind(
        &mut arena,
        Terms::default(),
        |arena| Ok(&arena.speed),
        |arena, _| {
            arena.health += 1;
            Ok(())
        },
    )?;
    arena.health = 1;
    assert_eq!(cut(&mut arena), "Change<f32> -> Change<i32> -> Change<f32>");
    Ok(())
}

#[test]
fn many_events_or_changes_side_by_side_are_no_cascade() -> Result {
    let mut arena = Arena::default();
    arena.bus.on(|arena, _: &Serve| (0..1000).try_for_each(|_| arena.send(Ping)));
    arena.bus.on(|arena, _: &Ping| {
        arena.health += 1;
        Ok(())
    });
    for _ in 0..1000 {
        EventBus::bind(
            &mut arena,
            Terms::default(),
            |arena| Ok(&arena.health),
            |arena, change| arena.note(change.new),
        )?;
    }
    arena.bus.send(Serve);
    arena.dispatch()?;
    assert_eq!(arena.log, ["1000"; 1000]);
    Ok(())
}

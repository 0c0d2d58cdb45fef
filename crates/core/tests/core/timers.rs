use greenroom_core::{Config, CoreError, Lifecycle, Name, Owner, Result, Timer, Timers};

use crate::world::{Ending, World};

fn timer(name: &'static str) -> Timer {
    Timer { owner: Owner::named("level"), name: name.into() }
}

/// A ready world with ten ticks in a second, and these timers set to come due once.
fn world(timers: &[(&'static str, f32)]) -> Result<World> {
    let mut config = Config::default();
    config.tick_rate = 10;
    let mut world = World::new(config);
    assert!(world.initialize()?.is_ready());
    world.log.clear();
    for &(name, seconds) in timers {
        world.architecture.timers.after(timer(name), seconds)?;
    }
    Ok(world)
}

/// What came due in these ticks, as `name@tick`.
fn play(world: &mut World, ticks: u32) -> Result<Vec<String>> {
    (0..ticks).try_for_each(|_| world.tick())?;
    Ok(std::mem::take(&mut world.log))
}

#[test]
fn a_timer_comes_due_once_in_the_nearest_tick() -> Result {
    let mut world = world(&[("now", 0.0), ("under", 0.34), ("over", 0.36), ("exact", 0.7)])?;
    assert_eq!(play(&mut world, 20)?, ["now@1", "under@3", "over@4", "exact@7"]);
    assert_eq!(world.architecture.timers.iter().count(), 0);
    Ok(())
}

#[test]
fn those_due_together_go_by_deadline_and_then_by_name() -> Result {
    let mut world = world(&[("a", 0.12), ("c", 0.1), ("b", 0.1), ("d", 0.08)])?;
    assert_eq!(play(&mut world, 1)?, ["d@1", "b@1", "c@1", "a@1"]);
    Ok(())
}

#[test]
fn a_period_between_ticks_does_not_drift() -> Result {
    let mut world = world(&[])?;
    world.architecture.timers.every(timer("beat"), 1.0 / 3.0)?;
    let nearest: Vec<_> = (1..=9000).map(|beat| format!("beat@{}", (beat * 10 + 1) / 3)).collect();
    assert_eq!(play(&mut world, 30_000)?, nearest);
    Ok(())
}

#[test]
fn a_period_shorter_than_a_tick_comes_once_a_tick_and_runs_up_no_debt() -> Result {
    let mut world = world(&[])?;
    world.architecture.timers.every(timer("buzz"), 0.05)?;
    assert_eq!(play(&mut world, 100)?.len(), 100);
    // Now fifty ticks make a period. Only the last long tick is made up for, not all hundred.
    world.architecture.clock.set_scale(0.01)?;
    assert!((10..=12).contains(&play(&mut world, 500)?.len()));
    Ok(())
}

#[test]
fn a_pause_stops_game_time_and_not_the_ticks() -> Result {
    let mut world = world(&[("now", 0.0), ("soon", 0.2)])?;
    world.architecture.clock.set_paused(true);
    assert!(play(&mut world, 5)?.is_empty());
    let clock = &mut world.architecture.clock;
    assert_eq!((clock.tick(), clock.seconds(), clock.dt(), clock.real_dt()), (5, 0.0, 0.0, 0.1));
    clock.set_paused(false);
    assert_eq!(play(&mut world, 5)?, ["now@6", "soon@7"]);
    Ok(())
}

#[test]
fn the_scale_stretches_game_time() -> Result {
    let mut world = world(&[("slow", 0.4), ("fast", 1.0)])?;
    world.architecture.clock.set_scale(0.5)?;
    assert_eq!(play(&mut world, 8)?, ["slow@8"]);
    world.architecture.clock.set_scale(2.0)?;
    assert_eq!(world.architecture.clock.dt(), 0.05, "it holds from the next tick");
    assert_eq!(play(&mut world, 8)?, ["fast@11"]);
    Ok(())
}

#[test]
fn a_suspended_owner_keeps_the_time_that_it_had_left() -> Result {
    let mut world = world(&[("held", 0.3)])?;
    world.architecture.timers.after(Timer { owner: Owner::named("menu"), ..timer("free") }, 0.3)?;
    world.tick()?;
    world.suspended = Some(Owner::named("level"));
    assert_eq!(play(&mut world, 10)?, ["free@3"]);
    world.suspended = None;
    assert_eq!(play(&mut world, 10)?, ["held@13"]);
    Ok(())
}

#[test]
fn a_timer_may_cancel_or_put_off_another_that_is_due_with_it() -> Result {
    let mut world = world(&[("a", 0.1), ("b", 0.1), ("c", 0.1), ("d", 0.1)])?;
    world.on_timer = |world, due| {
        if due == timer("a") {
            assert!(world.architecture.timers.cancel(timer("b")));
            world.architecture.timers.after(timer("c"), 0.0).unwrap();
        }
    };
    assert_eq!(play(&mut world, 3)?, ["a@1", "d@1", "c@2"]);
    Ok(())
}

#[test]
fn a_repeating_timer_may_cancel_itself() -> Result {
    let mut world = world(&[])?;
    world.architecture.timers.every(timer("a"), 0.1)?;
    world.on_timer = |world, due| assert!(world.architecture.timers.cancel(due));
    assert_eq!(play(&mut world, 3)?, ["a@1"]);
    Ok(())
}

#[test]
fn what_a_failed_tick_left_unheard_comes_when_time_next_moves() -> Result {
    let mut world = world(&[("a", 0.1), ("b", 0.1)])?;
    world.on_timer = |_, due| _ = (due == timer("a")).then(|| Ending::Panic.happen());
    assert_eq!(world.tick().unwrap_err().to_string(), "`level` failed to handle a timer");
    world.architecture.clock.set_paused(true);
    assert_eq!(play(&mut world, 1)?, ["a@1"]);
    world.architecture.clock.set_paused(false);
    assert_eq!(play(&mut world, 2)?, ["b@3"]);
    Ok(())
}

#[test]
fn a_release_ends_the_timers_of_that_owner_alone() -> Result {
    let mut world = world(&[])?;
    let owners = [1, 2, 3].map(|instance| Owner { name: "level".into(), instance });
    for (owner, name) in owners.into_iter().flat_map(|owner| [(owner, ""), (owner, "z")]) {
        world.architecture.timers.after(Timer { owner, name: name.into() }, 1.0)?;
    }
    world.architecture.release(owners[1]);
    let left = world.architecture.timers.iter().map(|(timer, _)| timer.owner.instance);
    assert!(left.eq([1, 1, 3, 3]));
    Ok(())
}

#[test]
fn equal_timers_are_saved_alike_and_carry_on_when_restored() -> Result {
    let saved = |world: &World| serde_json::to_string(&world.architecture.timers).unwrap();
    let (mut first, second) =
        (world(&[("a", 0.5), ("b", 0.3)])?, world(&[("b", 0.3), ("a", 0.5)])?);
    assert_eq!(saved(&first), saved(&second));

    first.architecture.timers.every(timer("c"), 0.2)?;
    assert_eq!(play(&mut first, 2)?, ["c@2"]);
    let mut restored = world(&[])?;
    restored.architecture.clock = first.architecture.clock.clone();
    restored.architecture.timers = serde_json::from_str::<Timers>(&saved(&first)).unwrap();
    assert_eq!(play(&mut restored, 4)?, ["b@3", "c@4", "a@5", "c@6"]);
    Ok(())
}

#[test]
fn ten_thousand_that_are_due_together_come_in_order() -> Result {
    let mut world = world(&[])?;
    for index in (0..10_000).rev() {
        let name = Name::intern(&format!("{index:05}"));
        world.architecture.timers.after(Timer { name, ..timer("") }, 0.1)?;
    }
    let heard = play(&mut world, 1)?;
    assert!(heard.len() == 10_000 && heard.is_sorted());
    Ok(())
}

#[test]
fn a_time_that_is_not_one_is_refused_and_changes_nothing() -> Result {
    let mut world = world(&[("a", 0.1)])?;
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let refusal = world.architecture.timers.every(timer("a"), bad).unwrap_err();
        assert_eq!(refusal.to_string(), format!("a timer's length cannot be {bad}"));
        assert!(matches!(
            world.architecture.clock.set_scale(bad),
            Err(CoreError::InvalidTime { .. })
        ));
    }
    assert_eq!(play(&mut world, 3)?, ["a@1"]);
    Ok(())
}

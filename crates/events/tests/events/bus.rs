use std::{any::Any, rc::Rc};

use greenroom_base::describe;
use greenroom_events::{EventBus, LendsOwners, Owner, Result, Terms};

use crate::Arena;

struct Hit(i32);

/// The arena has one owner to lend, `speed`.
impl LendsOwners for Arena {
    fn lend<R>(
        &mut self,
        owner: Owner,
        with: impl FnOnce(&mut dyn Any, &mut Self) -> Result<R>,
    ) -> Option<Result<R>> {
        let mut speed = (owner.name == "speed").then_some(self.speed)?;
        let result = with(&mut speed, self);
        self.speed = speed;
        Some(result)
    }
}

#[test]
fn a_handler_gets_its_owner_and_ends_with_it() -> Result {
    let (mut arena, owner) = (Arena::default(), Owner::named("speed"));
    arena.bus.subscribe_as(owner, Terms::default(), |speed: &mut f32, arena, hit: &Hit| {
        *speed += 1.0;
        arena.note(hit.0)
    });
    for damage in [3, 4] {
        arena.bus.send(Hit(damage));
        arena.dispatch()?;
        arena.bus.release(owner);
    }
    assert_eq!((arena.speed, arena.log), (1.0, vec!["3".to_owned()]));
    Ok(())
}

#[test]
fn an_owner_that_is_absent_or_of_another_type_is_named() {
    for name in ["ghost", "speed"] {
        let mut arena = Arena::default();
        arena
            .bus
            .subscribe_as(Owner::named(name), Terms::default(), |_: &mut u8, _, _: &bool| Ok(()));
        arena.bus.send(true);
        assert_eq!(
            describe(&arena.dispatch().unwrap_err()),
            format!(
                "`{name}` failed on the event `bool`: the context has no `{name}` of type `u8` to lend"
            )
        );
    }
}

#[test]
fn discarded_events_are_never_heard() -> Result {
    let mut arena = Arena::default();
    arena.bus.on(|arena, hit: &Hit| arena.note(hit.0));
    arena.bus.send(Hit(1));
    arena.bus.discard_queued();
    arena.bus.send(Hit(2));
    arena.dispatch()?;
    assert_eq!(arena.log, ["2"]);
    Ok(())
}

#[test]
fn a_handler_that_ends_while_it_runs_lets_go_of_what_it_holds() -> Result {
    let (mut arena, token) = (Arena::default(), Rc::new("held"));
    let held = Rc::clone(&token);
    arena.bus.subscribe(Terms::default().once(), move |arena, _: &Hit| arena.note(&held));
    arena.bus.send(Hit(1));
    arena.dispatch()?;
    assert_eq!((arena.log.len(), Rc::strong_count(&token)), (1, 1));
    Ok(())
}

#[test]
fn subscriptions_that_end_in_any_way_leave_no_memory_behind() {
    let mut arena = Arena::default();
    let mut churn = |instance| {
        let owner = Owner { name: "level".into(), instance };
        let released = Owner { name: "menu".into(), instance };
        let terms = Terms::default().owner(owner);
        arena.bus.subscribe(terms.once(), |_, _: &Hit| Ok(()));
        arena.bus.subscribe(terms.owner(released), |_, _: &Hit| Ok(()));
        let subscription = arena.bus.subscribe(terms, |_, _: &Hit| Ok(()));
        arena.bus.send(Hit(1));
        arena.dispatch().unwrap();
        arena.bus.unsubscribe(subscription);
        arena.bus.release(released);
    };
    churn(0);
    assert_eq!(allocation_counter::measure(|| (1..1000).for_each(&mut churn)).bytes_current, 0);
}

#[test]
fn a_steady_send_and_dispatch_allocate_nothing() -> Result {
    let mut arena = Arena::default();
    arena.bus.on(|arena, hit: &Hit| {
        arena.health -= hit.0;
        arena.send("ouch")
    });
    EventBus::bind(
        &mut arena,
        Terms::default(),
        |arena| Ok(&arena.health),
        |arena, _| {
            arena.speed += 1.0;
            Ok(())
        },
    )?;
    let mut turn = || {
        (0..10).for_each(|_| arena.bus.send(Hit(1)));
        arena.dispatch().unwrap();
    };
    turn();
    let allocations = allocation_counter::measure(|| (0..100).for_each(|_| turn()));
    assert_eq!((arena.health, arena.speed), (-1010, 101.0));
    assert_eq!(allocations.count_total, 0);
    Ok(())
}

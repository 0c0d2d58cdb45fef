use std::task::Poll;

use greenroom_core::{
    App, AsyncCommand, Component, Config, Lifecycle, Owner, Query, Result, System, Timer,
};

use crate::ready;

struct Count(u32);
impl Component for Count {}

struct Counting;
impl Component for Counting {}
impl System for Counting {
    fn update(&mut self, app: &mut App) -> Result {
        app.get_mut::<Count>()?.0 += 1;
        Ok(())
    }
}
impl AsyncCommand for Counting {
    fn poll(&mut self, app: &mut App) -> Result<Poll<()>> {
        self.update(app).map(|()| Poll::Pending)
    }
}
impl Query for Counting {
    type Output = u32;
    fn ask(&self, app: &App) -> Result<u32> {
        Ok(app.get::<Count>()?.0)
    }
}

#[test]
fn a_steady_tick_and_a_query_allocate_nothing() -> Result {
    let mut app = ready(Config::default(), |app| {
        Ok(app.add_model(Count(0)).and(app.add_system(Counting))?)
    })?;
    let owner = Owner::named("counting");
    app.start(owner, Counting);
    app.timers.every(Timer { owner, name: "beat".into() }, 0.0)?;
    app.due.reserve(101);
    app.tick()?;

    let mut count = 0;
    let allocations = allocation_counter::measure(|| {
        for _ in 0..100 {
            app.tick().unwrap();
            count = app.query(Counting).unwrap();
        }
    });
    assert_eq!((count, app.due.len()), (202, 101));
    assert_eq!(allocations.count_total, 0);
    Ok(())
}

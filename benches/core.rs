//! A query, a steady tick, and timers by the thousand.

use std::{hint::black_box, task::Poll};

use criterion::{BenchmarkId, Criterion};
use greenroom_core::{
    App, AsyncCommand, Component, Lifecycle, Name, Owner, Query, Result, System, Timer,
};

struct Score(u64);
impl Component for Score {}

struct Total;
impl Query for Total {
    type Output = u64;
    fn ask(&self, app: &App) -> Result<u64> {
        Ok(app.get::<Score>()?.0)
    }
}

struct Scoring<const ID: u8>;
impl<const ID: u8> Component for Scoring<ID> {}
impl<const ID: u8> System for Scoring<ID> {
    fn update(&mut self, app: &mut App) -> Result {
        app.get_mut::<Score>()?.0 += 1;
        Ok(())
    }
}

struct Endless;
impl AsyncCommand for Endless {
    fn poll(&mut self, _: &mut App) -> Result<Poll<()>> {
        Ok(Poll::Pending)
    }
}

/// A model, four systems, a pending command and a timer that is due in every tick.
fn app() -> Result<App> {
    let (mut app, owner) = (App::default(), Owner::named("level"));
    app.add_model(Score(0))?;
    app.add_system(Scoring::<0>)?;
    app.add_system(Scoring::<1>)?;
    app.add_system(Scoring::<2>)?;
    app.add_system(Scoring::<3>)?;
    app.start(owner, Endless);
    app.timers.every(Timer { owner, name: "beat".into() }, 0.0)?;
    assert!(app.initialize()?.is_ready());
    Ok(app)
}

fn tick(app: &mut App) {
    app.due.clear();
    app.tick().expect("nothing in it fails");
}

fn set(app: &mut App, timers: &[Timer], seconds: f32) {
    timers.iter().try_for_each(|&timer| app.timers.after(timer, seconds)).expect("it is a time");
}

fn main() -> Result {
    let (mut criterion, mut app) = (Criterion::default().configure_from_args(), app()?);
    let mut group = criterion.benchmark_group("core");
    group.bench_function("query", |bencher| bencher.iter(|| black_box(&app).query(Total)));
    group.bench_function("tick", |bencher| bencher.iter(|| tick(&mut app)));

    for count in [1_000, 10_000] {
        let owner = Owner::named("swarm");
        let timer = |index| Timer { owner, name: Name::intern(&format!("bee {index}")) };
        let timers: Vec<_> = (0..count).map(timer).collect();
        group.bench_function(BenchmarkId::new("timers_set_and_due", count), |bencher| {
            bencher.iter(|| {
                set(&mut app, &timers, 0.0);
                tick(&mut app);
            });
        });
        set(&mut app, &timers, f32::MAX);
        group.bench_function(BenchmarkId::new("timers_waiting", count), |bencher| {
            bencher.iter(|| tick(&mut app));
        });
        app.release(owner);
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}

//! What a pipeline costs over calling its jobs by hand, and what a `merge` gains from threads.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use greenroom_abstractions::{Flags, Job, ModuleBuilder, PipelineModule};
use greenroom_pipeline::{Change, PipelineId, Pipelines};

const JOBS: usize = 100;

/// A module whose one group lists `count` jobs.
fn module<Thread>(
    link: &str,
    count: usize,
    job: impl Fn(String) -> Job<u64, (), Thread>,
) -> PipelineModule<u64> {
    ordered("bench", link, count, "", job)
}

fn ordered<Thread>(
    name: &str,
    link: &str,
    count: usize,
    job_order: &str,
    job: impl Fn(String) -> Job<u64, (), Thread>,
) -> PipelineModule<u64> {
    let names = || (0..count).map(|index| format!("{name}_{index}"));
    let elements: Vec<_> =
        names().map(|name| format!(r#"{{"name":"{name}","type_":"job"}}"#)).collect();
    let group =
        format!(r#"{{"name":"{name}","link":"{link}","elements":[{}]}}"#, elements.join(","));
    let pipeline = format!(r#"{{"name":"render","first_group":"{name}","groups":[{group}]}}"#);
    let file = format!(
        r#"{{"pipelineName":"{name}","allPipelineData":[{pipeline}],"jobOrders":[{job_order}]}}"#
    );
    names()
        .map(job)
        .fold(PipelineModule::builder("bench.json", file, ()), ModuleBuilder::job)
        .build()
}

fn start(module: PipelineModule<u64>) -> Pipelines<u64> {
    let mut pipelines = Pipelines::new();
    pipelines.apply(Change::new().register(module), &mut 0).expect("the module is sound");
    pipelines
}

fn run(pipelines: &mut Pipelines<u64>) {
    assert!(pipelines.run(PipelineId::RENDER, &mut 0).is_ok_and(|progress| progress.is_ready()));
}

fn count(frame: &mut u64, _: &mut ()) -> greenroom_abstractions::Result {
    *frame += 1;
    Ok(())
}

fn overhead(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("pipeline/{JOBS}_jobs"));
    let counters = || module("concat", JOBS, |name| Job::new(name, count));
    let mut pipelines = start(counters());
    group.bench_function("run", |bencher| bencher.iter(|| run(&mut pipelines)));
    group.bench_function("timed_calls", |bencher| {
        bencher.iter(|| {
            for _ in 0..JOBS {
                let start = std::time::Instant::now();
                let result = black_box(count)(&mut 0, &mut ());
                black_box((result.is_ok(), start.elapsed()));
            }
        });
    });
    group.finish();
}

/// Each module has ten jobs, and goes after the first job of the module before it.
fn merging(criterion: &mut Criterion) {
    let module = |index: usize| {
        let order = r#"{"pipelineName":"render","insertAction":"after","insertElementName":"#;
        let order = index.checked_sub(1).map(|before| format!(r#"{order}"m{before}_0"}}"#));
        ordered(&format!("m{index}"), "concat", 10, &order.unwrap_or_default(), |name| {
            Job::new(name, count)
        })
    };
    for modules in [10, 100] {
        criterion.bench_function(&format!("pipeline/merge/{modules}_modules"), |bencher| {
            bencher.iter(|| {
                let change = (0..modules).map(module).fold(Change::new(), Change::register);
                Pipelines::new().apply(change, &mut 0).expect("the modules are sound")
            });
        });
    }
}

fn threads(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pipeline/8_busy_jobs");
    let busy = |name| {
        Job::shared(name, Flags::none, |(), _| {
            black_box((0..100_000).fold(black_box(1.0_f64), |x, _| x * 0.5 + 1.0));
            Ok(())
        })
    };
    for link in ["concat", "merge"] {
        let mut pipelines = start(module(link, 8, busy));
        group.bench_function(link, |bencher| bencher.iter(|| run(&mut pipelines)));
    }
    group.finish();
}

criterion_group!(benches, overhead, merging, threads);
criterion_main!(benches);

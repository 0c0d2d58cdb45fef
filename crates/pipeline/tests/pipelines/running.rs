use std::task::Poll;

use greenroom_abstractions::{Flags, Job, RenderError};
use greenroom_pipeline::{Change, PipelineId, Pipelines};

use crate::support::*;

/// A job that is done on every third call.
fn slow() -> Job<Frame, u32> {
    Job::new("slow", |frame: &mut Frame, calls: &mut u32| {
        frame.push("slow".into());
        *calls += 1;
        Ok(if calls.is_multiple_of(3) { Poll::Ready(()) } else { Poll::Pending })
    })
}

fn with_slow(file: &File) -> Pipelines<Frame> {
    let module = file.builder(0).job(slow()).job(logger("a")).job(logger("b")).job(logger("c"));
    start([module.job(logger("z")).build()])
}

fn update(pipelines: &mut Pipelines<Frame>) -> String {
    let mut frame = Frame::new();
    let progress = pipelines.run(PipelineId::UPDATE, &mut frame).unwrap();
    frame.join(" ") + if progress.is_ready() { "." } else { "..." }
}

#[test]
fn a_pending_job_holds_what_follows_it_and_not_its_siblings() {
    let file = File::new("m", "a @both z").pipeline("update");
    let file = file.group("both", "merge", "@chain c").group("chain", "concat", "slow @none b");
    let mut pipelines = with_slow(&file.group("none", "concat", ""));
    let runs = [(); 4].map(|()| update(&mut pipelines));
    assert_eq!(runs, ["a slow c...", "slow...", "slow b z.", "a slow c..."]);
}

#[test]
fn a_held_run_goes_on_under_a_new_plan() {
    let mut pipelines = with_slow(&File::new("m", "a slow z").pipeline("update"));
    assert_eq!(update(&mut pipelines), "a slow...");
    let new = File::new("new", "n").pipeline("update").order("before", "a");
    apply(&mut pipelines, Change::new().register(new.module())).unwrap();
    let runs = [(); 3].map(|()| update(&mut pipelines));
    assert_eq!(runs, ["n slow...", "slow z.", "n a slow..."]);
}

#[test]
fn a_pending_job_is_an_error_in_render() {
    let (mut pipelines, mut frame) = (with_slow(&File::new("m", "slow z")), Frame::new());
    let error = pipelines.run(PipelineId::RENDER, &mut frame).unwrap_err();
    assert_eq!(error.cause.to_string(), "it is pending, and a frame cannot wait");
    assert_eq!(frame, ["slow"]);
}

#[test]
fn an_error_stops_the_run_and_says_where() {
    let fail = Job::new("fail", |_, failed: &mut bool| match std::mem::replace(failed, true) {
        false => Err(RenderError::Lost("reset".into()).into()),
        true => Ok(()),
    });
    let module = File::new("m", "a fail z").builder(false).job(logger("a")).job(logger("z"));
    let (mut pipelines, mut frame) = (start([module.job(fail).build()]), Frame::new());
    let error = pipelines.run(PipelineId::RENDER, &mut frame).unwrap_err();
    assert_eq!([&error.module, &error.pipeline, &error.job], ["m", "render", "fail"]);
    assert!(matches!(error.downcast_ref(), Some(RenderError::Lost(_))));
    assert_eq!(frame, ["a"]);
    assert_eq!(render(&mut pipelines), "a z");
}

#[test]
fn a_job_reads_only_the_states_that_it_declares() {
    let peek = || {
        Job::with_input("peek", Flags::none, |frame: &mut Frame, _, input| {
            frame.push(format!("{} {}", input.read::<u8>()?, input.read::<char>()?));
            Ok(())
        })
    };
    let start = |job| {
        let reader = File::new("reader", "peek").builder(()).job(job).build();
        start([
            File::new("a", "").builder(7_u8).build(),
            reader,
            File::new("z", "").builder('z').build(),
        ])
    };
    assert_eq!(render(&mut start(peek().reads::<u8>().reads::<char>())), "7 z");

    let error = start(peek().reads::<u8>()).run(PipelineId::RENDER, &mut Frame::new()).unwrap_err();
    assert_eq!(error.cause.to_string(), "the job reads a state that it did not declare");
}

#[test]
fn a_pipeline_of_ones_own_keeps_its_id() {
    let (mut pipelines, mut frame) = (Pipelines::new(), Frame::new());
    let bake = pipelines.id("bake");
    assert!(pipelines.run(bake, &mut frame).unwrap().is_ready());
    for name in ["bake", "abacus"] {
        let module = File::new(name, name).pipeline(name).module();
        apply(&mut pipelines, Change::new().register(module)).unwrap();
        assert!(pipelines.run(bake, &mut frame).unwrap().is_ready());
    }
    assert_eq!(frame, ["bake", "bake"]);
}

#[test]
fn a_job_has_a_time_once_it_has_run() {
    let mut pipelines = with_slow(&File::new("m", "slow z").pipeline("update"));
    update(&mut pipelines);
    let shown = serde_json::to_value(pipelines.show()).unwrap();
    let jobs = &shown[0]["elements"][0]["elements"];
    assert!(jobs[0]["micros"].is_f64(), "{shown}");
    let idle = serde_json::json!({ "type": "job", "name": "z", "module": "m", "micros": null });
    assert_eq!(jobs[1], idle);
}

#[test]
fn a_frame_allocates_nothing() {
    let count = |name| {
        Job::new(name, |_, runs: &mut u32| {
            *runs += 1;
            Ok(())
        })
    };
    let file = File::new("m", "a @both").group("both", "merge", "b c");
    let module = file.builder(0_u32).job(count("a")).job(count("b")).job(count("c")).build();
    let (mut pipelines, mut frame, folder) = (start([module]), Frame::new(), Folder::new());
    let watched = folder.save("idle.json", File::new("idle", "").text());
    apply(&mut pipelines, Change::new().file(watched)).unwrap();

    let allocations = allocation_counter::measure(|| {
        assert!(pipelines.poll(&mut frame).is_empty());
        assert!(pipelines.run(PipelineId::RENDER, &mut frame).unwrap().is_ready());
    });
    assert_eq!((allocations.count_total, pipelines.state()), (0, Some(&3_u32)));
}

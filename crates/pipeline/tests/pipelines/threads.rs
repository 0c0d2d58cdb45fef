use std::{sync::Arc, time::Duration};

use greenroom_abstractions::{Flags, Job, Result};
use greenroom_pipeline::PipelineId;
use miette::{bail, ensure};
use parking_lot::{Condvar, Mutex};

use crate::support::*;

/// Lets two jobs go on only if they are running at the same time.
#[derive(Default)]
struct Meeting {
    arrived: Mutex<u32>,
    signal: Condvar,
}

impl Meeting {
    fn attend(&self) -> Result {
        let mut arrived = self.arrived.lock();
        *arrived += 1;
        self.signal.notify_all();
        self.signal.wait_while_for(&mut arrived, |arrived| *arrived < 2, Duration::from_secs(20));
        ensure!(*arrived == 2, "nobody else came");
        Ok(())
    }
}

/// The two jobs wait for each other, so the pool needs two threads even on one core.
fn with_two_threads(test: impl FnOnce() + Send) {
    rayon_core::ThreadPoolBuilder::new().num_threads(2).build().unwrap().install(test);
}

#[test]
fn a_parallel_job_runs_beside_a_main_thread_job() {
    with_two_threads(|| {
        let meeting = Arc::new(Meeting::default());
        let (near, far) = (meeting.clone(), meeting);
        let main = Job::with_input("main", Flags::none, move |frame: &mut Frame, _, input| {
            frame.push(input.read::<u8>()?.to_string());
            near.attend()
        });
        let worker = Job::parallel("worker", Flags::none, move |sum: &mut u32, input| {
            *sum += u32::from(*input.read::<u8>()?);
            far.attend()
        });
        let host = File::empty("host").group("both", "merge", "main worker");
        let mut pipelines = start([
            host.builder(()).job(main.reads::<u8>()).build(),
            File::new("other", "").builder(0_u32).job(worker.reads::<u8>()).build(),
            File::new("constant", "").builder(7_u8).build(),
        ]);
        assert_eq!(render(&mut pipelines), "7");
        assert_eq!(pipelines.state(), Some(&7_u32));
    });
}

#[test]
fn shared_jobs_of_one_module_run_together() {
    with_two_threads(|| {
        let job = |name| Job::shared(name, Flags::none, |meeting: &Meeting, _| meeting.attend());
        let file = File::empty("m").group("both", "merge", "a b");
        let module = file.builder(Meeting::default()).job(job("a")).job(job("b"));
        let mut pipelines = start([module.build()]);
        render(&mut pipelines);
        assert_eq!(*pipelines.state::<Meeting>().unwrap().arrived.lock(), 2);
    });
}

#[test]
fn jobs_that_clash_keep_their_listed_order_and_lose_no_write() {
    let write = |name: &'static str| {
        Job::parallel(name, Flags::none, move |text: &mut String, _| {
            text.push_str(name);
            Ok(())
        })
    };
    let copy = Job::parallel("copy", Flags::none, |copies: &mut Vec<String>, input| {
        copies.push(input.read::<String>()?.clone());
        Ok(())
    });
    let writer = File::empty("writer").group("all", "merge", "a b copy c").builder(String::new());
    let reader = File::new("reader", "").builder(Vec::<String>::new()).job(copy.reads::<String>());
    let writer = writer.job(write("a")).job(write("b")).job(write("c"));
    let mut pipelines = start([writer.build(), reader.build()]);
    render(&mut pipelines);
    render(&mut pipelines);
    assert_eq!(pipelines.state::<String>().unwrap(), "abcabc");
    assert_eq!(pipelines.state::<Vec<String>>().unwrap(), &["ab", "abcab"]);
}

#[test]
fn an_error_on_another_thread_stops_the_run() {
    let fail = |name| Job::shared(name, Flags::none, |_: &(), _| -> Result { bail!("no") });
    let file = File::new("m", "@both z").group("both", "merge", "a b");
    let module = file.builder(()).job(fail("a")).job(fail("b")).job(logger("z")).build();
    let mut frame = Frame::new();
    assert_eq!(start([module]).run(PipelineId::RENDER, &mut frame).unwrap_err().job, "a");
    assert!(frame.is_empty());
}

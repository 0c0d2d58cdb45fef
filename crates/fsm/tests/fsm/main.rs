//! State machines and clip playback, through the public API.

#[cfg(feature = "animation")]
mod animation;
mod definition;
mod model;
mod playback;
mod random;
mod running;
mod storage;

use std::collections::BTreeMap;

use greenroom_fsm::{Builder, Machine};
use greenroom_media::{Clip, ClipFrame, Playback};
use proptest::test_runner::{Config, RngSeed};

/// The context of the test machines: what their actions said.
type Log = Vec<String>;

fn say(text: impl Into<String>) -> impl Fn(&mut Log) + Send + Sync + 'static {
    let text = text.into();
    move |log| log.push(text.clone())
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() }
}

/// A looping clip whose frames last a tenth of a second.
fn clip(indices: impl IntoIterator<Item = u32>) -> Clip {
    let frames = indices.into_iter().map(|index| ClipFrame { index, seconds: 0.1 }).collect();
    Clip { frames, ..Clip::default() }
}

fn clips() -> BTreeMap<String, Clip> {
    let named = [("idle", 0..2), ("run", 10..14), ("left", 20..23), ("right", 30..33)];
    named.into_iter().map(|(name, frames)| (name.into(), clip(frames))).collect()
}

fn builder<'a>() -> Builder<'a, Log> {
    Machine::builder("hero")
}

fn hero() -> Machine<Log> {
    builder()
        .clips(&clips())
        .number("speed", 0.0)
        .flag("facing_left", false)
        .trigger("attack")
        .state("idle", |idle| idle.clip("idle").to("run", "speed > 0.1"))
        .state("run", |run| run.clip("run").on_exit(say("stop")).to("idle", "speed <= 0.1"))
        .state("attack", |attack| {
            attack
                .on_enter(say("draw"))
                .on_exit(say("sheathe"))
                .pick("left", "facing_left")
                .state("right", |right| right.clip("right").playback(Playback::Once))
                .state("left", |left| left.clip("left").reverse().on_enter(say("left")))
                .to("idle", "finished")
        })
        .any_to_with("attack", "attack", say("shout"))
        .build()
        .expect("the hero is well defined")
}

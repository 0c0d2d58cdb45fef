//! Hand-written files of format 1, which every later version must open. Never edit the fixtures.

use std::{collections::BTreeMap, path::Path};

use greenroom::{
    Owner, Wanted,
    fsm::{Instance, Machine, Update},
    media::{Clip, ClipFrame},
    prelude::*,
};
use greenroom_abstractions::{AssetLookup, AssetRequest};
use greenroom_host::{FolderSource, asset_cache};

use crate::{
    dungeon::game,
    rig::{Drive, Rig, assert_says, start},
};

#[test]
fn a_manifest_of_format_1_opens() {
    let rig = Rig::new();
    rig.write("assets/manifest.json", include_str!("../fixtures/format-1/manifest.json"));
    let mut cache = asset_cache(FolderSource::new(rig.path("assets")));
    cache.add_manifest("manifest.json").unwrap();
    let (owner, wanted) = (Owner::named("level"), vec![Wanted::Bundle("forest".into())]);
    cache.request(AssetRequest::Require { owner, transition: None, wanted });
    cache.wait_until_idle();
    cache.poll(&mut Vec::new(), &mut Vec::new());

    let colours = ["logo", "badge", "grass", "sky"]
        .map(|alias| cache.lookup(alias.into()).unwrap().get::<Image>().unwrap().pixels()[0]);
    assert_eq!(colours, [[255, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_pipeline_file_of_format_1_opens() {
    let rig = Rig::new();
    let mut flags = rig.flags();
    flags
        .pipelines
        .push(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1/pipeline.json"));
    let Some(session) = start(game, flags) else { return };
    let plan = session.unwrap().run(&["pipeline.show"]).to_string();
    assert_says(plan.split_once("sprites").unwrap().0, &["outer", "inner", "wash"]);
}

#[test]
fn a_state_machine_of_format_1_opens() {
    let frames = [4, 5].map(|index| ClipFrame { index, seconds: 0.1 }).into();
    let clips = BTreeMap::from([("step".to_owned(), Clip { frames, ..Clip::default() })]);
    let builder = Machine::<Vec<&str>>::builder("hero").clips(&clips);
    let machine = ["stop", "shout", "draw"]
        .into_iter()
        .fold(builder, |builder, name| builder.action(name, move |log| log.push(name)))
        .json("machine.json", include_str!("../fixtures/format-1/machine.json"))
        .build()
        .unwrap();

    let (mut hero, mut log) = (Instance::default(), Vec::new());
    let mut step = |update: Update<'_, '_, _>, seconds, state| {
        let changes = update.step(seconds).unwrap();
        assert!(changes.entered(state), "{state}");
        changes.run(&mut log);
    };
    step(machine.update(&mut hero).set("speed", 1.0), 0.0, "run");
    step(machine.update(&mut hero).set("facing_left", true).fire("attack"), 0.0, "attack.left");
    assert_eq!(hero.frame(), Some(5));
    step(machine.update(&mut hero), 1.0, "idle");
    assert_eq!(log, ["stop", "shout", "draw"]);
}

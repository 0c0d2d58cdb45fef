//! Sound games raise no alarm in `greenroom explore`.

#[expect(unreachable_pub, reason = "it is the root of a crate in a new game")]
#[path = "../../../cli/template/src/lib.rs"]
mod template;

use std::path::PathBuf;

use examples::EXAMPLES;
use greenroom_host::{
    Flags, Host,
    explore::{Options, explore},
};

use crate::folder;

fn findings(host: Host, assets: PathBuf, ticks: u64) -> Vec<String> {
    let (mut flags, mut options) = (Flags::default(), Options::default());
    (flags.assets, options.ticks) = (Some(assets), ticks);
    match host.rig(flags).and_then(|rig| explore(rig, &options)) {
        Ok(outcome) => outcome.findings.iter().map(ToString::to_string).collect(),
        Err(error) => vec![format!("{error:?}")],
    }
}

#[test]
fn a_new_game_raises_no_alarm() {
    let found = findings(Host::new(template::game), folder("../cli/template/assets"), 4000);
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
#[ignore = "it plays each for a while"]
fn no_example_raises_an_alarm_but_the_one_whose_switch_is_there_to_fail() {
    let found = Vec::from_iter(EXAMPLES.iter().flat_map(|example| {
        let found = findings((example.host)(), folder("assets"), 2500);
        found.into_iter().map(|finding| format!("{}: {finding}", example.name))
    }));
    let is_flood = |it: &str| it.starts_with("scenes: switch") && it.ends_with("is flooded");
    assert!(matches!(&found[..], [only] if is_flood(only)), "{found:#?}");
}

//! What `greenroom explore` says of the quarry, as it is and with a promise broken.

use std::collections::HashSet;

use greenroom::{describe, prelude::*};
use greenroom_host::{
    Host,
    explore::{Kind, Options},
};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

/// Each swing of the pick in a level turns up one of the fossils: the first in the set's own order,
/// or else the least.
#[derive(Serialize, Deserialize)]
struct Fossils<const IS_MENDED: bool> {
    buried: HashSet<u8>,
    found: Option<u8>,
}

impl<const IS_MENDED: bool> System for Fossils<IS_MENDED> {
    fn schema() -> Schema {
        Schema::new("fossils", 1)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.scene_name() == Some("level".into()) && ctx.input().pressed("dig") {
            let mut buried = self.buried.iter().copied();
            self.found = if IS_MENDED { buried.min() } else { buried.next() };
        }
        Ok(())
    }
}

fn host<const IS_MENDED: bool>() -> Host {
    Host::new(|| {
        quarry::game().system(Fossils::<IS_MENDED> { buried: (0..8).collect(), found: None })
    })
}

#[test]
#[ignore = "it plays for a while"]
fn a_hash_order_that_matters_in_a_level_is_found_and_then_is_a_test() {
    let (mut options, folder) = (Options::default(), TempDir::new().unwrap());
    (options.ticks, options.max_findings, options.out) = (25_000, 1, Some(folder.path().into()));
    let outcome = host::<false>().explore(options).unwrap();

    let finding = outcome.findings.first().expect("there is a finding");
    let (fault, report) = (&finding.fault, finding.to_string());
    assert!(fault.kind == Kind::Unrepeatable && fault.trail.len() < 150, "{fault:?}");
    assert!(report.contains("first in `systems.fossils.found`"), "{report}");
    assert!(report.contains("likely follows the order of a `HashMap`"), "{report}");
    let said = describe(host::<false>().test(folder.path()).unwrap_err().as_ref());
    assert!(said.contains(&fault.cause), "{said}");
    host::<true>().test(folder.path()).unwrap();
}

#[test]
#[ignore = "it plays for a while"]
fn the_quarry_raises_no_alarm() {
    let mut options = Options::default();
    options.ticks = 15_000;
    let findings = Host::new(quarry::game).explore(options).unwrap().findings;
    assert!(findings.is_empty(), "{findings:#?}");
}

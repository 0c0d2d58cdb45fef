//! What `greenroom explore` says of the crypt, as it is and with a promise broken.

use crypt::rules::Event;
use greenroom::{describe, prelude::*};
use greenroom_host::{
    Host,
    explore::{Kind, Options},
};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

/// It counts the times that the hero bumps into something twice on end.
macro_rules! bruises {
    ($name:ident, $attribute:meta) => {
        #[derive(Default, Serialize, Deserialize)]
        struct $name {
            count: u32,
            #[$attribute]
            has_bumped: bool,
        }

        impl System for $name {
            fn schema() -> Schema {
                Schema::new("bruises", 1)
            }

            fn setup(&self, setup: &mut Setup<Self>) -> Result {
                setup.on(|this: &mut Self, _, event: &Event| {
                    let bumps = matches!(event, Event::Bumped(_));
                    this.count +=
                        u32::from(std::mem::replace(&mut this.has_bumped, bumps) && bumps);
                    Ok(())
                });
                Ok(())
            }
        }
    };
}

bruises!(Forgetful, serde(skip));
bruises!(Mended, serde(default));

#[test]
#[ignore = "it plays for a while"]
fn a_skipped_field_that_matters_in_a_room_is_found_and_then_is_a_test() {
    let faulty = || Host::new(|| crypt::game().system(Forgetful::default()));
    let (mut options, folder) = (Options::default(), TempDir::new().unwrap());
    (options.ticks, options.max_findings, options.out) = (25_000, 1, Some(folder.path().into()));
    let outcome = faulty().explore(options).unwrap();

    let fault = &outcome.findings.first().expect("there is a finding").fault;
    assert!(
        fault.kind == Kind::Divergence && fault.cause.contains("`systems.bruises.count`"),
        "{fault:?}"
    );
    assert!(fault.trail.len() < 150, "{fault:?}");
    let said = describe(faulty().test(folder.path()).unwrap_err().as_ref());
    assert!(said.contains(&fault.cause), "{said}");
    Host::new(|| crypt::game().system(Mended::default())).test(folder.path()).unwrap();
}

#[test]
#[ignore = "it plays for a while"]
fn the_crypt_raises_no_alarm() {
    let mut options = Options::default();
    options.ticks = 30_000;
    let findings = Host::new(crypt::game).explore(options).unwrap().findings;
    assert!(findings.is_empty(), "{findings:#?}");
}

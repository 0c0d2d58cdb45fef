//! What `greenroom explore` says of the atrium.

use greenroom_host::{Host, explore::Options};

#[test]
#[ignore = "it plays for a while"]
fn the_atrium_raises_no_alarm() {
    let mut options = Options::default();
    options.ticks = 8000;
    let findings = Host::new(atrium::game).explore(options).unwrap().findings;
    assert!(findings.is_empty(), "{findings:#?}");
}

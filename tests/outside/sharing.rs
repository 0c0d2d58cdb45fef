//! serde's feature `rc` would let state share a value, which a restore makes two.

use std::process::Command;

use crate::rig::checkout;

fn switches_on_rc(features: &str) -> bool {
    let mut tree = Command::new(env!("CARGO"));
    tree.args("tree --package greenroom --package greenroom-host".split(' '));
    tree.args(["--edges", "normal,features", "--invert", "serde", "--features", features]);
    let output = tree.current_dir(checkout()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().contains(r#"serde feature "rc""#)
}

#[test]
fn only_3d_physics_lets_state_hold_an_rc() {
    assert!(!switches_on_rc("greenroom/physics,greenroom/locale"));
    assert!(switches_on_rc("greenroom/physics3d"), "the docs need no longer warn of it");
}

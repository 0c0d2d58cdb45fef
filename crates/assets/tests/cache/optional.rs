//! Assets that a game can do without, and trying again.

use greenroom_abstractions::{AssetRequest, AssetUpdate, Owner};

use crate::rig::{Rig, wanted};

#[test]
fn a_session_is_ready_without_its_absent_and_broken_optional_assets() {
    let mut rig = Rig::new(&[("a.txt", "a"), ("b.txt", "b"), ("broken.txt", "!oops")]);
    rig.require("level", &["a.txt", "?b.txt", "?absent.txt", "?broken.txt"]);
    assert_eq!(rig.settle(), ["+a.txt", "+b.txt", "?absent.txt", "?broken.txt", "level ready"]);
    assert_eq!(rig.cache.snapshot().sessions[0].progress.fraction(), 1.0);

    rig.files.insert("broken.txt", "mended");
    rig.cache.reload("broken.txt").unwrap();
    assert_eq!(rig.settle(), ["+broken.txt"]);
}

#[test]
fn an_asset_is_required_by_a_session_that_also_names_it_as_required() {
    let mut rig = Rig::new(&[]);
    rig.require("lenient", &["?a.txt"]);
    rig.require("first", &["a.txt", "?a.txt"]).require("last", &["?a.txt", "a.txt"]);
    assert_eq!(rig.settle(), ["?a.txt", "lenient ready", "first failed", "last failed"]);
}

#[test]
fn a_manifest_marks_an_asset_or_a_bundle_as_optional() {
    let manifest = r#"{"bundles": [
        {"name": "one", "assets": [{"alias": "a", "src": "a.txt", "optional": true}]},
        {"name": "all", "optional": true, "assets": {"b": "b.txt"}},
        {"name": "but", "optional": true, "assets": [{"src": "c.txt", "optional": false}]}
    ]}"#;
    let mut rig = Rig::new(&[("manifest.json", manifest)]);
    rig.cache.add_manifest("manifest.json").unwrap();
    rig.require("level", &["#one", "#all"]).require("strict", &["#but"]);
    assert_eq!(rig.settle(), ["?a", "?a.txt", "?b", "?b.txt", "level ready", "strict failed"]);

    let mut rig = Rig::new(&[("manifest.json", &manifest.replace("false", r#""no""#))]);
    rig.cache.add_manifest("manifest.json").unwrap();
    let refusal = rig.require("level", &["#one"]).refusal();
    assert!(refusal.ends_with("line 4: expected `true` or `false`"), "{refusal}");
}

#[test]
fn a_copy_of_the_game_misses_what_the_running_one_does() {
    let mut rig = Rig::new(&[]);
    rig.require("level", &["?a.txt"]).settle();
    rig.files.insert("a.txt", "late");

    let (mut staging, mut updates) = (rig.cache.stage(), Vec::new());
    let (owner, wanted) = (Owner::named("level"), vec![wanted("?a.txt")]);
    staging.request(AssetRequest::Require { owner, transition: None, wanted });
    assert!(staging.load(&mut updates));
    assert!(matches!(updates[..], [.., AssetUpdate::Missing(_), AssetUpdate::Ready(_)]));
}

#[test]
fn a_retry_is_answered_like_the_first_request() {
    let mut rig = Rig::new(&[]);
    assert_eq!(rig.require("level", &["a.txt"]).settle(), ["level failed"]);
    rig.cache.retry(Owner::named("level"));
    assert_eq!(rig.settle(), ["level failed"]);

    rig.files.insert("a.txt", "a");
    rig.cache.retry(Owner::named("level"));
    assert_eq!(rig.settle(), ["+a.txt", "level ready"]);
}

use greenroom_assets::{NoticeKind, is_manifest};

use crate::rig::Rig;

fn with_manifest(manifest: &str) -> Rig {
    let files = [("a.txt", "a"), ("b.txt", "b"), ("c@2x.txt", "c"), ("json/list.json", manifest)];
    let mut rig = Rig::new(&files);
    rig.cache.watch().expect("memory can be watched");
    rig.cache.add_manifest("json/list.json").expect("the path is inside the root");
    rig
}

#[test]
fn bundles_resolve_in_dependency_order_and_a_shared_one_only_once() {
    let mut rig = Rig::new(&[("a.txt", "a"), ("b.txt", "b"), ("c.txt", "c")]);
    rig.require("one", &["#top"]).define("top", &["a.txt", "#left", "#right"]);
    rig.define("left", &["b.txt", "#base"]).define("right", &["#base"]).define("base", &["c.txt"]);
    assert_eq!(rig.settle(), ["+c.txt", "+b.txt", "+a.txt", "one ready"]);
    assert_eq!(rig.define("left", &[]).settle(), ["-b.txt"]);
}

#[test]
fn a_cycle_is_shown_as_its_path_and_an_unknown_bundle_with_its_holder() {
    let mut rig = Rig::new(&[]);
    rig.define("top", &["#a"]).define("a", &["#b"]).define("b", &["#a"]);
    assert!(rig.require("one", &["#top"]).refusal().ends_with("in a circle: a -> b -> a"));
    let said = rig.define("b", &["#gone"]).require("one", &["#top"]).refusal();
    assert!(said.ends_with("in bundle top -> a -> b: there is no bundle `gone`"), "{said}");
}

#[test]
fn a_ladder_of_bundles_resolves_at_once_and_one_past_the_limit_is_refused() {
    let mut rig = Rig::new(&[]);
    for rung in 0..64 {
        let next = format!("#{}", rung + 1);
        rig.define(&rung.to_string(), &[&next, &next]);
    }
    assert_eq!(rig.define("64", &[]).require("one", &["#1"]).settle(), ["one ready"]);
    assert!(rig.require("one", &["#0"]).refusal().contains("too_deep"));
}

#[test]
fn every_form_of_a_pixi_manifest_loads() {
    for assets in [
        r#"[{"alias": "x", "src": "c@2x.txt", "data": {"tags": {}}}]"#,
        r#"[{"alias": ["x"], "src": ["c.ktx", "c@4x.txt", "c@2x.txt"]}]"#,
        r#"[{"alias": "x", "src": [{"src": "a.txt", "resolution": 3}, {"src": "c@2x.txt"}]}]"#,
        r#"[{"name": "x", "srcs": "./c@{2,3}x.{avif,txt}?v=1"}]"#,
        r#"{"x": "c@2x.txt"}"#,
        r#"{"x": ["c.ktx", "/c@2x.txt"]}"#,
        r#"{"x": {"src": "c@2x.txt"}}"#,
    ] {
        let manifest =
            format!("\u{feff}{{\"bundles\":\r\n[{{\"name\": \"ui\", \"assets\": {assets}}}]}}");
        assert!(is_manifest(manifest.as_bytes()));
        let mut rig = with_manifest(&manifest);
        assert_eq!(rig.require("one", &["x"]).settle(), ["+x", "one ready"], "{assets}");
        assert_eq!(rig.require("two", &["#ui"]).settle(), ["+c@2x.txt", "two ready"], "{assets}");
    }
    assert!(!is_manifest(br#"{"bundles": [{"price": 3}]}"#));
}

#[test]
fn an_alias_of_two_files_means_the_one_required_last() {
    let mut rig = with_manifest(
        r#"{"bundles": [{"name": "day", "assets": {"sky": "a.txt"}}, {"name": "night", "assets": {"sky": "b.txt"}}]}"#,
    );
    rig.require("one", &["#day"]).settle();
    assert_eq!((rig.cache.notices()[0].kind, rig.text("sky")), (NoticeKind::Warning, "a"));
    rig.require("two", &["#night"]).settle();
    assert_eq!(rig.text("sky"), "b");
    rig.release("two").settle();
    assert_eq!(rig.text("sky"), "a");
}

#[test]
fn an_edited_manifest_goes_on_whole_or_not_at_all() {
    let manifest = |holds: &str, file: &str| {
        format!(
            r#"{{"bundles": [{{"name": "ui", "bundles": ["{holds}"]}}, {{"name": "base", "assets": {{"x": "{file}"}}}}]}}"#
        )
    };
    let mut rig = with_manifest(&manifest("base", "a.txt"));
    rig.require("one", &["#ui"]).settle();
    for broken in ["{".to_owned(), manifest("ui", "b.txt")] {
        rig.files.insert("json/list.json", broken);
        assert!(rig.settle().is_empty());
        assert_eq!(rig.cache.notices()[0].kind, NoticeKind::ReloadFailed);
    }
    rig.files.insert("json/list.json", manifest("base", "b.txt"));
    assert_eq!(rig.settle(), ["-a.txt", "+x", "+b.txt"]);
    assert_eq!(rig.text("x"), "b");
}

#[test]
fn a_damaged_manifest_gives_its_line_and_fails_the_sessions_until_it_is_repaired() {
    let deep = "[".repeat(100_000);
    for (assets, expected) in [
        ("[{\"alias\": \"x\"}]", "line 2: the asset has no `src`"),
        ("[\n{\"src\": 3}]", "line 3: expected a string"),
        ("{\"x\": \"../a.txt\"}", "line 2: `../a.txt` is outside the asset root"),
        ("{\"x\": []}", "line 2: `src` names no file"),
        ("[}", "line 2: "),
        (&deep, "nesting"),
    ] {
        let mut rig = with_manifest(&format!(
            "{{\"bundles\": [{{\"name\": \"ui\",\n\"assets\": {assets}}}]}}"
        ));
        let said = rig.require("one", &["a.txt"]).refusal();
        assert!(said.contains("`json/list.json`") && said.contains(expected), "{said}");
        rig.files.insert("json/list.json", r#"{"bundles": []}"#);
        assert_eq!(rig.settle(), ["+a.txt", "one ready"]);
    }
}

use std::sync::Arc;

use greenroom_abstractions::{Bytes, LoadContext, LoadError, Loader, RuntimeEvent};
use greenroom_assets::{BytesLoader, embed};
use serde_json::json;

use crate::rig::{Rig, Text};

#[test]
fn an_asset_is_loaded_once_under_every_name_and_freed_after_its_last_owner() {
    let mut rig = Rig::new(&[("ui/a.txt", "a")]);
    rig.require("one", &["ui/a.txt"]).require("two", &[r".\ui\a.txt"]);
    assert_eq!(rig.settle(), ["+ui/a.txt", r"+.\ui\a.txt", "one ready", "two ready"]);
    assert!(Arc::ptr_eq(rig.get("ui/a.txt"), rig.get(r".\ui\a.txt")));
    assert_eq!(rig.cache.loaded().count(), 2);

    let memory = Arc::downgrade(rig.get("ui/a.txt"));
    assert_eq!(rig.release("one").settle(), ["-ui/a.txt"]);
    assert!(memory.upgrade().is_some() && rig.events.is_empty());
    assert_eq!(rig.release("two").settle(), [r"-.\ui\a.txt"]);
    assert_eq!(rig.events, [RuntimeEvent::AssetReleased { name: "ui/a.txt".into() }]);
    assert!(memory.upgrade().is_none());
}

#[test]
fn what_stays_is_not_loaded_again_when_a_session_is_replaced_or_handed_on() {
    let mut rig = Rig::new(&[("a.txt", "a"), ("b.txt", "b"), ("c.txt", "c")]);
    rig.require("one", &["a.txt", "b.txt"]).settle();
    rig.files.remove("b.txt");
    assert_eq!(rig.require("one", &["b.txt", "c.txt"]).settle(), ["-a.txt", "+c.txt", "one ready"]);
    assert_eq!(rig.release("one").require("two", &["b.txt"]).settle(), ["-c.txt", "two ready"]);
    assert_eq!(rig.require("two", &[]).settle(), ["-b.txt", "two ready"]);
}

#[test]
fn a_failed_load_is_tried_again_with_what_it_depends_on() {
    let mut rig = Rig::new(&[("map.txt", "@tiles.txt")]);
    assert_eq!(rig.require("level", &["map.txt"]).settle(), ["level failed"]);
    rig.files.insert("tiles.txt", "grass");
    assert!(rig.settle().is_empty());
    assert_eq!(rig.require("level", &["map.txt"]).settle(), ["+map.txt", "level ready"]);
    let loaded =
        ["tiles.txt", "map.txt"].map(|name| RuntimeEvent::AssetLoaded { name: name.into() });
    assert_eq!(rig.events, loaded);
}

#[test]
fn the_snapshot_says_who_holds_an_asset_and_how() {
    let mut rig = Rig::new(&[("maps/a.txt", "@../tiles.txt"), ("tiles.txt", "grass")]);
    rig.define("forest", &["#ground"]).define("ground", &["maps/a.txt"]).define("unused", &[]);
    rig.require("level", &["#forest"]).require("editor", &["./tiles.txt"]).settle();

    let snapshot = rig.cache.snapshot();
    let [level, editor] = ["level", "editor"].map(|name| json!({"name": name, "instance": 0}));
    let expected = json!({
        "name": "tiles.txt", "aliases": ["./tiles.txt"], "kind": "text", "state": "ready",
        "bytes": 5, "owners": [level, editor], "error": null,
        "chain": ["level", "bundle forest", "bundle ground", "maps/a.txt", "tiles.txt"],
    });
    assert_eq!(json!(snapshot.asset("./tiles.txt")), expected);
    let bundles = ["forest", "ground"].map(|name| json!({"name": name, "owners": [level]}));
    assert_eq!(json!(snapshot.bundles), json!(bundles));
    assert_eq!((snapshot.bytes, snapshot.sessions[0].transition), (10, Some(7)));
}

#[test]
fn the_first_loader_that_accepts_a_file_reads_it() {
    struct Shouts;

    impl Loader for Shouts {
        type Asset = Text;

        fn extensions(&self) -> &[&str] {
            &["txt"]
        }

        fn accepts(&self, bytes: &[u8]) -> bool {
            bytes.ends_with(b"!")
        }

        fn load(&self, bytes: &[u8], _: &mut dyn LoadContext) -> Result<Text, LoadError> {
            Ok(Text(String::from_utf8_lossy(bytes).to_uppercase()))
        }
    }

    let mut rig = Rig::new(&[("a.txt", "hi"), ("B.TXT", "hi!")]);
    rig.cache.add_loader(BytesLoader::new(&["txt"])).prefer_loader(Shouts);
    rig.require("one", &["a.txt", "B.TXT"]).settle();
    assert_eq!([rig.text("a.txt"), rig.text("B.TXT")], ["hi", "HI!"]);
}

#[test]
fn embedded_files_load() {
    let mut rig = Rig::on(embed!("tests": "cache/main.rs"));
    rig.cache.add_loader(BytesLoader::new(&["rs"]));
    rig.require("one", &["cache/main.rs"]).settle();
    assert_eq!(
        *rig.game[&"cache/main.rs".into()].get::<Bytes>().unwrap().0,
        *include_bytes!("main.rs")
    );
}

#[test]
fn a_frame_in_which_nothing_happens_allocates_nothing() {
    let mut rig = Rig::new(&[("a.txt", "a"), ("list.json", r#"{"bundles": []}"#)]);
    rig.cache.add_manifest("list.json").unwrap();
    rig.require("one", &["a.txt"]).settle();
    let counted = allocation_counter::measure(|| rig.cache.poll(&mut Vec::new(), &mut Vec::new()));
    assert_eq!(counted.count_total, 0);
}

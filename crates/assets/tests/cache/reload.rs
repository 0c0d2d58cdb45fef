use greenroom_abstractions::RuntimeEvent;
use greenroom_assets::{AssetError, LoadState, NoticeKind};

use crate::rig::Rig;

fn watched() -> Rig {
    let mut rig = Rig::new(&[
        ("map.txt", "@set.txt <notes.md"),
        ("set.txt", "@art/tile.txt"),
        ("art/tile.txt", "grass"),
        ("notes.md", "one"),
        ("other.txt", "sand"),
    ]);
    rig.cache.watch().expect("memory can be watched");
    rig.require("level", &["map.txt"]).settle();
    rig
}

#[test]
fn a_change_reloads_whatever_depends_on_it_and_nothing_else() {
    let mut rig = watched();
    rig.files.insert("art/tile.txt", "snow");
    assert_eq!(rig.settle(), ["+map.txt"]);
    let reloaded = |name: &'static str| RuntimeEvent::AssetReloaded { name: name.into() };
    assert_eq!(rig.events, ["art/tile.txt", "set.txt", "map.txt"].map(reloaded));

    rig.files.insert("notes.md", "two");
    rig.files.insert("other.txt", "mud");
    rig.settle();
    assert_eq!((rig.text("map.txt"), &rig.events[..]), ("snow two", &[reloaded("map.txt")][..]));
}

#[test]
fn a_broken_file_leaves_the_last_good_version_and_says_why() {
    let mut rig = watched();
    for broken in ["!broken", "@missing.txt", "@map.txt"] {
        rig.files.insert("set.txt", broken);
        assert!(rig.settle().is_empty());
        let notice = rig.cache.notices().iter().find(|notice| notice.name == "set.txt").unwrap();
        assert_eq!(notice.kind, NoticeKind::ReloadFailed);
        let snapshot = rig.cache.snapshot();
        let set = snapshot.asset("set.txt").unwrap();
        assert!(set.state == LoadState::Ready && set.error.is_some());
        assert!(snapshot.asset("art/tile.txt").is_some());
    }
    rig.files.insert("set.txt", "@other.txt");
    rig.settle();
    assert_eq!(rig.text("map.txt"), "sand one");
    assert_eq!(rig.held(), ["map.txt", "other.txt", "set.txt"]);
}

#[test]
fn a_file_that_appears_completes_the_session_that_failed_for_lack_of_it() {
    let mut rig = watched();
    rig.files.insert("menu.txt", "@late.txt");
    assert_eq!(rig.require("menu", &["menu.txt"]).settle(), ["menu failed"]);
    rig.files.insert("late.txt", "here");
    assert_eq!(rig.settle(), ["+menu.txt", "menu ready"]);
}

#[test]
fn without_watching_a_file_is_reloaded_only_on_request() {
    let mut rig = Rig::new(&[("a.txt", "<part.md"), ("part.md", "old")]);
    rig.require("one", &["a.txt"]).settle();
    rig.files.insert("part.md", "new");
    assert!(rig.settle().is_empty());
    rig.cache.reload("part.md").unwrap();
    assert_eq!((rig.settle(), rig.text("a.txt")), (vec!["+a.txt".to_owned()], "new"));
    assert!(matches!(rig.cache.reload("b.txt"), Err(AssetError::NotHeld(_))));
}

#[test]
fn a_listing_follows_the_files_that_come_and_go() {
    let mut rig = Rig::new(&[("maps/a.txt", "* *../"), ("maps/b.md", ""), ("maps/deep/c.md", "")]);
    rig.cache.watch().expect("memory can be watched");
    rig.require("one", &["maps/a.txt"]).settle();
    assert_eq!(rig.text("maps/a.txt"), "b.md ");

    ["maps/other.png", "maps/deep/d.md"].into_iter().for_each(|path| rig.files.insert(path, ""));
    assert!(rig.settle().is_empty());
    ["Top.MD", "maps/a.md", "maps/._a.md"].into_iter().for_each(|path| rig.files.insert(path, ""));
    rig.settle();
    assert_eq!(rig.text("maps/a.txt"), "a.md+b.md Top.MD");
    rig.files.remove("maps/b.md");
    rig.settle();
    assert_eq!(rig.text("maps/a.txt"), "a.md Top.MD");
}

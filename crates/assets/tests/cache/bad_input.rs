use std::sync::Arc;

use greenroom_assets::NoticeKind;

use crate::rig::Rig;

#[test]
fn a_missing_file_names_itself_and_all_that_asked_for_it() {
    let mut rig = Rig::new(&[("maps/a.txt", r"@..\tiles.txt")]);
    assert_eq!(
        rig.define("forest", &["maps/a.txt"]).require("level", &["#forest"]).refusal(),
        "greenroom::assets::not_found: `level` asked for `maps/a.txt` through bundle forest: \
         cannot load `maps/a.txt`: cannot load `tiles.txt`: there is no `tiles.txt` in memory"
    );
}

#[test]
fn each_failure_has_its_name_and_leaves_the_cache_working() {
    for (text, expected) in [
        ("!panic", "out of cheese"),
        ("!wait", "assets::stalled"),
        ("<../secret.txt", "assets::outside_root"),
        ("@song.mod", "assets::no_loader"),
        ("@twin.txt", "could mean `TWIN.txt` or `Twin.txt`"),
        ("@a.txt", "in a circle: a.txt -> a.txt"),
        ("@back.txt", "in a circle: a.txt -> back.txt -> a.txt"),
    ] {
        let others = [("song.mod", ""), ("Twin.txt", ""), ("TWIN.txt", ""), ("back.txt", "@a.txt")];
        let mut rig = Rig::new(&others);
        rig.files.insert("a.txt", text);
        let said = rig.require("one", &["a.txt"]).refusal();
        assert!(said.contains(expected), "{said}");
        rig.files.insert("a.txt", "fine");
        assert_eq!(rig.require("one", &["a.txt"]).settle(), ["+a.txt", "one ready"]);
        assert_eq!(rig.held(), ["a.txt"]);
    }
}

#[test]
fn a_missing_loader_may_be_explained() {
    let mut rig = Rig::new(&[("song.mod", ""), ("film.avi", "")]);
    rig.cache.explain_missing_loaders(|path| {
        path.ends_with(".mod").then(|| miette::miette!(code = "test::module", "export it"))
    });
    assert!(rig.require("one", &["song.mod"]).refusal().ends_with("`song.mod`: export it"));
    assert!(rig.require("one", &["film.avi"]).refusal().ends_with("no loader reads `film.avi`"));
}

#[test]
fn a_name_in_the_wrong_case_shares_the_real_file_and_warns_with_its_name() {
    let mut rig = Rig::new(&[("Hero.txt", "hero"), ("map.txt", "<HERO.txt !warn")]);
    rig.require("one", &["hero.TXT", "Hero.txt", "map.txt"]).settle();
    assert!(Arc::ptr_eq(rig.get("hero.TXT"), rig.get("Hero.txt")));
    assert_eq!(rig.cache.snapshot().bytes, "hero".len() + "hero ".len());

    let said: Vec<_> =
        rig.cache.notices().iter().map(|it| (it.kind, it.report.to_string())).collect();
    let expected = [
        (NoticeKind::WrongCase, "`hero.TXT` is really called `Hero.txt` (asked for by `one`)"),
        (NoticeKind::WrongCase, "`HERO.txt` is really called `Hero.txt` (asked for by `map.txt`)"),
        (NoticeKind::Warning, "`map.txt`: something is left out"),
    ];
    assert_eq!(said, expected.map(|(kind, text)| (kind, text.to_owned())));
    rig.poll();
    assert!(rig.cache.notices().is_empty());
}

#[test]
fn a_cache_that_requires_exact_names_refuses_the_wrong_case_with_the_right_one() {
    let mut rig =
        Rig::new(&[("Hero.txt", "hero"), ("read.txt", "<HERO.txt"), ("use.txt", "@HERO.txt")]);
    rig.cache.require_exact_names();
    for name in ["HERO.txt", "read.txt", "use.txt"] {
        let said = rig.require("one", &[name]).refusal();
        assert!(said.contains("`HERO.txt` is really called `Hero.txt`"), "{said}");
    }
}

#[test]
fn files_may_be_nested_as_deep_as_the_limit_and_no_deeper() {
    let mut rig = Rig::new(&[("0.txt", "end")]);
    (1..=2000).for_each(|n| rig.files.insert(&format!("{n}.txt"), format!("@{}.txt", n - 1)));
    assert_eq!(rig.require("one", &["64.txt"]).settle(), ["+64.txt", "one ready"]);
    for top in ["65.txt", "2000.txt"] {
        assert!(rig.require("one", &[top]).refusal().contains("too_deep"));
    }
}

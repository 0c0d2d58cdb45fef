use std::{
    fs::{self, File},
    io::Write,
    time::{Duration, Instant},
};

use greenroom_abstractions::MAX_FILE_BYTES;
use greenroom_assets::{FolderSource, NoticeKind};
use miette::Diagnostic;

use crate::rig::Rig;

#[test]
fn a_folder_finds_names_as_people_type_them_and_refuses_the_rest() {
    let outer = tempfile::tempdir().unwrap();
    let root = outer.path().join("assets");
    fs::create_dir_all(root.join("Caf\u{e9} art/folder.txt")).unwrap();
    fs::write(root.join("Caf\u{e9} art/Герой.txt"), "hero").unwrap();
    fs::write(outer.path().join("outside.txt"), "").unwrap();
    File::create(root.join("huge.txt")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();

    let (mut rig, typed) = (Rig::on(FolderSource::new(&root)), "cafe\u{301} ART\\герой.TXT");
    rig.require("one", &[typed]).settle();
    assert_eq!((rig.text(typed), rig.cache.notices()[0].kind), ("hero", NoticeKind::WrongCase));

    for (name, expected) in [
        ("../outside.txt", "outside_root"),
        ("huge.txt", "file_too_large"),
        ("huge.txt/inner.txt", "not_found"),
        ("Caf\u{e9} art/folder.txt", "it is not a file"),
    ] {
        let said = rig.require("one", &[name]).refusal();
        assert!(said.contains(expected), "{said}");
    }
    rig.require("one", &["hgue.txt"]).settle();
    assert_eq!(rig.failure.unwrap().help().unwrap().to_string(), "did you mean `huge.txt`?");
}

#[test]
fn saves_by_rename_in_several_writes_and_by_replacing_the_folder_all_reload() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| root.path().join(path);
    for (folder, text) in [("art", "first"), ("export", "exported")] {
        fs::create_dir(at(folder)).unwrap();
        fs::write(at(folder).join("a.txt"), text).unwrap();
    }
    let mut rig = Rig::on(FolderSource::new(root.path()));
    rig.cache.watch().unwrap();
    rig.require("one", &["art/a.txt"]).settle();
    let mut becomes = |expected: &str| {
        let start = Instant::now();
        while rig.text("art/a.txt") != expected {
            assert!(start.elapsed() < Duration::from_secs(30), "`{expected}` never arrived");
            std::thread::sleep(Duration::from_millis(5));
            rig.poll();
        }
    };

    fs::write(at("art/a.txt~"), "renamed").unwrap();
    fs::rename(at("art/a.txt~"), at("art/a.txt")).unwrap();
    becomes("renamed");

    let mut file = File::create(at("art/a.txt")).unwrap();
    file.write_all(b"in ").unwrap();
    file.write_all(b"parts").unwrap();
    drop(file);
    becomes("in parts");

    fs::rename(at("art"), at("old")).unwrap();
    fs::rename(at("export"), at("art")).unwrap();
    becomes("exported");
    fs::write(at("art/a.txt"), "last").unwrap();
    becomes("last");
}

#[test]
#[cfg(unix)]
fn a_link_that_differs_from_its_target_only_in_case_is_a_name_of_its_own() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("Hero.txt"), "hero").unwrap();
    // A file system that ignores case cannot have both.
    let Ok(()) = std::os::unix::fs::symlink("Hero.txt", root.path().join("hero.txt")) else {
        return;
    };
    let mut rig = Rig::on(FolderSource::new(root.path()));
    rig.require("one", &["hero.txt"]).settle();
    assert_eq!((rig.text("hero.txt"), rig.cache.notices().len()), ("hero", 0));
}

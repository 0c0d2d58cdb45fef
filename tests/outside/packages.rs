//! `cargo package`, and what it puts in.

use std::{fs, path::Path};

use crate::rig::{Outside, folder, is_published, members, name, output};

#[test]
#[ignore = "builds every crate from its package"]
fn every_package_builds() {
    let outside = Outside::new();
    output(&mut outside.package());
}

/// A build misses no file that it includes. But it never reads the page in the host's `web/`, nor
/// what is behind a feature or is for another platform.
#[test]
#[ignore = "packages every crate"]
fn a_package_has_every_file_of_its_crate_but_for_tests_and_benchmarks() {
    let outside = Outside::new();
    let files = outside.git("ls-files -z");
    outside.publish();

    for member in members().iter().filter(|member| is_published(member)) {
        let package = outside.unpacked(name(member));
        let own = files.split('\0').flat_map(|file| Path::new(file).strip_prefix(folder(member)));
        for file in own.filter(|file| !file.starts_with("tests") && !file.starts_with("benches")) {
            assert!(package.join(file).is_file(), "{} lacks {}", name(member), file.display());
        }
        let licence = fs::read_to_string(package.join("LICENSE")).unwrap();
        assert!(licence.contains("Permission is hereby granted"), "{}: {licence}", name(member));
    }
    assert!(outside.unpacked("greenroom-host").join("web/index.html").is_file());
}

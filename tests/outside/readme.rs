//! What the crates' READMEs promise.

use std::{fs, path::Path};

use greenroom_tests::skip;

use crate::rig::{Outside, checkout, folder, is_published, members, name, output, write};

/// The crates that never depend on one another.
const ALONE: [&str; 8] = [
    "greenroom-core",
    "greenroom-events",
    "greenroom-assets",
    "greenroom-scene",
    "greenroom-pipeline",
    "greenroom-hotreload",
    "greenroom-render-gl1",
    "greenroom-render-gl2",
];

#[test]
fn each_names_its_features_and_its_rust_version() {
    for member in members().iter().filter(|member| is_published(member)) {
        let readme = read(&checkout().join(folder(member)));
        let rust = format!("Rust {} or later", member["rust_version"].as_str().unwrap());
        assert!(readme.contains(&rust), "the README of {} lacks `{rust}`", name(member));

        let first_cells = readme.lines().filter_map(|row| row.strip_prefix('|')?.split('|').next());
        let listed: String = first_cells.collect();
        for feature in member["features"].as_object().unwrap().keys().filter(|it| *it != "default")
        {
            let is_listed = listed.contains(&format!("`{feature}`"));
            assert!(is_listed, "the README of {} lacks the feature `{feature}`", name(member));
        }
    }
}

#[test]
#[ignore = "builds eight projects from the packages"]
fn each_program_runs_without_the_other_seven_crates() {
    let outside = Outside::new();
    outside.publish();

    for name in ALONE {
        let (readme, project) = (read(&outside.unpacked(name)), outside.path(name));
        let package = "[package]\nname = \"alone\"\nedition = \"2024\"\n";
        write(&project.join("Cargo.toml"), format!("{package}{}", block(&readme, "toml")));
        write(&project.join("src/main.rs"), block(&readme, "rust"));
        fs::copy(checkout().join("Cargo.lock"), project.join("Cargo.lock")).unwrap();

        let tree = output(&mut outside.cargo(&project, "tree --target all --prefix none"));
        let is_used = |name: &&str| tree.lines().any(|line| line.split(' ').next() == Some(name));
        assert_eq!(ALONE.into_iter().filter(is_used).collect::<Vec<_>>(), [name]);

        let run = outside.cargo(&project, "run --quiet").output().unwrap();
        match String::from_utf8_lossy(&run.stderr) {
            said if said.contains("Error: NoDevice") => skip(said),
            said => assert!(run.status.success(), "the program in the README of {name}:\n{said}"),
        }
    }
}

fn read(package: &Path) -> String {
    let file = package.join("README.md");
    fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// The first block of code in that language.
fn block(readme: &str, language: &str) -> String {
    let fence = format!("```{language}");
    let lines = readme.lines().skip_while(|line| *line != fence).skip(1);
    lines.take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect()
}

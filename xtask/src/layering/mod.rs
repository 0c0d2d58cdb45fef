//! Checks the workspace's dependencies against [`rules`].

mod rules;

use self::rules::{ENGINE, JOINING, LIGHT_BUILDS, PROGRAMS, SIBLINGS};
use crate::{
    Error, Result,
    process::{Run, cargo},
    workspace::{Package, Workspace, short_name},
};

pub(crate) fn check(workspace: &Workspace) -> Result {
    let mut faults = edge_faults(workspace);
    let alone = SIBLINGS.iter().map(|name| {
        let others = SIBLINGS.iter().filter(|&other| other != name);
        let others = others.map(|other| format!("greenroom-{other}")).collect::<Vec<_>>();
        (format!("--package greenroom-{name} --all-features"), others)
    });
    let light = LIGHT_BUILDS
        .iter()
        .map(|&(build, banned)| (build.into(), banned.iter().map(|&name| name.into()).collect()));
    for (build, banned) in alone.chain(light) {
        match cargo(&format!("tree --edges no-dev --prefix none {build}")).read() {
            Ok(tree) => faults.extend(tree_faults(&build, &tree, &banned)),
            Err(Error::Failed(fault)) => faults.push(fault),
            Err(other) => return Err(other),
        }
    }
    if faults.is_empty() {
        return Ok(());
    }
    let faults = faults.join("\n  ");
    Err(format!("the layering is broken (see xtask/src/layering/rules.rs):\n  {faults}").into())
}

pub(crate) fn is_engine(package: &Package) -> bool {
    ENGINE.iter().any(|(crates, _)| crates.contains(&short_name(&package.name)))
}

fn edge_faults(workspace: &Workspace) -> Vec<String> {
    let mut faults = Vec::new();
    for package in &workspace.packages {
        let name = &package.name;
        let Some(allowed) = allowed(package) else {
            faults.push(format!("{name} is not in the table"));
            continue;
        };
        let members = workspace.packages.iter().map(|member| &member.name);
        for other in members.filter(|&member| package.dependencies.contains(member)) {
            // The tests may play the games that are there for them.
            let is_own_game = short_name(name) == "tests"
                && workspace.packages.iter().any(|game| game.name == *other && is_test_game(game));
            if !allowed.contains(&short_name(other)) && !is_own_game {
                faults.push(format!("{name} may not depend on {other}"));
            }
        }
    }
    faults
}

fn allowed(package: &Package) -> Option<Vec<&'static str>> {
    if is_test_game(package) {
        return Some(JOINING.into());
    }
    let mut rows = ENGINE.iter().chain(PROGRAMS);
    rows.find(|(crates, _)| crates.contains(&short_name(&package.name))).map(|row| row.1.concat())
}

fn is_test_game(package: &Package) -> bool {
    package.folder.parent().is_some_and(|parent| parent.starts_with("tests"))
}

/// Banning `wgpu` also bans `wgpu-types`.
fn tree_faults(build: &str, tree: &str, banned: &[String]) -> Vec<String> {
    let has = |banned: &&String| {
        let mut rests = tree.lines().filter_map(|line| line.strip_prefix(*banned));
        rests.any(|rest| rest.starts_with([' ', '-']))
    };
    banned.iter().filter(has).map(|name| format!("`cargo tree {build}` has {name}")).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Each package is its folder, and the crates it depends on. `dev:` marks a test's dependency.
    fn faults(packages: &[(&str, &[&str])]) -> Vec<String> {
        let full_name = |name: &str| match name {
            "greenroom" | "serde" => name.to_owned(),
            _ => format!("greenroom-{name}"),
        };
        let edge = |name: &&str| match name.strip_prefix("dev:") {
            Some(name) => json!({ "name": full_name(name), "kind": "dev" }),
            None => json!({ "name": full_name(name), "kind": null }),
        };
        let packages = packages.iter().map(|(folder, edges)| {
            json!({
                "name": full_name(folder.rsplit('/').next().unwrap()),
                "manifest_path": format!("/checkout/{folder}/Cargo.toml"),
                "targets": [],
                "dependencies": edges.iter().map(edge).collect::<Value>(),
            })
        });
        let packages: Value = packages.collect();
        let metadata =
            json!({ "workspace_root": "/checkout", "target_directory": "", "packages": packages });
        edge_faults(&Workspace::parse(&metadata).unwrap())
    }

    #[test]
    fn allowed_edges_pass() {
        let found = faults(&[
            ("crates/base", &["serde"]),
            ("crates/core", &["base", "dev:events"]),
            ("crates/events", &[]),
            ("crates/greenroom", &["core", "events"]),
            ("tests/games/pong", &["greenroom"]),
            ("tests", &["core", "pong"]),
        ]);
        assert_eq!(found, [""; 0]);
    }

    #[test]
    fn every_other_edge_and_crate_is_named() {
        let found = faults(&[
            ("crates/media", &["core"]),
            ("crates/core", &["pipeline"]),
            ("crates/events", &["media"]),
            ("crates/pipeline", &[]),
            ("crates/greenroom", &["pipeline"]),
            ("crates/host", &["core"]),
            ("crates/weather", &[]),
            ("tests/pong", &["core"]),
        ]);
        let expected = [
            "greenroom-media may not depend on greenroom-core",
            "greenroom-core may not depend on greenroom-pipeline",
            "greenroom-events may not depend on greenroom-media",
            "greenroom may not depend on greenroom-pipeline",
            "greenroom-host may not depend on greenroom-core",
            "greenroom-weather is not in the table",
            "greenroom-pong may not depend on greenroom-core",
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn core_and_events_are_refused_a_graphics_crate_from_anywhere_in_their_trees() {
        let tree = "greenroom-base v0.1.0\nbytemuck v1.25.0\nraw-window-handle v0.6.2\n";
        for name in ["greenroom-core", "greenroom-events"] {
            let (build, banned) = LIGHT_BUILDS.iter().find(|row| row.0.contains(name)).unwrap();
            let banned = Vec::from_iter(banned.iter().map(ToString::to_string));
            assert_eq!(tree_faults(build, tree, &banned).len(), 2, "{name}");
        }
    }

    #[test]
    fn a_banned_crate_is_found_in_a_tree() {
        let tree = "greenroom v0.1.0\nglowing v1.0.0\nwgpu-types v31.0.0\nwinit v0.30.0 (*)\n";
        let banned = ["wgpu", "winit", "glow"].map(String::from);
        let expected = ["`cargo tree -p x` has wgpu", "`cargo tree -p x` has winit"];
        assert_eq!(tree_faults("-p x", tree, &banned), expected);
    }
}

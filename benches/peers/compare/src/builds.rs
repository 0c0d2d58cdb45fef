//! Clean release builds, with every crate downloaded beforehand.

use std::{path::Path, time::Instant};

use anyhow::Result;

use crate::{
    programs::{cargo, new_game, peers, read},
    report::Side,
};

/// The game that `greenroom new` makes, with the features that it ships with.
pub fn template() -> Result<Side> {
    let scratch = tempfile::tempdir()?;
    let game = scratch.path().join("meadow");
    new_game(&game)?;
    time("the template on gl1", &game, "--no-default-features --features gl1")
}

pub fn peer(package: &str) -> Result<Side> {
    time(&package.replace('-', " "), peers(), &format!("--locked --package {package}"))
}

fn time(name: &str, project: &Path, args: &str) -> Result<Side> {
    read(&mut cargo(project, "fetch"))?;
    let target = tempfile::tempdir()?;
    let mut build = cargo(project, &format!("build --release --offline {args}"));
    // A compiler cache would make it no clean build.
    build.env("CARGO_TARGET_DIR", target.path()).env("RUSTC_WRAPPER", "");
    let began = Instant::now();
    read(&mut build)?;
    Ok(Side::new(name.into(), "s", vec![began.elapsed().as_secs_f64()]))
}

//! Rows whose program times itself.

use std::process::Command;

use anyhow::{Context, Result};

use crate::{programs, report::Side};

/// Runs the two sides in turn, and the other one first in each next round.
pub fn take(package: &str, sides: [(&str, &str); 2], rounds: u32) -> Result<[Side; 2]> {
    programs::build(package)?;
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..rounds as usize {
        for side in [round % 2, 1 - round % 2] {
            let mut program = Command::new(programs::folder()?.join(package));
            let printed = programs::read(program.args(sides[side].1.split(' ')))?;
            let ms = printed.trim().parse();
            times[side].push(ms.with_context(|| format!("{package} printed `{printed}`"))?);
        }
    }
    Ok([0, 1].map(|side| Side::new(sides[side].0.into(), "ms", times[side].clone())))
}

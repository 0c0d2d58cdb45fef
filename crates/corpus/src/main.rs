//! Loads every file of a folder, and compares what both renderers draw with the reference images
//! that lie beside the files. `cargo xtask corpus DIR` runs it.

mod cases;
mod compare;
mod folder;
mod ldtk;
mod outlines;
mod painter;
mod parts;
mod poses;
#[cfg(test)]
mod tests;
mod ties;
mod twins;

use std::{path::PathBuf, process::ExitCode};

use clap::Parser;
use greenroom_abstractions::describe;
use miette::{Result, bail, ensure};

use crate::{compare::Comparison, folder::Folder, painter::Painter, parts::Role, poses::Summary};

/// Loads every file of a folder, and compares each with its reference image where it has one.
#[derive(Parser)]
struct Options {
    /// The folder, which is also the asset root.
    dir: PathBuf,
    /// Where a failure leaves the actual image and the difference.
    #[arg(long, default_value = "target/corpus")]
    out: PathBuf,
}

/// What the files that passed add up to.
#[derive(Default)]
struct Tally {
    references: usize,
    poses: usize,
    warned: usize,
}

fn main() -> ExitCode {
    run(&Options::parse()).map_or_else(
        |error| {
            eprintln!("error: {}", describe(error.as_ref()));
            error.help().inspect(|help| eprintln!("help: {help}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(options: &Options) -> Result<()> {
    let folder = Folder::open(&options.dir)?;
    let mut painters = Painter::both()?;
    let (mut passed, mut failed, mut tally) = (0, 0, Tally::default());
    let (assets, others): (Vec<_>, Vec<_>) =
        folder.files().iter().partition(|path| folder.has_loader_for(path));
    for path in assets {
        match check(path, &folder, &mut painters, options, &mut tally) {
            Ok(notes) => {
                passed += 1;
                println!("ok    {path}: {notes}");
            }
            Err(error) => {
                failed += 1;
                println!("FAIL  {path}: {}", describe(error.as_ref()));
            }
        }
    }
    let roles: Vec<_> = others.iter().map(|path| Role::of(path, &folder)).collect();
    others.iter().zip(&roles).for_each(|(path, role)| println!("{}", role.line(path)));
    let [parts, notes, unknown] = [Role::Part, Role::Note, Role::Unknown]
        .map(|wanted| roles.iter().filter(|role| **role == wanted).count());
    let Tally { references, poses, warned } = tally;
    println!(
        "{passed} passed, {warned} of them with a warning, matching {references} references and \
         {poses} poses on each renderer; {failed} failed; \
         {parts} were read through others; {notes} are no assets; \
         {unknown} have no loader"
    );
    ensure!(failed == 0, "{failed} of {} files failed", passed + failed);
    ensure!(passed > 0, "there is nothing to load in `{}`", options.dir.display());
    Ok(())
}

/// Returns what there is to say about a file that passes.
fn check(
    path: &str,
    folder: &Folder,
    painters: &mut [Painter],
    options: &Options,
    tally: &mut Tally,
) -> Result<String> {
    let loaded = folder.load(path)?;
    let cases = cases::find(path, loaded.asset.as_ref(), folder)?;
    let (mut worst, mut failures) = (0, Vec::new());
    for painter in &mut *painters {
        for case in &cases {
            let comparison = Comparison::new(painter.paint(case)?, case)?;
            worst = worst.max(comparison.worst);
            if comparison.wrong > 0 {
                let name = format!("{path}.{}.{}", case.name, painter.name());
                let saved = comparison.save(&options.out, &name)?;
                failures.push(format!(
                    "{} pixels of {} are off by up to {} on {} (see {})",
                    comparison.wrong,
                    case.name,
                    comparison.worst,
                    painter.name(),
                    saved.display()
                ));
            }
        }
    }
    if !failures.is_empty() {
        bail!("{}", failures.join("; "));
    }

    let mut notes = vec![loaded.asset.as_ref().map_or("manifest", |it| it.kind()).to_owned()];
    if let Some(map) = loaded.asset.as_ref().and_then(|asset| asset.get()) {
        notes.extend(twins::compare(path, map, folder)?.map(|twin| format!("equal to {twin}")));
    }
    if !cases.is_empty() {
        notes.push(format!("{} matched, off by at most {worst}", cases.len()));
    }
    if let Some(model) = loaded.asset.as_ref().and_then(|asset| asset.get()) {
        let Summary { poses, worst, most_ties } =
            poses::check(path, model, painters, &options.out)?;
        if poses > 0 {
            notes.push(format!(
                "{poses} poses matched, off by at most {worst} with {most_ties} ties"
            ));
        }
        tally.poses += poses;
    }
    tally.references += cases.len();
    tally.warned += usize::from(!loaded.warnings.is_empty());
    notes.extend(loaded.warnings.iter().map(|warning| format!("warning: {warning}")));
    Ok(notes.join("; "))
}

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use greenroom_abstractions::Result;

use super::ExploreError;
use crate::{Coverage, Finding, Run, Trail};

/// What came of a search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Each fault once, in the order in which they were shrunk.
    pub findings: Vec<Finding>,
    /// The way to the state that was looked for.
    pub reached: Option<Trail>,
    /// The scenes and states that it came to.
    pub coverage: Coverage,
    /// How many ticks it ran.
    pub ticks: u64,
    /// The recordings that it wrote.
    pub files: Vec<PathBuf>,
}

/// What the file of a way to the goal is called.
pub(super) const REACHED: &str = "reached";

/// The text of a trail's recording, which may be that of a finding.
pub(super) fn recording(
    run: &mut Run,
    trail: &Trail,
    finding: Option<&Finding>,
    restore_at: Option<usize>,
) -> Result<String> {
    let (mut recording, mut text) = (run.record(&trail.inputs(), restore_at)?, Vec::new());
    recording.header.finding = finding.map(Finding::header);
    recording.write(&mut text).map_err(|cause| ExploreError::Io("make a recording", cause))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Writes `NAME-1.jsonl`, or with the next number that is free. No file is ever replaced.
pub(super) fn write_new(folder: &Path, name: &str, text: &str) -> Result<PathBuf> {
    let write = || {
        fs::create_dir_all(folder)?;
        let mut number = 0_u64;
        loop {
            number += 1;
            let path = folder.join(format!("{name}-{number}.jsonl"));
            let mut file = match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                created => created?,
            };
            file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))?;
            return Ok(path);
        }
    };
    Ok(write().map_err(|cause| ExploreError::Out(folder.into(), cause))?)
}

//! Recordings as tests: `greenroom test`, and the same under `cargo test`.

mod audit;
mod error;
mod files;
mod no_device;
mod passed;
mod tester;

use std::{io::Write, path::Path};

pub(crate) use audit::Auditor;
pub use error::TestError;
pub use files::{RECORDINGS, find_recordings};
use greenroom_abstractions::{Result, describe};
pub use passed::Passed;
pub use tester::Tester;

use crate::{Flags, Host, HostError};

impl Host {
    /// Replays a recording, or all in a folder, as `greenroom test` does. The error has each failure.
    /// Unlike that command, it cannot stop a tick that never ends.
    ///
    /// ```no_run
    /// # fn test(host: greenroom_host::Host) -> greenroom_host::Result {
    /// host.test("tests/recordings")
    /// # }
    /// ```
    pub fn test(self, recordings: impl AsRef<Path>) -> Result {
        let files = find_recordings(recordings.as_ref())?;
        let mut tester = self.tester(Flags::default())?;
        let failure = |file: &Path| {
            let error = tester.test(file).err()?;
            Some(format!("`{}`: {}", file.display(), describe(error.as_ref())))
        };
        let failures = Vec::from_iter(files.iter().map(AsRef::as_ref).filter_map(failure));
        if failures.is_empty() {
            return Ok(());
        }
        Err(TestError::Failed { failures, of: files.len() }.into())
    }
}

/// `--test`, which `greenroom test` gives a process of its own for each recording.
pub(crate) fn run(host: Host, flags: Flags, file: &Path) -> Result {
    crate::explore::end_if_stuck()?;
    let updates = flags.update;
    let mut tester = host.tester(flags)?;
    let passed = if updates { tester.update(file) } else { tester.test(file) }?;
    // The game may have printed half a line.
    let written = writeln!(std::io::stdout(), "\n{}{passed}", Passed::MARK);
    Ok(written.map_err(|cause| HostError::Write { path: "standard output".into(), cause })?)
}

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// What a game that is stuck leaves for the process that takes its place.
///
/// It travels in a file beside that of the [`Build`](crate::Build)s, which each function here takes.
/// The stuck game offers it, the build tool accepts it, and the next game reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Handover {
    /// The bytes of the last keyframe, or none if the game never ran.
    pub keyframe: Vec<u8>,
    /// Whether the developer had paused the game.
    pub is_paused: bool,
}

impl Handover {
    /// Asks the build tool to end this process and start another.
    pub fn offer(&self, builds: &Path) -> io::Result<()> {
        let draft = offered(builds).with_extension("draft");
        fs::write(&draft, [&self.keyframe[..], &[self.is_paused.into()]].concat())?;
        fs::rename(draft, offered(builds))
    }

    /// Keeps an offer for the next game, and says whether there was one.
    pub fn accept(builds: &Path) -> bool {
        fs::rename(offered(builds), accepted(builds)).is_ok()
    }

    /// Whether one has been accepted, and no game has gone on from it yet.
    pub fn is_waiting(builds: &Path) -> bool {
        accepted(builds).exists()
    }

    /// The one that is waiting.
    pub fn read(builds: &Path) -> Option<Self> {
        let mut keyframe = fs::read(accepted(builds)).ok()?;
        let is_paused = keyframe.pop()? != 0;
        Some(Self { keyframe, is_paused })
    }

    /// Says that a game has gone on from the one that was waiting.
    pub fn complete(builds: &Path) -> io::Result<()> {
        fs::remove_file(accepted(builds))
    }
}

fn offered(builds: &Path) -> PathBuf {
    builds.with_file_name("handover.offered")
}

fn accepted(builds: &Path) -> PathBuf {
    builds.with_file_name("handover.accepted")
}

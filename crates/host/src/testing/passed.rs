use std::fmt;

use greenroom_timeline::Replayed;

/// What there is to say of a recording that passes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passed {
    /// How long it is, and how closely it was checked.
    pub replayed: Replayed,
    /// Whether it is a finding or a crash report, whose fault no longer shows.
    pub is_mended: bool,
    /// Whether its file has been replaced.
    pub is_updated: bool,
}

impl Passed {
    /// What a game's last line begins with under `--test`, if the recording passes.
    #[doc(hidden)]
    pub const MARK: &str = "greenroom test: ";

    /// Whether an update would let it say more of a later difference.
    pub(super) fn has_room(&self) -> bool {
        let Replayed { ticks, ticks_with_fields, migrations, .. } = &self.replayed;
        !self.is_mended && (ticks_with_fields < ticks || !migrations.is_empty())
    }
}

impl fmt::Display for Passed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Replayed { ticks, checks, migrations, .. } = &self.replayed;
        write!(f, "{ticks} tick{}", if *ticks == 1 { "" } else { "s" })?;
        migrations.iter().try_for_each(|migration| write!(f, "; {migration}"))?;
        f.write_str(match self {
            Self { is_updated: true, .. } => ", updated",
            Self { is_mended: true, .. } => ", and its fault no longer shows",
            _ if !self.has_room() => "",
            _ if !migrations.is_empty() => ", so its fields were matched by value until `--update`",
            _ if *checks == 0 => ", with no outcome to compare until `--update` adds one",
            _ => ", not all with their fields until `--update` adds them",
        })
    }
}

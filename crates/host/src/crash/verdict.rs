use greenroom_media::Name;
use greenroom_timeline::Header;

use super::message::is_same_failure;

/// How today's code fails on a recording.
pub(super) struct Failure {
    /// In which of its ticks, or in drawing after which, counted from 1.
    pub(super) tick: usize,
    pub(super) cause: String,
}

/// What today's code makes of a recording, beside what that says of itself.
pub(super) struct Verdict<'a> {
    pub(super) header: &'a Header,
    /// How many ticks it has.
    pub(super) ticks: usize,
    pub(super) failure: Option<Failure>,
    /// The assets that are not as they were.
    pub(super) edited: Vec<Name>,
}

impl Verdict<'_> {
    /// How many ticks come before the one that a developer wants to see.
    pub(super) fn good_ticks(&self) -> usize {
        match &self.failure {
            Some(failure) => failure.tick.saturating_sub(1),
            None if self.header.has_outcome() => self.ticks,
            None => self.ticks.saturating_sub(1),
        }
    }

    /// Whether something is or was wrong, which is not so of a plain recording that plays well.
    pub(super) fn is_trouble(&self) -> bool {
        self.failure.is_some() || !self.header.has_outcome()
    }

    /// What to tell a developer, whose game is now paused at this tick of its clock.
    pub(super) fn words(&self, tick: u64) -> String {
        let crash = self.header.crash.as_ref();
        let is_same = |failure: &Failure| {
            crash.is_some_and(|crash| is_same_failure(&crash.message, &failure.cause))
        };
        let what = match (&self.failure, crash) {
            (Some(_), None) => "the next tick fails".to_owned(),
            (Some(failure), Some(_)) => {
                let how = if is_same(failure) { "as reported" } else { "otherwise than reported" };
                match self.ticks.saturating_sub(failure.tick) {
                    0 => format!("the next tick crashes {how}"),
                    1 => format!("the next tick crashes {how}, and 1 tick earlier"),
                    early => format!("the next tick crashes {how}, and {early} ticks earlier"),
                }
            }
            (None, Some(_)) => "the player's game crashed next, and this code does not".to_owned(),
            (None, None) if self.header.has_outcome() => "the recording ends here".to_owned(),
            (None, None) => "the recording has one more tick".to_owned(),
        };
        let mut lines = vec![format!("paused at tick {tick}: {what}")];
        lines.extend(self.failure.iter().map(|failure| format!("  today: {}", failure.cause)));
        lines.extend(self.header.finding.iter().map(|it| format!("  found: {}", it.cause)));
        if let Some(crash) = crash {
            lines.push(format!("  reported: {}", crash.message.replace('\n', " ")));
            let versions = crash.versions.iter().map(|(name, version)| format!("{name} {version}"));
            lines.push(format!("  from: {}", Vec::from_iter(versions).join(", ")));
        }
        lines.extend(self.edited.iter().map(|name| format!("  `{name}` has been edited since")));
        // A report is a stranger's text, and must not steer the terminal.
        lines.join("\n").replace(|letter: char| letter.is_control() && letter != '\n', " ")
    }
}

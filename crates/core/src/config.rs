use log::LevelFilter;

/// How one [`Architecture`](crate::Architecture) behaves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// Whether a move that [`Phase::moves`](crate::Phase::moves) lacks is refused. On by default.
    pub strict_phase_validation: bool,
    /// Whether hooks and components may be registered after `Ready`. Off by default.
    ///
    /// A late component starts in the next tick, hears later phases and is destroyed with the rest.
    /// If it fails to start, it is removed and the architecture stays `Ready`.
    pub allow_late_registration: bool,
    /// The most detailed messages that this architecture logs. `Info` by default.
    pub log_level: LevelFilter,
    /// Ticks in a second. 60 by default.
    pub tick_rate: u32,
    /// Where the random source starts. 0 by default.
    pub seed: u64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            strict_phase_validation: true,
            allow_late_registration: false,
            log_level: LevelFilter::Info,
            tick_rate: 60,
            seed: 0,
        }
    }
}

use greenroom_media::Name;
use miette::Diagnostic;
use thiserror::Error;

/// Why a sound cannot be played as it was asked for.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum SoundError {
    /// The loop points are not within the sound, or not in order.
    #[error("`{sound}` lasts {length:.3} s, and cannot loop from {start} s to {end} s")]
    #[diagnostic(
        code(greenroom::sound::loop_points),
        help(
            "loop points are seconds within the sound, at least 0.01 apart: divide a count of samples by the sample rate"
        )
    )]
    LoopPoints { sound: Name, length: f64, start: f64, end: f64 },
    /// One sound cannot run into the other.
    #[error("the intro `{intro}` is at {intro_rate} Hz, and `{sound}` at {rate} Hz")]
    #[diagnostic(code(greenroom::sound::intro), help("export both at the same sample rate"))]
    IntroRate { intro: Name, intro_rate: u32, sound: Name, rate: u32 },
    /// Sounds are started and never stopped.
    #[error("`{name}` cannot start, because the game has {limit} lasting sounds")]
    #[diagnostic(
        code(greenroom::sound::limit),
        help("a loop outlives its entity: end it with `stop_sound`")
    )]
    TooMany { name: Name, limit: usize },
}

use greenroom_abstractions::{SceneState, SharedError};
use greenroom_media::Name;
use miette::{Diagnostic, Report};
use thiserror::Error;

/// Why a switch was refused or rolled back, or what failed in a scene.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum SceneError {
    /// The table of scene states has no such move.
    #[error("invalid transition: {from} -> {to}")]
    #[diagnostic(
        code(greenroom::scene::state),
        help("restore only an empty stage, and `reenter` it once before it ticks")
    )]
    InvalidMove { from: SceneState, to: SceneState },
    /// An earlier switch has not reached its commit.
    #[error("switch {0} is still being prepared")]
    #[diagnostic(code(greenroom::scene::busy), help("ask again when it has finished"))]
    Busy(u64),
    /// A pop would leave no scene.
    #[error("there is no scene to go back to")]
    #[diagnostic(code(greenroom::scene::last), help("replace the last scene, or quit"))]
    LastScene,
    /// A push would pass [`Stage::MAX_DEPTH`](crate::Stage::MAX_DEPTH).
    #[error("the stack already holds {0} scenes")]
    #[diagnostic(
        code(greenroom::scene::depth),
        help("to go back to a scene, pop the one above it")
    )]
    TooDeep(usize),
    /// A guard said no.
    #[error("a guard refused the switch")]
    #[diagnostic(code(greenroom::scene::refused))]
    Refused(
        #[source]
        #[diagnostic_source]
        SharedError,
    ),
    /// The assets did not arrive within the switch's time limit.
    #[error("`{scene}` had {loaded} of its {total} assets when its {seconds} s ran out")]
    #[diagnostic(
        code(greenroom::scene::time_limit),
        help("try again, or raise the switch's `time_limit`")
    )]
    TimedOut { scene: Name, seconds: f32, loaded: u32, total: u32 },
    /// A scene's callback failed, or its assets did.
    #[error("the scene `{scene}` failed to {action}")]
    #[diagnostic(code(greenroom::scene::failed))]
    Failed {
        scene: Name,
        action: &'static str,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
    /// The context failed at its own part.
    #[error("could not {action}")]
    #[diagnostic(code(greenroom::scene::context))]
    Context {
        action: &'static str,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
    /// The game stopped before the switch could go on.
    #[error("the game stopped first")]
    #[diagnostic(code(greenroom::scene::stopped))]
    Stopped,
    /// A scene tried to drive the stage that is calling it.
    #[error("the stage cannot be driven from inside a scene")]
    #[diagnostic(
        code(greenroom::scene::reentered),
        help("request a switch, and it begins when the scene returns")
    )]
    Reentered,
}

impl SceneError {
    pub(crate) fn failed(scene: Name, action: &'static str) -> impl Fn(Report) -> Self {
        move |cause| Self::Failed { scene, action, cause: SharedError::new(cause) }
    }

    pub(crate) fn context(action: &'static str) -> impl Fn(Report) -> Self {
        move |cause| Self::Context { action, cause: SharedError::new(cause) }
    }
}

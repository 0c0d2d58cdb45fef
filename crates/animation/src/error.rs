use greenroom_abstractions::HandleError;
use greenroom_canvas::DrawError;
use greenroom_media::{Name, SkeletonError};
use miette::Diagnostic;
use thiserror::Error;

/// Why an animator cannot go on. It is as it was.
#[derive(Clone, Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum AnimationError {
    /// A model, or a file of clips, is not loaded.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Asset(#[from] HandleError),
    /// The animator names no model, and was not lent one.
    #[error("the animator has no model")]
    #[diagnostic(
        code(greenroom::animation::no_model),
        help("make it with `Animator::new(handle)`, or give `advance` the model itself")
    )]
    NoModel,
    /// A model has no such animation or joint, or an animator no such layer.
    #[error("`{within}` has no {what} `{name}`")]
    #[diagnostic(code(greenroom::animation::unknown), help("{hint}"))]
    Unknown { within: Name, what: &'static str, name: Name, hint: String },
    /// A clip's file moves joints that the model lacks.
    #[error("`{file}` does not fit `{model}`: {error}")]
    #[diagnostic(forward(error))]
    Skeleton { model: Name, file: Name, error: Box<SkeletonError> },
    /// An event would never be reached.
    #[error("the event `{event}` is at {at} s, outside the {duration} s of `{clip}`")]
    #[diagnostic(
        code(greenroom::animation::event_outside_clip),
        help("give its time in seconds from the start of the clip")
    )]
    EventOutsideClip { clip: Name, event: Name, at: f32, duration: f32 },
    /// A clip or a blend is past one of the limits.
    #[error("there are more than {limit} {what}")]
    #[diagnostic(code(greenroom::animation::limit), help("split it into several"))]
    Limit { what: &'static str, limit: usize },
}

impl AnimationError {
    pub(crate) fn unknown<'a>(
        within: Name,
        what: &'static str,
        name: Name,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        const LISTED: usize = 12;
        let mut known = Vec::from_iter(known);
        let hint = match greenroom_syntax::nearest(&name, known.iter().copied()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if known.is_empty() => "it has none at all".into(),
            None => {
                // Of a model's many names, those that contain the word are the likeliest.
                let word = name.to_lowercase();
                known.sort_by_cached_key(|it| !it.to_lowercase().contains(&word));
                let more = if known.len() > LISTED { ", ..." } else { "" };
                format!("it has `{}`{more}", known[..known.len().min(LISTED)].join("`, `"))
            }
        };
        Self::Unknown { within, what, name, hint }
    }
}

impl From<AnimationError> for DrawError {
    fn from(error: AnimationError) -> Self {
        if let AnimationError::Asset(error) = error {
            return error.into();
        }
        let help = error.help().map(|help| help.to_string()).unwrap_or_default();
        Self::Refused { problem: error.to_string(), help }
    }
}

use std::fmt::Display;

use greenroom_media::ImageError;
use miette::Diagnostic;
use thiserror::Error;

use super::header::MAX_DECODED_BYTES;

#[derive(Debug, Error, Diagnostic)]
pub(crate) enum DecodeError {
    #[error("the file is not an image in any known format")]
    #[diagnostic(code(greenroom::formats::not_an_image), help("export it again as a PNG"))]
    Unknown,
    #[error("the file's format is {format}, which this build does not read")]
    #[diagnostic(code(greenroom::formats::image_format))]
    Unsupported {
        format: &'static str,
        #[help]
        help: String,
    },
    #[error("the image is damaged: {0}")]
    #[diagnostic(code(greenroom::formats::image_damaged), help("export it again"))]
    Damaged(String),
    #[error("the image would take {} MiB to decode, and the limit is {} MiB", .0 >> 20, MAX_DECODED_BYTES >> 20)]
    #[diagnostic(
        code(greenroom::formats::image_memory),
        help("make it smaller, or save it with 8 bits a channel")
    )]
    Memory(u64),
    #[cfg(any(feature = "gif", feature = "apng", feature = "webp"))]
    #[error("the limit is {0} {1} in one animation")]
    #[diagnostic(code(greenroom::formats::limit), help("make it smaller or shorter"))]
    Limit(u64, &'static str),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Size(#[from] ImageError),
}

pub(super) fn unsupported(format: &'static str) -> DecodeError {
    let help = match crate::image_format::feature_of(format) {
        Some(feature) => {
            format!("add \"{feature}\" to the features of `greenroom-host` in Cargo.toml")
        }
        None => "export it as a PNG".into(),
    };
    DecodeError::Unsupported { format, help }
}

/// A decoder's text already includes its causes, so keeping it as a source would repeat them.
pub(super) fn damaged(error: impl Display) -> DecodeError {
    DecodeError::Damaged(error.to_string().trim_end().to_owned())
}

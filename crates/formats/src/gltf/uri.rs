//! A URI is a path to another file, or holds its data itself.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use percent_encoding::percent_decode_str;

use super::error::{Result, damaged};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) fn path_in(uri: &str) -> Option<String> {
    (!uri.starts_with("data:")).then(|| percent_decode_str(uri).decode_utf8_lossy().into_owned())
}

pub(super) fn data_in(uri: &str) -> Result<Vec<u8>> {
    match uri.split_once(',') {
        Some((kind, data)) if kind.ends_with(";base64") => {
            BASE64.decode(data).or_else(|error| damaged(format!("its data is not base64: {error}")))
        }
        Some((_, data)) => Ok(percent_decode_str(data).collect()),
        None => damaged("its data URI has no data"),
    }
}

//! `EXT_meshopt_compression`, and `KHR_meshopt_compression`, which adds a filter and a version of
//! the attributes' bitstream. They compress whole buffer views.

#[cfg(feature = "meshopt")]
mod decoder;

use gltf::json;

#[cfg(feature = "meshopt")]
pub(super) use self::decoder::decode;
use super::{error::Result, extension};

const NAMES: [&str; 2] = ["KHR_meshopt_compression", "EXT_meshopt_compression"];

/// Whether a buffer is only the uncompressed copy, which this build has no need to fetch.
pub(super) fn is_spare(buffer: &json::Buffer) -> bool {
    let find = |name| buffer.extensions.as_ref()?.others.get(name);
    cfg!(feature = "meshopt") && NAMES.into_iter().filter_map(find).any(|it| it["fallback"] == true)
}

/// The extension that a view is compressed with.
fn name_on(view: &json::buffer::View) -> Option<&'static str> {
    let extensions = &view.extensions.as_ref()?.others;
    NAMES.into_iter().find(|name| extensions.contains_key(*name))
}

/// Fails if the view is compressed and this build cannot decode it.
pub(super) fn require_for(view: &json::buffer::View) -> Result<()> {
    name_on(view).map_or(Ok(()), extension::require)
}

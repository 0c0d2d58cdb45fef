//! The buffers and images that a document points to.

use std::sync::Arc;

use gltf::json::{self, Index, validation::USize64};
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::Image;

use super::{
    document::Document,
    error::{Budget, Result, Within, damaged, item},
    images::Images,
    meshopt,
    uri::{data_in, path_in},
};

pub(super) struct Resources<'a> {
    pub(super) document: &'a Document,
    /// For geometry and keyframes.
    pub(super) budget: Budget,
    /// The image of each texture, or `None` where only an unsupported extension gives it one.
    pub(super) texture_images: Vec<Option<Arc<Image>>>,
    /// `None` for a buffer that has no `uri`, or is not needed.
    buffers: Vec<Option<Arc<[u8]>>>,
    /// A GLB's binary chunk, which stands for the first buffer.
    binary: &'a [u8],
    /// The bytes of each view that was compressed.
    decoded: Vec<Option<Vec<u8>>>,
}

impl<'a> Resources<'a> {
    pub(super) fn gather(
        document: &'a Document,
        binary: &'a [u8],
        context: &mut dyn LoadContext,
    ) -> Result<Self, LoadError> {
        // Other files are all asked for before any is waited for, so that they load side by side.
        let images = Images::ask(document, context);
        let buffers: Vec<_> = (document.buffers.iter().enumerate())
            .map(|(index, it)| buffer(it, context).within(format_args!("buffers[{index}]")))
            .collect();
        let images = images?;
        let files = buffers.into_iter().collect::<Result<Vec<_>, _>>()?;

        let mut buffers = Vec::new();
        for (index, (file, buffer)) in files.into_iter().zip(&document.buffers).enumerate() {
            buffers.push(match (file, uri_of(buffer)) {
                (None, Some(uri)) => {
                    Some(data_in(uri).within(format_args!("buffers[{index}]"))?.into())
                }
                (file, _) => file,
            });
        }
        let budget = Budget::new(1, "geometry and keyframes");
        let (texture_images, decoded) = Default::default();
        let mut resources = Self { document, budget, texture_images, buffers, binary, decoded };
        #[cfg(feature = "meshopt")]
        for (index, view) in document.buffer_views.iter().enumerate() {
            let bytes = meshopt::decode(&resources, view);
            resources.decoded.push(bytes.within(format_args!("bufferViews[{index}]"))?);
        }
        resources.texture_images = images.decode(&resources, context)?;
        Ok(resources)
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, "bufferViews", index)?;
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&it| it > 0);
        if let Some(Some(decoded)) = self.decoded.get(index.value()) {
            return Ok((decoded, stride));
        }
        let (start, name) =
            (view.byte_offset.unwrap_or_default(), format_args!("bufferViews[{index}]"));
        match self.part(view.buffer, start, view.byte_length, name) {
            Ok(bytes) => Ok((bytes, stride)),
            // A compressed view need not have an uncompressed copy.
            Err(error) => meshopt::require_for(view).and(Err(error)),
        }
    }

    /// Part of a buffer, which an error calls `name`.
    pub(super) fn part(
        &self,
        index: Index<json::Buffer>,
        start: USize64,
        length: USize64,
        name: impl std::fmt::Display,
    ) -> Result<&[u8]> {
        let chunk = if index.value() == 0 { self.binary } else { &[] };
        let buffer = item(&self.buffers, "buffers", index)?.as_deref().unwrap_or(chunk);
        let part = buffer.get(size(start)..).and_then(|rest| rest.get(..size(length)));
        let whole = buffer.len();
        part.map_or_else(
            || damaged(format!("{name} reaches past the {whole} bytes of buffers[{index}]")),
            Ok,
        )
    }
}

/// A count or an offset. One that does not fit is past the end of everything.
pub(super) fn size(value: USize64) -> usize {
    usize::try_from(value.0).unwrap_or(usize::MAX)
}

fn uri_of(buffer: &json::Buffer) -> Option<&str> {
    buffer.uri.as_deref().filter(|_| !meshopt::is_spare(buffer))
}

/// The contents of a buffer that is another file.
fn buffer(
    buffer: &json::Buffer,
    context: &mut dyn LoadContext,
) -> Result<Option<Arc<[u8]>>, LoadError> {
    uri_of(buffer).and_then(path_in).map(|path| context.read(&path)).transpose()
}

//! The buffers and images that a document points to.

use std::sync::Arc;

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use gltf::json::{self, Index};
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::Image;
use percent_encoding::percent_decode_str;

use super::{
    document::Document,
    error::{Budget, Result, Within, damaged, item},
};
use crate::image::{Header, as_stored};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Resources<'a> {
    pub(super) document: &'a Document,
    /// For geometry and keyframes.
    pub(super) budget: Budget,
    /// The image of each texture, or `None` where only an unsupported extension gives it one.
    pub(super) texture_images: Vec<Option<Arc<Image>>>,
    /// `None` for a buffer that has no `uri`.
    buffers: Vec<Option<Arc<[u8]>>>,
    /// A GLB's binary chunk, which stands for the first buffer.
    binary: &'a [u8],
}

impl<'a> Resources<'a> {
    pub(super) fn gather(
        document: &'a Document,
        binary: &'a [u8],
        context: &mut dyn LoadContext,
    ) -> Result<Self, LoadError> {
        // Other files are all asked for before any is waited for, so that they load side by side.
        let sources: Vec<_> = document.textures.iter().map(source_of).collect();
        let mut images = Vec::new();
        images.resize_with(document.images.len(), || None);
        for &source in sources.iter().flatten() {
            let uri = item(&document.images, "images", source)?.uri.as_deref();
            if let Some(path) = uri.and_then(path_in) {
                // glTF says that the colour profile of every image is to be ignored.
                images[source.value()] =
                    Some(as_stored(&path, context).within(format_args!("images[{source}]")));
            }
        }
        let files: Vec<_> = (document.buffers.iter().enumerate())
            .map(|(index, buffer)| {
                let path = buffer.uri.as_deref().and_then(path_in);
                path.map(|path| context.read(&path).within(format_args!("buffers[{index}]")))
            })
            .collect();
        let mut images =
            images.into_iter().map(Option::transpose).collect::<Result<Vec<_>, _>>()?;

        let mut buffers = Vec::new();
        for (index, (file, buffer)) in files.into_iter().zip(&document.buffers).enumerate() {
            buffers.push(match (file, buffer.uri.as_deref()) {
                (None, Some(uri)) => {
                    Some(data_in(uri).within(format_args!("buffers[{index}]"))?.into())
                }
                (file, _) => file.transpose()?,
            });
        }
        let budget = Budget::new(1, "geometry and keyframes");
        let mut resources = Self { document, budget, texture_images: Vec::new(), buffers, binary };

        let budget = Budget::new(2, "embedded images");
        for &source in sources.iter().flatten() {
            if images[source.value()].is_none() {
                let image = resources.embedded(&document.images[source.value()], &budget, context);
                images[source.value()] =
                    Some(Arc::new(image.within(format_args!("images[{source}]"))?));
            }
        }
        resources.texture_images = sources.iter().map(|&it| images[it?.value()].clone()).collect();
        Ok(resources)
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(super) fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, "bufferViews", index)?;
        // Compression extensions add buffers with no data, which nothing else reads.
        let chunk = if view.buffer.value() == 0 { self.binary } else { &[] };
        let buffer = item(&self.buffers, "buffers", view.buffer)?.as_deref().unwrap_or(chunk);
        let start = size(view.byte_offset.unwrap_or_default());
        match buffer.get(start..start.saturating_add(size(view.byte_length))) {
            Some(bytes) => {
                Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&it| it > 0)))
            }
            None => damaged(format!(
                "bufferViews[{index}] reaches past the {} bytes of buffers[{}]",
                buffer.len(),
                view.buffer
            )),
        }
    }

    fn embedded(
        &self,
        image: &json::Image,
        budget: &Budget,
        context: &mut dyn LoadContext,
    ) -> Result<Image, LoadError> {
        if context.is_cancelled() {
            return Err(LoadError::Waiting);
        }
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.view(view)?.0,
            (None, Some(uri)) => &data_in(uri)?,
            (None, None) => damaged("it has neither a `uri` nor a `bufferView`")?,
        };
        let header = Header::read(bytes, context)?;
        budget.spend::<[u8; 4]>(header.size.element_product() as usize)?;
        Ok(header.decode()?)
    }
}

/// A count or an offset. One that does not fit is past the end of everything.
pub(super) fn size(value: json::validation::USize64) -> usize {
    usize::try_from(value.0).unwrap_or(usize::MAX)
}

fn source_of(texture: &json::Texture) -> Option<Index<json::Image>> {
    let webp = texture.extensions.as_ref().filter(|_| cfg!(feature = "webp"));
    let webp = || webp?.others.get("EXT_texture_webp")?.get("source")?.as_u64()?.try_into().ok();
    // The schema has a special index for a source that was left out.
    let plain = Some(texture.source).filter(|source| source.value() != u32::MAX as usize);
    webp().map(Index::new).or(plain)
}

fn path_in(uri: &str) -> Option<String> {
    (!uri.starts_with("data:")).then(|| percent_decode_str(uri).decode_utf8_lossy().into_owned())
}

fn data_in(uri: &str) -> Result<Vec<u8>> {
    match uri.split_once(',') {
        Some((kind, data)) if kind.ends_with(";base64") => {
            BASE64.decode(data).or_else(|error| damaged(format!("its data is not base64: {error}")))
        }
        Some((_, data)) => Ok(percent_decode_str(data).collect()),
        None => damaged("its data URI has no data"),
    }
}

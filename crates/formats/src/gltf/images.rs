//! The images that textures use, from other files or from within this one.

use std::sync::Arc;

use gltf::json::{self, Index};
use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::Image;

use super::{
    document::Document,
    error::{Budget, Result, Within, damaged, item},
    extension,
    resources::Resources,
    uri::{data_in, path_in},
};
use crate::image::{Header, as_stored};

/// The extensions that give a texture another image, the better first. KTX2 is decoded to RGBA, so
/// it would only lose detail beside a WebP.
const SOURCES: [&str; 2] = ["EXT_texture_webp", BASISU];
const BASISU: &str = "KHR_texture_basisu";

enum Source {
    /// An asset of its own, which others may share.
    Shared(Arc<Image>),
    /// A KTX2 file, which only this loader reads.
    File(Arc<[u8]>),
    Embedded,
}

/// Images whose files have arrived.
pub(super) struct Images {
    /// `None` for one that no texture uses.
    sources: Vec<Option<Source>>,
    of_textures: Vec<Option<Index<json::Image>>>,
}

impl Images {
    /// Asks for every file before it waits for any, so that they load side by side.
    pub(super) fn ask(
        document: &Document,
        context: &mut dyn LoadContext,
    ) -> Result<Self, LoadError> {
        let mut sources: Vec<_> = document.images.iter().map(|_| None).collect();
        let mut of_textures = Vec::new();
        for texture in &document.textures {
            let chosen = image_of(texture)?;
            of_textures.push(chosen.map(|it| it.0));
            let Some((index, is_ktx2)) = chosen else { continue };
            let path = item(&document.images, "images", index)?.uri.as_deref().and_then(path_in);
            let source = match path {
                Some(path) if is_ktx2 => context.read(&path).map(Source::File),
                // glTF says that the colour profile of every image is to be ignored.
                Some(path) => as_stored(&path, context).map(Source::Shared),
                None => Ok(Source::Embedded),
            };
            sources[index.value()] = Some(source.within(format_args!("images[{index}]")));
        }
        let sources = sources.into_iter().map(Option::transpose).collect::<Result<_, _>>()?;
        Ok(Self { sources, of_textures })
    }

    /// The image of each texture, or `None` where only an unsupported extension gives it one.
    pub(super) fn decode(
        self,
        resources: &Resources,
        context: &mut dyn LoadContext,
    ) -> Result<Vec<Option<Arc<Image>>>, LoadError> {
        let (budget, mut images) = (Budget::new(2, "embedded images"), Vec::new());
        for (index, source) in self.sources.into_iter().enumerate() {
            if context.is_cancelled() {
                return Err(LoadError::Waiting);
            }
            let image = source.map(|source| match source {
                Source::Shared(image) => Ok(image),
                Source::File(bytes) => decode(&bytes, &budget, context),
                Source::Embedded => {
                    let image = &resources.document.images[index];
                    match (image.buffer_view, &image.uri) {
                        (Some(view), _) => decode(resources.view(view)?.0, &budget, context),
                        (None, Some(uri)) => decode(&data_in(uri)?, &budget, context),
                        (None, None) => damaged("it has neither a `uri` nor a `bufferView`")?,
                    }
                }
            });
            images.push(image.transpose().within(format_args!("images[{index}]"))?);
        }
        Ok(self.of_textures.iter().map(|&it| images[it?.value()].clone()).collect())
    }
}

fn decode(
    bytes: &[u8],
    budget: &Budget,
    context: &mut dyn LoadContext,
) -> Result<Arc<Image>, LoadError> {
    #[cfg(feature = "ktx2")]
    if bytes.starts_with(super::ktx2::SIGNATURE) {
        let file = super::ktx2::Ktx2::parse(bytes)?;
        budget.spend::<[u8; 4]>(Image::checked_area(file.size)?)?;
        return Ok(Arc::new(file.decode()?));
    }
    let header = Header::read(bytes, context)?;
    budget.spend::<[u8; 4]>(header.size.element_product() as usize)?;
    Ok(Arc::new(header.decode()?))
}

/// The image that this build reads for a texture, and whether it is KTX2.
fn image_of(texture: &json::Texture) -> Result<Option<(Index<json::Image>, bool)>> {
    let in_extension = |name| {
        let source = texture.extensions.as_ref()?.others.get(name)?.get("source")?;
        Some((name, Index::new(source.as_f64().filter(|&it| it >= 0.0)? as u32)))
    };
    let mut others = SOURCES.into_iter().filter_map(in_extension);
    if let Some((name, index)) = others.clone().find(|it| extension::require(it.0).is_ok()) {
        return Ok(Some((index, name == BASISU)));
    }
    // The schema has a special index for a source that was left out.
    if texture.source.value() != u32::MAX as usize {
        return Ok(Some((texture.source, false)));
    }
    others.try_for_each(|(name, _)| extension::require(name)).map(|()| None)
}

use std::sync::Arc;

use greenroom_abstractions::{LoadContext, LoadError};
use greenroom_media::Image;
use greenroom_syntax::{is_absolute_path, resolve_path};

use super::{Pack, schema::Raw};

impl Pack<'_> {
    /// The image of a page, which may have been moved or renamed with the sheet since it was packed.
    pub(super) fn image(
        &self,
        name: Raw,
        context: &mut dyn LoadContext,
    ) -> Result<Arc<Image>, LoadError> {
        let written: String = self.text.json(name.get())?;
        let path = self.first_present(self.candidates(&written), context)?;
        let image = context.dependency(&resolve_path(self.source, &path));
        let image =
            image.map_err(|error| self.text.blame(self.text.span_of(name.get()), &path, error))?;
        if path != written {
            let fault =
                if is_absolute_path(&written) { "has an absolute path" } else { "is missing" };
            context
                .warn(format!("the image `{written}` {fault}; `{path}` beside the sheet is used"));
        }
        Ok(image)
    }

    /// Where the image may be, from the likeliest. There is at least one place.
    fn candidates(&self, written: &str) -> Vec<String> {
        // Older versions of Aseprite wrote the image's whole path on the artist's computer.
        let mut paths = Vec::from_iter((!is_absolute_path(written)).then(|| written.to_owned()));
        let name = file_name(written);
        paths.push(name.to_owned());

        let pages = usize::from(self.sheet.frames.is_some()) + self.sheet.textures.len();
        if let (1, Some(dot)) = (pages, name.rfind('.')) {
            let (own, extension) = (file_name(self.text.path), &name[dot..]);
            let stem = own.rsplit_once('.').map_or(own, |(stem, _)| stem);
            paths.push([stem.strip_suffix(extension).unwrap_or(stem), extension].concat());
        }
        paths.dedup();
        paths
    }

    /// Looks for each as a file, because an asset that fails is reported by itself. If none is
    /// there it gives the first, whose load will say so.
    fn first_present(
        &self,
        mut paths: Vec<String>,
        context: &mut dyn LoadContext,
    ) -> Result<String, LoadError> {
        if paths.len() > 1 {
            for path in &paths {
                match context.read(&resolve_path(self.source, path)) {
                    Err(LoadError::Failed(_)) => {}
                    answer => return answer.map(|_| path.clone()),
                }
            }
        }
        Ok(paths.swap_remove(0))
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

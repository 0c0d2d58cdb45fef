use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Image, Shader};
use greenroom_render::shaders::{Parsed, parse};

use crate::text::Text;

/// Loads a `.glsl` file as a [`Shader`], with the images that it names. A renderer compiles it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShaderLoader;

impl Loader for ShaderLoader {
    type Asset = Shader;

    fn extensions(&self) -> &[&str] {
        &["glsl"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Shader, LoadError> {
        let path = context.path().to_owned();
        let text = Text::new(&path, bytes)?;
        let Parsed { mut shader, files } = parse(&path, text.body)?;
        let named =
            shader.textures.iter_mut().zip(files).filter_map(|(it, file)| Some((it, file?)));
        let asked =
            Vec::from_iter(named.map(|(it, file)| (it, context.dependency::<Image>(&file), file)));
        for (texture, image, file) in asked {
            let at = text.body.find(&format!("\"{file}\"")).unwrap_or(0);
            texture.default = image.map_err(|it| text.blame(at..at + file.len() + 2, &file, it))?;
        }
        Ok(shader)
    }
}

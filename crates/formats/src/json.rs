use greenroom_abstractions::{Bytes, LoadContext, LoadError, Loader};
use serde::de::IgnoredAny;

use crate::text::JsonFile;

/// Loads a `.json` file that is not a sprite sheet as [`Bytes`], which a game parses into a type of
/// its own. They are strict JSON with no byte-order mark: comments and trailing commas are spaces.
#[derive(Clone, Copy, Debug, Default)]
pub struct JsonLoader;

impl Loader for JsonLoader {
    type Asset = Bytes;

    fn extensions(&self) -> &[&str] {
        &["json"]
    }

    #[cfg(feature = "atlas")]
    fn accepts(&self, bytes: &[u8]) -> bool {
        !crate::AtlasLoader.accepts(bytes)
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Bytes, LoadError> {
        let file = JsonFile::new(context.path(), bytes)?;
        let text = file.text();
        text.json::<IgnoredAny>(text.body)?;
        Ok(Bytes(text.body.as_bytes().into()))
    }
}

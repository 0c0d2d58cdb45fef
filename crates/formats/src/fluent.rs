use greenroom_abstractions::{Bytes, LoadContext, LoadError, Loader};

use crate::text::Text;

/// Loads a Fluent file as [`Bytes`], which the game parses. They are UTF-8 with no byte-order mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct FluentLoader;

impl Loader for FluentLoader {
    type Asset = Bytes;

    fn extensions(&self) -> &[&str] {
        &["ftl"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Bytes, LoadError> {
        Ok(Bytes(Text::new(context.path(), bytes)?.body.as_bytes().into()))
    }
}

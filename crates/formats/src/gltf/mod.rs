//! glTF 2.0. The `gltf` crate supplies the schema. Its validator and its readers trust offsets and
//! indices that a damaged file gets wrong, so every look-up here is checked instead.

mod accessor;
mod animation;
mod deform;
mod document;
mod error;
mod geometry;
mod material;
mod meshes;
mod optics;
mod resources;
mod scene;
mod shading;
#[cfg(test)]
mod tests;

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Model3d;

use self::{document::Document, resources::Resources, scene::Tree};

/// Loads the default scene of a `.gltf` or `.glb` file as a [`Model3d`].
#[derive(Clone, Copy, Debug, Default)]
pub struct GltfLoader;

impl Loader for GltfLoader {
    type Asset = Model3d;

    fn extensions(&self) -> &[&str] {
        &["gltf", "glb"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Model3d, LoadError> {
        let (document, binary) = Document::parse(bytes, context)?;
        let resources = Resources::gather(&document, binary, context)?;
        let materials = material::read_all(&resources, context)?;
        let tree = Tree::read(&document, context)?;
        let roots = tree.build(&resources, &materials, context)?;
        Ok(Model3d::new(roots, animation::read_all(&resources, &tree)?))
    }
}

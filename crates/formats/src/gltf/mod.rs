//! glTF 2.0. The `gltf` crate supplies the schema. Its validator and its readers trust offsets and
//! indices that a damaged file gets wrong, so every look-up here is checked instead.

mod accessor;
mod animation;
mod attributes;
mod deform;
mod document;
mod draco;
mod error;
mod extension;
mod geometry;
mod images;
mod instancing;
#[cfg(feature = "ktx2")]
mod ktx2;
mod layers;
mod material;
mod meshes;
mod meshopt;
mod optics;
mod resources;
mod scene;
mod shading;
mod skin;
mod texture;
mod tree;
mod uri;

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Model3d;

use self::{document::Document, resources::Resources, tree::Tree};

/// Loads the default scene of a `.gltf` or `.glb` file as a [`Model3d`].
///
/// It reads all seven primitive modes; interleaved, normalised and sparse accessors; vertex colours
/// and two UV sets; skins and morph targets; mirrored nodes; and step, linear and cubic animation.
/// Primitives that use the same accessors share one mesh, and an image file is shared with whatever
/// else uses it. A camera takes the window's aspect ratio.
///
/// Compressed files need the features `meshopt`, `draco` or `ktx2`. Without one, the file's own
/// fallback is used, and if it has none the error names the feature.
///
/// # What is filled in
///
/// - Triangles with no normals get flat ones, in each morph target too. Points and lines get a zero
///   normal, and are not lit.
/// - Under a normal map, missing tangents are MikkTSpace's, from that map's UV set. Where over 512
///   triangles meet at a point, they are averaged 512 at a time.
/// - A vertex keeps its 8 heaviest weights, scaled to sum to one. If they sum to zero it follows the
///   first joint that it names, with a warning.
/// - A skeleton that the scene uses but does not list is added, without its meshes.
/// - A missing second UV set is a copy of the first.
/// - A light with no range ends where it has faded to 0.001 lux: 32 m for 1 candela.
/// - A missing far plane is 100,000 times as far as the near one.
/// - With no default scene the first is taken, and with no scene every node.
#[derive(Clone, Copy, Debug, Default)]
pub struct GltfLoader;

impl Loader for GltfLoader {
    type Asset = Model3d;

    fn extensions(&self) -> &[&str] {
        &["gltf", "glb"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Model3d, LoadError> {
        let (document, binary) = Document::parse(bytes, context)?;
        let resources = Resources::gather(&document, binary.unwrap_or_default(), context)?;
        let materials = material::read_all(&resources, context)?;
        let tree = Tree::read(&document, context)?;
        let roots = scene::read(&resources, &tree, &materials, context)?;
        Ok(Model3d::new(roots, animation::read_all(&resources, &tree)?))
    }
}

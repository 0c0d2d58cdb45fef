//! Wavefront OBJ and MTL. The crates that read them give no line with an error, and cut a concave
//! polygon as if it were convex.

mod geometry;
mod library;
mod material;
mod mesh;
mod polygon;
mod statement;

use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::Model3d;

use self::geometry::Geometry;
use crate::text::Text;

/// Loads a Wavefront `.obj` file, with the `.mtl` files that it names, as a [`Model3d`].
///
/// Each object (`o`) or group (`g`) is a root node, with a mesh for each of its materials. It reads
/// polygons (`f`), which may be concave; lines (`l`) and points (`p`); negative indices; and sRGB
/// colours after a vertex's position. Missing normals are smooth within a smoothing group (`s`), and
/// flat outside one. Curves and surfaces are left out, with a warning.
///
/// # Materials
///
/// | Statement | Gives |
/// | --- | --- |
/// | `Kd`, `Ke` | The base and the emissive colour, in linear light, as Blender writes them |
/// | `map_Kd`, `map_Ke` | A texture in place of that colour |
/// | `d`, or else `Tr` | Opacity |
/// | `map_d` | Opacity from the alpha of `map_Kd`, if it is the same file |
/// | `Pr`, or else `Ns`; `Pm` | Roughness; metalness |
/// | `norm`, `bump`, `map_Bump` | A normal map, unless the image is grey and so holds heights |
///
/// A texture's options `-o`, `-s`, `-clamp` and `-bm` are applied. Any other map is left out with a
/// warning. The ambient and specular colours, refraction and `illum` are ignored.
///
/// A file that is not where it is said to be is looked for beside the one that names it. A missing
/// MTL, material or texture is a warning.
///
/// # Limits
///
/// 2²² triangles, lines and points; 2²⁴ positions, normals and texture coordinates; 4,096 corners in
/// a polygon; 65,536 meshes, and as many materials; 2¹⁸ names; 256 MTL files.
#[derive(Clone, Copy, Debug, Default)]
pub struct ObjLoader;

impl Loader for ObjLoader {
    type Asset = Model3d;

    fn extensions(&self) -> &[&str] {
        &["obj"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Model3d, LoadError> {
        let path = context.path().to_owned();
        let body = statement::decode(&path, bytes)?;
        let text = Text::new(&path, body.as_bytes())?;
        // These come first, so that the geometry is not read again after each wait for a file.
        let mut warnings = Vec::new();
        let materials = library::materials(text, context, &mut warnings)?;
        let geometry = Geometry::read(text, &mut warnings)?;
        let nodes = mesh::nodes(&geometry, &materials)?;
        warnings.into_iter().for_each(|warning| context.warn(warning));
        Ok(Model3d::new(nodes, Vec::new()))
    }
}

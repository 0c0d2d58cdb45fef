//! Reads each mesh once, however many nodes and materials use it, so that they can be instanced.

use std::{collections::BTreeMap, sync::Arc};

use gltf::json::{self, Index, mesh::Semantic, validation::Checked};
use greenroom_media::{Mesh, Primitive};

use super::{
    draco,
    error::{Result, Within, item, known, too_large},
    geometry::{self, Usage},
    material::Materials,
    resources::Resources,
};

/// The most primitives in a scene, counting one again for each node or copy that shows it.
const MAX_INSTANCES: usize = 4_000_000;

/// A mesh, and the number of joints in the skin that it was read for.
type MeshOnSkin = (Index<json::Mesh>, Option<usize>);

/// All that decides a primitive's geometry.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Recipe<'a> {
    attributes: &'a BTreeMap<Checked<Semantic>, Index<json::Accessor>>,
    indices: Option<Index<json::Accessor>>,
    mode: u32,
    targets: Vec<[Option<Index<json::Accessor>>; 3]>,
    draco: Option<draco::Stream>,
    usage: Usage,
}

pub(super) struct Meshes<'a> {
    resources: &'a Resources<'a>,
    materials: &'a Materials,
    lists: BTreeMap<MeshOnSkin, Arc<[Primitive]>>,
    geometry: BTreeMap<Recipe<'a>, Option<Arc<Mesh>>>,
    instances: usize,
    has_empty: bool,
    /// The place of the first vertex whose weights sum to zero.
    unweighted: Option<String>,
}

impl<'a> Meshes<'a> {
    pub(super) fn new(resources: &'a Resources<'a>, materials: &'a Materials) -> Self {
        let (lists, geometry, instances, has_empty, unweighted) = Default::default();
        Self { resources, materials, lists, geometry, instances, has_empty, unweighted }
    }

    /// The primitives of a mesh that is shown `copies` times, with a skin of `joints` if it has one.
    pub(super) fn get(
        &mut self,
        index: Index<json::Mesh>,
        joints: Option<usize>,
        copies: usize,
    ) -> Result<Arc<[Primitive]>> {
        let sources = &item(&self.resources.document.meshes, "meshes", index)?.primitives;
        self.instances = self.instances.saturating_add(sources.len().saturating_mul(copies));
        if self.instances > MAX_INSTANCES {
            return too_large(format!("{MAX_INSTANCES} primitives to draw"));
        }
        if let Some(list) = self.lists.get(&(index, joints)) {
            return Ok(list.clone());
        }
        let read = sources.iter().enumerate().filter_map(|(nth, source)| {
            let place = format!("meshes[{index}].primitives[{nth}]");
            self.primitive(source, joints, &place).within(&place).transpose()
        });
        let list: Arc<[_]> = read.collect::<Result<_>>()?;
        self.lists.insert((index, joints), list.clone());
        Ok(list)
    }

    pub(super) fn into_warnings(self) -> impl Iterator<Item = String> {
        let empty =
            self.has_empty.then(|| "a primitive has nothing to draw, and is left out".into());
        let unweighted = self.unweighted.map(|place| {
            format!(
                "{place} has weights that sum to zero; each such vertex follows its first joint"
            )
        });
        empty.into_iter().chain(unweighted)
    }

    fn primitive(
        &mut self,
        source: &'a json::mesh::Primitive,
        joints: Option<usize>,
        place: &str,
    ) -> Result<Option<Primitive>> {
        let material = self.materials.get(source.material)?.clone();
        let normal_map =
            material.normal_texture.as_ref().or(material.clearcoat_normal_texture.as_ref());
        let targets = source.targets.iter().flatten();
        let recipe = Recipe {
            attributes: &source.attributes,
            indices: source.indices,
            mode: known(&source.mode, "mode")?.as_gl_enum(),
            targets: targets.map(|it| [it.positions, it.normals, it.tangents]).collect(),
            draco: draco::Stream::of(source)?,
            usage: Usage { normal_map: normal_map.map(|texture| texture.uv_set), joints },
        };
        let mesh = match self.geometry.get(&recipe) {
            Some(mesh) => mesh.clone(),
            None => {
                let read =
                    geometry::read(self.resources, source, recipe.draco.as_ref(), recipe.usage)?;
                if let Some(vertex) = read.as_ref().and_then(|it| it.unweighted) {
                    self.unweighted.get_or_insert_with(|| format!("{place}: vertex {vertex}"));
                }
                let mesh = read.map(|it| Arc::new(it.mesh));
                self.geometry.insert(recipe, mesh.clone());
                mesh
            }
        };
        self.has_empty |= mesh.is_none();
        Ok(mesh.map(|mesh| Primitive { mesh, material }))
    }
}

//! Reads each mesh once, however many nodes and materials use it, so that they can be instanced.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use gltf::json::{self, Index, mesh::Semantic, validation::Checked};
use greenroom_media::{Mesh, Primitive};

use super::{
    deform::Deformation,
    error::{GltfError, Result, Within, item, known},
    geometry,
    material::Materials,
    resources::Resources,
};

/// The most primitives in a scene, counting one again for each node that shows it.
const MAX_INSTANCES: usize = 4_000_000;

/// All that decides a primitive's geometry: its attributes, indices, mode and normal map's UV set.
type Recipe<'a> = (
    &'a BTreeMap<Checked<Semantic>, Index<json::Accessor>>,
    Option<Index<json::Accessor>>,
    u32,
    Option<u8>,
);

pub(super) struct Meshes<'a> {
    pub(super) resources: &'a Resources<'a>,
    materials: &'a Materials,
    lists: BTreeMap<Index<json::Mesh>, Arc<[Primitive]>>,
    geometry: BTreeMap<Recipe<'a>, Option<Arc<Mesh>>>,
    instances: usize,
    pub(super) warnings: BTreeSet<&'static str>,
}

impl<'a> Meshes<'a> {
    pub(super) fn new(resources: &'a Resources<'a>, materials: &'a Materials) -> Self {
        let (lists, geometry, warnings) = Default::default();
        Self { resources, materials, lists, geometry, instances: 0, warnings }
    }

    pub(super) fn get(
        &mut self,
        index: Index<json::Mesh>,
        deformation: &Deformation,
    ) -> Result<Arc<[Primitive]>> {
        let sources = &item(&self.resources.document.meshes, "meshes", index)?.primitives;
        self.instances += sources.len();
        if self.instances > MAX_INSTANCES {
            return Err(GltfError::TooLarge(format!("{MAX_INSTANCES} primitives to draw")));
        }
        if let Some(list) = self.lists.get(&index).filter(|_| deformation.is_none()) {
            return Ok(list.clone());
        }
        let read = sources.iter().enumerate().filter_map(|(nth, source)| {
            let primitive = self.primitive(source, deformation);
            primitive.within(format_args!("meshes[{index}].primitives[{nth}]")).transpose()
        });
        let list: Arc<[_]> = read.collect::<Result<_>>()?;
        if deformation.is_none() {
            self.lists.insert(index, list.clone());
        }
        Ok(list)
    }

    fn primitive(
        &mut self,
        source: &'a json::mesh::Primitive,
        deformation: &Deformation,
    ) -> Result<Option<Primitive>> {
        let material = self.materials.get(source.material)?.clone();
        let normal_map = material.normal_texture.as_ref().map(|texture| texture.uv_set);
        let recipe = (
            &source.attributes,
            source.indices,
            known(&source.mode, "mode")?.as_gl_enum(),
            normal_map,
        );
        let mesh = match self.geometry.get(&recipe).filter(|_| deformation.is_none()) {
            Some(mesh) => mesh.clone(),
            None => geometry::read(self.resources, source, normal_map, deformation)?.map(Arc::new),
        };
        if deformation.is_none() {
            self.geometry.insert(recipe, mesh.clone());
        }
        if deformation.joints.is_some() {
            self.warnings
                .insert("skinning is not supported, so the model is drawn in its rest pose");
        }
        if source.targets.as_ref().is_some_and(|targets| !targets.is_empty()) {
            self.warnings
                .insert("morph targets are not animated, so the model is drawn in its rest pose");
        }
        if mesh.is_none() {
            self.warnings.insert("a primitive has nothing to draw, and is left out");
        }
        Ok(mesh.map(|mesh| Primitive { mesh, material }))
    }
}

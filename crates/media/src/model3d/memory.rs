use std::{collections::BTreeMap, sync::Arc};

use glam::Affine3A;

use super::{Animation, Model3d, Primitive};

impl Model3d {
    /// About how much memory it takes, without the images that something else holds too.
    pub fn own_bytes(&self) -> usize {
        let mut total = self.animations.iter().map(Animation::bytes).sum();
        let (mut meshes, mut materials) = (BTreeMap::new(), BTreeMap::new());
        self.visit(Affine3A::IDENTITY, None, |node, _| {
            total += size_of_val(node) + node.copies.as_deref().map_or(0, size_of_val);
            for Primitive { mesh, material } in node.primitives.iter() {
                meshes.insert(Arc::as_ptr(mesh), mesh);
                materials.insert(Arc::as_ptr(material), material);
            }
        });
        for mesh in meshes.values() {
            total += mesh.bytes();
        }

        let textures = materials.values().flat_map(|material| material.textures());
        let mut images: Vec<_> = textures.flatten().map(|(texture, _)| &texture.image).collect();
        images.sort_by_key(|image| Arc::as_ptr(image));
        for uses in images.chunk_by(|a, b| Arc::ptr_eq(a, b)) {
            if uses.len() == Arc::strong_count(uses[0]) {
                total += size_of_val(uses[0].pixels());
            }
        }
        total
    }
}

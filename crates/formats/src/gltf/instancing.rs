//! `EXT_mesh_gpu_instancing`: many copies of a node's mesh.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3, Vec4};
use gltf::json::{self, Index};
use serde::Deserialize;

use super::{
    error::{Result, Within, damaged, item},
    extension,
    resources::{Resources, size},
};

const NAME: &str = "EXT_mesh_gpu_instancing";

#[derive(Deserialize)]
pub(super) struct Instancing {
    #[serde(default)]
    attributes: BTreeMap<String, Index<json::Accessor>>,
    #[serde(skip)]
    pub(super) count: usize,
}

impl Instancing {
    pub(super) fn of(node: &json::Node, resources: &Resources) -> Result<Option<Self>> {
        let extensions = node.extensions.as_ref().map(|it| &it.others);
        let Some(found) = extension::find::<Self>(extensions, NAME)? else { return Ok(None) };
        let count =
            |&index| Ok(size(item(&resources.document.accessors, "accessors", index)?.count));
        let counts =
            found.attributes.values().map(count).collect::<Result<Vec<_>>>().within(NAME)?;
        if counts.iter().any(|&count| count != counts[0]) {
            return damaged("its attributes differ in count").within(NAME);
        }
        Ok(counts.first().map(|&count| Self { count, ..found }))
    }

    /// The transform of each copy, within its node.
    pub(super) fn copies(&self, resources: &Resources) -> Result<Vec<Affine3A>> {
        resources.budget.spend::<Affine3A>(self.count)?;
        let translations = self.read(resources, "TRANSLATION", [0.0; 3])?;
        let rotations = self.read(resources, "ROTATION", Quat::IDENTITY.to_array())?;
        let scales = self.read(resources, "SCALE", [1.0; 3])?;
        let copy = |at: usize| {
            let rotation = Quat::from_vec4(Vec4::from(rotations[at]).normalize_or(Vec4::W));
            let (scale, translation) = (Vec3::from(scales[at]), Vec3::from(translations[at]));
            Affine3A::from_scale_rotation_translation(scale, rotation, translation)
        };
        Ok((0..self.count).map(copy).collect())
    }

    fn read<const N: usize>(
        &self,
        resources: &Resources,
        name: &str,
        default: [f32; N],
    ) -> Result<Vec<[f32; N]>> {
        match self.attributes.get(name) {
            Some(&index) => resources.read_all(index).within(format_args!("{NAME}.{name}")),
            None => Ok(vec![default; self.count]),
        }
    }
}

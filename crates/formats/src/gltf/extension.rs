//! Which extensions are read, and the JSON of those that the schema does not have.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    document::restore_integers,
    error::{GltfError, Result, Within, damaged},
};
use crate::gltf_features::OPTIONAL_EXTENSIONS;

const ALWAYS_READ: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    // These are metadata, such as the author, so nothing is lost without them.
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// Whether some build reads it. One that does not uses the file's fallback, or names the feature.
pub(super) fn is_known(name: &str) -> bool {
    ALWAYS_READ.contains(&name) || OPTIONAL_EXTENSIONS.iter().any(|it| it.0 == name)
}

/// Fails if the extension needs a feature that is off.
pub(super) fn require(name: &str) -> Result<()> {
    match OPTIONAL_EXTENSIONS.iter().find(|it| it.0 == name) {
        Some(&(extension, feature, false)) => Err(GltfError::Feature { extension, feature }),
        _ => Ok(()),
    }
}

/// The extension of this name, among those of one object.
pub(super) fn find<T: DeserializeOwned>(
    extensions: Option<&Map<String, Value>>,
    name: &str,
) -> Result<Option<T>> {
    let Some(mut value) = extensions.and_then(|it| it.get(name)).cloned() else { return Ok(None) };
    restore_integers(&mut value);
    T::deserialize(value).map(Some).or_else(damaged).within(name)
}

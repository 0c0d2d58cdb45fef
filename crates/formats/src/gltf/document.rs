//! The container and its JSON.

use std::sync::Arc;

use gltf::json::{self, Index, validation::Checked};
use greenroom_abstractions::{LoadContext, LoadError};
use serde::Deserialize;
use serde_json::Value;

use super::{
    error::{GltfError, Result, damaged},
    extension,
};
use crate::text::Text;

/// Only the part of it that drives visibility is read.
const POINTER: &str = "KHR_animation_pointer";

/// Where exporters put the names of morph targets, among a mesh's extras. Extras may hold anything.
const TARGET_NAMES: &str = "targetNames";

/// What decides whether the rest can be read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a glTF object")]
struct Preamble {
    asset: json::Asset,
    #[serde(default)]
    extensions_used: Vec<String>,
    #[serde(default)]
    extensions_required: Vec<String>,
}

/// What the schema's meshes leave out.
#[derive(Default, Deserialize)]
struct MeshExtras {
    meshes: Vec<WithExtras>,
}

#[derive(Deserialize)]
struct WithExtras {
    #[serde(default)]
    extras: Value,
}

/// `json::Root`, except that it allows an empty scene and a channel with no node, as glTF does.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub(super) accessors: Vec<json::Accessor>,
    pub(super) animations: Vec<Animation>,
    pub(super) buffers: Vec<json::Buffer>,
    pub(super) buffer_views: Vec<json::buffer::View>,
    pub(super) cameras: Vec<json::Camera>,
    pub(super) extensions: json::extensions::Root,
    pub(super) images: Vec<json::Image>,
    pub(super) materials: Vec<json::Material>,
    pub(super) meshes: Vec<json::Mesh>,
    pub(super) nodes: Vec<json::Node>,
    pub(super) samplers: Vec<json::texture::Sampler>,
    pub(super) scene: Option<Index<Scene>>,
    pub(super) scenes: Vec<Scene>,
    pub(super) skins: Vec<json::Skin>,
    pub(super) textures: Vec<json::Texture>,
    /// The names of each mesh's morph targets. It is empty if none has any.
    #[serde(skip)]
    pub(super) target_names: Vec<Arc<[String]>>,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub(super) nodes: Vec<Index<json::Node>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    pub(super) name: Option<String>,
    pub(super) channels: Vec<Channel>,
    pub(super) samplers: Vec<json::animation::Sampler>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub(super) sampler: Index<json::animation::Sampler>,
    pub(super) target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub(super) node: Option<Index<json::Node>>,
    pub(super) path: Checked<json::animation::Property>,
    #[serde(default)]
    extensions: Value,
}

impl Target {
    /// The node whose visibility it drives, through `KHR_animation_pointer`.
    pub(super) fn shows(&self) -> Option<Index<json::Node>> {
        let pointer = self.extensions[POINTER]["pointer"].as_str()?;
        let node = pointer.strip_suffix("/extensions/KHR_node_visibility/visible")?;
        node.strip_prefix("/nodes/")?.parse().ok().map(Index::new)
    }
}

impl Document {
    /// The document and, in a GLB, its binary chunk.
    pub(super) fn parse<'a>(
        bytes: &'a [u8],
        context: &mut dyn LoadContext,
    ) -> Result<(Self, Option<&'a [u8]>), LoadError> {
        let (text, binary) =
            if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
        let path = context.path().to_owned();
        let text = Text::new(&path, text)?;
        let preamble: Preamble = text.json(text.body)?;

        let version = preamble.asset.min_version.unwrap_or(preamble.asset.version);
        if version.split('.').next() != Some("2") {
            return Err(GltfError::Unsupported(format!("glTF {version}")).into());
        }
        let required = preamble.extensions_required.iter().map(String::as_str);
        let is_unknown = |name: &&str| !extension::is_known(name) && *name != POINTER;
        let missing: Vec<_> = required.clone().filter(is_unknown).collect();
        if !missing.is_empty() {
            return Err(GltfError::Unsupported(missing.join(" and ")).into());
        }
        required.clone().try_for_each(extension::require)?;
        // Only reading the text directly can say on which line an error is.
        let mut document: Self = text.json(text.body).or_else(|error| {
            let mut tree = text.json(text.body)?;
            restore_integers(&mut tree);
            Self::deserialize(tree).map_err(|_| error)
        })?;
        if text.body.contains(TARGET_NAMES) {
            let MeshExtras { meshes } = text.json(text.body).unwrap_or_default();
            let names = meshes.iter().map(|it| Vec::deserialize(&it.extras[TARGET_NAMES]));
            document.target_names = names.map(|it| it.unwrap_or_default().into()).collect();
        }
        let mut channels = document.animations.iter().flat_map(|it| &it.channels);
        let has_other_pointers = channels.any(|it| it.target.node.or(it.target.shows()).is_none());
        if has_other_pointers && required.clone().any(|name| name == POINTER) {
            return Err(GltfError::Unsupported(format!("{POINTER} beyond visibility")).into());
        }
        for name in preamble.extensions_used.iter().map(String::as_str) {
            if is_unknown(&name) || (name == POINTER && has_other_pointers) {
                context.warn(format!("the extension {name} is not supported, and is left out"));
            }
        }
        Ok((document, binary))
    }
}

/// glTF lets an integer be written as `100.0` or `1e2`, which the schema's types refuse.
pub(super) fn restore_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(restore_integers),
        Value::Object(fields) => fields.values_mut().for_each(restore_integers),
        _ => {
            if let Some(number) = value.as_f64().filter(|&it| it == f64::from(it as u32)) {
                *value = (number as u32).into();
            }
        }
    }
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk =
        |at: usize| Some((bytes.get(at + 4..at + 8)?, bytes.get(at + 8..)?.get(..word(at)?)?));
    if let Some(version) = word(4).filter(|&version| version != 2) {
        return Err(GltfError::Unsupported(format!("GLB {version}")));
    }
    if word(8).is_none_or(|length| length > bytes.len()) {
        return damaged(format!("the file ends early, after {} bytes", bytes.len()));
    }
    let Some((b"JSON", mut text)) = chunk(12) else {
        return damaged("the file does not begin with a whole JSON chunk");
    };
    let binary = chunk(20 + text.len()).filter(|(kind, _)| kind == b"BIN\0");
    // Some exporters pad with zeros where the format asks for spaces.
    while let [rest @ .., 0] = text {
        text = rest;
    }
    Ok((text, binary.map(|(_, binary)| binary)))
}

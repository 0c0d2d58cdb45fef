//! Which features a glTF file needs. This needs no loader, and so no feature.

use serde::Deserialize;

/// Each extension that a feature of its own reads, that feature, and whether this build has it.
pub(crate) const OPTIONAL_EXTENSIONS: [(&str, &str, bool); 5] = [
    ("EXT_meshopt_compression", "meshopt", cfg!(feature = "meshopt")),
    ("KHR_meshopt_compression", "meshopt", cfg!(feature = "meshopt")),
    ("KHR_draco_mesh_compression", "draco", cfg!(feature = "draco")),
    ("KHR_texture_basisu", "ktx2", cfg!(feature = "ktx2")),
    ("EXT_texture_webp", "webp", cfg!(feature = "webp")),
];

/// The features beyond `gltf` that a `.gltf` or `.glb` file cannot load without.
///
/// They have the same names in `greenroom-host`. An extension for which the file has a fallback
/// is not counted, and a damaged file needs none.
///
/// ```
/// use greenroom_formats::gltf_features;
///
/// let file = br#"{ "extensionsRequired": ["KHR_draco_mesh_compression"] }"#;
/// assert_eq!(gltf_features(file), ["draco"]);
/// ```
pub fn gltf_features(bytes: &[u8]) -> Vec<&'static str> {
    #[derive(Default, Deserialize)]
    struct Root {
        #[serde(rename = "extensionsRequired")]
        required: Vec<String>,
    }

    // A GLB's JSON follows a header of 20 bytes. Whatever comes after the JSON is not read.
    let text = if bytes.starts_with(b"glTF") { bytes.get(20..).unwrap_or_default() } else { bytes };
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let root = Root::deserialize(&mut serde_json::Deserializer::from_slice(text));
    let required = root.unwrap_or_default().required;
    let needed = OPTIONAL_EXTENSIONS.iter().filter(|it| required.iter().any(|name| name == it.0));
    let mut features: Vec<_> = needed.map(|it| it.1).collect();
    features.dedup();
    features
}

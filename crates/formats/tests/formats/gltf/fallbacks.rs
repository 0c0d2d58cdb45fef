//! What a compressed file does in a build that has its feature, and in one that lacks it.

use greenroom_formats::gltf_features;

use super::*;

const FILES: [(&[u8], &str, bool); 3] = [
    (include_bytes!("files/meshopt-ext.glb"), "meshopt", cfg!(feature = "meshopt")),
    (include_bytes!("files/meshopt-khr.glb"), "meshopt", cfg!(feature = "meshopt")),
    (include_bytes!("files/draco-edgebreaker.glb"), "draco", cfg!(feature = "draco")),
];

fn with_ktx2(texture: Value) -> File {
    let mut file = File::square().with_normal_map();
    let view = file.view(include_bytes!("files/etc1s.ktx2"));
    file.push("images", json!({"bufferView": view}));
    file.json["textures"][0] = texture;
    file.json["textures"][0]["extensions"] = json!({"KHR_texture_basisu": {"source": 1}});
    file.json["extensionsUsed"] = json!(["KHR_texture_basisu"]);
    file
}

#[test]
fn a_file_with_no_fallback_loads_or_names_the_feature_that_is_off() {
    let mut ktx2 = with_ktx2(json!({}));
    ktx2.json["extensionsRequired"] = ktx2.json["extensionsUsed"].clone();
    let files = FILES.map(|(bytes, feature, is_on)| (File::parse(bytes), feature, is_on));
    for (mut file, feature, is_on) in
        files.into_iter().chain([(ktx2, "ktx2", cfg!(feature = "ktx2"))])
    {
        assert_eq!(gltf_features(&file.bytes()), [feature]);
        assert_eq!(gltf_features(format!("\u{feff}{:#}", file.json).as_bytes()), [feature]);
        // Some files do not say that they require it.
        for required in [file.json["extensionsRequired"].take(), json!([])] {
            file.json["extensionsRequired"] = required;
            if is_on {
                assert_eq!(file.load().1, [""; 0]);
            } else {
                file.assert_refused(&format!("which needs the feature `{feature}`"));
            }
        }
    }
}

#[test]
fn a_fallback_is_used_without_a_warning_where_the_feature_is_off() {
    let file = with_ktx2(json!({"source": 0}));
    let width = file.first_primitive().material.normal_texture.as_ref().unwrap().image.size().x;
    assert_eq!(width, if cfg!(feature = "ktx2") { 18 } else { 1 });
    assert!(file.load().1.is_empty() && gltf_features(&file.bytes()).is_empty());

    // These streams are not what they claim to be, so only a build that ignores them loads.
    let (mut meshopt, mut draco) = (File::square(), File::square());
    meshopt.json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": {
        "buffer": 0, "byteLength": 48, "mode": "ATTRIBUTES", "byteStride": 12, "count": 4,
    }});
    draco.primitive()["extensions"] =
        json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    for (file, is_on) in [(meshopt, cfg!(feature = "meshopt")), (draco, cfg!(feature = "draco"))] {
        assert_eq!(Files::default().load(GltfLoader, file.bytes()).is_err(), is_on);
    }
}

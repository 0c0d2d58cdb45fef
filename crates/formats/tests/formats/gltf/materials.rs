use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Vec2, vec2, vec3, vec4};
use greenroom_media::{AlphaMode, Filter, Material, Texture, Wrap};

use super::*;

#[test]
fn a_material_keeps_its_factors_samplers_and_extensions() {
    let mut file = File::square().with_normal_map();
    let turned = json!({"KHR_texture_transform": {
        "offset": [0, 1], "rotation": FRAC_PI_2, "scale": [2, 1], "texCoord": 1,
    }});
    file.json["samplers"] = json!([{"magFilter": 9728, "minFilter": 9985, "wrapT": 33648}]);
    file.json["textures"][0]["sampler"] = json!(0);
    file.json["materials"] = json!([{
        "pbrMetallicRoughness": {"roughnessFactor": 0.25, "baseColorTexture": {"index": 0, "extensions": turned}},
        "occlusionTexture": {"index": 0, "strength": 0.5, "extensions": turned},
        "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "MASK",
        "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    }]);

    let it = file.first_primitive().material;
    assert_eq!((it.metallic, it.roughness, it.occlusion_strength), (1.0, 0.25, 0.5));
    assert_eq!((it.emissive, it.alpha_mode), (vec3(4.0, 2.0, 0.0), AlphaMode::Mask(0.5)));
    assert!(it.unlit && it.double_sided);
    for texture in [&it.base_color_texture, &it.occlusion_texture].map(|it| it.as_ref().unwrap()) {
        assert!(texture.transform.transform_point2(Vec2::X).abs_diff_eq(vec2(0.0, -1.0), 1e-5));
        assert_eq!((texture.uv_set, texture.sampler.wrap), (1, [Wrap::Repeat, Wrap::Mirror]));
        assert_eq!(
            (texture.sampler.magnify, texture.sampler.mipmap),
            (Filter::Nearest, Some(Filter::Nearest))
        );
    }
}

/// Loads a material whose extensions the file requires. Texture `n` is one pixel of the grey `n`.
fn load(material: Value) -> Arc<Material> {
    let mut file = File::square().with_normal_map();
    let images =
        (0..8).map(|grey| json!({"bufferView": file.view(&png(ExtendedColorType::L8, &[grey]))}));
    file.json["images"] = images.collect();
    file.json["textures"] = (0..8).map(|source| json!({"source": source})).collect();
    let names: Value = material["extensions"].as_object().unwrap().keys().cloned().collect();
    (file.json["extensionsUsed"], file.json["extensionsRequired"]) = (names.clone(), names);
    file.json["materials"] = json!([material]);
    assert_eq!(file.load().1, [""; 0]);
    file.first_primitive().material
}

fn grey(texture: &Option<Texture>) -> Option<u8> {
    texture.as_ref().map(|texture| texture.image.pixels()[0][0])
}

#[test]
fn each_layer_keeps_its_factors_and_its_own_textures() {
    let moved = json!({"KHR_texture_transform": {"offset": [0.5, 0]}});
    let it = load(json!({"extensions": {
        "KHR_materials_ior": {"ior": 1.25},
        "KHR_materials_specular": {
            "specularFactor": 0.5, "specularTexture": {"index": 1},
            "specularColorFactor": [2, 1, 0], "specularColorTexture": {"index": 2},
        },
        "KHR_materials_clearcoat": {
            "clearcoatFactor": 0.75, "clearcoatTexture": {"index": 3.0},
            "clearcoatRoughnessFactor": 0.125, "clearcoatRoughnessTexture": {"index": 4},
            "clearcoatNormalTexture": {"index": 5, "scale": 3, "texCoord": 1, "extensions": moved},
        },
        "KHR_materials_transmission": {"transmissionFactor": 0.25, "transmissionTexture": {"index": 6}},
        "KHR_materials_volume": {
            "thicknessFactor": 4, "thicknessTexture": {"index": 7},
            "attenuationDistance": 5, "attenuationColor": [0, 0.5, 1],
        },
    }}));
    assert_eq!((it.ior, it.specular, it.specular_color), (1.25, 0.5, vec3(2.0, 1.0, 0.0)));
    assert_eq!(
        (it.clearcoat, it.clearcoat_roughness, it.clearcoat_normal_scale),
        (0.75, 0.125, 3.0)
    );
    assert_eq!((it.transmission, it.thickness, it.attenuation_distance), (0.25, 4.0, 5.0));
    assert_eq!(it.attenuation_color, vec3(0.0, 0.5, 1.0));
    let textures = [
        &it.specular_texture,
        &it.specular_color_texture,
        &it.clearcoat_texture,
        &it.clearcoat_roughness_texture,
        &it.clearcoat_normal_texture,
        &it.transmission_texture,
        &it.thickness_texture,
    ];
    assert_eq!(textures.map(grey), [1, 2, 3, 4, 5, 6, 7].map(Some));
    let normals = it.clearcoat_normal_texture.as_ref().unwrap();
    assert_eq!((normals.uv_set, normals.transform.translation), (1, vec2(0.5, 0.0)));
}

#[test]
fn an_empty_extension_changes_nothing() {
    let names = ["ior", "specular", "clearcoat", "transmission", "volume"];
    let extensions: Value =
        names.map(|it| (format!("KHR_materials_{it}"), json!({}))).into_iter().collect();
    let it = load(json!({"extensions": extensions}));
    assert!(!it.is_layered() && it.attenuation_distance == f32::INFINITY);
}

#[test]
fn specular_and_glossiness_take_the_place_of_metal_and_roughness() {
    let it = load(json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}, "metallicRoughnessTexture": {"index": 2}},
        "extensions": {"KHR_materials_pbrSpecularGlossiness": {
            "diffuseFactor": [1, 0.5, 0, 0.25], "diffuseTexture": {"index": 3},
            "specularFactor": [0, 0.25, 1], "glossinessFactor": 0.75, "specularGlossinessTexture": {"index": 4},
        }},
    }));
    assert_eq!((it.base_color, it.glossiness), (vec4(1.0, 0.5, 0.0, 0.25), Some(0.75)));
    assert_eq!(it.specular_color, vec3(0.0, 0.25, 1.0));
    let textures =
        [&it.base_color_texture, &it.specular_color_texture, &it.metallic_roughness_texture];
    assert_eq!(textures.map(grey), [Some(3), Some(4), None]);
}

#[test]
fn a_normal_map_on_the_coat_alone_gets_tangents() {
    let mut file = File::square().with_normal_map();
    file.attribute("TEXCOORD_0", "VEC2", &[1., 1., 0., 1., 1., 0., 0., 0.]);
    let coat = json!({"clearcoatNormalTexture": {"index": 0}});
    file.json["materials"] = json!([{"extensions": {"KHR_materials_clearcoat": coat}}]);
    assert!(file.first_primitive().mesh.vertices().iter().all(|it| it.tangent[0] == -1.0));

    file.json["textures"] = json!([]);
    file.assert_refused("materials[0]: KHR_materials_clearcoat: there is no textures[0]");
}

use greenroom_media::Topology;

use super::*;

#[test]
fn each_kind_of_damage_is_named_with_its_place() {
    let chain: Vec<_> = (1..300).map(|child| json!({"children": [child]})).collect();
    let endless = json!({"type": "SCALAR", "componentType": 5125, "count": 1_u64 << 40});
    for (pointer, value, expected) in [
        ("/asset/version", json!("1.0"), "[gltf_unsupported] the file needs glTF 1.0"),
        ("/extensionsRequired", json!(["KHR_materials_sheen"]), "needs KHR_materials_sheen"),
        ("/nodes/0/mesh", json!(4), "nodes[0]: there is no meshes[4]"),
        ("/nodes/0", json!({"children": [0]}), "nodes[0] has two parents, or is its own ancestor"),
        ("/nodes/0", json!({"scale": [1e39, 1, 1]}), "nodes[0] is not finite"),
        ("/nodes", json!(chain), "[gltf_too_large] the model has more than 256 levels"),
        ("/accessors/0/count", json!(5), "primitives[0]: accessors[0]: its 5 elements reach past"),
        ("/accessors/0/count", json!(3), "vertex 3 is used, but accessors[0] has only 3"),
        ("/accessors/0/type", json!("VEC2"), "accessors[0]: its elements have 2 numbers"),
        ("/accessors/2", endless, "primitives[0]: the model has more than 1 GiB"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "bufferViews[0] reaches past"),
        ("/images/0/bufferView", json!(0), "[not_an_image] images[0]"),
    ] {
        let mut file = File::square().with_normal_map();
        file.json["extensionsRequired"] = json!([]);
        *file.json.pointer_mut(pointer).unwrap() = value;
        file.assert_refused(expected);
    }
    assert!(
        refusal(b"{\n\"asset\": {\"version\": \"2.0\"},\n\"nodes\": 3}").contains("art/file:3:")
    );
}

#[test]
fn a_glb_that_is_cut_off_anywhere_is_refused() {
    let bytes = File::square().bytes();
    assert!((4..bytes.len()).all(|end| refusal(&bytes[..end]).contains("ends early")));
}

/// A file that takes every path through the loader.
fn everything() -> File {
    let mut file = File::square().with_normal_map();
    file.attribute("NORMAL", "VEC3", &[0., 0., 1.].repeat(4));
    file.attribute("WEIGHTS_0", "VEC4", &[0.5, 0.5, 0., 0.].repeat(4));
    file.primitive()["attributes"]["JOINTS_0"] = file.accessor("VEC4", 5121, 4, &[0; 16]);
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    file.primitive()["mode"] = json!(4);
    let (times, turns) = (file.floats("SCALAR", &[0., 1.]), file.floats("VEC4", &[0.5; 24]));
    let unbind = file.floats("MAT4", &glam::Mat4::IDENTITY.to_cols_array());
    let json = &mut file.json;
    json["materials"][0]["extensions"] = json!({
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatNormalTexture": {"index": 0, "scale": 1}},
        "KHR_materials_ior": {"ior": 2},
    });
    json["bufferViews"][0]["byteStride"] = json!(12);
    json["accessors"][1]["sparse"] = json!({
        "count": 2, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 4},
    });
    json["nodes"] = json!([
        {"mesh": 0, "children": [1], "scale": [1, 1, 1], "rotation": [0, 0, 0, 1]},
        {"mesh": 0, "camera": 0, "extensions": {
            "KHR_lights_punctual": {"light": 0},
            "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 4}},
        }},
        {"mesh": 0, "skin": 0, "weights": [1]},
    ]);
    json["scenes"][0]["nodes"] = json!([0, 2]);
    json["skins"] = json!([{"joints": [0], "inverseBindMatrices": unbind}]);
    json["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]);
    json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 1, "spot": {"outerConeAngle": 1}}]}});
    json["animations"] = json!([{
        "samplers": [{"input": times, "output": turns, "interpolation": "CUBICSPLINE"}, {"input": times, "output": times}],
        "channels": [
            {"sampler": 0, "target": {"node": 1, "path": "rotation"}},
            {"sampler": 1, "target": {"node": 2, "path": "weights"}},
        ],
    }]);
    file
}

fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(list) => list.iter().enumerate().map(|(i, it)| (i.to_string(), it)).collect(),
        Value::Object(map) => map.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, it)| pointers(it, &format!("{at}/{key}")));
    below.chain([at.to_owned()]).collect()
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_model_that_is_safe_to_draw() {
    let original = everything();
    let pointers = pointers(&original.json, "");
    let values = json!([
        0,
        1,
        2,
        3,
        4,
        5,
        6,
        9,
        -1,
        5120,
        5123,
        5125,
        5126,
        u32::MAX,
        u64::MAX,
        1e-30,
        1e30,
        1e39,
        "VEC2",
        "VEC4",
        "MAT4",
        "SCALAR",
        "",
        null,
        [],
        {}
    ]);
    let values = values.as_array().unwrap();
    let floats = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE, 0.0, -1.0];

    let mut below = dice();
    let (rounds, mut loaded) = (3000, 0);
    for _ in 0..rounds {
        let mut file = original.clone();
        for _ in 0..=below(3) {
            let at = below(file.binary.len() - 4);
            match (below(4), file.json.pointer_mut(&pointers[below(pointers.len())])) {
                (0, _) => file.binary[at] = below(256) as u8,
                (1, _) => file.binary[at..at + 4]
                    .copy_from_slice(&floats[below(floats.len())].to_le_bytes()),
                (_, Some(place)) => *place = values[below(values.len())].clone(),
                (_, None) => {}
            }
        }
        if let Ok(model) = Files::default().load(GltfLoader, file.bytes()) {
            loaded += 1;
            assert_safe_to_draw(&model);
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&loaded), "{loaded} loaded");
}

pub(super) fn assert_safe_to_draw(model: &Model3d) {
    corners(model, 0.5);
    assert!(model.lights().iter().all(|light| light.radiance.is_finite()));
    assert!(model.cameras().iter().all(|camera| camera.transform.matrix3.is_finite()));
    let pose = model.animations().first().map(|animation| (animation, 0.5));
    model.visit(Affine3A::IDENTITY, pose, |node, _| {
        for Primitive { mesh, .. } in node.primitives.iter() {
            assert!(
                bytemuck::cast_slice::<_, f32>(mesh.vertices()).iter().all(|it| it.is_finite())
            );
            assert!(mesh.joint_count() <= node.skin.as_ref().map_or(0, |it| it.joints.len()));
            for vertex in mesh.vertices() {
                assert!(vertex.normal.is_normalized() || mesh.topology() != Topology::Triangles);
                assert!(Vec3::from_slice(&vertex.tangent).is_normalized());
            }
        }
    });
}

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2, vec3};
use greenroom_media::Topology;

use super::*;

#[test]
fn every_mode_becomes_a_list() {
    for (mode, topology, indices) in [
        (0, Topology::Points, &[0, 1, 2, 3][..]),
        (1, Topology::Lines, &[0, 1, 2, 3]),
        (2, Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (3, Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (4, Topology::Triangles, &[0, 1, 2]),
        (5, Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (6, Topology::Triangles, &[1, 2, 0, 2, 3, 0]),
    ] {
        let mut file = File::square();
        file.attribute("NORMAL", "VEC3", &[0., 0., 1.].repeat(4));
        (file.primitive()["mode"], file.primitive()["indices"]) = (json!(mode), Value::Null);
        let mesh = file.first_primitive().mesh;
        assert_eq!((mesh.topology(), mesh.indices()), (topology, indices), "mode {mode}");
    }
}

#[test]
fn missing_normals_are_flat_on_triangles_and_zero_on_lines() {
    let mut file = File::square();
    file.attribute("POSITION", "VEC3", &[0., 0., 0., 1e-12, 0., 0., 0., 1e-12, 0., 0., 0., -1e-12]);
    let normals = |file: &File| -> Vec<_> {
        file.first_primitive().mesh.vertices().iter().map(|vertex| vertex.normal).collect()
    };
    assert_eq!(normals(&file)[..3], [Vec3::Z; 3]);
    assert!(normals(&file)[3].abs_diff_eq(vec3(1.0, 1.0, -1.0).normalize(), 1e-5));
    file.primitive()["mode"] = json!(1);
    assert_eq!(normals(&file), [Vec3::ZERO; 4]);
}

#[test]
fn generated_tangents_point_right_and_up_in_the_normal_maps_own_uv_set() {
    let mut file = File::square().with_normal_map();
    file.attribute("TEXCOORD_1", "VEC2", &[1., 1., 0., 1., 1., 0., 0., 0.]);
    for (set, expected) in [(0, [1.0, 0.0, 0.0, 1.0]), (1, [-1.0, 0.0, 0.0, -1.0])] {
        file.json["materials"][0]["normalTexture"]["texCoord"] = json!(set);
        assert!(file.first_primitive().mesh.vertices().iter().all(|it| it.tangent == expected));
    }
}

#[test]
fn a_fan_too_crowded_to_average_at_once_still_gets_its_tangents() {
    let rim = (0..600).map(|step| Vec2::from_angle(step as f32 / 100.0));
    let points: Vec<_> = std::iter::once(Vec2::ZERO).chain(rim).collect();
    let mut file = File::square().with_normal_map();
    let positions: Vec<_> = points.iter().flat_map(|at| [at.x, at.y, 0.0]).collect();
    let uv: Vec<_> = points.iter().flat_map(|at| [at.y, at.x]).collect();
    file.attribute("POSITION", "VEC3", &positions);
    file.attribute("TEXCOORD_0", "VEC2", &uv);
    (file.primitive()["mode"], file.primitive()["indices"]) = (json!(6), Value::Null);
    assert!(file.first_primitive().mesh.vertices().iter().all(|vertex| vertex.tangent[1] > 0.999));
}

#[test]
fn strided_normalised_and_sparse_values_are_read() {
    let mut file = File::square();
    file.primitive()["mode"] = json!(0);
    let colors = file.accessor("VEC3", 5121, 4, &[255, 51, 0, 9].repeat(4));
    file.json["accessors"][3]["normalized"] = json!(true);
    file.json["bufferViews"][3]["byteStride"] = json!(4);
    let (places, values) =
        (file.view(&[2]), file.view(bytemuck::cast_slice(&[-32_768_i16, 32_767])));
    let uv = json!({"type": "VEC2", "componentType": 5122, "normalized": true, "count": 4, "sparse": {
        "count": 1,
        "indices": {"bufferView": places, "componentType": 5121},
        "values": {"bufferView": values},
    }});
    file.primitive()["attributes"]["COLOR_0"] = colors;
    file.primitive()["attributes"]["TEXCOORD_1"] = file.push("accessors", uv);

    let mesh = file.first_primitive().mesh;
    assert!(mesh.vertices().iter().all(|vertex| vertex.color == [1.0, 0.2, 0.0, 1.0]));
    assert_eq!([1, 2].map(|at| mesh.vertices()[at].uv[1]), [Vec2::ZERO, vec2(-1.0, 1.0)]);
}

#[test]
fn meshes_of_the_same_accessors_share_their_geometry() {
    let mut file = File::square();
    file.push("meshes", file.json["meshes"][0].clone());
    file.push("nodes", json!({"mesh": 1}));
    file.json["scenes"][0]["nodes"] = json!([0, 1]);
    let (model, _) = file.load();
    let [first, second] = [0, 1].map(|root| &model.roots()[root].primitives[0].mesh);
    assert!(Arc::ptr_eq(first, second));
}

#[test]
fn a_morphed_model_rests_at_its_default_weights_and_says_so() {
    let mut file = File::square();
    file.primitive()["targets"] =
        json!([{"POSITION": file.floats("VEC3", &[0., 0., 4.].repeat(4))}]);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    let (model, warnings) = file.load();
    assert_eq!(model.bounds().max, vec3(1.0, 1.0, 2.0));
    assert!(matches!(&warnings[..], [only] if only.contains("rest pose")));
}

#[test]
fn a_skinned_model_follows_its_resting_joints_and_not_its_node() {
    let mut file = File::square();
    file.attribute("WEIGHTS_0", "VEC4", &[1., 0., 0., 0.].repeat(4));
    file.primitive()["attributes"]["JOINTS_0"] = file.accessor("VEC4", 5121, 4, &[0; 16]);
    let unbind = file.floats("MAT4", &glam::Mat4::from_translation(-Vec3::Y).to_cols_array());
    file.json["skins"] = json!([{"joints": [1], "inverseBindMatrices": unbind}]);
    file.json["nodes"] =
        json!([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 3, 0]}]);
    file.json["scenes"][0]["nodes"] = json!([0, 1]);
    let sampler =
        json!({"input": file.floats("SCALAR", &[0.]), "output": file.floats("VEC3", &[9.; 3])});
    let channel = json!({"sampler": 0, "target": {"node": 1, "path": "scale"}});
    file.json["animations"] = json!([{"samplers": [sampler], "channels": [channel]}]);

    let (model, warnings) = file.load();
    assert_eq!((model.bounds().min, model.bounds().max), (vec3(0., 2., 0.), vec3(1., 3., 0.)));
    assert!(model.animation("0").unwrap().channels().is_empty());
    assert!(matches!(&warnings[..], [only] if only.contains("rest pose")));
}

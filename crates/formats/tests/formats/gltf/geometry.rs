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
fn a_node_with_copies_is_drawn_at_each_of_them_and_not_at_itself() {
    let mut file = File::square();
    let translation = file.floats("VEC3", &[10., 0., 0., 20., 0., 0.]);
    let scale = file.floats("VEC3", &[1., 1., 1., 2., 3., 1.]);
    // No turn, and half a turn about Z, in normalised bytes.
    let rotation = file.accessor("VEC4", 5120, 2, &[0, 0, 0, 127, 0, 0, 127, 0]);
    file.json["accessors"][5]["normalized"] = json!(true);
    let attributes = json!({"TRANSLATION": translation, "ROTATION": rotation, "SCALE": scale});
    file.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    file.json["nodes"][0] = json!({
        "mesh": 0, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}},
    });
    let bounds = file.load().0.bounds();
    assert_eq!((bounds.min, bounds.max), (vec3(20.0, -6.0, 0.0), vec3(40.0, 2.0, 0.0)));

    file.json["accessors"][3]["count"] = json!(1);
    file.assert_refused("nodes[0]: EXT_mesh_gpu_instancing: its attributes differ in count");
    for at in 3..6 {
        file.json["accessors"][at]["count"] = json!(u64::MAX);
    }
    file.assert_refused("nodes[0]: the model has more than 4000000 primitives");
}

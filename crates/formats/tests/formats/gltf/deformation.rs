//! Skins and morph targets.

use std::sync::Arc;

use glam::{Mat4, vec3};

use super::*;

impl File {
    /// The square on a skin of 12 joints, of which joint `n` stands `n` along Z.
    fn skinned() -> Self {
        let mut file = Self::square();
        file.json["nodes"][0] = json!({"mesh": 0, "skin": 0, "translation": [50, 0, 0]});
        let joints: Value =
            (0..12).map(|z| file.push("nodes", json!({"translation": [0, 0, z]}))).collect();
        file.json["skins"] = json!([{"joints": joints}]);
        file.json["scenes"][0]["nodes"] = (0..13).collect();
        file
    }

    /// Gives a set of joints and weights to all four vertices.
    fn paint(&mut self, set: usize, joints: [u8; 4], weights: [f32; 4]) {
        let joints = self.accessor("VEC4", 5121, 4, &joints.repeat(4));
        self.primitive()["attributes"][format!("JOINTS_{set}")] = joints;
        self.attribute(&format!("WEIGHTS_{set}"), "VEC4", &weights.repeat(4));
    }

    /// Drives a node from 0 to 1 second.
    fn animate(&mut self, node: usize, path: &str, kind: &str, values: &[f32]) {
        let sampler =
            json!({"input": self.floats("SCALAR", &[0., 1.]), "output": self.floats(kind, values)});
        let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
        self.json["animations"] = json!([{"samplers": [sampler], "channels": [channel]}]);
    }
}

#[test]
fn a_skinned_mesh_follows_its_moving_joints_and_not_its_node() {
    let mut file = File::skinned();
    file.paint(0, [2, 4, 0, 0], [0.5, 0.5, 0.0, 0.0]);
    let lowered = Mat4::from_translation(-Vec3::Y).to_cols_array().repeat(12);
    file.json["skins"][0]["inverseBindMatrices"] = file.floats("MAT4", &lowered);
    file.animate(3, "translation", "VEC3", &[0., 0., 2., 8., 0., 2.]);
    // The joints need not be listed in the scene.
    for scene in [(0..13).rev().collect(), json!([0])] {
        file.json["scenes"][0]["nodes"] = scene;
        let (model, warnings) = file.load();
        assert_eq!(
            [0.0, 0.5].map(|time| positions(&model, time)[0]),
            [vec3(0., -1., 3.), vec3(2., -1., 3.)]
        );
        assert_eq!(warnings, [""; 0]);
    }
}

#[test]
fn the_eight_heaviest_weights_are_kept_and_scaled_to_sum_to_one() {
    let mut file = File::skinned();
    file.paint(0, [0, 1, 2, 3], [0.5, 0.25, 0.5, 0.25]);
    file.paint(1, [4, 5, 6, 7], [1.0; 4]);
    file.paint(2, [8, 9, 10, 11], [1.0; 4]);
    assert_eq!(file.first_primitive().mesh.used_joints(), [4, 5, 6, 7, 8, 9, 10, 11]);
    assert_eq!(positions(&file.load().0, 0.0)[0].z, 7.5);
}

#[test]
fn weights_and_deltas_stay_with_their_vertices_when_those_are_split() {
    // Flat normals and generated tangents each number the vertices anew.
    let mut file = File::skinned().with_normal_map();
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 3, &[3, 2, 1]);
    file.paint(0, [0, 8, 0, 0], [0.0; 4]);
    let weights = [0.0, 0.25, 0.5, 1.0].map(|it| [1.0 - it, it, 0.0, 0.0]);
    file.attribute("WEIGHTS_0", "VEC4", weights.as_flattened());
    let deltas = [0., 10., 20., 30.].map(|it| [0., 0., it]);
    file.primitive()["targets"] = json!([{"POSITION": file.floats("VEC3", deltas.as_flattened())}]);
    file.json["meshes"][0]["weights"] = json!([1]);
    let expected = [vec3(1., 1., 38.), vec3(0., 1., 24.), vec3(1., 0., 12.)];
    assert_eq!(positions(&file.load().0, 0.0), expected);
}

#[test]
fn nodes_share_a_skin_and_a_mesh_and_a_node_with_no_skin_is_rigid() {
    let mut file = File::skinned();
    file.paint(0, [5, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]);
    file.push("nodes", json!({"mesh": 0, "skin": 0}));
    file.push("nodes", json!({"mesh": 0}));
    file.json["scenes"][0]["nodes"] = json!([0, 13, 14]);
    let (model, _) = file.load();
    let [first, second] = [0, 1].map(|root| &model.roots()[root]);
    assert!(Arc::ptr_eq(first.skin.as_ref().unwrap(), second.skin.as_ref().unwrap()));
    assert!(Arc::ptr_eq(&first.primitives[0].mesh, &second.primitives[0].mesh));
    let depths: Vec<_> = positions(&model, 0.0).iter().step_by(6).map(|it| it.z).collect();
    assert_eq!(depths, [5.0, 5.0, 0.0]);
}

#[test]
fn a_joint_past_the_skin_is_refused_unless_it_has_no_weight() {
    let mut file = File::skinned();
    file.paint(0, [1, 12, 0, 0], [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(positions(&file.load().0, 0.0)[0].z, 1.0);
    file.paint(0, [1, 12, 0, 0], [0.5, 0.5, 0.0, 0.0]);
    file.assert_refused(
        "nodes[0]: meshes[0].primitives[0]: vertex 0 follows joint 12, but its skin has only 12",
    );
}

#[test]
fn weights_that_sum_to_zero_are_reported_and_follow_the_first_joint() {
    let mut file = File::skinned();
    file.paint(0, [3, 1, 0, 0], [0.0; 4]);
    let (model, warnings) = file.load();
    assert_eq!(positions(&model, 0.0)[0].z, 3.0);
    let place = "meshes[0].primitives[0]: vertex 0 has weights that sum to zero";
    assert!(matches!(&warnings[..], [only] if only.starts_with(place)), "{warnings:?}");
    file.paint(0, [3, 1, 0, 0], [1.0, f32::NAN, 0.0, 0.0]);
    file.assert_refused("primitives[0]: vertex 0 has a weight that is not finite");
}

#[test]
fn a_damaged_skin_is_named() {
    let mut whole = File::skinned();
    let one = whole.floats("MAT4", &Mat4::IDENTITY.to_cols_array());
    for (skin, expected) in [
        (json!({"joints": []}), "skins[0]: it has no joints"),
        (json!({"joints": [99]}), "skins[0]: there is no nodes[99]"),
        (
            json!({"joints": [1, 2], "inverseBindMatrices": one}),
            "skins[0]: it has more joints than",
        ),
    ] {
        whole.json["skins"][0] = skin;
        whole.assert_refused(expected);
    }
}

#[test]
fn morph_targets_rest_at_the_nodes_weights_and_are_animated() {
    let mut file = File::square();
    let [deep, high] = [[0., 0., 4.], [0., 8., 0.]].map(|it| file.floats("VEC3", &it.repeat(4)));
    file.primitive()["targets"] = json!([{"POSITION": deep}, {"POSITION": high}]);
    file.json["meshes"][0]["weights"] = json!([0.5, 0]);
    assert_eq!(positions(&file.load().0, 0.0)[0], vec3(0.0, 0.0, 2.0));
    file.json["nodes"][0]["weights"] = json!([0, 0.5]);
    assert_eq!(positions(&file.load().0, 0.0)[0], vec3(0.0, 4.0, 0.0));
    file.animate(0, "weights", "SCALAR", &[1., 0., 0., 1.]);
    assert_eq!(positions(&file.load().0, 0.25)[0], vec3(0.0, 2.0, 3.0));

    file.animate(0, "weights", "SCALAR", &[1., 0.]);
    file.assert_refused("animations[0].channels[0]: its times");
    file.json["accessors"][4]["count"] = json!(3);
    file.assert_refused("primitives[0]: targets[1]: vertex 3 is used, but accessors[4] has only 3");
}

#[test]
fn morph_targets_have_the_names_that_exporters_put_among_the_extras() {
    let mut file = File::square();
    file.primitive()["targets"] = json!([{"POSITION": 0}, {"POSITION": 0}]);
    for (names, expected) in [(json!(["smile", "blink"]), &["smile", "blink"][..]), (json!(3), &[])]
    {
        file.json["meshes"][0]["extras"] = json!({"targetNames": names});
        assert_eq!(*file.load().0.roots()[0].morph_names, *expected);
    }
}

#[test]
fn flat_normals_turn_with_a_morph_target() {
    let mut file = File::square();
    let tilt = file.floats("VEC3", &[0., 0., 0., 0., 0., 1., 0., 0., 0., 0., 0., 1.]);
    file.primitive()["targets"] = json!([{"POSITION": tilt}]);
    file.json["meshes"][0]["weights"] = json!([1]);
    let tilted = vec3(-1.0, 0.0, 1.0).normalize();
    assert!(corners(&file.load().0, 0.0).iter().all(|it| it.normal.abs_diff_eq(tilted, 1e-6)));
}

#[test]
fn a_file_of_a_skeleton_and_clips_alone_loads() {
    let mut file = File::square();
    file.json["meshes"] = json!([]);
    file.json["nodes"] = json!([{"name": "Hips", "children": [1]}, {"name": "Head"}]);
    file.json["skins"] = json!([{"joints": [0, 1]}]);
    file.animate(1, "translation", "VEC3", &[0., 0., 0., 0., 4., 0.]);
    let ((model, warnings), mut pose) = (file.load(), LocalPose::default());
    pose.reset(&model);
    pose.sample(&model.animations()[0], 0.5);
    assert_eq!(pose.transforms()[model.find_node("Head").unwrap()].translation.y, 2.0);
    assert_eq!(warnings, [""; 0]);
}

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use base64::{Engine, prelude::BASE64_STANDARD};
use glam::vec3;
use greenroom_media::{GlobalPose, LightKind, Projection};

use super::*;

#[test]
fn cameras_and_lights_are_placed_by_their_nodes_without_the_scale() {
    let mut file = File::square();
    let lamp = |light: u32| json!({"KHR_lights_punctual": {"light": light}});
    file.json["nodes"] = json!([
        {"children": [1, 2], "scale": [3, 3, 3], "rotation": [-FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2]},
        {"camera": 0, "translation": [0, 0, 1], "extensions": lamp(0)},
        {"extensions": lamp(1)},
    ]);
    file.json["cameras"] =
        json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}}]);
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [
        {"type": "spot", "intensity": 10, "spot": {}},
        {"type": "point", "range": 2},
    ]}});

    let (model, _) = file.load();
    let camera = model.cameras()[0];
    let overhead =
        Affine3A::from_translation(Vec3::Y * 3.0) * Affine3A::from_rotation_x(-FRAC_PI_2);
    assert!(camera.transform.abs_diff_eq(overhead, 1e-5));
    assert_eq!(camera.projection, Projection::Perspective { fov_y: 1.0, near: 0.5, far: 50_000.0 });
    let LightKind::Spot { direction, range, .. } = model.lights()[0].kind else { panic!() };
    assert!(direction.abs_diff_eq(Vec3::NEG_Y, 1e-5) && (range - 100.0).abs() < 0.01);
    assert_eq!(model.lights()[1].kind, LightKind::Point { position: Vec3::ZERO, range: 2.0 });
}

#[test]
fn an_animation_moves_the_node_that_the_file_names() {
    let mut file = File::square();
    file.json["nodes"] =
        json!([{"name": "c"}, {"name": "b"}, {"name": "a", "children": [1, 0]}, {}]);
    file.json["scenes"][0]["nodes"] = json!([2]);
    let (input, output) =
        (file.floats("SCALAR", &[0., 2.]), file.floats("VEC3", &[0., 0., 0., 8., 0., 0.]));
    let channels = [json!(0), json!(3), Value::Null]
        .map(|node| json!({"sampler": 0, "target": {"node": node, "path": "translation"}}));
    file.json["animations"] = json!([{"name": "slide", "samplers": [{"input": input, "output": output}], "channels": channels}]);

    let ((model, _), mut seen) = (file.load(), Vec::new());
    let pose = Some((model.animation("slide").unwrap(), 0.5));
    model.visit(Affine3A::IDENTITY, pose, |node, at| seen.push((&*node.name, at.translation.x)));
    assert_eq!(seen, [("a", 0.0), ("b", 0.0), ("c", 2.0)]);
}

#[test]
fn other_files_are_all_asked_for_at_once_by_their_decoded_names() {
    let mut file = File::square().with_normal_map();
    file.json["images"] = json!([{"uri": "normal%20map.png"}]);
    file.json["buffers"] = json!([{"uri": "données 100%.bin"}]);
    let text = format!("\u{feff}{:#}\r\n", file.json);
    let mut files =
        Files::default().image("normal map.png", [2, 1]).text("données 100%.bin", file.binary);
    let model = files.load(GltfLoader, text).unwrap();
    assert_eq!(files.waits, 1);
    let texture = model.roots()[0].primitives[0].material.normal_texture.as_ref().unwrap();
    assert_eq!(texture.image.pixels(), [[0, 0, 0, 255], [1, 0, 0, 255]]);
}

#[test]
#[cfg(all(feature = "color-profiles", feature = "ldtk"))]
fn a_colour_profile_is_ignored_in_an_embedded_image_and_in_a_file() {
    let mut linear = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut linear, 1, 1);
    encoder.set_source_gamma(::png::ScaledFloat::new(1.0));
    encoder.write_header().unwrap().write_image_data(&[128]).unwrap();
    let converted = Files::default().load(greenroom_formats::ImageLoader, &linear).unwrap();
    assert_eq!(converted.pixels()[0][0], 188);

    let mut file = File::square().with_normal_map();
    let view = file.view(&linear);
    let mut files = Files::default().text("normal.png", linear).with_image("normal.png", converted);
    for image in [json!({"bufferView": view}), json!({"uri": "normal.png"})] {
        file.json["images"] = json!([image]);
        let model = files.load(GltfLoader, file.bytes()).unwrap();
        let texture = model.roots()[0].primitives[0].material.normal_texture.as_ref().unwrap();
        assert_eq!(texture.image.pixels(), [[128, 128, 128, 255]]);
    }
}

#[test]
fn a_data_uri_is_read_with_or_without_its_padding() {
    let mut file = File::square();
    let data = BASE64_STANDARD.encode(std::mem::take(&mut file.binary));
    assert!(data.ends_with('='));
    for data in [&data, data.trim_end_matches('=')] {
        file.json["buffers"][0]["uri"] =
            json!(format!("data:application/gltf-buffer;base64,{data}"));
        assert_eq!(file.load().0.bounds().max, vec3(1.0, 1.0, 0.0));
    }
}

#[test]
fn an_integer_may_be_written_with_a_point() {
    let mut file = File::square();
    file.json["nodes"][0]["mesh"] = json!(0.0);
    file.json["accessors"][0]["componentType"] = json!(5126.0);
    assert_eq!(file.load().0.bounds().max, vec3(1.0, 1.0, 0.0));
}

#[test]
fn what_is_left_out_is_named() {
    let mut file = File::square().with_normal_map();
    file.json["extensionsUsed"] = json!(["KHR_materials_unlit", "KHR_xmp", "KHR_materials_sheen"]);
    file.json["materials"][0]["normalTexture"]["texCoord"] = json!(2);
    file.push("scenes", json!({}));
    let (_, warnings) = file.load();
    assert_eq!(warnings.len(), 3);
    for (warning, name) in warnings.iter().zip(["KHR_materials_sheen", "TEXCOORD_2", "2 scenes"]) {
        assert!(warning.contains(name), "{warning}");
    }
}

#[test]
fn a_hidden_node_hides_its_children_until_an_animation_shows_it() {
    let mut file = File::square();
    file.json["extensionsUsed"] = json!(["KHR_node_visibility", "KHR_animation_pointer"]);
    file.json["extensionsRequired"] = file.json["extensionsUsed"].clone();
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    file.push("nodes", json!({ "children": [0], "extensions": hidden }));
    file.json["scenes"][0]["nodes"] = json!([1]);
    let pointer = json!({ "pointer": "/nodes/1/extensions/KHR_node_visibility/visible" });
    let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": pointer } });
    let keys = file.floats("SCALAR", &[0.0, 1.0]);
    let samplers = json!([{ "input": keys, "output": keys, "interpolation": "STEP" }]);
    file.json["animations"] =
        json!([{ "channels": [{ "sampler": 0, "target": target }], "samplers": samplers }]);

    let (model, warnings) = file.load();
    let shown = [None, Some(0.5), Some(1.0)].map(|time: Option<f32>| {
        let (mut pose, mut global) = (model.rest_pose().clone(), GlobalPose::default());
        if let Some(time) = time {
            pose.sample(&model.animations()[0], time);
        }
        global.update(&model, &pose);
        (0..model.node_count()).filter(|&node| global.is_shown(node)).count()
    });
    assert_eq!((shown, warnings.len()), ([0, 0, 2], 0));
}

use greenroom::media::Image;
use serde_json::{Value, json};

use crate::{
    fixtures,
    rig::{Folder, GL1, GL2},
};

/// The red triangle, skinned to one joint that `shrink` scales from 1 to 0 in a second. Its own node
/// lies far away, which a skin ignores. `halved.gltf` is the plain triangle at half its size, with an
/// unseen copy of the whole one so that it is framed alike.
fn folder() -> Folder {
    let (folder, (document, corners)) = (Folder::new(), fixtures::triangle());
    let mut skinned: Value = serde_json::from_str(&document).unwrap();
    let mut halved = skinned.clone();
    let hidden = json!({ "KHR_node_visibility": { "visible": false } });
    halved["scenes"][0]["nodes"] = json!([0, 1]);
    halved["nodes"] =
        json!([{ "mesh": 0, "scale": [0.5, 0.5, 0.5] }, { "mesh": 0, "extensions": hidden }]);

    let floats =
        [&[1.0_f32, 0.0, 0.0, 0.0].repeat(3)[..], &[0.0, 1.0], &[1.0; 3], &[0.0; 3]].concat();
    let bytes = [0; 12].into_iter().chain(floats.iter().flat_map(|it| it.to_le_bytes()));
    let mut push = |list: &str, item| skinned[list].as_array_mut().unwrap().push(item);
    push("buffers", json!({ "uri": "skin.bin", "byteLength": 92 }));
    push("bufferViews", json!({ "buffer": 1, "byteLength": 92 }));
    for (offset, component, count, kind) in [
        (0, 5121, 3, "VEC4"),
        (12, 5126, 3, "VEC4"),
        (60, 5126, 2, "SCALAR"),
        (68, 5126, 2, "VEC3"),
    ] {
        push(
            "accessors",
            json!({
                "bufferView": 1, "byteOffset": offset, "componentType": component, "count": count, "type": kind
            }),
        );
    }
    skinned["scenes"][0]["nodes"] = json!([0, 1]);
    skinned["nodes"] = json!([{ "mesh": 0, "skin": 0, "translation": [90, 0, 0] }, {}]);
    skinned["skins"] = json!([{ "joints": [1] }]);
    skinned["meshes"][0]["primitives"][0]["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 });
    skinned["animations"] = json!([{
        "name": "shrink",
        "samplers": [{ "input": 3, "output": 4 }],
        "channels": [{ "sampler": 0, "target": { "node": 1, "path": "scale" } }]
    }]);
    folder.file("art/a.gltf", skinned.to_string()).file("art/halved.gltf", halved.to_string());
    folder.file("art/triangle.bin", corners).file("art/skin.bin", Vec::from_iter(bytes));
    folder
}

fn red_pixels(shot: &Image) -> usize {
    shot.pixels().iter().filter(|&&[r, g, _, _]| r > 150 && g < 100).count()
}

#[test]
fn an_animation_is_held_at_its_time_for_any_number_of_frames() {
    let folder = folder();
    for device in [&GL1, &GL2].into_iter().filter(|device| device.is_there()) {
        let shot = |args: &str| device.view(&folder, &format!("art/{args} --size 64x48")).0;
        let expected = red_pixels(&shot("halved.gltf"));
        let held = red_pixels(&shot("a.gltf --animation shrink --time 0.5 --frames 9"));
        assert!(expected > 60 && held.abs_diff(expected) <= 2, "{held} pixels for {expected}");
    }
    if GL1.is_there() {
        let (ended, _) = GL1.view(&folder, "art/a.gltf --animation shrink --time 1.1 --size 64x48");
        assert_eq!(red_pixels(&ended), 0);
    }
}

#[test]
fn an_environment_from_outside_the_asset_root_is_all_the_light_and_shows_behind() {
    if !GL1.is_there() {
        return;
    }
    let folder = folder();
    let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n";
    folder.file("skies/blue.hdr", [&header[..], &[0, 0, 128, 128].repeat(8)].concat());
    let (shot, _) = GL1.view(&folder, "art/a.gltf --environment skies/blue.hdr --size 64x48");
    let (sky, model) = (shot.pixels()[0], shot.pixels()[24 * 64 + 32]);
    assert!(sky[2] > 150 && sky[0] < 30, "the sky is {sky:?}");
    assert!(model[..3].iter().all(|&it| it < 70), "red paint under a blue sky is {model:?}");
}

#[test]
fn a_time_or_an_environment_that_makes_no_sense_is_refused() {
    let folder = folder();
    folder.png("a.png", &fixtures::red()).file("cut.hdr", "#?RADIANCE\n");
    for (args, status, says) in [
        ("art/a.gltf --time 1", 2, "--animation"),
        ("art/a.gltf --animation shrink --time NaN", 2, "a number of seconds"),
        ("art/a.gltf --animation shrink --time -1", 2, "a number of seconds"),
        ("art/a.gltf --environment gone.hdr", 1, "cannot open `gone.hdr`"),
        ("art/a.gltf --environment cut.hdr", 1, "cut.hdr"),
        ("art/a.gltf --environment a.png", 1, "`a.png` is not an HDR picture"),
        ("a.png --animation shrink --time 1", 1, "`a.png` is not a model"),
    ] {
        folder.run(&format!("view {args} --headless --frames 1")).exits(status).says(&[says]);
    }
}

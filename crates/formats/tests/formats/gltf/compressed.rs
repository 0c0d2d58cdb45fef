//! meshopt and Draco.
//!
//! `sheet.glb` is a curved grid of 5 by 5 vertices, with normals, UVs, colours, two joints, a morph
//! target and a clip. The others were made from it:
//!
//! - `meshopt-ext.glb`: gltfpack 1.3, `-cc -kv -vtf -af 4`.
//! - `meshopt-khr.glb`: the same with `-cz -ce khr -vpf`, for version 1 and the colour filter.
//! - `draco-sequential.glb`: glTF Transform 4.5 with draco3dgltf 1.5.9, and its `SEQUENTIAL` method.
//! - `draco-edgebreaker.glb`: its `EDGEBREAKER` method, which cannot keep the morph target.

use super::{damage::assert_safe_to_draw, *};

const SHEET: &[u8] = include_bytes!("files/sheet.glb");
const MESHOPT_EXT: &[u8] = include_bytes!("files/meshopt-ext.glb");
const MESHOPT_KHR: &[u8] = include_bytes!("files/meshopt-khr.glb");
const SEQUENTIAL: &[u8] = include_bytes!("files/draco-sequential.glb");
const EDGEBREAKER: &[u8] = include_bytes!("files/draco-edgebreaker.glb");

fn is_near(a: &Vertex, b: &Vertex) -> bool {
    a.position.abs_diff_eq(b.position, 0.002)
        && a.normal.abs_diff_eq(b.normal, 0.02)
        && a.uv[0].abs_diff_eq(b.uv[0], 0.001)
        && glam::Vec4::from(a.color).abs_diff_eq(b.color.into(), 0.01)
}

#[test]
fn a_compressed_model_has_the_triangles_of_the_original_in_mid_animation() {
    for (nth, file) in [MESHOPT_EXT, MESHOPT_KHR, SEQUENTIAL, EDGEBREAKER].into_iter().enumerate() {
        let mut original = File::parse(SHEET);
        if file == EDGEBREAKER {
            original.json["meshes"][0]["weights"] = json!([0]);
        }
        let (model, warnings) = File::parse(file).load();
        let (expected, found) = (corners(&original.load().0, 0.5), corners(&model, 0.5));
        assert_eq!((found.len(), expected.len(), warnings.len()), (96, 96, 0));
        // A compressor may reorder the triangles, and start each at any corner.
        for triangle in expected.chunks(3) {
            let matches =
                |it: &[Vertex], by| (0..3).all(|at| is_near(&it[(at + by) % 3], &triangle[at]));
            assert!(found.chunks(3).any(|it| (0..3).any(|by| matches(it, by))), "file {nth}");
        }
    }
}

#[test]
fn a_meshopt_index_sequence_is_read() {
    let mut file = File::square();
    // The header, steps of +3, -1 and -1 from the first baseline, and the tail.
    let start = file.binary.len();
    file.binary.extend([0xD1, 12, 2, 2, 0, 0, 0, 0]);
    let stream = json!({"buffer": 0, "byteOffset": start, "byteLength": 8, "mode": "INDICES", "byteStride": 2, "count": 3});
    file.push(
        "buffers",
        json!({"uri": "absent.bin", "extensions": {"EXT_meshopt_compression": {"fallback": true}}}),
    );
    file.json["bufferViews"][2] =
        json!({"buffer": 1, "byteLength": 6, "extensions": {"EXT_meshopt_compression": stream}});
    file.json["accessors"][2] =
        json!({"bufferView": 2, "type": "SCALAR", "componentType": 5123, "count": 3});
    assert_eq!(positions(&file.load().0, 0.0), [Vec3::X + Vec3::Y, Vec3::Y, Vec3::X]);
}

#[test]
fn a_stream_that_is_cut_anywhere_is_refused_with_its_place() {
    let meshopt =
        |view| format!("/bufferViews/{view}/extensions/KHR_meshopt_compression/byteLength");
    let draco = "primitives[0]: KHR_draco_mesh_compression: bufferViews[1]: ";
    for (file, pointer, place) in [
        (MESHOPT_KHR, meshopt(0), "bufferViews[0]: KHR_meshopt_compression: its data is cut"),
        (MESHOPT_KHR, meshopt(6), "bufferViews[6]: KHR_meshopt_compression: its data is cut"),
        (EDGEBREAKER, "/bufferViews/1/byteLength".into(), draco),
    ] {
        let mut file = File::parse(file);
        for length in (0..file.json.pointer(&pointer).unwrap().as_u64().unwrap()).rev().step_by(3) {
            *file.json.pointer_mut(&pointer).unwrap() = json!(length);
            file.assert_refused(place);
        }
    }
}

#[test]
fn a_claim_of_gigabytes_is_refused_before_the_memory_is_taken() {
    let claim = |count: u64| {
        let mut file = File::parse(MESHOPT_EXT);
        let view = &mut file.json["bufferViews"][0];
        view["byteLength"] = json!(count * 8);
        view["extensions"]["EXT_meshopt_compression"]["count"] = json!(count);
        file
    };
    let mut in_accessor = File::parse(EDGEBREAKER);
    in_accessor.json["accessors"][0]["count"] = json!(3_000_000_000_u64);
    // After its header of 11 bytes come the counts of faces and points, here 2²⁸ - 1 each.
    let mut in_stream = File::parse(SEQUENTIAL);
    let at = in_stream.binary.windows(5).position(|it| it == b"DRACO").unwrap() + 11;
    in_stream.binary[at..at + 8].copy_from_slice(&[0xFF, 0xFF, 0xFF, 0x7F].repeat(2));

    let memory = allocation_counter::measure(|| {
        claim(1 << 32).assert_refused(
            "bufferViews[0]: EXT_meshopt_compression: the model has more than 1 GiB",
        );
        claim(1 << 26).assert_refused("bufferViews[0]: EXT_meshopt_compression: its data is cut");
        in_accessor.assert_refused("bufferViews[1]: the model has more than 1 GiB");
        in_stream.assert_refused("KHR_draco_mesh_compression: bufferViews[");
    });
    assert!(memory.bytes_max < 1 << 20, "{memory:?}");
}

#[test]
fn a_meshopt_view_that_contradicts_itself_is_refused() {
    for (field, value, expected) in [
        ("count", json!(49), "49 elements of 8 bytes are not the view's 400"),
        ("mode", json!("INDICES"), "do not go with a byteStride of 8"),
        ("filter", json!("SHARPEN"), "unknown variant `SHARPEN`"),
        ("byteOffset", json!(900), "it reaches past the 916 bytes of buffers[0]"),
    ] {
        let mut file = File::parse(MESHOPT_EXT);
        file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"][field] = value;
        file.assert_refused(expected);
    }
}

#[test]
fn a_mutated_stream_is_refused_or_gives_a_model_that_is_safe_to_draw() {
    let mut below = dice();
    for original in [MESHOPT_EXT, MESHOPT_KHR, SEQUENTIAL, EDGEBREAKER] {
        let (rounds, binary, mut loaded) =
            (mutation_count(), File::parse(original).binary.len(), 0);
        for _ in 0..rounds {
            let mut file = original.to_vec();
            mutate(&mut file[original.len() - binary..], &mut below);
            let memory = allocation_counter::measure(|| {
                if let Ok(model) = Files::default().load(GltfLoader, &file) {
                    loaded += 1;
                    assert_safe_to_draw(&model);
                }
            });
            assert!(memory.bytes_max < 16 << 20, "{memory:?}");
        }
        assert!((1..rounds).contains(&loaded), "{loaded} loaded");
    }
}

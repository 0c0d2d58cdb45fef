//! The glTF loader, fed files that are built here and a few that compressors have written.

#[cfg(all(feature = "meshopt", feature = "draco"))]
mod compressed;
mod damage;
mod deformation;
mod fallbacks;
mod geometry;
#[cfg(feature = "ktx2")]
mod ktx2;
mod materials;
mod scene;

use glam::{Affine3A, Vec3};
use greenroom_formats::GltfLoader;
use greenroom_media::{LocalPose, Model3d, Primitive, Vertex};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use serde_json::{Value, json};

use crate::files::Files;

fn png(color: ExtendedColorType, pixel: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(pixel, 1, 1, color).unwrap();
    file
}

fn refusal(bytes: &[u8]) -> String {
    Files::default().refusal(GltfLoader, bytes)
}

/// Seeded numbers, each below the bound that it is asked with.
fn dice() -> impl FnMut(usize) -> usize {
    let mut seed = 0x5EED_u64;
    move |end| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % end
    }
}

/// How many mutations of a compressed file are tried. `PROPTEST_CASES` sets it.
#[cfg(any(all(feature = "meshopt", feature = "draco"), feature = "ktx2"))]
fn mutation_count() -> usize {
    proptest::test_runner::Config::default().cases as usize
}

#[cfg(any(all(feature = "meshopt", feature = "draco"), feature = "ktx2"))]
fn mutate(bytes: &mut [u8], below: &mut impl FnMut(usize) -> usize) {
    for _ in 0..=below(3) {
        let at = below(bytes.len());
        let byte = [0, 0xFF, bytes[at] ^ (1 << below(8)), below(256) as u8][below(4)];
        // A run of one byte makes the longest numbers in a code of variable length.
        let run = if below(4) == 0 { 1 + below(12) } else { 1 };
        bytes[at..].iter_mut().take(run).for_each(|it| *it = byte);
    }
}

/// Each triangle's corners in the model's space, at a time in its first animation.
fn corners(model: &Model3d, time: f32) -> Vec<Vertex> {
    let (mut pose, mut all) = (LocalPose::default(), Vec::new());
    pose.reset(model);
    model.animations().first().inspect(|animation| pose.sample(animation, time));
    model.baked(&pose).visit(Affine3A::IDENTITY, None, |node, at| {
        for Primitive { mesh, .. } in node.primitives.iter() {
            let vertices = mesh.indices().iter().map(|&index| mesh.vertices()[index as usize]);
            all.extend(
                vertices.map(|it| Vertex { position: at.transform_point3(it.position), ..it }),
            );
        }
    });
    all
}

fn positions(model: &Model3d, time: f32) -> Vec<Vec3> {
    corners(model, time).iter().map(|corner| corner.position).collect()
}

/// A GLB under construction. It starts as a unit square that faces +Z, on one node.
#[derive(Clone)]
struct File {
    json: Value,
    binary: Vec<u8>,
}

impl File {
    fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{}]}],
            "accessors": [],
            "bufferViews": [],
            "buffers": [{}],
        });
        let mut file = Self { json, binary: Vec::new() };
        file.attribute("POSITION", "VEC3", &[0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.]);
        file.attribute("TEXCOORD_0", "VEC2", &[0., 1., 1., 1., 0., 0., 1., 0.]);
        file.primitive()["indices"] = file.accessor("SCALAR", 5121, 6, &[0, 1, 2, 2, 1, 3]);
        file
    }

    fn parse(glb: &[u8]) -> Self {
        let length = u32::from_le_bytes(*glb[12..].first_chunk().unwrap()) as usize;
        let (text, rest) = glb[20..].split_at(length);
        Self { json: serde_json::from_slice(text).unwrap(), binary: rest[8..].to_vec() }
    }

    /// Gives the square a material whose one texture, an embedded pixel, is its normal map.
    fn with_normal_map(mut self) -> Self {
        let view = self.view(&png(ExtendedColorType::Rgb8, &[128, 128, 255]));
        self.json["images"] = json!([{"bufferView": view}]);
        self.json["textures"] = json!([{"source": 0}]);
        self.json["materials"] = json!([{"normalTexture": {"index": 0}}]);
        self.primitive()["material"] = json!(0);
        self
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn push(&mut self, list: &str, item: Value) -> Value {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        json!(list.len() - 1)
    }

    fn view(&mut self, bytes: &[u8]) -> Value {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> Value {
        let view = self.view(bytes);
        let accessor =
            json!({"bufferView": view, "type": kind, "componentType": component, "count": count});
        self.push("accessors", accessor)
    }

    fn floats(&mut self, kind: &str, values: &[f32]) -> Value {
        let width = if kind == "MAT4" { 16 } else { kind[3..].parse().unwrap_or(1) };
        self.accessor(kind, 5126, values.len() / width, bytemuck::cast_slice(values))
    }

    fn attribute(&mut self, name: &str, kind: &str, values: &[f32]) {
        self.primitive()["attributes"][name] = self.floats(kind, values);
    }

    fn bytes(&self) -> Vec<u8> {
        let (text, binary) = (self.json.to_string().into_bytes(), &self.binary[..]);
        let [version, total, first, second] =
            [2, 28 + text.len() + binary.len(), text.len(), binary.len()]
                .map(|it| (it as u32).to_le_bytes());
        [&b"glTF"[..], &version, &total, &first, b"JSON", &text, &second, b"BIN\0", binary].concat()
    }

    fn load(&self) -> (Model3d, Vec<String>) {
        let mut files = Files::default();
        (files.load(GltfLoader, self.bytes()).unwrap(), files.warnings)
    }

    #[track_caller]
    fn assert_refused(&self, expected: &str) {
        let said = refusal(&self.bytes());
        assert!(said.contains(expected), "{said}");
    }

    fn first_primitive(&self) -> Primitive {
        let mut all = Vec::new();
        self.load()
            .0
            .visit(Affine3A::IDENTITY, None, |node, _| all.extend_from_slice(&node.primitives));
        all.remove(0)
    }
}

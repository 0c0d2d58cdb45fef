mod damage;
mod geometry;
mod scene;

use glam::Affine3A;
use greenroom_media::Primitive;
use image::ExtendedColorType;
use serde_json::{Value, json};

use super::*;
use crate::image::tests::{Context, failure, png};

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

    /// Gives the square a material whose one texture, an embedded pixel, is its normal map.
    fn with_normal_map(mut self) -> Self {
        let view = self.view(&png([1, 1], ExtendedColorType::Rgb8, &[128, 128, 255]));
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
        let mut context = Context::default();
        (GltfLoader.load(&self.bytes(), &mut context).unwrap(), context.warnings)
    }

    fn first_primitive(&self) -> Primitive {
        let mut all = Vec::new();
        self.load()
            .0
            .visit(Affine3A::IDENTITY, None, |node, _| all.extend_from_slice(&node.primitives));
        all.remove(0)
    }
}

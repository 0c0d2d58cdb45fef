use greenroom::media::{Color, Image};
use serde_json::{Value, json};

pub(crate) const RED: Color = Color::hex(0xFF0000);
pub(crate) const BLUE: Color = Color::hex(0x0000FF);

pub(crate) fn red() -> Image {
    Image::solid(RED)
}

/// Two tiles of 4 pixels a side: red, then blue.
pub(crate) fn tiles() -> Image {
    Image::from_fn([8, 4], |at| if at.x < 4 { RED } else { BLUE }).unwrap()
}

/// Four 8-bit mono samples, at 8,000 a second.
pub(crate) fn wav() -> Vec<u8> {
    let format = b"fmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0";
    [&b"RIFF\x28\0\0\0WAVE"[..], format, b"data\x04\0\0\0\x80\xff\x80\0"].concat()
}

pub(crate) fn tileset(image: &str) -> String {
    format!(r#"<tileset name="t" tilewidth="4" tileheight="4"><image source="{image}"/></tileset>"#)
}

/// Three cells: a red tile, nothing, and a blue tile as an object.
pub(crate) fn map(tileset: &str, more_objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="4" tileheight="4">
          <tileset firstgid="1" source="{tileset}"/>
          <layer name="ground" width="3" height="1"><data encoding="csv">1,0,0</data></layer>
          <objectgroup name="things">
            <object id="1" gid="2" x="8" y="4" width="4" height="4"/>{more_objects}
          </objectgroup>
        </map>"#
    )
}

/// An object that loads with a warning, unless a project defines the class `Loot`.
pub(crate) const LOOT: &str = r#"<object id="2"><properties>
    <property name="loot" type="class" propertytype="Loot"/></properties></object>"#;

/// A red triangle about the origin, as a glTF file and its `triangle.bin`.
pub(crate) fn triangle() -> (String, Vec<u8>) {
    let corners = [-1.0_f32, -1.0, 0.0, 1.0, -1.0, 0.0, 0.0, 1.0, 0.0];
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{
            "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0 }
        }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [-1, -1, 0], "max": [1, 1, 0]
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "triangle.bin", "byteLength": 36 }]
    });
    (document.to_string(), corners.iter().flat_map(|it| it.to_le_bytes()).collect())
}

/// A module with these jobs in `render`, placed as in `("after", "tonemap")`.
pub(crate) fn module(name: &str, jobs: &[&str], order: Option<(&str, &str)>) -> String {
    let elements: Vec<_> = jobs.iter().map(|job| json!({ "name": job, "type_": "job" })).collect();
    let orders = order.map(|(action, anchor)| {
        json!({ "pipelineName": "render", "insertElementName": anchor, "insertAction": action })
    });
    let group = format!("{name}_jobs");
    let file = json!({
        "pipelineName": name,
        "allPipelineData": [{
            "name": "render",
            "first_group": group,
            "groups": [{ "name": group, "link": "concat", "elements": elements }]
        }],
        "jobOrders": Value::from_iter(orders)
    });
    format!("{file:#}")
}

/// Each bundle is its name, its inner bundles and its files.
pub(crate) fn manifest(bundles: &[(&str, &[&str], &[&str])]) -> String {
    let bundles = (bundles.iter())
        .map(|(name, inner, files)| json!({ "name": name, "bundles": inner, "assets": files }));
    format!("{:#}", json!({ "bundles": Value::from_iter(bundles) }))
}

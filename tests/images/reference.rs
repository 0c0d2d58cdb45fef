//! Blending and lighting on the CPU, from the specifications and not from the shaders.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};
use greenroom_media::{Color, Light, LightKind, Material};

pub(crate) const RED: Color = Color::hex(0xFF0000);
pub(crate) const GREEN: Color = Color::hex(0x00FF00);
pub(crate) const BLUE: Color = Color::hex(0x0000FF);

/// One colour over another, in sRGB values.
pub(crate) fn over(top: Color, below: Color) -> Color {
    let [top, below] = [top, below].map(|Color { r, g, b, a }| Vec4::new(r, g, b, 1.0) * a);
    let sum = top + below * (1.0 - top.w);
    let straight = sum / sum.w.max(1e-6);
    Color::rgba(straight.x, straight.y, straight.z, sum.w)
}

/// Linear light as a screen shows it.
pub(crate) fn encode(light: Vec3) -> Color {
    let curve = |c: f32| if c < 0.0031308 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    let [r, g, b] = light.clamp(Vec3::ZERO, Vec3::ONE).map(curve).into();
    Color::rgb(r, g, b)
}

/// The light that leaves a point along `v`, by glTF's appendix B and KHR_lights_punctual.
pub(crate) fn shade(material: &Material, at: Vec3, n: Vec3, v: Vec3, lights: &[Light]) -> Vec3 {
    shade_coated(material, at, [n; 2], v, lights)
}

/// The same, under a KHR_materials_clearcoat that has a normal of its own.
pub(crate) fn shade_coated(
    material: &Material,
    at: Vec3,
    [n, coat_n]: [Vec3; 2],
    v: Vec3,
    lights: &[Light],
) -> Vec3 {
    let reflect = |light: &Light| {
        let (l, strength) = arriving(light.kind, at);
        let base = brdf(material, n, v, l) * n.dot(l).max(0.0);
        let coat =
            lobe(material.clearcoat_roughness.max(0.06), coat_n, v, l) * coat_n.dot(l).max(0.0);
        let fresnel = 0.04 + 0.96 * (1.0 - coat_n.dot(v).abs()).powi(5);
        light.radiance * strength * base.lerp(Vec3::splat(coat), material.clearcoat * fresnel)
    };
    lights.iter().map(reflect).sum()
}

fn arriving(kind: LightKind, at: Vec3) -> (Vec3, f32) {
    let point = |position: Vec3, range: f32| {
        let (l, distance) = (position - at).normalize_and_length();
        (l, (1.0 - (distance / range).powi(4)).clamp(0.0, 1.0) / distance.powi(2))
    };
    match kind {
        LightKind::Sun { direction, .. } => (-direction, 1.0),
        LightKind::Point { position, range } => point(position, range),
        LightKind::Spot { position, direction, range, inner, outer } => {
            let (l, strength) = point(position, range);
            let within = (direction.dot(-l) - outer.cos()) / (inner.cos() - outer.cos());
            (l, strength * within.clamp(0.0, 1.0).powi(2))
        }
    }
}

fn lobe(roughness: f32, n: Vec3, v: Vec3, l: Vec3) -> f32 {
    let (alpha2, h) = (roughness.powi(4), (v + l).normalize());
    let distribution = alpha2 / (PI * (n.dot(h).powi(2) * (alpha2 - 1.0) + 1.0).powi(2));
    let smith =
        |a: Vec3, b: Vec3| n.dot(a).abs() * (alpha2 + (1.0 - alpha2) * n.dot(b).powi(2)).sqrt();
    distribution / (2.0 * (smith(v, l) + smith(l, v)))
}

/// With KHR_materials_ior, _specular and _pbrSpecularGlossiness.
fn brdf(material: &Material, n: Vec3, v: Vec3, l: Vec3) -> Vec3 {
    let &Material { ior, specular_color, glossiness, .. } = material;
    let (color, h) = (material.base_color.truncate(), (v + l).normalize());
    let fresnel = |f0: Vec3| f0 + (1.0 - f0) * (1.0 - v.dot(h).abs()).powi(5);
    if let Some(glossiness) = glossiness {
        let diffuse = color * (1.0 - specular_color.max_element()) / PI;
        return diffuse + fresnel(specular_color) * lobe(1.0 - glossiness, n, v, l);
    }
    let specular = lobe(material.roughness, n, v, l);
    let f0 = (((ior - 1.0) / (ior + 1.0)).powi(2) * specular_color).min(Vec3::ONE);
    let share = fresnel(f0) * material.specular;
    let dielectric = (1.0 - share.max_element()) * color / PI + share * specular;
    dielectric.lerp(fresnel(color) * specular, material.metallic)
}

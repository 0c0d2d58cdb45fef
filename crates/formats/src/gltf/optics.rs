//! The cameras and lights that hang on nodes.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use gltf::json::{self, extensions::scene::khr_lights_punctual::Type};
use greenroom_media::{Light, LightKind, Projection};

use super::{
    document::Document,
    error::{Result, Within, damaged, item, known},
};

/// How many times further than its near plane a camera with no far plane sees.
const DEPTH_RATIO: f32 = 100_000.0;

/// The illuminance that lifts a white surface by one step of an 8-bit screen. A light with no range
/// ends where it has faded to this.
const DARKNESS: f32 = 0.001;

pub(super) fn camera(document: &Document, node: &json::Node) -> Result<Option<Projection>> {
    let Some(index) = node.camera else { return Ok(None) };
    let camera = item(&document.cameras, "cameras", index)?;
    let projection = match known(&camera.type_, "type")? {
        json::camera::Type::Perspective => camera.perspective.as_ref().and_then(|lens| {
            let (fov_y, near) = (lens.yfov, lens.znear);
            let far = lens.zfar.unwrap_or(near * DEPTH_RATIO);
            let sees = fov_y > 0.0 && fov_y < PI && near > 0.0 && far > near && far.is_finite();
            sees.then_some(Projection::Perspective { fov_y, near, far })
        }),
        json::camera::Type::Orthographic => camera.orthographic.as_ref().and_then(|lens| {
            let (height, near, far) = (lens.ymag.abs() * 2.0, lens.znear, lens.zfar);
            let sees = height.is_normal() && far > near && (far - near).is_finite();
            sees.then_some(Projection::Orthographic { height, near, far })
        }),
    };
    projection
        .map_or_else(|| damaged(format!("cameras[{index}] has no usable lens")), |it| Ok(Some(it)))
}

pub(super) fn light(document: &Document, node: &json::Node) -> Result<Option<Light>> {
    let Some(link) = node.extensions.as_ref().and_then(|it| it.khr_lights_punctual.as_ref()) else {
        return Ok(None);
    };
    let lights = document.extensions.khr_lights_punctual.as_ref().map_or(&[][..], |it| &it.lights);
    let (light, place) = (item(lights, "lights", link.light)?, format!("lights[{}]", link.light));
    let radiance = (Vec3::from(light.color) * light.intensity).max(Vec3::ZERO);
    let reach = (radiance.max_element() / DARKNESS).sqrt().max(f32::EPSILON);
    if !reach.is_finite() {
        return damaged("its intensity is not finite").within(place);
    }
    let range = light.range.filter(|range| *range > 0.0 && range.is_finite()).unwrap_or(reach);
    let (position, direction) = (Vec3::ZERO, Vec3::NEG_Z);
    let kind = match (known(&light.type_, "type").within(&place)?, &light.spot) {
        (Type::Directional, _) => LightKind::Sun { direction, shadows: true },
        (Type::Point, _) => LightKind::Point { position, range },
        (Type::Spot, Some(cone)) => {
            let outer = cone.outer_cone_angle.clamp(f32::EPSILON, FRAC_PI_2);
            let inner = cone.inner_cone_angle.clamp(0.0, outer);
            LightKind::Spot { position, direction, range, inner, outer }
        }
        (Type::Spot, None) => return damaged("it is a spot light with no `spot`").within(place),
    };
    Ok(Some(Light { kind, radiance }))
}

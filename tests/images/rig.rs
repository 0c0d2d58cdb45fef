//! A renderer with a draw list, and the few shapes that the tests draw.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, UVec2, Vec2, Vec3, vec2};
use greenroom_abstractions::{PipelineModule, RenderError, RenderFrame, Renderer, Target};
use greenroom_canvas::Canvas;
use greenroom_media::{
    Ambient, Camera, Color, DrawList, Image, Material, Mesh, Projection, ToneMap, Topology, Vertex,
};
use greenroom_render_gl1::Gl1;
use greenroom_render_gl2::{Backends, Gl2};
use greenroom_tests::{Comparison, or_skip};

use crate::old_devices;

pub(crate) const SIZE: UVec2 = UVec2::splat(64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Device {
    Gl1,
    Gl2(Backends),
}

impl Device {
    pub(crate) fn all() -> &'static [Self] {
        let all = &[Self::Gl1, Self::Gl2(Backends::PRIMARY), Self::Gl2(Backends::GL)];
        if old_devices::emulated().is_some() { &all[..1] } else { all }
    }

    pub(crate) fn open(self, size: UVec2) -> Result<Box<dyn Renderer>, RenderError> {
        let mut target = Target::offscreen(size);
        // The least that WebGL 2 promises.
        target.max_side = 2048;
        Ok(match self {
            Self::Gl1 => Box::new(Gl1::new(target)?),
            Self::Gl2(backends) => Box::new(Gl2::with_backends(target, backends)?),
        })
    }

    pub(crate) fn modules(self) -> Vec<PipelineModule<Rig>> {
        match self {
            Self::Gl1 => greenroom_render_gl1::modules(),
            Self::Gl2(_) => greenroom_render_gl2::modules(),
        }
    }
}

pub(crate) struct Rig {
    pub(crate) device: Device,
    pub(crate) renderer: Box<dyn Renderer>,
    pub(crate) list: DrawList,
}

impl RenderFrame for Rig {
    fn render_parts(&mut self) -> (&mut dyn Renderer, &DrawList) {
        (&mut *self.renderer, &self.list)
    }
}

/// A rig for each device that this machine has.
pub(crate) fn rigs() -> impl Iterator<Item = Rig> {
    Device::all().iter().filter_map(|&device| {
        let renderer = match device.open(SIZE) {
            missing @ Err(RenderError::NoDevice { .. }) => or_skip(missing)?,
            found => found.unwrap(),
        };
        Some(Rig { device, renderer, list: DrawList::default() })
    })
}

impl Rig {
    pub(crate) fn record(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) {
        record(&mut self.list, self.renderer.size(), draw);
    }

    /// Draws the list as it stands.
    pub(crate) fn capture(&mut self) -> Image {
        self.renderer.capture_next_frame();
        self.renderer.draw(&self.list).unwrap();
        self.renderer.take_capture().unwrap()
    }

    pub(crate) fn picture(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) -> Image {
        self.record(draw);
        self.capture()
    }

    /// Draws the list as it stands, and also says what the frame went without.
    pub(crate) fn capture_refused(&mut self) -> (Image, String) {
        self.renderer.capture_next_frame();
        let error = self.renderer.draw(&self.list).unwrap_err();
        (self.renderer.take_capture().unwrap(), error.to_string())
    }

    /// What a failure calls this test on this device.
    pub(crate) fn name(&self, case: &str) -> String {
        let device = match self.device {
            Device::Gl1 => old_devices::emulated().unwrap_or("gl1".into()),
            Device::Gl2(Backends::GL) => "gl2 through GL".into(),
            Device::Gl2(_) => "gl2".into(),
        };
        format!("{case} on {device}")
    }

    /// Every pixel must be within `bound` of what `expected` gives for it.
    #[track_caller]
    pub(crate) fn check(
        &self,
        case: &str,
        actual: &Image,
        bound: u8,
        expected: impl FnMut(UVec2) -> Color,
    ) {
        let expected = Image::from_fn(actual.size(), expected).unwrap();
        Comparison::new(actual, &expected, bound).assert_at_most(0, &self.name(case));
    }
}

/// Records a frame that starts with nothing to flatter it: no background, ambient light, tone map or
/// smoothing, and a flat view down -Z of the square from -1 to 1.
pub(crate) fn record(list: &mut DrawList, size: UVec2, draw: impl FnOnce(&mut Canvas<'_>)) {
    let assets = BTreeMap::new();
    let mut canvas = Canvas::new(list, &assets, size, 1.0);
    plain_world(&mut canvas);
    draw(&mut canvas);
    canvas.finish().unwrap();
}

pub(crate) fn plain_world(canvas: &mut Canvas) {
    canvas.background(Color::TRANSPARENT);
    canvas.ambient(Ambient::NONE);
    canvas.tone_map(ToneMap::Clamp, 1.0);
    canvas.anti_alias(false);
    let projection = Projection::Orthographic { height: 2.0, near: 0.1, far: 20.0 };
    canvas.camera(Camera { projection, ..Camera::looking_at(Vec3::Z * 10.0, Vec3::ZERO) });
}

/// The middle of a pixel, from (0, 0) at the top left of the target to (1, 1).
pub(crate) fn uv(pixel: UVec2) -> Vec2 {
    (pixel.as_vec2() + 0.5) / SIZE.as_vec2()
}

/// The point at z = 0 that the flat view shows at these coordinates.
pub(crate) fn place(uv: Vec2) -> Vec3 {
    ((uv - 0.5) * vec2(2.0, -2.0)).extend(0.0)
}

/// A square that fills the flat view, with whatever `change` does to its vertices.
pub(crate) fn wall_with(change: impl Fn(&mut Vertex)) -> Arc<Mesh> {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let mut vertices = corners.map(|uv| Vertex::new(place(uv), Vec3::Z, uv));
    vertices.iter_mut().for_each(change);
    Mesh::new(Topology::Triangles, vertices.into(), vec![0, 2, 1, 1, 2, 3]).unwrap().into()
}

pub(crate) fn wall() -> Arc<Mesh> {
    wall_with(|_| {})
}

pub(crate) fn draw_wall(canvas: &mut Canvas<'_>, material: Material) {
    canvas.mesh(&wall(), &material.into(), Affine3A::IDENTITY);
}

pub(crate) fn unlit(color: Color) -> Material {
    let mut material = Material::new(color);
    material.unlit = true;
    material
}

pub(crate) fn image(size: [u32; 2], color: impl FnMut(UVec2) -> Color) -> Arc<Image> {
    Image::from_fn(size, color).unwrap().into()
}

/// Opaque, and with no two pixels alike.
pub(crate) fn ground() -> Arc<Image> {
    image(SIZE.into(), |at| Color::rgb(uv(at).x, uv(at).y, 0.4))
}

pub(crate) fn pixel(image: &Image, at: impl Into<UVec2>) -> Color {
    let at = at.into();
    Color::from_bytes(image.pixels()[(at.y * image.size().x + at.x) as usize])
}

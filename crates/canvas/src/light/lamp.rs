use glam::{Affine2, Vec2, Vec4};
use greenroom_media::{Color, Rect};

/// A light in 2D. It is full at its place, and fades to nothing at its range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Lamp {
    pub(super) position: Vec2,
    pub(super) range: f32,
    color: Color,
    intensity: f32,
    /// The way that it shines, and how far to either side.
    cone: Option<(Vec2, f32)>,
    /// Its own size, or `None` if it casts no shadows.
    pub(super) radius: Option<f32>,
    height: f32,
}

impl Lamp {
    /// A light that shines every way, and casts slightly soft shadows.
    pub fn point(position: Vec2, range: f32, color: Color) -> Self {
        let (radius, height) = (Some(range / 32.0), range / 4.0);
        Self { position, range, color, intensity: 1.0, cone: None, radius, height }
    }

    /// Shines only within `spread` radians of a direction, and fades over the last fifth of that.
    pub fn cone(self, direction: Vec2, spread: f32) -> Self {
        Self { cone: Some((direction, spread)), ..self }
    }

    /// Multiplies its colour, by up to 2.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets the radius of what shines. The larger it is, the softer its shadows are.
    pub fn softness(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// Shines through everything, which is quicker.
    pub fn without_shadows(self) -> Self {
        Self { radius: None, ..self }
    }

    /// Sets how far in front of the picture it hangs. The nearer, the more normal maps stand out.
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    pub(super) fn is_finite(&self) -> bool {
        let (direction, spread) = self.cone.unwrap_or_default();
        let numbers = [self.range, self.intensity, self.height, spread, self.radius.unwrap_or(0.0)];
        self.position.is_finite()
            && direction.is_finite()
            && numbers.iter().all(|it| it.is_finite())
    }

    /// The square that it may light.
    pub(super) fn reach(&self) -> Rect {
        Rect { min: self.position - self.range, max: self.position + self.range }
    }

    /// The same lamp under a view, which enlarges things by `zoom`.
    pub(super) fn under(self, view: Affine2, zoom: f32) -> Self {
        Self {
            position: view.transform_point2(self.position),
            range: self.range * zoom,
            cone: self.cone.map(|(direction, spread)| (view.transform_vector2(direction), spread)),
            // Even a point has an edge of a pixel or so.
            radius: self.radius.map(|radius| (radius * zoom).max(0.5)),
            height: self.height * zoom,
            ..self
        }
    }

    /// Its light, at the half strength that it is gathered in.
    pub(super) fn tint(&self) -> [u8; 4] {
        let Color { r, g, b, a } = self.color;
        Color::rgba(r, g, b, a * self.intensity.clamp(0.0, 2.0) / 2.0).premultiplied().to_bytes()
    }

    /// The `beam` of the lamps' shader.
    pub(super) fn beam(&self) -> Vec4 {
        let height = (self.height / self.range).max(1e-3);
        let Some((direction, spread)) = self.cone.filter(|cone| cone.1 < std::f32::consts::PI)
        else {
            return Vec4::new(0.0, 0.0, 1.0, height);
        };
        let [inner, outer] = [spread * 0.8, spread].map(f32::cos);
        let scale = 1.0 / (inner - outer).max(1e-5);
        (direction.normalize_or(Vec2::X) * scale).extend(-outer * scale).extend(height)
    }
}

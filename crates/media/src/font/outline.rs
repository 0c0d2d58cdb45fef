use glam::Vec2;

use crate::Rect;

/// A glyph's shape in ems, with +Y down from the baseline. It is filled by the non-zero rule.
#[derive(Clone, Debug, Default)]
pub struct GlyphOutline {
    curves: Vec<[Vec2; 4]>,
    lines: Vec<[Vec2; 2]>,
    start: Vec2,
    pen: Vec2,
}

impl GlyphOutline {
    /// Closes the contour, and begins another.
    pub fn move_to(&mut self, to: Vec2) {
        self.close();
        (self.start, self.pen) = (to, to);
    }

    /// Adds a straight edge.
    pub fn line_to(&mut self, to: Vec2) {
        self.lines.push([self.pen, to]);
        self.pen = to;
    }

    /// Adds a quadratic curve.
    pub fn quad_to(&mut self, control: Vec2, to: Vec2) {
        self.curve_to(self.pen.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to);
    }

    /// Adds a cubic curve.
    pub fn curve_to(&mut self, first: Vec2, second: Vec2, to: Vec2) {
        self.curves.push([self.pen, first, second, to]);
        self.pen = to;
    }

    /// Goes straight back to where the contour began. The last contour needs this.
    pub fn close(&mut self) {
        if self.pen != self.start {
            self.line_to(self.start);
        }
    }

    /// Its cubic curves.
    pub fn curves(&self) -> &[[Vec2; 4]] {
        &self.curves
    }

    /// Its straight edges.
    pub fn lines(&self) -> &[[Vec2; 2]] {
        &self.lines
    }

    /// A rectangle around it, unless it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        let points = self.curves.as_flattened().iter().chain(self.lines.as_flattened());
        points.clone().next().map(|_| Rect::around(points.copied()))
    }
}

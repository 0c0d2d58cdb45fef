use glam::Vec2;
use greenroom_canvas::{Canvas, Paint};
use greenroom_media::Color;

use crate::physics2d::{
    BodyKind, Physics,
    geometry::{Hull, grown},
    solver::Placed,
    surface::Surface,
};
use crate::shared::palette::{
    ASLEEP, CHARACTER, CONTACT, DYNAMIC, FIXED, JOINT, KINEMATIC, SENSOR,
};

const ONE_WAY: Color = Color::hex(0x4FD8D0);

/// Draws lines that are as thin on the screen at any zoom.
struct Pen<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    width: f32,
}

impl Physics {
    /// Outlines the colliders that are in view, and marks joints and contacts, under the canvas's
    /// present view. Everything is shown where the last step left it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let view = canvas.view_area();
        let width = 1.5 * (view.size() / canvas.size()).max_element();
        let (view, mut pen) = (grown(view, width), Pen { canvas, width });

        for edge in self.terrain.edges(view) {
            pen.line(edge.face.from, edge.face.to, fixed_color(edge.surface));
        }
        for patch in self.terrain.patches(view).filter(|patch| patch.surface.is_sensor) {
            pen.outline(&patch.hull, SENSOR);
        }
        for placed in self.cache.colliders_near(view) {
            placed.hulls().for_each(|hull| pen.outline(&hull, color(&placed)));
        }
        for [first, second] in self.cache.anchors() {
            pen.line(first, second, JOINT);
            pen.canvas.circle(first, 2.0 * width, JOINT);
            pen.canvas.circle(second, 2.0 * width, JOINT);
        }
        let listed = self.contacts().iter().map(|contact| (contact.point, contact.normal));
        for (point, normal) in self.cache.contact_points().chain(listed) {
            if view.contains(point) {
                pen.canvas.circle(point, 1.5 * width, CONTACT);
                pen.line(point, point + normal * 6.0 * width, CONTACT);
            }
        }
    }
}

impl Pen<'_, '_> {
    fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.canvas.line(from, to, self.width, color);
    }

    fn outline(&mut self, hull: &Hull, color: Color) {
        for face in hull.faces() {
            let out = face.normal * hull.radius;
            self.line(face.from + out, face.to + out, color);
        }
        for &center in hull.points.iter().filter(|_| hull.radius > 0.0) {
            self.canvas.circle(center, hull.radius, Paint::outline(color, self.width));
        }
    }
}

fn fixed_color(surface: Surface) -> Color {
    match surface {
        Surface { is_sensor: true, .. } => SENSOR,
        Surface { is_one_way: true, .. } => ONE_WAY,
        _ => FIXED,
    }
}

fn color(placed: &Placed) -> Color {
    match placed.kind() {
        _ if placed.collider.is_sensor => SENSOR,
        _ if placed.is_character() => CHARACTER,
        BodyKind::Fixed => fixed_color(placed.collider.surface()),
        BodyKind::Kinematic => KINEMATIC,
        BodyKind::Dynamic if placed.body.is_some_and(|it| it.body.is_asleep) => ASLEEP,
        BodyKind::Dynamic => DYNAMIC,
    }
}

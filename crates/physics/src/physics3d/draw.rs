use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec4};
use greenroom_canvas::Canvas;
use greenroom_media::{Camera, Color};
use rapier3d::{
    math::{Pose, Vector},
    parry::bounding_volume::Aabb,
};

use super::{
    BodyKind, Physics,
    geometry::{Convert, Piece, Solid},
    solver::Placed,
};
use crate::shared::palette::{
    ASLEEP, CHARACTER, CONTACT, DYNAMIC, FIXED, JOINT, KINEMATIC, SENSOR,
};

/// How far from the camera a mesh's triangles are shown. All of a level's would hide the picture.
const MESH_REACH: f32 = 12.0;
/// How many lines make a circle.
const SIDES: usize = 24;

/// Draws lines of the world on the 2D canvas, where nothing hides them.
struct Pen<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    clip_from_world: Mat4,
    /// The place of what is being drawn.
    pose: Pose,
    color: Color,
}

impl Physics {
    /// Outlines the colliders, and marks joints and listed contacts, as a camera that fills the canvas
    /// sees them. Everything is shown where the last step left it, in front of the 3D world.
    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera) {
        let clip_from_world = camera.clip_from_world(canvas.size().x / canvas.size().y);
        let mut pen = Pen { canvas, clip_from_world, pose: Pose::IDENTITY, color: JOINT };
        for placed in self.cache.colliders_that(|_, _| true) {
            (pen.pose, pen.color) = (placed.pose, color(&placed));
            pen.outline(&placed, camera.position().convert());
        }
        (pen.pose, pen.color) = (Pose::IDENTITY, JOINT);
        for [first, second] in self.cache.anchors() {
            pen.line(first, second);
            [first, second].into_iter().for_each(|anchor| pen.mark(anchor));
        }
        pen.color = CONTACT;
        for contact in self.contacts() {
            pen.mark(contact.point.convert());
            pen.line(contact.point.convert(), (contact.point + contact.normal * 0.25).convert());
        }
    }
}

impl Pen<'_, '_> {
    fn outline(&mut self, placed: &Placed, eye: Vector) {
        let [x, y, z] = Vector::AXES;
        match placed.geometry.solid {
            Solid::Cuboid(half) => {
                for [along, one, other] in [[x, y, z], [y, z, x], [z, x, y]] {
                    for side in [one + other, one - other, other - one, -one - other] {
                        self.line((side - along) * half, (side + along) * half);
                    }
                }
            }
            Solid::Round { end, radius } => {
                self.tube(end, radius);
                for (across, way) in [(x, 1.0), (z, 1.0), (x, -1.0), (z, -1.0)] {
                    self.arc(end * way, [across * radius, y * radius * way], SIDES / 2);
                }
            }
            Solid::Cylinder { half_height, radius } => self.tube(y * half_height, radius),
            Solid::Hull(ref faces) => {
                faces.iter().flat_map(|it| it.sides()).for_each(|(from, to)| self.line(from, to));
            }
            Solid::Mesh(_) => {
                self.pose = Pose::IDENTITY;
                let area = Aabb::from_half_extents(eye, Vector::splat(MESH_REACH));
                for piece in placed.pieces(area) {
                    let Piece::Triangle(face) = piece else { continue };
                    face.sides().into_iter().for_each(|(from, to)| self.line(from, to));
                }
            }
        }
    }

    fn tube(&mut self, end: Vector, radius: f32) {
        let [x, z] = [Vector::X * radius, Vector::Z * radius];
        [end, -end].into_iter().for_each(|center| self.arc(center, [x, z], SIDES));
        [x, z, -x, -z].into_iter().for_each(|side| self.line(side - end, side + end));
    }

    /// From the end of one radius towards that of another.
    fn arc(&mut self, center: Vector, [first, second]: [Vector; 2], sides: usize) {
        let point = |side: usize| {
            let (sine, cosine) = libm::sincosf(side as f32 * TAU / SIDES as f32);
            center + first * cosine + second * sine
        };
        (0..sides).for_each(|side| self.line(point(side), point(side + 1)));
    }

    fn mark(&mut self, point: Vector) {
        Vector::AXES.into_iter().for_each(|it| self.line(point - it * 0.05, point + it * 0.05));
    }

    fn line(&mut self, from: Vector, to: Vector) {
        let project =
            |it| self.clip_from_world * self.pose.transform_point(it).convert().extend(1.0);
        let Some(ends) = clipped([from, to].map(project)) else { return };
        let view = self.canvas.view_area();
        let width = (view.size() / self.canvas.size()).max_element();
        let [from, to] =
            ends.map(|it| view.center() + Vec2::new(it.x, -it.y) / it.w * view.size() / 2.0);
        self.canvas.line(from, to, 1.25 * width, self.color);
    }
}

/// The part of a line that is within the sides of the view, and past its near plane.
fn clipped([mut from, mut to]: [Vec4; 2]) -> Option<[Vec4; 2]> {
    for side in [Vec4::Z, Vec4::X, -Vec4::X, Vec4::Y, -Vec4::Y] {
        let (start, end) = (from.dot(side + Vec4::W), to.dot(side + Vec4::W));
        match (start >= 0.0, end >= 0.0) {
            (false, false) => return None,
            (false, true) => from = from.lerp(to, start / (start - end)),
            (true, false) => to = from.lerp(to, start / (start - end)),
            (true, true) => {}
        }
    }
    Some([from, to])
}

fn color(placed: &Placed) -> Color {
    match placed.kind() {
        _ if placed.collider.is_sensor => SENSOR,
        _ if placed.is_character() => CHARACTER,
        BodyKind::Fixed => FIXED,
        BodyKind::Kinematic => KINEMATIC,
        BodyKind::Dynamic if placed.body.is_some_and(|it| it.body.is_asleep) => ASLEEP,
        BodyKind::Dynamic => DYNAMIC,
    }
}

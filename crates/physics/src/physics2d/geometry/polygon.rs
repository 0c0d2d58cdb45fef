//! Checks the outlines that people draw, and cuts them into hulls.

use glam::Vec2;
use rapier2d::parry::{shape::TriMesh, transformation::hertel_mehlhorn};

use super::{Hull, from_solver, nearest_on, to_solver};
use crate::physics2d::check::{self, Flaw, MAX_POINTS, MAX_SIZE, MIN_SIZE};

/// An open path, as its segments.
pub(crate) fn chain(points: &[Vec2]) -> Result<Vec<Hull>, Flaw> {
    let points = distinct(points)?;
    if points.len() < 2 {
        return Err(Flaw::new("the chain has no length", "give it two or more different points"));
    }
    Ok(points.windows(2).map(|ends| Hull::new(ends.iter().copied(), 0.0)).collect())
}

/// A closed outline of either winding, as convex polygons.
pub(crate) fn convex_parts(points: &[Vec2]) -> Result<Vec<Hull>, Flaw> {
    let mut outline = Hull::new(corners(distinct(points)?), 0.0);
    let flat = || Flaw::new("the polygon has no area", "give it three or more points off one line");
    let crossed = || Flaw::new("the polygon crosses itself", "list its points in order around it");
    if outline.points.len() < 3 {
        return Err(flat());
    } else if crosses_itself(&outline) {
        return Err(crossed());
    }
    let first = outline.points[0];
    let area: f32 = outline.sides().map(|(from, to)| (from - first).perp_dot(to - first)).sum();
    if area.abs() < MIN_SIZE * outline.bounds().size().length() {
        return Err(flat());
    } else if area < 0.0 {
        outline.points.reverse();
    }
    let (points, count) = (&outline.points, outline.points.len());
    let bend = |at: usize| turn(points[at], points[(at + 1) % count], points[(at + 2) % count]);
    if (0..count).all(|at| bend(at) > 0.0) {
        return Ok(vec![outline]);
    }
    let mesh = TriMesh::from_polygon(points.iter().copied().map(to_solver).collect());
    let mesh = mesh.ok_or_else(crossed)?;
    let parts = hertel_mehlhorn(mesh.vertices(), mesh.indices()).into_iter();
    let parts = parts.map(|part| corners(part.into_iter().map(from_solver).collect()));
    Ok(parts.filter(|part| part.len() > 2).map(|part| Hull::new(part, 0.0)).collect())
}

/// The points without those that repeat the one before.
fn distinct(points: &[Vec2]) -> Result<Vec<Vec2>, Flaw> {
    if points.len() > MAX_POINTS {
        let problem = format!("the shape has {} points, and may have {MAX_POINTS}", points.len());
        return Err(Flaw::new(problem, "split it into several"));
    }
    points.iter().try_for_each(|&point| check::vector("a point of the shape", point, MAX_SIZE))?;
    let mut points = points.to_vec();
    points.dedup_by(|next, last| next.distance(*last) < MIN_SIZE);
    Ok(points)
}

/// The points of a closed outline, without those that lie between their neighbours.
fn corners(mut points: Vec<Vec2>) -> Vec<Vec2> {
    let mut at = 0;
    while points.len() > 2 && at < points.len() {
        let count = points.len();
        let (before, after) = (points[(at + count - 1) % count], points[(at + 1) % count]);
        if nearest_on(before, after, points[at]).distance(points[at]) < MIN_SIZE / 10.0 {
            points.remove(at);
        } else {
            at += 1;
        }
    }
    points
}

fn crosses_itself(outline: &Hull) -> bool {
    let straddles = |(a, b), (c, d)| turn(a, b, c) * turn(a, b, d) < 0.0;
    let sides = Vec::from_iter(outline.sides());
    sides.iter().enumerate().any(|(index, &one)| {
        sides[..index].iter().any(|&other| straddles(one, other) && straddles(other, one))
    })
}

/// Positive if the way through three points bends clockwise.
fn turn(from: Vec2, over: Vec2, to: Vec2) -> f32 {
    (over - from).perp_dot(to - over)
}

//! Finds the outline of patches that touch and overlap, so that no seam is left between them.

use std::ops::Range;

use glam::Vec2;
use greenroom_media::Rect;

use super::patch::Patch;
use crate::physics2d::{
    geometry::{Face, Hull, UP, grown, nearest_on},
    surface::Surface,
};

/// A face is hidden where another patch is this close in front of it.
const COVER: f32 = 0.02;
/// What is left of a face is dropped if it is shorter.
const SLIVER: f32 = 0.1;
/// Edges that come this close count as joined, since shapes are drawn by hand.
pub(super) const JOIN: f32 = 0.5;

/// A straight part of the outline. It only stops what is in front of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub(crate) face: Face,
    pub(crate) surface: Surface,
}

/// The outline within an area. The patches must include all that come near it.
pub(super) fn outline(patches: &[Patch], area: Rect) -> Vec<Edge> {
    let (mut edges, frame) = (Vec::new(), Hull::rect(area));
    for (index, patch) in patches.iter().enumerate().filter(|(_, it)| !it.surface.is_sensor) {
        let near = grown(patch.bounds, JOIN);
        let others = patches[..index].iter().chain(&patches[index + 1..]);
        let covers =
            Vec::from_iter(others.filter(|it| it.bounds.overlaps(near) && hides(it, patch)));
        let surface = patch.surface;
        for face in patch.hull.faces() {
            if !surface.is_one_way || face.normal.dot(UP) >= Surface::ONE_WAY_COSINE {
                let framed = uncovered(face, &covers).filter_map(|it| cut(it, &frame, area));
                edges.extend(framed.map(|face| Edge { face, surface }));
            }
        }
    }
    merged(edges)
}

/// Whether a contact with the end of an edge is an artefact: the surface goes on from that corner,
/// and comes out in front of it.
pub(crate) fn is_seam(corner: Vec2, normal: Vec2, mut faces: impl Iterator<Item = Face>) -> bool {
    faces.any(|Face { from, to, .. }| {
        let joint = nearest_on(from, to, corner);
        let rises = |end: Vec2| (end - joint).dot(normal) > 0.002 * end.distance(joint) + 0.001;
        joint.distance(corner) <= JOIN && (rises(from) || rises(to))
    })
}

/// Whether `cover` stops everything that `patch` would.
fn hides(cover: &Patch, patch: &Patch) -> bool {
    let (front, back) = (&cover.surface, &patch.surface);
    let is_same_platform = front.is_one_way && back.is_one_way && cover.owner == patch.owner;
    (front.is_solid() || is_same_platform)
        && back.layers & !front.layers == 0
        && back.mask & !front.mask == 0
}

fn uncovered(face: Face, covers: &[&Patch]) -> impl Iterator<Item = Face> {
    let [from, to] = [face.from, face.to].map(|end| end + face.normal * COVER);
    let mut hidden = Vec::from_iter(covers.iter().filter_map(|cover| cover.hull.clip(from, to)));
    hidden.sort_by(|a, b| a.start.total_cmp(&b.start));
    hidden.push(1.0..1.0);
    let (mut start, length) = (0.0_f32, from.distance(to));
    hidden.into_iter().filter_map(move |next| {
        let open = start..next.start;
        start = start.max(next.end);
        ((open.end - open.start) * length >= SLIVER).then(|| part(face, open))
    })
}

/// The part of a face that is in a chunk. One that runs along its border belongs to the solid side.
fn cut(face: Face, frame: &Hull, area: Rect) -> Option<Face> {
    let inside = frame.clip(face.from, face.to)?;
    let Face { from, to, normal } = part(face, inside.clone());
    // The direction of a very short part would be mostly rounding, so it overlaps its neighbours.
    let spare = (JOIN - from.distance(to)).max(0.0) / face.from.distance(face.to);
    let is_ours = from.distance(to) > 0.002 && area.contains(from.midpoint(to) - normal * COVER);
    is_ours.then(|| part(face, inside.start - spare..inside.end + spare))
}

fn part(face: Face, range: Range<f32>) -> Face {
    let at = |share: f32| match share {
        ..=0.0 => face.from,
        1.0.. => face.to,
        _ => face.from + (face.to - face.from) * share,
    };
    Face { from: at(range.start), to: at(range.end), ..face }
}

fn merged(mut pending: Vec<Edge>) -> Vec<Edge> {
    let mut edges = Vec::new();
    while let Some(mut edge) = pending.pop() {
        while let Some((index, both)) = pending
            .iter()
            .enumerate()
            .find_map(|(index, other)| Some((index, joined(edge, other)?)))
        {
            pending.swap_remove(index);
            edge.face = both;
        }
        edges.push(edge);
    }
    edges
}

/// One face for two edges that touch or overlap on one line.
fn joined(Edge { face: one, surface }: Edge, other: &Edge) -> Option<Face> {
    let (two, along) = (other.face, one.normal.perp());
    let is_before = |a: Vec2, b: Vec2, margin: f32| (a - b).dot(along) <= margin;
    let is_joined = one.normal.dot(two.normal) > 0.999_999
        && surface == other.surface
        && one.height(two.from).abs().max(one.height(two.to).abs()) < COVER
        && is_before(two.from, one.to, SLIVER)
        && is_before(one.from, two.to, SLIVER);
    is_joined.then(|| Face {
        from: if is_before(one.from, two.from, 0.0) { one.from } else { two.from },
        to: if is_before(one.to, two.to, 0.0) { two.to } else { one.to },
        ..one
    })
}

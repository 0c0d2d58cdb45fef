//! Corrects the solver's contacts with the map's edges, with chains and with one-way platforms.

use glam::Vec2;
use rapier2d::prelude::{
    ActiveHooks, Collider, ContactModificationContext, ModifiableManifold, PairFilterContext,
    PhysicsHooks, RigidBodySet, SolverFlags,
};

use super::Step;
use crate::physics2d::{
    geometry::{Face, Pose, UP, from_solver, to_solver},
    surface::Surface,
    terrain::is_seam,
};

/// The cosine below which a normal is not that of the face, but for rounding.
const EXACT: f32 = 0.999_999;
/// The cosine down to which a normal can be set straight without moving its contact points: 3°.
const NEARLY: f32 = 0.9986;

pub(super) struct Hooks<'a>(pub(super) Step<'a>);

/// One of two colliders, as the other sees it.
struct Side<'a> {
    collider: &'a Collider,
    other: &'a Collider,
    /// The segment that is touched, if it is a chain.
    part: u32,
    /// From this one to the other, and whether the manifold's normal points that way.
    sign: f32,
}

impl PhysicsHooks for Hooks<'_> {
    /// Lets a rising body through a one-way platform. The solver's sweep of fast bodies asks this
    /// too, and would otherwise halt the body at the platform for a step.
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let [one, two] = [pair.collider1, pair.collider2].map(|handle| &pair.colliders[handle]);
        let rises = |platform: &Collider, other: &Collider| {
            let is_flat = edge_of(platform).is_some() || platform.shape().as_cuboid().is_some();
            let velocity = velocity(pair.bodies, other) - velocity(pair.bodies, platform);
            top_of(platform).is_some_and(|up| is_flat && velocity.dot(up) > 4.0 * self.0.scale.0)
        };
        (!rises(one, two) && !rises(two, one)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut ContactModificationContext) {
        let (bodies, colliders) = (pair.bodies, pair.colliders);
        let [one, two] = [pair.collider1, pair.collider2].map(|handle| &colliders[handle]);
        let Some(contacts) = pair.rigid_mut() else { return };
        let sides = [
            Side { collider: one, other: two, part: contacts.manifold.subshape1, sign: 1.0 },
            Side { collider: two, other: one, part: contacts.manifold.subshape2, sign: -1.0 },
        ];
        let holds = !contacts.solver_contacts.is_empty()
            && sides
                .iter()
                .all(|it| self.is_real(it, contacts) && self.bears(it, contacts, bodies));
        *contacts.user_data = holds.into();
        if !holds {
            contacts.solver_contacts.clear();
        }
    }
}

impl Hooks<'_> {
    /// Whether a contact is neither with the back of an edge, nor with a seam.
    fn is_real(&self, side: &Side, contacts: &mut ModifiableManifold) -> bool {
        let normal = from_solver(*contacts.normal) * side.sign;
        let edge = edge_of(side.collider);
        let Some(face) = edge.or_else(|| link_of(side, 0).map(|link| facing(link, normal))) else {
            return true;
        };
        let cosine = face.normal.dot(normal);
        let is_at_seam = || match edge {
            Some(edge) => self.0.terrain.is_seam(&edge, normal, &layers_of(side.other)),
            None => {
                let corner =
                    if (face.to - face.from).dot(normal) > 0.0 { face.to } else { face.from };
                is_seam(corner, normal, [-1, 1].into_iter().filter_map(|it| link_of(side, it)))
            }
        };
        if cosine < NEARLY {
            return cosine > -0.01 && !is_at_seam();
        } else if cosine < EXACT && is_at_seam() {
            *contacts.normal = to_solver(face.normal * side.sign);
        }
        true
    }

    /// Whether a contact is not with a one-way platform, or with one that the other came down onto.
    fn bears(&self, side: &Side, contacts: &ModifiableManifold, bodies: &RigidBodySet) -> bool {
        let Some(top) = top_of(side.collider) else { return true };
        let normal = from_solver(*contacts.normal) * side.sign;
        let closing = (velocity(bodies, side.collider) - velocity(bodies, side.other)).dot(normal);
        let allowed = closing.max(0.0) * self.0.dt + self.0.scale.prediction();
        let held_before = *contacts.user_data != 0;
        normal.dot(top) >= Surface::ONE_WAY_COSINE
            && (held_before || contacts.solver_contacts.iter().all(|it| -it.dist <= allowed))
    }
}

/// A surface on the same layers as one of the solver's colliders.
pub(super) fn layers_of(collider: &Collider) -> Surface {
    let groups = collider.collision_groups();
    Surface { layers: groups.memberships.bits(), mask: groups.filter.bits(), ..Surface::DEFAULT }
}

/// Only the map's edges are segments.
fn edge_of(collider: &Collider) -> Option<Face> {
    let segment = collider.shape().as_segment()?;
    Some(Face::new(from_solver(segment.a), from_solver(segment.b)))
}

/// The segment of a chain that is touched, or one so many places along from it.
fn link_of(side: &Side, offset: i32) -> Option<Face> {
    let points = side.collider.shape().as_polyline()?.vertices();
    let (links, pose) = (points.len() as i32 - 1, Pose::from(side.collider.position()));
    let index = side.part as i32 + offset;
    let index = if points.first() == points.last() { index.rem_euclid(links) } else { index };
    let ends = points.get(usize::try_from(index).ok()?..)?.first_chunk::<2>()?;
    let [from, to] = ends.map(|end| pose.point(from_solver(end)));
    Some(Face::new(from, to))
}

fn facing(link: Face, normal: Vec2) -> Face {
    if link.normal.dot(normal) < 0.0 { Face::new(link.to, link.from) } else { link }
}

/// The way that its top faces, if it is one-way.
fn top_of(collider: &Collider) -> Option<Vec2> {
    let is_one_way = collider.active_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS);
    let turned_up = || Pose::from(collider.position()).turn.rotate(UP);
    is_one_way.then(|| edge_of(collider).map_or_else(turned_up, |edge| edge.normal))
}

fn velocity(bodies: &RigidBodySet, collider: &Collider) -> Vec2 {
    collider.parent().map_or(Vec2::ZERO, |body| from_solver(bodies[body].linvel()))
}

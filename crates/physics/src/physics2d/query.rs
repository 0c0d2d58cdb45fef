use glam::Vec2;
use greenroom_media::Rect;

use crate::physics2d::{
    Collidable, Physics, PhysicsError, Shape, Targets,
    check::{self, Flaw, MAX_SIZE, MAX_VALUE},
    geometry::{Hull, Impact, UP, grown, moved, swept},
    surface::Surface,
};

/// A cast looks at this many metres of its way at a time, so a long one stops early.
const LEG: f32 = 8.0;

/// The first thing in the way of a cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it is.
    pub other: Collidable,
    /// Where it is touched.
    pub point: Vec2,
    /// The way that it faces there.
    pub normal: Vec2,
    /// How far the ray or the shape got.
    pub distance: f32,
}

/// A convex part of something that a query may find.
struct Candidate {
    owner: Collidable,
    hull: Hull,
    /// The way that its top faces, if it is one-way.
    top: Option<Vec2>,
    /// Whether it is a solid part of the map, whose neighbours may hide its faces.
    is_merged: bool,
}

/// Queries. They find entities as the last step left them, and the map as it is.
impl Physics {
    /// The first thing on the line from one point to another. A cast passes through what it starts
    /// in, and through a one-way platform except from above.
    pub fn cast_ray(
        &self,
        from: Vec2,
        to: Vec2,
        targets: Targets,
    ) -> Result<Option<Hit>, PhysicsError> {
        let ray = [Hull::new([Vec2::ZERO], 0.0)];
        self.cast(&ray, from, to, 0.0, targets).map_err(|flaw| flaw.in_call("cast_ray"))
    }

    /// The first thing that a shape would run into, as for [`cast_ray`](Self::cast_ray). It slides
    /// freely along what it only touches.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Vec2,
        to: Vec2,
        targets: Targets,
    ) -> Result<Option<Hit>, PhysicsError> {
        let hit = shape.hulls().and_then(|it| self.cast(&it, from, to, self.meter.slop(), targets));
        hit.map_err(|flaw| flaw.in_call("cast_shape"))
    }

    /// All that a shape would overlap at a position, in order.
    pub fn overlapping(
        &self,
        shape: &Shape,
        at: Vec2,
        targets: Targets,
    ) -> Result<Vec<Collidable>, PhysicsError> {
        let found = shape.hulls().and_then(|it| self.within(&it, at, -self.meter.slop(), targets));
        found.map_err(|flaw| flaw.in_call("overlapping"))
    }

    /// All that a point is in or on, in order.
    pub fn at_point(&self, point: Vec2, targets: Targets) -> Result<Vec<Collidable>, PhysicsError> {
        let found = self.within(&[Hull::new([Vec2::ZERO], 0.0)], point, 1e-3, targets);
        found.map_err(|flaw| flaw.in_call("at_point"))
    }

    fn cast(
        &self,
        hulls: &[Hull],
        from: Vec2,
        to: Vec2,
        slop: f32,
        targets: Targets,
    ) -> Result<Option<Hit>, Flaw> {
        check::vector("`from`", from, MAX_VALUE)?;
        check::vector("the way from `from` to `to`", to - from, MAX_SIZE)?;
        let legs = (from.distance(to) / (LEG * self.meter.0.max(1.0))).ceil();
        let motion = (to - from) / legs;
        Ok((0..legs as u32).find_map(|leg| {
            let at = from + motion * leg as f32;
            let area = grown(swept(moved(bounds(hulls), at), motion), 0.1);
            let hits = self.candidates(area, targets).flat_map(|theirs| {
                hulls.iter().filter_map(move |hull| {
                    let Impact { share, normal } = hull.cast(at, motion, &theirs.hull, slop)?;
                    let stop = at + motion * share;
                    let point = hull.contact(stop, &theirs.hull, normal);
                    let starts_in_it = hull.gap(from, &theirs.hull).distance < -slop.max(1e-3);
                    let bears =
                        theirs.top.is_none_or(|it| it.dot(normal) >= Surface::ONE_WAY_COSINE);
                    let is_hidden = theirs.is_merged && !self.terrain.is_exposed(point, normal);
                    let hit =
                        Hit { other: theirs.owner, point, normal, distance: from.distance(stop) };
                    (bears && !starts_in_it && !is_hidden).then_some(hit)
                })
            });
            hits.min_by(|a, b| a.distance.total_cmp(&b.distance).then(a.other.cmp(&b.other)))
        }))
    }

    fn within(
        &self,
        hulls: &[Hull],
        at: Vec2,
        distance: f32,
        targets: Targets,
    ) -> Result<Vec<Collidable>, Flaw> {
        check::vector("the position", at, MAX_VALUE)?;
        let near = self.candidates(moved(bounds(hulls), at), targets);
        let met =
            near.filter(|it| hulls.iter().any(|hull| hull.gap(at, &it.hull).distance < distance));
        let mut found = Vec::from_iter(met.map(|candidate| candidate.owner));
        found.sort();
        found.dedup();
        Ok(found)
    }

    fn candidates(&self, area: Rect, targets: Targets) -> impl Iterator<Item = Candidate> {
        let admits = move |surface: Surface| targets.admits(surface.layers, surface.is_sensor);
        let patches = self.terrain.patches(area).filter(move |it| admits(it.surface));
        let patches = patches.map(|patch| {
            let top = patch.surface.is_one_way.then_some(UP);
            let is_merged = patch.surface.is_solid();
            Candidate { owner: patch.owner, hull: patch.hull.clone(), top, is_merged }
        });
        let colliders = self.cache.colliders_near(area).filter(move |it| {
            admits(it.collider.surface()) && !targets.excepts(it.entity, it.holder)
        });
        patches.chain(colliders.flat_map(|it| {
            let (owner, top) = (it.entity.into(), it.one_way());
            it.parts.iter().map(move |part| Candidate {
                owner,
                hull: part.placed(it.pose),
                top,
                is_merged: false,
            })
        }))
    }
}

fn bounds(hulls: &[Hull]) -> Rect {
    hulls.iter().map(Hull::bounds).fold(Rect::EMPTY, Rect::union)
}

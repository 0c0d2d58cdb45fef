//! The models that colliders take their shapes from. They are assets, and so not in a snapshot.

use std::sync::{Arc, Weak};

use glam::{Affine3A, Vec3};
use greenroom_abstractions::Handle;
use greenroom_media::{GlobalPose, JointPalette, Mesh, Model3d, Topology};
use rapier3d::math::Vector;

use super::{
    ModelPart, Shape,
    geometry::{Convert, Geometry},
};
use crate::shared::{
    InUse,
    check::{self, Flaw, MAX_SIZE},
};

/// The most triangles of one part.
const MAX_TRIANGLES: usize = 1 << 20;
/// How many of a model's nodes an error lists.
const MAX_NAMES: usize = 12;

thread_local! {
    /// By the model, the shape and its scale.
    static IN_USE: InUse<(Weak<Model3d>, Shape, Vec3), Geometry> = const { InUse::new() };
}

#[derive(Default)]
pub(crate) struct Models(Vec<Source>);

/// A model, and the shapes that have been made from it, each at some scale.
pub(crate) struct Source {
    handle: Handle<Model3d>,
    model: Arc<Model3d>,
    made: Vec<(Shape, Vec3, Arc<Geometry>)>,
}

impl Models {
    pub(crate) fn has(&self, handle: Handle<Model3d>, model: &Arc<Model3d>) -> bool {
        self.0.iter().any(|it| it.handle == handle && Arc::ptr_eq(&it.model, model))
    }

    pub(crate) fn insert(&mut self, source: Source) {
        self.0.retain(|it| it.handle != source.handle);
        self.0.push(source);
    }

    /// Checks a shape and makes it, or shares what was made from the same part of a model.
    pub(crate) fn share(&mut self, shape: &Shape, scale: Vec3) -> Result<Arc<Geometry>, Flaw> {
        let Some(part) = shape.part() else { return Geometry::new(shape).map(Arc::new) };
        let place = self.place(part)?;
        self.0[place].share(shape, part, scale)
    }

    /// The same for a query, which keeps nothing.
    pub(crate) fn lend(&self, shape: &Shape) -> Result<Arc<Geometry>, Flaw> {
        let Some(part) = shape.part() else { return Geometry::new(shape).map(Arc::new) };
        self.0[self.place(part)?].make(shape, part, Vec3::ONE)
    }

    fn place(&self, part: ModelPart) -> Result<usize, Flaw> {
        self.0.iter().position(|it| it.handle == part.model).ok_or_else(|| {
            let problem = format!("physics has not been given the model `{}`", part.model.name());
            Flaw::new(problem, "in `rebuild`, call `physics.set_model(MODEL, ctx.asset(MODEL)?)`")
        })
    }
}

impl Source {
    pub(crate) fn new(handle: Handle<Model3d>, model: &Arc<Model3d>) -> Self {
        Self { handle, model: model.clone(), made: Vec::new() }
    }

    pub(crate) fn share(
        &mut self,
        shape: &Shape,
        part: ModelPart,
        scale: Vec3,
    ) -> Result<Arc<Geometry>, Flaw> {
        if let Some(known) = self.find(shape, scale) {
            return Ok(known);
        }
        let fits = |(model, other, its_scale): &(Weak<_>, Shape, Vec3), _: &Geometry| {
            model.as_ptr() == Arc::as_ptr(&self.model) && other == shape && *its_scale == scale
        };
        let geometry = match IN_USE.with(|it| it.find(fits)) {
            Some(shared) => shared,
            None => {
                let made = self.make(shape, part, scale)?;
                let key = (Arc::downgrade(&self.model), shape.clone(), scale);
                IN_USE.with(|it| it.insert(key, &made));
                made
            }
        };
        // Something that grows would otherwise leave a shape behind in each step.
        self.made.retain(|(other, _, it)| other != shape || Arc::strong_count(it) > 1);
        self.made.push((shape.clone(), scale, geometry.clone()));
        Ok(geometry)
    }

    fn find(&self, shape: &Shape, scale: Vec3) -> Option<Arc<Geometry>> {
        self.made.iter().find(|it| it.0 == *shape && it.1 == scale).map(|it| it.2.clone())
    }

    fn make(&self, shape: &Shape, part: ModelPart, scale: Vec3) -> Result<Arc<Geometry>, Flaw> {
        if let Some(known) = self.find(shape, scale) {
            return Ok(known);
        }
        let mut harvest = Harvest { part, scale, triangles: Vec::new() };
        harvest.gather(&self.model)?;
        let triangles = harvest.triangles;
        let place = format!("`{}` in `{}`", part.nodes, part.model.name());
        if triangles.is_empty() {
            let names = Vec::from_iter(self.model.node_names().take(MAX_NAMES));
            let help = match &names[..] {
                [] => "`*` chooses every node, named or not".into(),
                names => format!("its nodes include `{}`", names.join("`, `")),
            };
            return Err(Flaw::new(format!("no node with triangles matches {place}"), help));
        }
        let made = match shape {
            Shape::Mesh(_) => Geometry::mesh(&triangles),
            _ => Geometry::hull(triangles.into_flattened()),
        };
        made.map(Arc::new).map_err(|flaw| flaw.about(&place))
    }
}

/// Gathers a part's triangles, as they are drawn at rest.
struct Harvest {
    part: ModelPart,
    scale: Vec3,
    triangles: Vec<[Vector; 3]>,
}

impl Harvest {
    fn gather(&mut self, model: &Model3d) -> Result<(), Flaw> {
        let (mut global, mut palette) = (GlobalPose::default(), JointPalette::default());
        let (pose, mut chosen) = (model.rest_pose(), 0..0);
        global.update(model, pose);
        for (index, node) in (0..model.node_count()).filter_map(|it| Some((it, model.node(it)?))) {
            if !chosen.contains(&index) {
                if !self.part.chooses(&node.name) {
                    continue;
                }
                chosen = model.subtree(index);
            }
            let skin = palette.of(node, &global);
            let primitives = node.primitives.iter();
            for primitive in primitives.filter(|it| it.mesh.topology() == Topology::Triangles) {
                let (joints, at) = primitive.space(skin, global.transforms()[index]);
                let own: &Mesh = &primitive.mesh;
                let posed = own.is_deformable().then(|| own.deformed(joints, pose.weights(index)));
                let mesh = posed.as_ref().unwrap_or(own);
                node.transforms_at(at).try_for_each(|at| self.add(&node.name, mesh, at))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, node: &str, mesh: &Mesh, transform: Affine3A) -> Result<(), Flaw> {
        if self.triangles.len() + mesh.indices().len() / 3 > MAX_TRIANGLES {
            let problem = format!("`{}` has over {MAX_TRIANGLES} triangles", self.part.nodes);
            return Err(Flaw::new(problem, "give the model simpler nodes to collide with"));
        }
        let transform = Affine3A::from_scale(self.scale) * transform;
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let what = format!("a vertex of the node `{node}`");
        for indices in mesh.indices().chunks_exact(3) {
            let corners = order.map(|it| mesh.vertices()[indices[it] as usize].position);
            let corners = corners.map(|it| transform.transform_point3(it));
            corners.iter().try_for_each(|&it| check::vector(&what, it, MAX_SIZE))?;
            self.triangles.push(corners.map(Convert::convert));
        }
        Ok(())
    }
}

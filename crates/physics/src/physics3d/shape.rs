use glam::Vec3;
use greenroom_abstractions::Handle;
use greenroom_media::{Model3d, Name};
use serde::{Deserialize, Serialize};

/// The form of a [`Collider`](super::Collider), or of a query. The first four lie around their middle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Shape {
    /// A box of this width, height and depth.
    Cuboid(Vec3),
    /// A ball of this radius.
    Ball(f32),
    /// A cylinder along Y with round ends, which count towards its `height`.
    Capsule { radius: f32, height: f32 },
    /// A cylinder along Y.
    Cylinder { radius: f32, height: f32 },
    /// The smallest convex shape around some points.
    Hull(Vec<Vec3>),
    /// The smallest convex shape around a part of a model.
    HullOf(ModelPart),
    /// The triangles of a part of a model, which stop things from both sides. It has no inside and
    /// no mass, so it cannot be dynamic, a sensor or the shape of a query.
    Mesh(ModelPart),
}

/// Some nodes of a model, where they rest in the model's own space. It is stored as two names, and
/// [`Physics::set_model`](super::Physics::set_model) gives it its geometry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelPart {
    /// The model.
    pub model: Handle<Model3d>,
    /// The nodes' name, in which one `*` stands for any text, as in `wall*`. All that is within
    /// them counts too, hidden or not.
    pub nodes: Name,
}

impl Shape {
    pub(crate) fn part(&self) -> Option<ModelPart> {
        if let Self::HullOf(part) | Self::Mesh(part) = self { Some(*part) } else { None }
    }
}

impl ModelPart {
    pub(crate) fn chooses(self, name: &str) -> bool {
        match self.nodes.as_str().split_once('*') {
            Some((start, end)) => name.strip_prefix(start).is_some_and(|it| it.ends_with(end)),
            None => name == self.nodes.as_str(),
        }
    }
}

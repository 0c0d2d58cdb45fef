use glam::Affine3A;
use greenroom_abstractions::AssetRef;
use greenroom_media::{Animation, Model3d};

use crate::{Canvas, DrawError};

/// A moment in one of a model's animations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose<'a> {
    animation: &'a str,
    seconds: f32,
    looping: bool,
}

impl<'a> Pose<'a> {
    /// So many seconds into an animation that repeats.
    pub fn looping(animation: &'a str, seconds: f32) -> Self {
        Self { animation, seconds, looping: true }
    }

    /// So many seconds into an animation that stays at its end.
    pub fn once(animation: &'a str, seconds: f32) -> Self {
        Self { animation, seconds, looping: false }
    }

    fn time_in(self, animation: &Animation) -> f32 {
        match animation.duration() {
            duration if self.looping && duration > 0.0 => self.seconds.rem_euclid(duration),
            _ => self.seconds,
        }
    }
}

impl Canvas<'_> {
    /// Draws a model at rest, and adds its lights.
    pub fn model<'r>(&mut self, model: impl Into<AssetRef<'r, Model3d>>, transform: Affine3A) {
        if let Some(model) = self.find(model.into()) {
            self.add_nodes(model, transform, None);
        }
    }

    /// Draws a model as one of its animations has it, and adds its lights.
    pub fn posed_model<'r>(
        &mut self,
        model: impl Into<AssetRef<'r, Model3d>>,
        transform: Affine3A,
        pose: Pose,
    ) {
        let model = model.into();
        let label = DrawError::label(&model);
        let Some(model) = self.find(model) else { return };
        let animation = model.animation(pose.animation);
        if animation.is_none() {
            self.fail(|| DrawError::no_animation(label, model, pose.animation));
        }
        self.add_nodes(model, transform, animation.map(|it| (it, pose.time_in(it))));
    }

    fn add_nodes(&mut self, model: &Model3d, transform: Affine3A, pose: Option<(&Animation, f32)>) {
        model.visit_shown(transform, pose, |node, transform| {
            for primitive in node.primitives.iter() {
                self.mesh(&primitive.mesh, &primitive.material, transform);
            }
            if let Some(light) = node.light_at(transform) {
                self.light(light);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeMap, sync::Arc};

    use glam::{UVec2, Vec2, Vec3, vec3};
    use greenroom_media::{
        Channel, Color, DrawList, Interpolation, Keyframes, Light, LightKind, Mesh, Motion, Node,
        Primitive, Topology, Vertex,
    };

    use super::*;

    /// A lit triangle, in a parent that rises by two units in two seconds.
    fn lift() -> Arc<Model3d> {
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|at| Vertex::new(at, Vec3::Z, Vec2::ZERO));
        let mesh = Arc::new(Mesh::new(Topology::Triangles, corners.into(), vec![0, 1, 2]).unwrap());
        let (mut cabin, mut lamp) = (Node::default(), Node::default());
        lamp.primitives = [Primitive { mesh, material: Arc::default() }].into();
        lamp.light = Some(Light::point(Vec3::ZERO, 5.0, Color::WHITE, 1.0));
        cabin.children.push(lamp);
        let keys =
            Keyframes::new(Interpolation::Linear, vec![0.0, 2.0], vec![Vec3::ZERO, Vec3::Y * 2.0]);
        let rise = Channel { node: 1, motion: Motion::Translation(keys.unwrap()) };
        Arc::new(Model3d::new(
            vec![Node::default(), cabin],
            vec![Animation::new("rise", vec![rise])],
        ))
    }

    fn draw(pose: Pose) -> (Vec3, Result<(), DrawError>) {
        let (mut list, assets) = (DrawList::default(), BTreeMap::new());
        let mut canvas = Canvas::new(&mut list, &assets, UVec2::splat(64), 1.0);
        canvas.posed_model(&lift(), Affine3A::from_translation(Vec3::X), pose);
        let result = canvas.finish();
        let position = list.world.instances[0].transform.translation.into();
        assert_eq!(list.world.lights[0].kind, LightKind::Point { position, range: 5.0 });
        (position, result)
    }

    #[test]
    fn meshes_and_lights_follow_an_animated_parent() {
        assert_eq!(draw(Pose::looping("rise", 2.5)).0, vec3(1.0, 0.5, 0.0));
        assert_eq!(draw(Pose::once("rise", 2.5)).0, vec3(1.0, 2.0, 0.0));
    }

    #[test]
    fn an_unknown_animation_is_reported_and_the_model_rests() {
        let (position, result) = draw(Pose::once("fall", 1.0));
        assert_eq!(position, Vec3::X);
        let Err(DrawError::NoAnimation { animation, help, .. }) = result else {
            panic!("{result:?}")
        };
        assert_eq!((&*animation, &*help), ("fall", "it has `rise`"));
    }
}

//! Animates a model from code: its clips carry it round, and a layer waves its flag.

use std::sync::Arc;

use greenroom::{
    animation::{Animator, Clip, Layer, Motion, RootJoint},
    media::{self, Animation, Channel, Interpolation, Keyframes, Node, Placement, Primitive},
    prelude::*,
};
use serde::{Deserialize, Serialize};

pub(crate) fn game() -> Game {
    let animator = Animator::default()
        .with_root_motion(RootJoint::new("body"))
        .with_layer(Layer::new("top").mask(["flag"]));
    let props = Props {
        hopper: hopper().into(),
        disc: Mesh::cylinder().into(),
        chalk: Material::new(Color::hex(0xC8D0E0)).into(),
    };
    let yard = Yard { animator, position: Vec3::NEG_X, heading: 0.0, prints: Vec::new() };
    Game::new("Animator").utility(props).start(yard)
}

struct Props {
    hopper: Arc<Model3d>,
    disc: Arc<Mesh>,
    chalk: Arc<Material>,
}

impl Utility for Props {}

#[derive(Serialize, Deserialize)]
struct Yard {
    animator: Animator,
    position: Vec3,
    heading: f32,
    prints: Vec<Vec3>,
}

impl Scene for Yard {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let (rests, hop) = (ctx.input().held("down"), Clip::new("hop").event("land", 0.4));
        self.animator.play(if rests { Motion::default() } else { hop.into() }, 0.3);

        let top = self.animator.layer_mut("top")?;
        if ctx.input().pressed("confirm") {
            top.restart(Motion::from("wave").once(), 0.1);
        } else if top.finished() {
            top.stop(0.2);
        }

        // For a loaded model, make the animator with its handle, and pass `ctx` here.
        self.animator.advance(&ctx.utility::<Props>()?.hopper, ctx.dt())?;
        self.animator.root_motion().apply(&mut self.position, &mut self.heading);
        if self.animator.fired("land") {
            self.prints.insert(0, self.position);
            self.prints.truncate(8);
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        let Props { hopper, disc, chalk } = ctx.utility()?;
        canvas.background(Color::hex(0x303650));
        canvas.camera(Camera::looking_at(vec3(0.0, 2.2, 3.4), vec3(0.0, 0.3, 0.0)));
        canvas.light(Light::sun(vec3(-0.4, -0.8, -0.5), Color::WHITE, 2.5));
        for &print in &self.prints {
            let flat = Affine3A::from_scale(vec3(0.25, 0.01, 0.25));
            canvas.mesh(disc, chalk, Affine3A::from_translation(print) * flat);
        }
        let facing = Quat::from_rotation_y(self.heading);
        let at = Affine3A::from_rotation_translation(facing, self.position);
        canvas.posed_model(hopper, at, &self.animator);
        canvas.text("Down rests. Enter waves.", vec2(16.0, 16.0));
        Ok(())
    }
}

/// A box with a flag. `hop` goes a twelfth of the way round a circle.
fn hopper() -> Model3d {
    let block = |size, at, color| {
        let (mesh, material) = (Mesh::cube().into(), Material::new(Color::hex(color)).into());
        let mut node = Node::default();
        node.primitives = [Primitive { mesh, material }].into();
        node.placement = Placement::Parts(size, Quat::IDENTITY, at);
        node
    };
    let joint = |name: &str, children| {
        let mut node = Node::default();
        (node.name, node.children) = (name.into(), children);
        node
    };
    let pole = block(vec3(0.04, 1.0, 0.04), vec3(0.0, 0.55, 0.0), 0xC8D0E0);
    let cloth = block(vec3(0.02, 0.25, 0.4), vec3(0.0, 0.9, -0.2), 0xF2B84B);
    let trunk = block(vec3(0.35, 0.35, 0.5), vec3(0.0, 0.175, 0.0), 0xD04648);
    let body = joint("body", vec![joint("flag", vec![pole, cloth]), trunk]);

    let path = [Vec3::ZERO, vec3(0.034, 0.25, 0.259), vec3(0.134, 0.0, 0.5)];
    let turn =
        [0.0, 0.1305, 0.2588].map(|y: f32| Quat::from_xyzw(0.0, y, 0.0, (1.0 - y * y).sqrt()));
    let lean = [0.0, 0.3, 0.0].map(|x: f32| Quat::from_xyzw(x, 0.0, 0.0, (1.0 - x * x).sqrt()));
    let linear = Interpolation::Linear;
    let moves = |it: [Vec3; 3]| Keyframes::new(linear, vec![0.0, 0.2, 0.4], it.into());
    let turns = |it: [Quat; 3]| Keyframes::new(linear, vec![0.0, 0.2, 0.4], it.into());
    let hop =
        [moves(path).map(media::Motion::Translation), turns(turn).map(media::Motion::Rotation)];
    let hop = hop.into_iter().flatten().map(|motion| Channel { node: 0, motion });
    let wave = turns(lean).map(|keys| Channel { node: 1, motion: media::Motion::Rotation(keys) });
    let animations = [("hop", Vec::from_iter(hop)), ("wave", Vec::from_iter(wave))];
    Model3d::new(vec![body], animations.map(|(name, it)| Animation::new(name, it)).into())
}

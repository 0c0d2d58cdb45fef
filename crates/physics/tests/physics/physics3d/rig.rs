#![expect(clippy::unwrap_used, reason = "a failure here fails the test")]

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, vec3};
use greenroom_abstractions::Handle;
use greenroom_entities::{Components, Entities, Entity};
use greenroom_media::{
    Color, Material, Mesh, Model3d, Node, Placement, Primitive, Topology, Vertex,
};
use greenroom_physics::physics3d::{Body, Character, Collider, Physics, Transform3d};
use serde::{Deserialize, Serialize};

pub(super) const DT: f32 = 1.0 / 60.0;
pub(super) const GRAVITY: f32 = 10.0;
pub(super) const LEVEL: Handle<Model3d> = Handle::new("level.glb");

pub(super) fn node(name: &str, mesh: Mesh) -> Node {
    let mut node = Node::default();
    let material = Arc::new(Material::new(Color::WHITE));
    (node.name, node.primitives) =
        (name.into(), [Primitive { mesh: mesh.into(), material }].into());
    node
}

/// A box of twelve triangles, from one corner to the other.
pub(super) fn block(name: &str, min: [f32; 3], max: [f32; 3]) -> Node {
    let (min, max, mut node) = (Vec3::from(min), Vec3::from(max), node(name, Mesh::cube()));
    node.placement = Placement::Parts(max - min, Quat::IDENTITY, min.midpoint(max));
    node
}

pub(super) fn triangles(name: &str, corners: impl IntoIterator<Item = Vec3>) -> Node {
    let vertices =
        Vec::from_iter(corners.into_iter().map(|it| Vertex::new(it, Vec3::Y, Vec2::ZERO)));
    let indices = (0..vertices.len() as u32).collect();
    node(name, Mesh::new(Topology::Triangles, vertices, indices).unwrap())
}

/// Squares of half a metre, `cells` of them to each side of the origin.
pub(super) fn grid(cells: i32, height: impl Fn(f32, f32) -> f32) -> Node {
    let squares = (-cells..cells).flat_map(|x| (-cells..cells).map(move |z| (x, z)));
    let corners = squares.flat_map(|(x, z)| {
        [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)].map(|(right, ahead)| {
            let (x, z) = ((x + right) as f32 / 2.0, (z + ahead) as f32 / 2.0);
            vec3(x, height(x, z), z)
        })
    });
    triangles("ground", corners)
}

pub(super) fn model(nodes: impl IntoIterator<Item = Node>) -> Arc<Model3d> {
    Arc::new(Model3d::new(nodes.into_iter().collect(), Vec::new()))
}

#[track_caller]
pub(super) fn assert_near(value: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(value.distance(expected) <= tolerance, "{value} is not {expected}");
}

#[track_caller]
pub(super) fn assert_close(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

#[derive(Serialize, Deserialize)]
pub(super) struct Sim {
    pub(super) world: Entities,
    pub(super) physics: Physics,
}

impl Sim {
    pub(super) fn new(gravity: f32) -> Self {
        Self { world: Entities::new(), physics: Physics::new([0.0, -gravity, 0.0]) }
    }

    /// With a floor at y = 0, of 200 m by 200.
    pub(super) fn with_floor() -> Self {
        let mut sim = Self::new(GRAVITY);
        sim.add([0.0, -0.5, 0.0], Collider::cuboid([200.0, 1.0, 200.0]));
        sim
    }

    /// With these nodes as one triangle mesh.
    pub(super) fn on(nodes: impl IntoIterator<Item = Node>) -> Self {
        let mut sim = Self::new(GRAVITY);
        sim.physics.set_model(LEVEL, &model(nodes)).unwrap();
        sim.add([0.0; 3], Collider::mesh(LEVEL, "*"));
        sim
    }

    /// With the same boxes as one mesh, and as a collider each.
    pub(super) fn both(boxes: &[([f32; 3], [f32; 3])]) -> [Self; 2] {
        let mut solid = Self::new(GRAVITY);
        for &(min, max) in boxes {
            let (min, max) = (Vec3::from(min), Vec3::from(max));
            solid.add(min.midpoint(max).into(), Collider::cuboid(max - min));
        }
        [Self::on(boxes.iter().map(|&(min, max)| block("", min, max))), solid]
    }

    pub(super) fn add(&mut self, at: [f32; 3], components: impl Components) -> Entity {
        self.world.spawn((Transform3d::at(at), components))
    }

    /// A cube of 1 m, and a mass of 1.
    pub(super) fn add_crate(&mut self, at: [f32; 3]) -> Entity {
        self.add(at, (Body::dynamic(), Collider::cuboid([1.0; 3])))
    }

    /// 1.8 tall and 0.3 in radius, with its origin at its feet.
    pub(super) fn add_hero(&mut self, at: [f32; 3]) -> Entity {
        self.add(at, (Character::new(), Collider::capsule(0.3, 1.8).offset([0.0, 0.9, 0.0])))
    }

    #[track_caller]
    pub(super) fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.physics.step(&mut self.world, DT).unwrap();
        }
    }

    pub(super) fn walk(&mut self, hero: Entity, [x, z]: [f32; 2], ticks: u32) {
        for _ in 0..ticks {
            self.hero(hero).walk([x, 0.0, z]);
            self.step(1);
        }
    }

    pub(super) fn at(&self, entity: Entity) -> Vec3 {
        self.world.get::<Transform3d>(entity).unwrap().position
    }

    pub(super) fn transform(&mut self, entity: Entity) -> &mut Transform3d {
        self.world.get_mut(entity).unwrap()
    }

    pub(super) fn body(&mut self, entity: Entity) -> &mut Body {
        self.world.get_mut(entity).unwrap()
    }

    pub(super) fn hero(&mut self, entity: Entity) -> &mut Character {
        self.world.get_mut(entity).unwrap()
    }
}

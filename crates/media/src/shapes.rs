//! Simple meshes, each one unit across and centred on the origin. A transform sizes them.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::{Mesh, Topology, Vertex};

/// How many faces go round a curved shape.
const SIDES: u32 = 32;

impl Mesh {
    /// A square of side 1 that faces up.
    pub fn plane() -> Self {
        let mut shape = Shape::default();
        shape.square(Vec3::Y, Vec3::X, 0.0);
        shape.finish()
    }

    /// A cube of side 1. Each face shows the whole texture.
    pub fn cube() -> Self {
        let mut shape = Shape::default();
        for (normal, right) in [(Vec3::Z, Vec3::X), (Vec3::X, Vec3::NEG_Z), (Vec3::Y, Vec3::X)] {
            shape.square(normal, right, 0.5);
            shape.square(-normal, -right, 0.5);
        }
        shape.finish()
    }

    /// A sphere of diameter 1.
    pub fn sphere() -> Self {
        let mut shape = Shape::default();
        shape.lathe(SIDES / 2, |v| {
            let normal = Vec2::new((v * PI).sin(), (v * PI).cos());
            (normal / 2.0, normal)
        });
        shape.finish()
    }

    /// An upright, closed cylinder of diameter and height 1.
    pub fn cylinder() -> Self {
        let mut shape = Shape::default();
        shape.lathe(1, |v| (Vec2::new(v / 2.0, 0.5), Vec2::Y));
        shape.lathe(1, |v| (Vec2::new(0.5, 0.5 - v), Vec2::X));
        shape.lathe(1, |v| (Vec2::new(0.5 - v / 2.0, -0.5), Vec2::NEG_Y));
        shape.finish()
    }
}

#[derive(Default)]
struct Shape {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Shape {
    fn square(&mut self, normal: Vec3, right: Vec3, offset: f32) {
        let down = right.cross(normal);
        self.grid(1, 1, |uv| {
            (normal * offset + right * (uv.x - 0.5) + down * (uv.y - 0.5), normal, right)
        });
    }

    /// Spins a profile round the Y axis. It gives a position and a normal, as radius and height.
    fn lathe(&mut self, rows: u32, profile: impl Fn(f32) -> (Vec2, Vec2)) {
        self.grid(SIDES, rows, |uv| {
            let out = Vec3::new((uv.x * TAU).sin(), 0.0, (uv.x * TAU).cos());
            let (at, normal) = profile(uv.y);
            (out * at.x + Vec3::Y * at.y, out * normal.x + Vec3::Y * normal.y, Vec3::Y.cross(out))
        });
    }

    /// Adds a surface, given the position, normal and tangent at each texture coordinate.
    fn grid(&mut self, columns: u32, rows: u32, surface: impl Fn(Vec2) -> (Vec3, Vec3, Vec3)) {
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            let uv = Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
            let (position, normal, tangent) = surface(uv);
            if row < rows && column < columns {
                let here = self.vertices.len() as u32;
                let below = here + columns + 1;
                self.indices.extend([here, below, here + 1, here + 1, below, below + 1]);
            }
            let tangent = tangent.extend(1.0).into();
            self.vertices.push(Vertex { tangent, ..Vertex::new(position, normal, uv) });
        }
    }

    fn finish(self) -> Mesh {
        Mesh::trusted(Topology::Triangles, self.vertices, self.indices)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closed_shapes_wind_outwards_and_hold_their_volume() {
        for (mesh, volume) in
            [(Mesh::cube(), 1.0), (Mesh::sphere(), PI / 6.0), (Mesh::cylinder(), PI / 4.0)]
        {
            let corner = |index: u32| mesh.vertices()[index as usize].position;
            let cone = |t: &[u32]| corner(t[0]).dot(corner(t[1]).cross(corner(t[2]))) / 6.0;
            let measured: f32 = mesh.indices().chunks(3).map(cone).sum();
            assert!((measured / volume - 1.0).abs() < 0.02, "{mesh:?} holds {measured}");
            assert!(mesh.vertices().iter().all(|vertex| vertex.normal.dot(vertex.position) > 0.0));
        }
    }
}

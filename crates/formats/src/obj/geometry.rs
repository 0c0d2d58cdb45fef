//! Reads an OBJ's vertices, and sorts its polygons by node and material.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec4};
use greenroom_abstractions::LoadError;
use greenroom_media::{Color, Topology};
use indexmap::{IndexMap, IndexSet};

use super::{
    polygon::{self, Cutter},
    statement::{Statement, statements},
};
use crate::{
    problem::{Budget, Problem},
    text::Text,
};

const VALUES: Budget =
    Budget::new(1 << 24, "positions, normals and texture coordinates in a model");
const SHAPES: Budget = Budget::new(1 << 22, "triangles, lines and points in a model");
const MESHES: Budget = Budget::new(1 << 16, "meshes in a model");
/// At worst, cutting a polygon takes quadratic time.
const CORNERS: Budget = Budget::new(1 << 12, "corners in a polygon");

#[derive(Default)]
pub(super) struct Geometry<'a> {
    pub(super) positions: Vec<Vec3>,
    /// As long as `positions`, up to the last that has a colour.
    pub(super) colors: Vec<Vec4>,
    pub(super) uvs: Vec<Vec2>,
    pub(super) normals: Vec<Vec3>,
    /// The sum of the normals around each position, in each smoothing group.
    pub(super) smoothed: HashMap<(u32, u32), Vec3>,
    pub(super) names: IndexSet<&'a str>,
    pub(super) parts: IndexMap<(Owner, Topology), Part>,
    owner: Owner,
    smoothing: u32,
    shapes: u64,
    cutter: Cutter,
}

/// Indices into the names, of which the first is empty.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Owner {
    pub(super) object: usize,
    pub(super) group: usize,
    pub(super) material: usize,
}

/// What becomes one mesh.
#[derive(Default)]
pub(super) struct Part {
    pub(super) corners: IndexSet<Corner>,
    pub(super) indices: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    pub(super) position: u32,
    pub(super) uv: Option<u32>,
    pub(super) normal: Option<Normal>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Normal {
    Listed(u32),
    /// That of a smoothing group.
    Smooth(u32),
    /// The bits of the polygon's own.
    Flat([u32; 3]),
}

impl<'a> Geometry<'a> {
    pub(super) fn read(text: Text<'a>, warnings: &mut Vec<String>) -> Result<Self, LoadError> {
        let mut this = Self { names: IndexSet::from([""]), ..Self::default() };
        let (mut values, mut unknown) = (VALUES, None);
        for line in statements(text) {
            match line.keyword {
                "v" | "vt" | "vn" => {
                    values.spend(1).map_err(|problem| line.error(line.keyword, problem))?;
                    this.value(line)?;
                }
                // Old versions of Blender write a loose edge so.
                "f" if line.words().count() == 2 => this.element(line, Topology::Lines)?,
                "f" => this.element(line, Topology::Triangles)?,
                "l" => this.element(line, Topology::Lines)?,
                "p" => this.element(line, Topology::Points)?,
                "o" => (this.owner.object, this.owner.group) = (this.name(line)?, 0),
                "g" => this.owner.group = this.name(line)?,
                "usemtl" => this.owner.material = this.name(line)?,
                "s" => {
                    let word = line.words().next().unwrap_or("off");
                    this.smoothing = word.parse().unwrap_or(word.eq_ignore_ascii_case("on").into());
                }
                "mtllib" | "usemap" | "maplib" | "mg" | "lod" => {}
                keyword => _ = unknown.get_or_insert(keyword),
            }
        }
        if this.parts.is_empty() {
            let at = unknown.map_or(0..0, |keyword| text.span_of(keyword));
            return Err(text.error(at, Problem::damaged("the model has no polygons")));
        }
        if let Some(keyword) = unknown {
            let line = text.body[..text.span_of(keyword).start].matches('\n').count() + 1;
            warnings.push(format!(
                "only polygons, lines and points are read, so `{keyword:.40}` on line {line} is left out"
            ));
        }
        Ok(this)
    }

    fn name(&mut self, line: Statement<'a>) -> Result<usize, LoadError> {
        const NAMES: Budget = Budget::new(1 << 18, "names in a model");
        NAMES.check(self.names.len() as u64).map_err(|it| line.error(line.keyword, it))?;
        Ok(self.names.insert_full(line.rest).0)
    }

    fn value(&mut self, line: Statement) -> Result<(), LoadError> {
        // What C prints for the normal or the coordinates of a collapsed polygon.
        let is_undefined =
            || ["nan", "NaN", "#IND", "#QNAN"].iter().any(|it| line.rest.contains(it));
        match line.keyword {
            "v" => {
                let ([x, y, z, r, g, b], count) = line.numbers(3)?;
                if count == 6 {
                    let full = if r.max(g).max(b) > 2.0 { 255.0 } else { 1.0 };
                    let [r, g, b] = [r, g, b].map(|it| (it / full).clamp(0.0, 1.0));
                    self.colors.resize(self.positions.len(), Vec4::ONE);
                    self.colors.push(Color::rgb(r, g, b).to_linear());
                }
                self.positions.push(Vec3::new(x, y, z));
            }
            "vt" => self.uvs.push(match line.numbers(1) {
                _ if is_undefined() => Vec2::ZERO,
                numbers => numbers?.0.into(),
            }),
            _ => self.normals.push(match line.numbers(3) {
                _ if is_undefined() => Vec3::ZERO,
                numbers => Vec3::from(numbers?.0).normalize_or_zero(),
            }),
        }
        Ok(())
    }

    fn element(&mut self, line: Statement, topology: Topology) -> Result<(), LoadError> {
        let located = |problem| line.error(line.keyword, problem);
        let (count, least) = (line.words().count(), topology as usize);
        if count < least {
            let message = format!("`{}` has {count} of at least {least} corners", line.keyword);
            return Err(located(Problem::Syntax(message)));
        }
        if topology == Topology::Triangles {
            CORNERS.check(count as u64).map_err(located)?;
        }
        self.shapes += (count + 1 - least) as u64;
        SHAPES.check(self.shapes).map_err(located)?;
        let key = (self.owner, topology);
        if !self.parts.contains_key(&key) {
            MESHES.check(self.parts.len() as u64 + 1).map_err(located)?;
        }

        let corners = line.words().map(|word| self.corner(line, word));
        let mut corners = corners.collect::<Result<Vec<_>, _>>()?;
        let order = match topology {
            Topology::Points => (0..count).collect(),
            Topology::Lines => (1..count).flat_map(|at| [at - 1, at]).collect(),
            Topology::Triangles => self.polygon(&mut corners),
        };
        let part = self.parts.entry(key).or_default();
        let indices = order.into_iter().map(|at| part.corners.insert_full(corners[at]).0 as u32);
        part.indices.extend(indices);
        Ok(())
    }

    /// Fills in the missing normals, and gives the corners of the triangles.
    fn polygon(&mut self, corners: &mut [Corner]) -> Vec<usize> {
        let points: Vec<_> =
            corners.iter().map(|it| self.positions[it.position as usize]).collect();
        let normal = polygon::normal(&points);
        for (at, corner) in corners.iter_mut().enumerate().filter(|(_, it)| it.normal.is_none()) {
            corner.normal = Some(if self.smoothing == 0 {
                // Adding zero makes -0 into 0.
                Normal::Flat((normal + 0.0).to_array().map(f32::to_bits))
            } else {
                // Weighting by angle gives the same normal however the surface is cut up.
                let [a, b] = [at + 1, at + points.len() - 1]
                    .map(|other| (points[other % points.len()] - points[at]).normalize_or_zero());
                let sum = self.smoothed.entry((corner.position, self.smoothing)).or_default();
                *sum += normal * a.dot(b).clamp(-1.0, 1.0).acos();
                Normal::Smooth(self.smoothing)
            });
        }
        self.cutter.cut(&points, normal).to_vec()
    }

    /// Reads `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&self, line: Statement, word: &str) -> Result<Corner, LoadError> {
        let mut fields = word.splitn(3, '/');
        let position =
            index(line, fields.next().unwrap_or(word), self.positions.len(), "position")?;
        // Some exporters write 0 for what they lack, or number what they never listed.
        let mut optional = |count, what| {
            let field = fields.next().filter(|&it| count > 0 && !matches!(it, "" | "0"));
            field.map(|field| index(line, field, count, what)).transpose()
        };
        let uv = optional(self.uvs.len(), "texture coordinate")?;
        let normal = optional(self.normals.len(), "normal")?;
        let normal = normal.filter(|&at| self.normals[at as usize] != Vec3::ZERO);
        Ok(Corner { position, uv, normal: normal.map(Normal::Listed) })
    }
}

/// Indices count from 1, or from -1 for the latest.
fn index(line: Statement, field: &str, count: usize, what: &str) -> Result<u32, LoadError> {
    let stated: i64 = field.parse().map_err(|_| line.expected("an index", field))?;
    let index = if stated < 0 { count as i64 + stated } else { stated - 1 };
    u32::try_from(index).ok().filter(|&index| (index as usize) < count).ok_or_else(|| {
        let message = format!("there is no {what} {stated}: the file has {count} so far, from 1");
        line.error(field, Problem::Damaged(message))
    })
}

//! The meshes' vertex shaders, and the attributes that they read.

use std::mem::offset_of;

use greenroom_media::{MeshBatch, Vertex};
use greenroom_render::shading::{self, VertexKind};

use super::palettes::PALETTE;
use crate::gl::{Attribute, Gl};

pub(super) const VERTEX: [Attribute; 5] = [
    Attribute(3, glow::FLOAT, offset_of!(Vertex, position)),
    Attribute(3, glow::FLOAT, offset_of!(Vertex, normal)),
    Attribute(4, glow::FLOAT, offset_of!(Vertex, tangent)),
    Attribute(4, glow::FLOAT, offset_of!(Vertex, uv)),
    Attribute(4, glow::FLOAT, offset_of!(Vertex, color)),
];

/// Where a mesh's vertex shader finds its copy's transform and joints.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Placing {
    /// In a uniform, with a draw call for each copy.
    #[default]
    Uniform,
    /// In attributes, with a draw call for many.
    Instanced,
    /// In uniforms, with this many joints to a vertex.
    Skinned(u8),
}

impl Placing {
    pub(crate) fn of(gl: &Gl, batch: &MeshBatch) -> Self {
        match VertexKind::of(batch).influences {
            0 if gl.can.instancing && !batch.morphed => Self::Instanced,
            0 => Self::Uniform,
            influences => Self::Skinned(influences),
        }
    }

    /// The vertex shader that goes with a surface's `#define` lines.
    pub(crate) fn shader(self, defines: &str) -> String {
        let own = match self {
            Self::Uniform => "#define INFLUENCES 0\n".into(),
            Self::Instanced => "#define INFLUENCES 0\n#define INSTANCED\n".into(),
            Self::Skinned(count) => {
                format!("#define INFLUENCES {count}\n#define PALETTE {PALETTE}\n")
            }
        };
        let inputs = include_str!("../shaders/mesh_inputs.vert");
        let main = include_str!("../shaders/mesh.vert");
        [defines, &own, inputs, shading::VARYINGS, shading::VERTEX, main].concat()
    }

    /// The names of the shader's attributes, in their order.
    pub(crate) fn attributes(self) -> Vec<&'static str> {
        let extra: &[_] = match self {
            Self::Uniform => &[],
            Self::Instanced => &["instance_x", "instance_y", "instance_z", "instance_tint"],
            Self::Skinned(..=4) => &["influences"],
            Self::Skinned(_) => &["influences", "more_influences"],
        };
        [&["position", "normal", "tangent", "uv_sets", "color"], extra].concat()
    }
}

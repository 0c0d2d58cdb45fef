use std::{ops::Range, sync::Arc};

use glam::{Affine3A, Vec4};
use serde::{Deserialize, Serialize};

use crate::{Ambient, Camera, Light, Material, Mesh};

/// The 3D part of a [`DrawList`](crate::DrawList).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct World {
    /// The point of view.
    pub camera: Camera,
    /// Light from all around.
    pub ambient: Ambient,
    /// The other lights.
    pub lights: Vec<Light>,
    /// Multiplies all light before the tone map.
    pub exposure: f32,
    /// How light becomes colour on the screen.
    pub tone_map: ToneMap,
    /// Solid and masked batches, then blended ones from far to near.
    pub batches: Vec<MeshBatch>,
    /// The instances that the batches refer to.
    pub instances: Vec<MeshInstance>,
}

/// Copies of one mesh in one material.
#[derive(Clone, Debug)]
pub struct MeshBatch {
    /// The geometry.
    pub mesh: Arc<Mesh>,
    /// Its surface.
    pub material: Arc<Material>,
    /// Whether the transforms mirror the mesh, which turns its winding round.
    pub mirrored: bool,
    /// The copies, in [`World::instances`].
    pub instances: Range<u32>,
}

/// One copy of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshInstance {
    /// From the mesh to the world.
    pub transform: Affine3A,
    /// Multiplies the material's base and emissive colours, in linear light.
    pub tint: Vec4,
}

/// How unbounded light is brought into the range of a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ToneMap {
    /// Khronos PBR Neutral: colours stay as the artist chose them, and only highlights are squeezed.
    #[default]
    Neutral,
    /// A film-like curve, with more contrast.
    Filmic,
    /// Reinhard's curve: soft, and never quite white.
    Reinhard,
    /// None: light beyond white is cut off.
    Clamp,
}

impl World {
    /// Back to the defaults, keeping the lists' memory.
    pub(crate) fn clear(&mut self) {
        self.lights.clear();
        self.batches.clear();
        self.instances.clear();
        *self = Self {
            lights: std::mem::take(&mut self.lights),
            batches: std::mem::take(&mut self.batches),
            instances: std::mem::take(&mut self.instances),
            ..Self::default()
        };
    }
}

impl Default for World {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            ambient: Ambient::default(),
            lights: Vec::new(),
            exposure: 1.0,
            tone_map: ToneMap::default(),
            batches: Vec::new(),
            instances: Vec::new(),
        }
    }
}

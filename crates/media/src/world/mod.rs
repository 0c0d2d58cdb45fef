mod arrange;
mod deformation;
mod frustum;
mod shadows;

use std::{ops::Range, sync::Arc};

use glam::{Affine3A, Vec4};
use serde::{Deserialize, Serialize};

pub use self::{deformation::Deformation, shadows::ShadowMap};
use crate::{Ambient, Camera, Fog, Light, LightKind, Material, Mesh, Shading, Sky};

/// The 3D part of a [`DrawList`](crate::DrawList).
///
/// [`add`](Self::add) meshes in any order, then [`arrange`](Self::arrange) them. A canvas does both.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct World {
    /// The point of view.
    pub camera: Camera,
    /// The colours of the built-in sky.
    pub ambient: Ambient,
    /// Light from all around, and whether it is seen behind the meshes.
    pub sky: Sky,
    /// What hides distant meshes, if anything.
    pub fog: Option<Fog>,
    /// The other lights.
    pub lights: Vec<Light>,
    /// Multiplies all light before the tone map.
    pub exposure: f32,
    /// How light becomes colour on the screen.
    pub tone_map: ToneMap,
    /// Whether jagged edges are smoothed.
    pub anti_alias: bool,
    /// How far from the camera the sun's shadows reach. The nearer, the sharper they are.
    pub shadow_distance: f32,
    /// Solid and masked batches, then those that are seen through, from far to near.
    pub batches: Vec<MeshBatch>,
    /// The instances that the batches refer to.
    pub instances: Vec<MeshInstance>,
    /// How the instance of the same index is bent. Those past its end are rigid.
    pub deformations: Vec<Deformation>,
    /// The skins' matrices that the deformations refer to.
    pub joints: Vec<Affine3A>,
    /// The morph weights that the deformations refer to.
    pub morph_weights: Vec<f32>,
    /// The surface shaders that the batches refer to.
    pub shadings: Vec<Shading>,
    /// What casts shadows into the view, whether or not it is in view itself.
    pub casters: Vec<MeshBatch>,
    /// The shadow maps that those are drawn into.
    pub shadows: Vec<ShadowMap>,
    scratch: arrange::Scratch,
}

/// Copies of one mesh in one material.
#[derive(Clone, Debug)]
pub struct MeshBatch {
    /// The geometry.
    pub mesh: Arc<Mesh>,
    /// The batch's surface.
    pub material: Arc<Material>,
    /// Whether the transforms mirror the mesh, which turns its winding round.
    pub mirrored: bool,
    /// The surface shader in [`World::shadings`] that it is drawn through, if any.
    pub shading: Option<u32>,
    /// Whether each copy has joints in [`World::deformations`].
    pub skinned: bool,
    /// Whether each copy has morph weights there.
    pub morphed: bool,
    /// The copies, in [`World::instances`].
    pub instances: Range<u32>,
}

/// A batch's `mirrored`, `shading`, `skinned` and `morphed`.
type Variant = (bool, Option<u32>, bool, bool);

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
    /// Adds a copy of a mesh.
    #[inline]
    pub fn add(&mut self, mesh: &Arc<Mesh>, material: &Arc<Material>, instance: MeshInstance) {
        self.add_shaded(mesh, material, None, instance);
    }

    /// The same, through the surface shader at an index of [`shadings`](Self::shadings).
    #[inline]
    pub fn add_shaded(
        &mut self,
        mesh: &Arc<Mesh>,
        material: &Arc<Material>,
        shading: Option<u32>,
        instance: MeshInstance,
    ) {
        let mirrored = instance.transform.matrix3.determinant() < 0.0;
        let like = (mesh, material, (mirrored, shading, false, false));
        MeshBatch::append(&mut self.batches, &mut self.instances, like, instance);
    }

    /// Adds a spot light that casts shadows. It joins `lights` when the world is arranged.
    pub fn add_shadowed_spot(&mut self, spot: Light) {
        self.scratch.shadows.spots.push(spot);
    }

    /// Has [`arrange`](Self::arrange) turn the copy that was added last as the camera is turned, so
    /// that its +Z side is seen.
    pub fn face_camera(&mut self) {
        self.scratch.billboards.extend(self.instances.len().checked_sub(1));
    }

    /// The index of the light that may cast shadows: the first sun that does, else the first sun.
    pub fn sun(&self) -> Option<usize> {
        let first = |casting| {
            self.lights.iter().position(
                |light| matches!(light.kind, LightKind::Sun { shadows, .. } if shadows == casting),
            )
        };
        first(true).or_else(|| first(false))
    }

    /// Whether there is nothing to draw: no mesh, and no skybox.
    pub fn is_empty(&self) -> bool {
        self.batches.is_empty() && self.sky.skybox.is_none()
    }

    /// The arranged batches in three runs: the solid and masked ones, the blended ones that are behind
    /// all glass, and the rest. The first two are what [glass](Material::transmits) shows.
    pub fn stages(&self) -> [&[MeshBatch]; 3] {
        let solid = self.batches.partition_point(|batch| !batch.material.is_see_through());
        let (solid, rest) = self.batches.split_at(solid);
        let glass = rest.iter().position(|batch| batch.material.transmits());
        let (blended, rest) = rest.split_at(glass.unwrap_or(rest.len()));
        [solid, blended, rest]
    }

    /// What is drawn into one of this world's shadow maps.
    pub fn casters_of(&self, map: &ShadowMap) -> &[MeshBatch] {
        self.casters.get(map.casters.clone()).unwrap_or_default()
    }

    /// The instances of one of this world's batches.
    pub fn instances_of(&self, batch: &MeshBatch) -> &[MeshInstance] {
        let Range { start, end } = batch.instances;
        self.instances.get(start as usize..end as usize).unwrap_or_default()
    }

    /// The surface shader of one of this world's batches, if it has one.
    pub fn shading_of(&self, batch: &MeshBatch) -> Option<&Shading> {
        self.shadings.get(batch.shading? as usize)
    }

    /// Back to the defaults, keeping the lists' memory.
    pub(crate) fn clear(&mut self) {
        fn emptied<T>(list: &mut Vec<T>) -> Vec<T> {
            list.clear();
            std::mem::take(list)
        }
        self.scratch.billboards.clear();
        self.scratch.shadows.spots.clear();
        *self = Self {
            shadings: emptied(&mut self.shadings),
            lights: emptied(&mut self.lights),
            batches: emptied(&mut self.batches),
            instances: emptied(&mut self.instances),
            deformations: emptied(&mut self.deformations),
            joints: emptied(&mut self.joints),
            morph_weights: emptied(&mut self.morph_weights),
            casters: emptied(&mut self.casters),
            shadows: emptied(&mut self.shadows),
            scratch: std::mem::take(&mut self.scratch),
            ..Self::default()
        };
    }
}

impl MeshBatch {
    #[inline]
    fn variant(&self) -> Variant {
        (self.mirrored, self.shading, self.skinned, self.morphed)
    }

    /// Puts an instance in the last batch if it belongs there, and else in a new one.
    #[inline]
    fn append(
        batches: &mut Vec<Self>,
        instances: &mut Vec<MeshInstance>,
        (mesh, material, variant): (&Arc<Mesh>, &Arc<Material>, Variant),
        instance: MeshInstance,
    ) {
        let index = instances.len() as u32;
        instances.push(instance);
        match batches.last_mut() {
            Some(last)
                if Arc::ptr_eq(&last.mesh, mesh)
                    && Arc::ptr_eq(&last.material, material)
                    && last.variant() == variant
                    && last.instances.end == index =>
            {
                last.instances.end += 1;
            }
            _ => {
                let (mesh, material) = (mesh.clone(), material.clone());
                let (mirrored, shading, skinned, morphed) = variant;
                batches.push(Self {
                    mesh,
                    material,
                    mirrored,
                    shading,
                    skinned,
                    morphed,
                    instances: index..index + 1,
                });
            }
        }
    }
}

impl Default for World {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            ambient: Ambient::default(),
            sky: Sky::default(),
            fog: None,
            lights: Vec::new(),
            exposure: 1.0,
            tone_map: ToneMap::default(),
            anti_alias: true,
            shadow_distance: 60.0,
            batches: Vec::new(),
            instances: Vec::new(),
            deformations: Vec::new(),
            joints: Vec::new(),
            morph_weights: Vec::new(),
            shadings: Vec::new(),
            casters: Vec::new(),
            shadows: Vec::new(),
            scratch: arrange::Scratch::default(),
        }
    }
}

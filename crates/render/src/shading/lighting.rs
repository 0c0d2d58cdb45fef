use glam::{Mat4, Vec3, Vec4, Vec4Swizzles};
use greenroom_media::{Ambient, ShadowMap, World};

use super::{PackedLight, fog::fog_uniforms};

/// What a frame's light needs of a shader. Frames of one kind share programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LightingKind {
    /// The shaders' `LIGHTS`: how many lamps they take, or 1 for any number. The renderer sets it.
    pub lamps: usize,
    /// Whether the shader reads an environment's atlas.
    pub environment: bool,
    ambient: bool,
    sun: bool,
    sun_map: bool,
    cascades: bool,
    spots: usize,
    fog: bool,
    sky_fog: bool,
}

impl LightingKind {
    /// Whether the shader reads the shadow atlas.
    pub fn has_shadows(self) -> bool {
        self.sun_map || self.spots > 0
    }

    /// How many vectors of `scene`, `sun_map`, `spots` and `fog` the fragment shader reads.
    pub fn uniform_count(self) -> usize {
        5 + self.sun_vectors() + self.spots * Lighting::SPOT_VECTORS + if self.fog { 2 } else { 0 }
    }

    /// The `#define` lines that select this kind.
    pub fn defines(self) -> String {
        let features = [
            ("LIGHTS", self.lamps),
            ("ENVIRONMENT", self.environment.into()),
            ("AMBIENT", self.ambient.into()),
            ("SUN", self.sun.into()),
            ("SUN_MAP", self.sun_vectors()),
            ("SPOTS", self.spots),
            ("FOG", self.fog.into()),
            ("SKY_FOG", self.sky_fog.into()),
        ];
        let chosen = features.into_iter().filter(|&(_, value)| value > 0);
        let mut text: String =
            chosen.map(|(name, value)| format!("#define {name} {value}\n")).collect();
        if self.has_shadows() {
            let (side, fade) = (ShadowMap::ATLAS_SIDE, ShadowMap::FADE);
            text += &format!("#define SHADOWS {side}.0\n#define SHADOW_FADE {fade}\n");
        }
        if self.cascades {
            let [near, middle, _] = ShadowMap::CASCADE_ENDS;
            text += &format!("#define CASCADE_ENDS vec2({near}, {middle})\n");
        }
        text
    }

    fn sun_vectors(self) -> usize {
        4 * usize::from(self.sun_map) + 2 * usize::from(self.cascades)
    }
}

/// A frame's shadows and fog, as the shaders take them.
#[derive(Clone, Debug, Default)]
pub struct Lighting {
    /// The shaders that read these.
    pub kind: LightingKind,
    /// Three rows that give a place in the atlas for the sun's first map, a plane that gives depth
    /// as a share of the shadow distance, and the two far cascades.
    pub sun_map: [Vec4; 6],
    /// The fog's light; then its start, its rate, whether it is exponential, and the skybox's blur.
    pub fog: [Vec4; 2],
    /// For each spot that casts shadows: a [`PackedLight`], its map's four rows, and its square.
    pub spots: [[Vec4; Self::SPOT_VECTORS]; ShadowMap::MAX_SPOTS],
    /// Those spots, in the world's lights.
    shadowed: [Option<usize>; ShadowMap::MAX_SPOTS],
}

impl Lighting {
    const SPOT_VECTORS: usize = 8;

    /// The light of a world, with its shadows if their maps were drawn. Spots keep their
    /// shadows while [`LightingKind::uniform_count`] stays within `room`.
    pub fn new(world: &World, has_shadows: bool, room: usize) -> Self {
        let maps = if has_shadows { &world.shadows[..] } else { &[] };
        let (sun, environment) = (world.sun(), world.sky.environment.is_some());
        let kind = LightingKind {
            environment,
            ambient: environment || world.ambient != Ambient::NONE,
            sun: sun.is_some(),
            fog: world.fog.is_some(),
            sky_fog: world.fog.is_some() && world.sky.skybox.is_some(),
            ..LightingKind::default()
        };
        let mut lighting = Self { kind, fog: fog_uniforms(world), ..Self::default() };
        lighting.add_sun(world, maps.iter().filter(|map| Some(map.light) == sun));
        for map in maps.iter().filter(|map| Some(map.light) != sun).take(ShadowMap::MAX_SPOTS) {
            if lighting.kind.uniform_count() + Self::SPOT_VECTORS <= room {
                lighting.add_spot(world, map);
            }
        }
        lighting
    }

    /// The lights that are left: all but the [sun](World::sun) and the spots that cast shadows.
    pub fn lamps(&self, world: &World) -> impl Iterator<Item = PackedLight> {
        let sun = world.sun();
        let is_left = move |index| index != sun && !self.shadowed.contains(&index);
        let lamps = world.lights.iter().enumerate().filter(move |&(index, _)| is_left(Some(index)));
        lamps.map(|(_, light)| PackedLight::new(light, world.exposure))
    }

    fn add_sun<'a>(&mut self, world: &World, maps: impl Iterator<Item = &'a ShadowMap> + Clone) {
        let Some(first) = maps.clone().next() else { return };
        (self.kind.sun_map, self.kind.cascades) = (true, first.cascade.is_some());
        let rows = atlas_from_world(first);
        self.sun_map[..3].copy_from_slice(&[0, 1, 2].map(|axis| rows.row(axis)));
        let depth = -Mat4::from(world.camera.transform.inverse()).row(2);
        self.sun_map[3] = depth / world.shadow_distance;
        for map in maps {
            let Some(cascade @ 1..=2) = map.cascade else { continue };
            let scale = first.texel / map.texel;
            let offset = atlas_from_world(map).w_axis.xy() - rows.w_axis.xy() * scale;
            self.sun_map[3 + cascade] = (offset, scale, map.texel).into();
        }
    }

    fn add_spot(&mut self, world: &World, map: &ShadowMap) {
        let Some(light) = world.lights.get(map.light) else { return };
        let [place, radiance, cone] = bytemuck::cast(PackedLight::new(light, world.exposure));
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| map.clip_from_world.row(row));
        let square = square(map).extend(map.texel);
        self.spots[self.kind.spots] = [place, radiance, cone, x, y, z, w, square];
        self.shadowed[self.kind.spots] = Some(map.light);
        self.kind.spots += 1;
    }
}

/// A map's middle and half its width, in an atlas that runs from 0 to 1.
fn square(map: &ShadowMap) -> Vec3 {
    let half = map.side as f32 / 2.0;
    (map.corner.as_vec2() + half).extend(half) / ShadowMap::ATLAS_SIDE as f32
}

fn atlas_from_world(map: &ShadowMap) -> Mat4 {
    let square = square(map);
    Mat4::from_translation(square.with_z(0.5))
        * Mat4::from_scale(Vec3::splat(square.z).with_z(0.5))
        * map.clip_from_world
}

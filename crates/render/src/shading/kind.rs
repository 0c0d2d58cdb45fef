use glam::Vec3;
use greenroom_abstractions::{Refusal, RenderError};
use greenroom_media::{AlphaMode, BlendMode, Material, Texture};

/// Each map's macro and its sampler, in the order of [`all_maps`].
const MAPS: [(&str, &str); SurfaceKind::MAX_MAPS] = [
    ("BASE_MAP", "base_map"),
    ("FINISH_MAP", "finish_map"),
    ("NORMAL_MAP", "normal_map"),
    ("OCCLUSION_MAP", "occlusion_map"),
    ("EMISSIVE_MAP", "emissive_map"),
    ("SPECULAR_COLOR_MAP", "specular_color_map"),
    ("TRANSMISSION_MAP", "transmission_map"),
    ("COAT_MAP", "coat_map"),
    ("COAT_NORMAL_MAP", "coat_normal_map"),
    ("COAT_ROUGHNESS_MAP", "coat_roughness_map"),
    ("SPECULAR_MAP", "specular_map"),
    ("THICKNESS_MAP", "thickness_map"),
];
const BASE: usize = 0;
const NORMAL: usize = 2;
const EMISSIVE: usize = 4;
const FIRST_LAYER: usize = 5;
const COAT_NORMAL: usize = 8;
/// The maps in the order in which they give way when samplers run out.
const LEAST_MISSED: [usize; SurfaceKind::MAX_MAPS] = [11, 10, 9, 3, 8, 7, 6, 5, 1, 2, 4, 0];

/// What a material needs of its shader. Materials of one kind share a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SurfaceKind {
    maps: [bool; Self::MAX_MAPS],
    base_target: bool,
    emissive_target: bool,
    mask: bool,
    glows: bool,
    unlit: bool,
    blend: bool,
    add: bool,
    multiply: bool,
    layered: bool,
    glossy: bool,
    coat: bool,
    transmission: bool,
    volume: bool,
}

impl SurfaceKind {
    /// The most maps that a material has.
    pub const MAX_MAPS: usize = 12;

    /// The kind that draws this material.
    pub fn of(material: &Material) -> Self {
        let maps = all_maps(material);
        let is_target = |at: usize| maps[at].is_some_and(|it| it.0.image.target_id().is_some());
        let (blend, layered) = (material.alpha_mode == AlphaMode::Blend, material.is_layered());
        let (glossy, coat) =
            (layered && material.glossiness.is_some(), layered && material.clearcoat > 0.0);
        let transmission = material.transmits();
        let volume = transmission && material.thickness > 0.0;
        let core = [true, !glossy, true, true, true];
        let layers = [layered, transmission, coat, coat, coat, layered && !glossy, volume];
        let matters =
            |at: usize| if at < FIRST_LAYER { core[at] } else { layers[at - FIRST_LAYER] };
        Self {
            maps: std::array::from_fn(|at| maps[at].is_some() && matters(at)),
            base_target: is_target(BASE),
            emissive_target: is_target(EMISSIVE),
            mask: matches!(material.alpha_mode, AlphaMode::Mask(_)),
            glows: material.emissive != Vec3::ZERO,
            unlit: material.unlit,
            blend,
            add: blend && material.blend.adds_light(),
            multiply: blend && material.blend == BlendMode::Multiply,
            layered,
            glossy,
            coat,
            transmission,
            volume,
        }
    }

    /// The kind that draws this material's shadow, for which only its holes matter.
    pub fn shadow_of(material: &Material) -> Self {
        let mask = matches!(material.alpha_mode, AlphaMode::Mask(_));
        let mut kind = Self { mask, ..Self::default() };
        kind.maps[BASE] = mask && material.base_color_texture.is_some();
        kind
    }

    /// This kind with at most so many maps. Where one is left out, its factor applies alone, and
    /// `refuse` is told.
    pub fn within(mut self, samplers: usize, refuse: impl FnOnce(Refusal)) -> Self {
        let count = self.map_count();
        if count <= samplers {
            return self;
        }
        let cause = format!("it has samplers for {samplers} of the {count}, so some are left out");
        refuse(RenderError::Device { action: "read all of a material's maps", cause }.into());
        for map in LEAST_MISSED {
            self.maps[map] &= self.map_count() <= samplers;
        }
        self.base_target &= self.maps[BASE];
        self.emissive_target &= self.maps[EMISSIVE];
        self
    }

    /// Whether the shader reads the scene behind it.
    pub fn transmits(self) -> bool {
        self.transmission
    }

    /// How many maps the shader reads.
    pub fn map_count(self) -> usize {
        self.samplers().count()
    }

    /// What the shader calls each of its maps.
    pub fn samplers(self) -> impl Iterator<Item = &'static str> {
        self.chosen(MAPS).map(|(_, sampler)| sampler)
    }

    /// Those maps in a material of this kind, each with whether it holds sRGB colour.
    pub fn maps(self, material: &Material) -> impl Iterator<Item = (&Texture, bool)> {
        self.chosen(all_maps(material)).flatten()
    }

    /// How many vectors of `material`, `layers`, `map_rows` and `backdrop` the fragment shader reads.
    pub fn uniform_count(self) -> usize {
        3 + self.layer_vectors() + self.row_vectors() + if self.transmission { 5 } else { 0 }
    }

    /// The `#define` lines that select this kind.
    pub fn defines(self) -> String {
        let features = [
            ("BASE_TARGET", self.base_target.into()),
            ("EMISSIVE_TARGET", self.emissive_target.into()),
            ("MASK", self.mask.into()),
            ("GLOWS", self.glows.into()),
            ("UNLIT", self.unlit.into()),
            ("BLEND", self.blend.into()),
            ("ADD", self.add.into()),
            ("MULTIPLY", self.multiply.into()),
            ("GLOSSY", self.glossy.into()),
            ("COAT", self.coat.into()),
            ("TRANSMISSION", self.transmission.into()),
            ("VOLUME", self.volume.into()),
            ("TANGENTS", (self.maps[NORMAL] || self.maps[COAT_NORMAL]).into()),
            ("LAYERED", self.layer_vectors()),
            ("LAYER_MAPS", self.row_vectors()),
        ];
        let slots = self.chosen(MAPS).enumerate().map(|(slot, (name, _))| (name, slot));
        let chosen = features.into_iter().filter(|&(_, value)| value > 0).chain(slots);
        chosen.map(|(name, value)| format!("#define {name} {value}\n")).collect()
    }

    fn chosen<T>(self, all: [T; Self::MAX_MAPS]) -> impl Iterator<Item = T> {
        all.into_iter().zip(self.maps).filter_map(|(it, is_used)| is_used.then_some(it))
    }

    fn layer_vectors(self) -> usize {
        2 * (usize::from(self.layered) + usize::from(self.transmission))
    }

    fn row_vectors(self) -> usize {
        if self.maps[FIRST_LAYER..].contains(&true) { 2 * self.map_count() } else { 0 }
    }
}

fn all_maps(material: &Material) -> [Option<(&Texture, bool)>; SurfaceKind::MAX_MAPS] {
    let (core, layers) = (material.textures(), material.extension_textures());
    std::array::from_fn(|at| if at < FIRST_LAYER { core[at] } else { layers[at - FIRST_LAYER] })
}

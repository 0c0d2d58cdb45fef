use glam::{Vec3, Vec4};
use greenroom_media::{AlphaMode, BlendMode, Filter, Material, Sampler, Wrap};

/// What a material needs of its shader. Materials of one kind share a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SurfaceKind([bool; 13]);

impl SurfaceKind {
    const MACROS: [&str; 13] = [
        "BASE_MAP",
        "MASK",
        "FINISH_MAP",
        "NORMAL_MAP",
        "OCCLUSION_MAP",
        "EMISSIVE_MAP",
        "BASE_TARGET",
        "EMISSIVE_TARGET",
        "GLOWS",
        "UNLIT",
        "BLEND",
        "ADD",
        "MULTIPLY",
    ];

    /// The kind that draws this material.
    pub fn of(material: &Material) -> Self {
        let maps = material.textures();
        let [base, finish, normal, occlusion, emissive] = maps.map(|it| it.is_some());
        let [base_target, .., emissive_target] =
            maps.map(|it| it.is_some_and(|(texture, _)| texture.image.target_id().is_some()));
        let blend = material.alpha_mode == AlphaMode::Blend;
        Self([
            base,
            matches!(material.alpha_mode, AlphaMode::Mask(_)),
            finish,
            normal,
            occlusion,
            emissive,
            base_target,
            emissive_target,
            material.emissive != Vec3::ZERO,
            material.unlit,
            blend,
            blend && material.blend.adds_light(),
            blend && material.blend == BlendMode::Multiply,
        ])
    }

    /// The kind that draws this material's shadow, for which only its holes matter.
    pub fn shadow_of(material: &Material) -> Self {
        let (Self([base, mask, ..]), mut kind) = (Self::of(material), Self::default());
        [kind.0[0], kind.0[1]] = [base && mask, mask];
        kind
    }

    /// The `#define` lines that select this kind.
    pub fn defines(self) -> String {
        let chosen = Self::MACROS.into_iter().zip(self.0).filter(|&(_, on)| on);
        chosen.flat_map(|(name, _)| ["#define ", name, "\n"]).collect()
    }
}

/// The shaders' `material`: the base colour, the emissive colour with the cut-off, and the finish.
pub fn material_uniforms(material: &Material) -> [Vec4; 3] {
    let &Material { metallic, roughness, normal_scale, occlusion_strength, .. } = material;
    let cutoff = if let AlphaMode::Mask(cutoff) = material.alpha_mode { cutoff } else { 0.0 };
    let finish = Vec4::new(metallic, roughness, normal_scale, occlusion_strength);
    [material.base_color, material.emissive.extend(cutoff), finish]
}

/// The shaders' `uv_rows`: two rows of each map's transform, with its set of coordinates in w.
pub fn uv_uniforms(material: &Material) -> [Vec4; 10] {
    let maps = material.textures();
    std::array::from_fn(|index| {
        maps[index / 2].map_or(Vec4::ZERO, |(texture, _)| {
            let row = glam::Mat3::from(texture.transform).row(index % 2);
            row.extend(texture.uv_set.min(1).into())
        })
    })
}

/// The sampler of sprites and render targets, which any size of texture can have on any device.
pub fn clamped(filter: Filter) -> Sampler {
    Sampler { magnify: filter, minify: filter, mipmap: None, wrap: [Wrap::Clamp; 2] }
}

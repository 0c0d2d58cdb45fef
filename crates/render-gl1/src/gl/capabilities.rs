use glow::HasContext;

/// A vertex's five, and an instance's four.
const INSTANCED_ATTRIBUTES: u32 = 9;

/// What a context offers beyond ES 2.0.
pub(crate) struct Capabilities {
    pub(crate) description: String,
    pub(crate) max_side: u32,
    pub(crate) fragment_uniforms: usize,
    /// False on desktop GL.
    pub(crate) embedded: bool,
    /// Shaders can be in GLSL ES 1.00. So they can on a Core profile, which has no GLSL 1.20.
    pub(crate) es_shaders: bool,
    /// ES 3.0 or GL 3.0, whose formats have sizes in their names.
    pub(crate) modern: bool,
    /// Half floats can be drawn on, blended and filtered.
    pub(crate) half_float: bool,
    /// Textures can be decoded from sRGB before they are filtered.
    pub(crate) srgb: bool,
    /// Textures of any size can repeat and have mipmaps.
    pub(crate) any_size: bool,
    /// There is a buffer with 24 bits of depth and a stencil.
    pub(crate) depth_stencil: bool,
    /// One call can draw many copies, and there are attributes enough for their transforms.
    pub(crate) instancing: bool,
}

impl Capabilities {
    pub(super) fn of(api: &glow::Context) -> Self {
        // WebGL leaves the prefix off.
        let has = |name: &str| {
            let extensions = api.supported_extensions();
            extensions.contains(name) || extensions.contains(&format!("GL_{name}"))
        };
        // SAFETY: the context is current.
        let number = |name| unsafe { api.get_parameter_i32(name) }.max(0) as u32;
        // SAFETY: the context is current, and every version knows these names.
        let text = |name| unsafe { api.get_parameter_string(name) };

        let (embedded, modern) = (api.version().is_embedded, api.version().major >= 3);
        let half_float = if modern {
            !embedded || has("EXT_color_buffer_half_float") || has("EXT_color_buffer_float")
        } else {
            [
                "OES_texture_half_float",
                "OES_texture_half_float_linear",
                "EXT_color_buffer_half_float",
            ]
            .into_iter()
            .all(has)
        };
        let fragment_uniforms = if embedded {
            number(glow::MAX_FRAGMENT_UNIFORM_VECTORS)
        } else {
            number(glow::MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4
        };
        let deep = cfg!(target_family = "wasm") || has("OES_packed_depth_stencil");
        let version = (api.version().major, api.version().minor);
        let instancing = if embedded {
            modern || has("ANGLE_instanced_arrays") || has("EXT_instanced_arrays")
        } else {
            version >= (3, 3) || (has("ARB_instanced_arrays") && has("ARB_draw_instanced"))
        };
        Self {
            description: format!("{}, {}", text(glow::RENDERER), text(glow::VERSION)),
            max_side: number(glow::MAX_TEXTURE_SIZE).min(number(glow::MAX_RENDERBUFFER_SIZE)),
            fragment_uniforms: fragment_uniforms as usize,
            embedded,
            es_shaders: embedded || version >= (4, 1) || (modern && has("ARB_ES2_compatibility")),
            modern,
            half_float,
            srgb: modern || has("EXT_sRGB"),
            any_size: modern || !embedded || has("OES_texture_npot"),
            depth_stencil: modern || deep,
            instancing: instancing && number(glow::MAX_VERTEX_ATTRIBS) >= INSTANCED_ATTRIBUTES,
        }
    }
}

use std::collections::{HashMap, hash_map::Entry};

use greenroom_media::{AlphaMode, BlendMode, Blending, MeshBatch, Shader, Shading, Topology};
use greenroom_render::{
    shaders::Programs,
    shading::{self, LightingKind, SurfaceKind, VertexKind},
};
use wgpu::{BindGroupLayout, BindingType, RenderPipeline, SamplerBindingType, TextureSampleType};

use super::{
    lights::{self, Lights},
    materials::Materials,
    meshes, tiles,
};
use crate::{
    Result,
    gpu::{self, BYTES, Draw, Gpu, LIGHT},
    pictures::GBuffer,
    shadings,
};

const VIEW: &str = include_str!("../shaders/view.glsl");
const G_BUFFER: &str = include_str!("../shaders/gbuffer.glsl");
/// WebGL 2 gives a pipeline 16 textures, and the vertex shader takes two.
const FRAGMENT_TEXTURES: usize = 14;

/// A pass that draws meshes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    Shadow,
    Geometry,
    Forward(LightingKind),
}

/// All that decides a mesh's pipeline, but for a game's own shader.
type Key = (Pass, SurfaceKind, VertexKind, wgpu::PrimitiveState, Option<Blending>);

/// The 3D pipelines, each made when it is first needed, and the layouts of what they bind.
pub(super) struct Pipelines {
    pub(super) view: BindGroupLayout,
    pub(super) gbuffer: BindGroupLayout,
    lights: BindGroupLayout,
    /// What [`Meshes`](meshes::Meshes) binds: the view again, and what bends a mesh.
    vertex: BindGroupLayout,
    shading: BindGroupLayout,
    meshes: HashMap<Key, RenderPipeline>,
    shaded: Programs<Key, RenderPipeline>,
    lighting: HashMap<LightingKind, RenderPipeline>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, layouts: [&BindGroupLayout; 3]) -> Self {
        let [vertex, lights, shading] = layouts.map(Clone::clone);
        let floats = gpu::texture(TextureSampleType::Float { filterable: false });
        let integers = gpu::texture(TextureSampleType::Uint);
        let exact = BindingType::Sampler(SamplerBindingType::NonFiltering);
        Self {
            view: gpu.layout(&[gpu::uniform(false)]),
            gbuffer: gpu.layout(&[floats, integers, floats, exact]),
            lights,
            vertex,
            shading,
            meshes: HashMap::new(),
            shaded: Programs::default(),
            lighting: HashMap::new(),
        }
    }

    /// A batch's pipeline, its kind, and the values of its surface shader if it is drawn through one.
    pub(super) fn mesh(
        &mut self,
        gpu: &Gpu,
        materials: &Materials,
        pass: Pass,
        batch: &MeshBatch,
        shading: Option<&Shading>,
    ) -> Result<(RenderPipeline, SurfaceKind, Option<Shading>)> {
        let is_outline = pass == Pass::Shadow && shading.is_none();
        let kind_of = if is_outline { SurfaceKind::shadow_of } else { SurfaceKind::of };
        let material = &batch.material;
        let taken = Lights::TEXTURES + shading.map_or(0, |_| Shader::MAX_TEXTURES);
        let kind = kind_of(material).within(FRAGMENT_TEXTURES - taken, |it| gpu.refuse(it));
        let is_blended = material.alpha_mode == AlphaMode::Blend;
        let blending = is_blended.then(|| material.blend.light_blending());
        let key = (pass, kind, VertexKind::of(batch), primitive(batch), blending);
        let layouts = [&self.vertex, materials.layout(gpu, kind), &self.lights, &self.shading];
        let compile_shaded = |shader: &Shader| compile(gpu, layouts, key, Some(shader));
        if let Some(shading) = shading
            && let Some(found) =
                self.shaded.get(shading, key, compile_shaded, |it| gpu.refuse(it))?
        {
            return Ok((found.program, kind, Some(found.shading)));
        }
        let pipeline = match self.meshes.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(compile(gpu, layouts, key, None)?),
        };
        Ok((pipeline.clone(), kind, None))
    }

    /// Says whether a surface shader compiles.
    pub(super) fn check(&self, gpu: &Gpu, materials: &Materials, shader: &Shader) -> Result {
        let (surface, vertex, primitive) = Default::default();
        let key = (Pass::Geometry, surface, vertex, primitive, None);
        let layouts = [&self.vertex, materials.layout(gpu, surface), &self.lights, &self.shading];
        compile(gpu, layouts, key, Some(shader)).map(drop)
    }

    pub(super) fn lighting(&mut self, gpu: &Gpu, kind: LightingKind) -> Result<RenderPipeline> {
        let slot = match self.lighting.entry(kind) {
            Entry::Occupied(entry) => return Ok(entry.get().clone()),
            Entry::Vacant(entry) => entry,
        };
        let main = include_str!("../shaders/lighting.frag");
        let vertex = gpu.vertex_shader(&[include_str!("../shaders/screen.vert")]);
        let fragment =
            gpu.fragment_shader(&[VIEW, shading::SURFACE, G_BUFFER, &lights_text(kind), main]);
        let groups = &[&self.view, &self.gbuffer, &self.lights];
        let targets = &[Some(gpu::blended(LIGHT, BlendMode::Normal.blending()))];
        let draw = Draw { label: "lighting", groups, targets, ..Draw::default() };
        let pipeline = gpu.pipeline([&vertex, &fragment], draw);
        gpu.check("compile a shader").map(|()| slot.insert(pipeline).clone())
    }
}

impl Pass {
    /// How many bind groups it has. A surface shader's comes after them.
    pub(super) fn groups(self) -> usize {
        if matches!(self, Self::Forward(_)) { 3 } else { 2 }
    }
}

fn compile(
    gpu: &Gpu,
    [view, material, lights, shading]: [&BindGroupLayout; 4],
    (pass, kind, vertex_kind, primitive, blending): Key,
    shader: Option<&Shader>,
) -> Result<RenderPipeline> {
    let (label, targets, main): (_, &[_], _) = match pass {
        Pass::Shadow => ("shadows", &[], include_str!("../shaders/shadow.frag").into()),
        Pass::Geometry => (
            "geometry",
            &[LIGHT, BYTES, GBuffer::SHAPES].map(|format| Some(format.into())),
            [G_BUFFER, include_str!("../shaders/geometry.frag")].concat(),
        ),
        Pass::Forward(lighting) => (
            "forward",
            &[Some(blending.map_or(LIGHT.into(), |it| gpu::blended(LIGHT, it)))],
            lights_text(lighting) + shading::FORWARD + include_str!("../shaders/forward.frag"),
        ),
    };
    let mut groups = [view, material, lights][..pass.groups()].to_vec();
    let mut defines = kind.defines();
    if shader.is_some() {
        defines += &format!("#define SHADED\n#define SHADING {}\n", groups.len());
        groups.push(shading);
    }
    let inputs = |way| {
        let varying = format!("#define VARYING(slot) layout(location = slot) {way}\n");
        [&defines, &varying, VIEW, &Materials::inputs(kind), shading::VARYINGS].concat()
    };
    let vertex = meshes::vertex_shader(gpu, vertex_kind, &inputs("out"));
    let before = [&inputs("in"), shading::COLOR, shading::SURFACE].concat();
    let after = [shading::MATERIAL, &main].concat();
    let depth = Some(blending.is_none());
    let buffers = meshes::buffers(vertex_kind);
    let draw = Draw { label, groups: &groups, buffers, primitive, targets, depth };
    if let Some(shader) = shader {
        return shadings::pipeline(
            gpu,
            &vertex,
            (&(before + shadings::INPUTS), shader, &after),
            draw,
        );
    }
    let pipeline = gpu.pipeline([&vertex, &gpu.fragment_shader(&[&before, &after])], draw);
    gpu.check("compile a shader").map(|()| pipeline)
}

/// The shader text that defines `received_light`.
fn lights_text(kind: LightingKind) -> String {
    format!("#define TILE {}\n#define ROW {}\n", tiles::SIDE, lights::ROW)
        + &kind.defines()
        + include_str!("../shaders/light_inputs.glsl")
        + &shading::lighting(include_str!("../shaders/tiled.glsl"))
}

fn primitive(batch: &MeshBatch) -> wgpu::PrimitiveState {
    let topology = match batch.mesh.topology() {
        Topology::Points => wgpu::PrimitiveTopology::PointList,
        Topology::Lines => wgpu::PrimitiveTopology::LineList,
        Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
    };

    wgpu::PrimitiveState {
        topology,
        front_face: if batch.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
        cull_mode: (!batch.material.double_sided).then_some(wgpu::Face::Back),
        ..Default::default()
    }
}

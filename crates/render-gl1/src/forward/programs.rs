use std::{
    collections::{HashMap, hash_map::Entry},
    rc::Rc,
};

use greenroom_media::{MeshBatch, Shader, Shading};
use greenroom_render::{
    shaders::Programs,
    shading::{self, LightingKind, SurfaceKind},
};

use crate::{
    HAS_EFFECTS, Result,
    geometry::Placing,
    gl::{Gl, Program},
    shaded,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    Shadow,
    Lit(LightingKind),
}

/// A texture that the engine's part of a shader reads.
#[derive(Clone, Copy)]
pub(super) enum Input {
    /// One of the material's, by the name of its sampler.
    Map(&'static str),
    Shadows,
    Environment,
    Backdrop,
}

impl Pass {
    /// In the order of their texture units.
    pub(super) fn inputs(self, kind: SurfaceKind) -> impl Iterator<Item = Input> {
        let shared = match self {
            Self::Shadow => [None; 3],
            Self::Lit(lighting) => [
                lighting.has_shadows().then_some(Input::Shadows),
                lighting.environment.then_some(Input::Environment),
                kind.transmits().then_some(Input::Backdrop),
            ],
        };
        kind.samplers().map(Input::Map).chain(shared.into_iter().flatten())
    }

    /// Where a surface shader's textures begin. That is never unit 0, which uploads disturb.
    pub(super) fn first_free_unit(self, kind: SurfaceKind) -> usize {
        self.inputs(kind).count().max(1)
    }
}

/// All that decides a mesh's program, but for a game's own shader.
type Key = (Pass, SurfaceKind, Placing);

/// The programs that draw meshes, each made when it is first needed.
#[derive(Default)]
pub(super) struct MeshPrograms {
    plain: HashMap<Key, Rc<Program>>,
    shaded: Programs<Key, Rc<Program>>,
    texture_units: Option<usize>,
}

impl MeshPrograms {
    /// A batch's program, its kind, and the values of its surface shader if it is drawn through one.
    pub(super) fn get(
        &mut self,
        gl: &Gl,
        pass: Pass,
        batch: &MeshBatch,
        shading: Option<&Shading>,
    ) -> Result<(Rc<Program>, SurfaceKind, Option<Shading>)> {
        let is_outline = pass == Pass::Shadow && shading.is_none();
        let kind_of = if is_outline { SurfaceKind::shadow_of } else { SurfaceKind::of };
        let kind = kind_of(&batch.material);
        let taken = pass.inputs(kind).count() - kind.map_count()
            + shading.map_or(0, |_| Shader::MAX_SURFACE_TEXTURES);
        let units = *self.texture_units.get_or_insert_with(|| gl.texture_units());
        let kind = kind.within(units.saturating_sub(taken), |it| gl.refuse(it));

        let key = (pass, kind, Placing::of(gl, batch));
        let compile_shaded = |shader: &Shader| compile(gl, key, Some(shader));
        if let Some(shading) = shading.filter(|_| HAS_EFFECTS)
            && let Some(found) =
                self.shaded.get(shading, key, compile_shaded, |it| gl.refuse(it))?
        {
            return Ok((found.program, kind, Some(found.shading)));
        }
        let program = match self.plain.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(compile(gl, key, None)?),
        };
        Ok((program.clone(), kind, None))
    }
}

/// Says whether a surface shader compiles.
pub(crate) fn check(gl: &Gl, shader: &Shader) -> Result {
    let key = (Pass::Lit(LightingKind::default()), SurfaceKind::default(), Placing::default());
    compile(gl, key, Some(shader)).map(drop)
}

fn compile(gl: &Gl, (pass, kind, placing): Key, shader: Option<&Shader>) -> Result<Rc<Program>> {
    let mut defines = kind.defines() + shader.map_or("", |_| "#define SHADED\n");
    let main = match pass {
        Pass::Shadow => include_str!("../shaders/shadow.frag").to_owned(),
        Pass::Lit(lighting) => {
            defines += &lighting.defines();
            let parts = [
                include_str!("../shaders/packing.glsl"),
                include_str!("../shaders/light_inputs.frag"),
                &shading::lighting(include_str!("../shaders/lamps.frag")),
                shading::FORWARD,
                include_str!("../shaders/forward.frag"),
            ];
            parts.concat()
        }
    };
    let mut samplers = Vec::from_iter(pass.inputs(kind).map(|input| match input {
        Input::Map(name) => name,
        Input::Shadows => "shadow_map",
        Input::Environment => "environment_map",
        Input::Backdrop => "backdrop_map",
    }));
    let maps: String = samplers.iter().map(|name| format!("uniform sampler2D {name};\n")).collect();
    samplers.resize(pass.first_free_unit(kind), "no_map");
    samplers.extend(["greenroom_texture0", "greenroom_texture1"]);

    let (vertex, attributes) = (placing.shader(&defines), &placing.attributes());
    let inputs = include_str!("../shaders/mesh_inputs.frag");
    let before =
        [&defines, shading::COLOR, &maps, inputs, shading::VARYINGS, shading::SURFACE].concat();
    let after = [shading::MATERIAL, &main].concat();
    match shader {
        Some(shader) => {
            let fragment = (&*(before + shaded::INPUTS), shader, &*after);
            shaded::link(gl, &vertex, fragment, attributes, &samplers)
        }
        None => {
            Program::new(gl, [&[&vertex], &[&before, &after]], attributes, &samplers).map(Rc::new)
        }
    }
}

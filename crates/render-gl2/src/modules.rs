use greenroom_abstractions::{Job, PipelineModule, RenderFrame};
use greenroom_render::jobs::{self, LIT_SCENE};

use crate::Gl2;

const G_BUFFER: &str = "a G-buffer";

/// The pipeline module `gl2`, which makes the pipelines `init` and `render`.
/// Making it needs no device; running it needs the frame's renderer to be a [`Gl2`].
pub fn modules<F: RenderFrame>() -> Vec<PipelineModule<F>> {
    let geometry = Job::render_pass("geometry", |gl2: &mut Gl2, list| gl2.geometry(&list.world));
    let lighting = Job::render_pass("lighting", |gl2: &mut Gl2, list| gl2.lighting(&list.world));
    let forward = Job::render_pass("forward", |gl2: &mut Gl2, list| gl2.forward(&list.world));
    let module = jobs::main_module("gl2.json", include_str!("../pipelines/gl2.json"))
        .job(geometry.provides(G_BUFFER))
        .job(lighting.consumes(G_BUFFER).provides(LIT_SCENE))
        .job(forward.needs(LIT_SCENE))
        .job(jobs::tone_map())
        .job(jobs::anti_alias());
    vec![module.build()]
}

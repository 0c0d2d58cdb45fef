use greenroom_abstractions::{Job, PipelineModule, RenderFrame, Renderer};
use greenroom_render::jobs::{self, LIT_SCENE};

use crate::Gl1;

/// The pipeline modules `gl1` and `gl1_tonemap`, which make the pipelines `init` and `render`.
/// Making them needs no device; running them needs the frame's renderer to be a [`Gl1`].
pub fn modules<F: RenderFrame>() -> Vec<PipelineModule<F>> {
    let forward = Job::render_pass("forward", |gl1: &mut Gl1, list| gl1.meshes(&list.world));
    let tone_map = include_str!("../pipelines/gl1_tonemap.json");
    vec![
        jobs::main_module("gl1.json", include_str!("../pipelines/gl1.json"))
            .job(forward.provides(LIT_SCENE))
            .build(),
        PipelineModule::builder("gl1_tonemap.json", tone_map, ())
            .job(jobs::tone_map())
            .job(jobs::anti_alias())
            .build(),
    ]
}

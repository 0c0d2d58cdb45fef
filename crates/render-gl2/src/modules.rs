use greenroom_abstractions::{Job, PipelineModule, RenderFrame, Renderer};

use crate::Gl2;

const G_BUFFER: &str = "a G-buffer";
const LIT_SCENE: &str = <dyn Renderer>::LIT_SCENE;

/// The pipeline module `gl2`, which makes the pipelines `init` and `render`.
/// Making it needs no device; running it needs the frame's renderer to be a [`Gl2`].
pub fn modules<F: RenderFrame>() -> Vec<PipelineModule<F>> {
    let geometry = Job::render_pass("geometry", |gl2: &mut Gl2, list| gl2.geometry(&list.world));
    let lighting = Job::render_pass("lighting", |gl2: &mut Gl2, list| gl2.lighting(&list.world));
    let forward = Job::render_pass("forward", |gl2: &mut Gl2, list| gl2.forward(&list.world));
    let module = PipelineModule::for_renderer("gl2.json", include_str!("../pipelines/gl2.json"))
        .job(geometry.provides(G_BUFFER))
        .job(lighting.consumes(G_BUFFER).provides(LIT_SCENE))
        .job(forward.needs(LIT_SCENE))
        .tone_map_jobs();
    vec![module.build()]
}

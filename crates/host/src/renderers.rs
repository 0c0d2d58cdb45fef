use clap::ValueEnum;
use greenroom_abstractions::{PipelineModule, RenderError, Renderer, Result, Target};

use crate::{Frame, HostError};

/// Which renderer a game asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum RendererChoice {
    /// gl2 where the device can run it, or else gl1
    #[default]
    Auto,
    /// The forward renderer, on OpenGL ES 2.0
    Gl1,
    /// The deferred renderer, on wgpu
    Gl2,
}

/// A renderer of this build.
#[derive(Clone, Copy)]
pub(crate) struct Backend {
    pub(crate) name: &'static str,
    pub(crate) open: fn(Target) -> Result<Box<dyn Renderer>, RenderError>,
    pub(crate) modules: fn() -> Vec<PipelineModule<Frame>>,
}

/// In order of preference.
pub(crate) const BACKENDS: &[Backend] = &[
    #[cfg(feature = "gl2")]
    Backend {
        name: "gl2",
        open: |target| Ok(Box::new(greenroom_render_gl2::Gl2::new(target)?)),
        modules: greenroom_render_gl2::modules,
    },
    #[cfg(feature = "gl1")]
    Backend {
        name: "gl1",
        open: |target| Ok(Box::new(greenroom_render_gl1::Gl1::new(target)?)),
        modules: greenroom_render_gl1::modules,
    },
];

/// Opens the first renderer that fits the choice and the device.
pub(crate) fn open(
    choice: RendererChoice,
    target: &Target,
) -> Result<(Backend, Box<dyn Renderer>)> {
    let wanted = match choice {
        RendererChoice::Auto => None,
        RendererChoice::Gl1 => Some("gl1"),
        RendererChoice::Gl2 => Some("gl2"),
    };
    let mut refusals = Vec::new();
    for &backend in BACKENDS.iter().filter(|backend| wanted.is_none_or(|name| name == backend.name))
    {
        match (backend.open)(target.clone()) {
            Ok(renderer) => {
                let why = refusals
                    .first()
                    .map(|refusal| format!(", because {refusal}"))
                    .unwrap_or_default();
                log::info!(
                    "drawing with {} on {}{why}",
                    backend.name,
                    renderer.device().description
                );
                return Ok((backend, renderer));
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    Err(match refusals.len() {
        0 => HostError::NotBuilt(wanted.unwrap_or("gl1 or gl2")).into(),
        1 => refusals.remove(0).into(),
        _ => HostError::NoRenderer(refusals).into(),
    })
}

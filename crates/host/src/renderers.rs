use clap::ValueEnum;
use greenroom_abstractions::{PipelineModule, RenderError, Renderer, Result, Target};

use greenroom_media::Name;

use crate::{Frame, HostError};

/// Which renderer a game asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum RendererChoice {
    /// gl2 where a real device can run it, else gl1 on one, else a software rasteriser
    #[default]
    Auto,
    /// The forward renderer, on OpenGL ES 2.0
    Gl1,
    /// The deferred renderer, on wgpu
    Gl2,
    /// One that was [added](crate::Host::renderer) under this name
    #[value(skip)]
    Added(Name),
}

/// A kind of renderer, for [`Host::renderer`](crate::Host::renderer).
#[derive(Clone, Copy)]
pub struct Backend {
    pub(crate) name: &'static str,
    pub(crate) open: fn(Target) -> Result<Box<dyn Renderer>, RenderError>,
    pub(crate) modules: fn() -> Vec<PipelineModule<Frame>>,
}

impl Backend {
    /// `open` is called again after a lost device. The `modules` bring the renderer's jobs, of which
    /// one must show the frame.
    pub const fn new(
        name: &'static str,
        open: fn(Target) -> Result<Box<dyn Renderer>, RenderError>,
        modules: fn() -> Vec<PipelineModule<Frame>>,
    ) -> Self {
        Self { name, open, modules }
    }
}

/// In order of preference.
pub(crate) const BUILT_IN: &[Backend] = &[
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

/// Opens the first renderer that fits the choice and has a real device, or else the first that has
/// a software rasteriser.
pub(crate) fn open(
    backends: &[Backend],
    choice: RendererChoice,
    target: &Target,
) -> Result<(Backend, Box<dyn Renderer>)> {
    let wanted = match choice {
        RendererChoice::Auto => None,
        RendererChoice::Gl1 => Some("gl1"),
        RendererChoice::Gl2 => Some("gl2"),
        RendererChoice::Added(name) => Some(name.as_str()),
    };
    let is_wanted = |backend: &&Backend| wanted.is_none_or(|name| name == backend.name);
    let mut candidates = backends.iter().filter(is_wanted).peekable();
    let (mut refusals, mut software) = (Vec::new(), None);
    while let Some(&backend) = candidates.next() {
        let has_choice = software.is_some() || candidates.peek().is_some();
        match (backend.open)(target.clone()) {
            Ok(renderer) if has_choice && renderer.device().is_software() => {
                // A window takes one surface at a time, so there it cannot be kept open.
                software.get_or_insert((backend, target.window.is_none().then_some(renderer)));
            }
            Ok(renderer) => {
                let why = match software {
                    Some((other, _)) => Some(format!("{} has no real device", other.name)),
                    None => refusals.first().map(ToString::to_string),
                };
                return Ok(announce(backend, renderer, why));
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    if let Some((backend, kept)) = software {
        let renderer = kept.map_or_else(|| (backend.open)(target.clone()), Ok)?;
        return Ok(announce(backend, renderer, Some("no renderer has a real device".into())));
    }
    Err(match refusals.len() {
        0 => HostError::NotBuilt(wanted.unwrap_or("gl1 or gl2")).into(),
        1 => refusals.remove(0).into(),
        _ => HostError::NoRenderer(refusals).into(),
    })
}

fn announce(
    backend: Backend,
    renderer: Box<dyn Renderer>,
    why: Option<String>,
) -> (Backend, Box<dyn Renderer>) {
    let why = why.map(|why| format!(", because {why}")).unwrap_or_default();
    log::info!("drawing with {} on {}{why}", backend.name, renderer.device().description);
    (backend, renderer)
}

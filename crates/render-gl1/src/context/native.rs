#![expect(unsafe_code, reason = "a GL context is made from raw handles")]

use std::{error::Error, num::NonZeroU32, sync::Arc};

use glam::UVec2;
use glutin::{
    config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Robustness, Version},
    display::{Display, DisplayApiPreference, GetGlDisplay},
    error::ErrorKind,
    prelude::*,
    surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface},
};
use greenroom_abstractions::{RenderError, Target, Window};
use raw_window_handle::RawWindowHandle;

use crate::Result;

type Attempt<T> = Result<T, Box<dyn Error>>;

/// A GL context, and the window that it draws on if it has one.
pub(crate) struct Context {
    surface: Option<Surface<WindowSurface>>,
    context: PossiblyCurrentContext,
    config: Config,
    /// Last, so that the window outlives what points at it.
    target: Target,
}

impl Context {
    /// Makes a context, and makes it current.
    pub(crate) fn new(target: Target) -> Result<(Self, glow::Context)> {
        let opened = match target.window.clone() {
            Some(window) => Self::on_window(&window, target),
            None => Self::off_screen(&target),
        };
        let context = opened
            .map_err(|cause| RenderError::NoDevice { renderer: "gl1", cause: cause.to_string() })?;
        let display = context.config.display();
        // SAFETY: the context is current, and the addresses come from its own display.
        let api = unsafe {
            glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
        };
        Ok((context, api))
    }

    fn on_window(window: &Arc<dyn Window>, target: Target) -> Attempt<Self> {
        let handle = window.window_handle()?.as_raw();
        let preference = cfg_select! {
            windows => DisplayApiPreference::WglThenEgl(Some(handle)),
            target_os = "macos" => DisplayApiPreference::Cgl,
            _ => DisplayApiPreference::Egl,
        };
        // SAFETY: `target` keeps the window, and so its display, for as long as the context.
        let display = unsafe { Display::new(window.display_handle()?.as_raw(), preference)? };
        let mut context = Self::on_display(&display, Some(handle), target)?;
        context.open_surface()?;
        Ok(context)
    }

    #[cfg(not(target_os = "macos"))]
    fn off_screen(target: &Target) -> Attempt<Self> {
        use glutin::api::egl;

        let open = |device| -> Attempt<Self> {
            // SAFETY: no native display is passed, so none has to stay alive.
            let display = unsafe { egl::display::Display::with_device(&device, None)? };
            let context = Self::on_display(&Display::Egl(display), None, target.clone())?;
            context.bind()?;
            Ok(context)
        };
        let mut outcome = Err("EGL lists no device".into());
        for device in egl::device::Device::query_devices()? {
            outcome = outcome.or_else(|_| open(device));
        }
        outcome
    }

    #[cfg(target_os = "macos")]
    fn off_screen(_: &Target) -> Attempt<Self> {
        Err("drawing with no window needs EGL, which macOS lacks".into())
    }

    fn on_display(
        display: &Display,
        window: Option<RawWindowHandle>,
        target: Target,
    ) -> Attempt<Self> {
        let template =
            ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let template = match window {
            Some(window) => template.compatible_with_native_window(window),
            None => template.with_surface_type(ConfigSurfaceTypes::empty()),
        };
        // Desktop GL 2.1 runs the same shaders where there is no ES.
        let es = (Api::GLES2, ContextApi::Gles(Some(Version::new(2, 0))));
        let desktop = (Api::OPENGL, ContextApi::OpenGl(Some(Version::new(2, 1))));
        let create = |(bit, api), robustness| -> Attempt<_> {
            // SAFETY: the window in the template is kept by `target`.
            let configs = unsafe { display.find_configs(template.clone().with_api(bit).build())? };
            // Alpha in a window would let the desktop show through.
            let config = configs
                .filter(|config| !config.float_pixels())
                .min_by_key(|config| {
                    (config.num_samples(), !has_byte_channels(config), config.alpha_size())
                })
                .ok_or("no pixel format suits the target")?;
            let attributes =
                ContextAttributesBuilder::new().with_context_api(api).with_robustness(robustness);
            // SAFETY: as above.
            let context = unsafe { display.create_context(&config, &attributes.build(window))? };
            Ok((context.treat_as_possibly_current(), config))
        };
        // Only a robust context says that it was lost.
        let (context, config) = create(es, Robustness::RobustLoseContextOnReset)
            .or_else(|_| create(es, Robustness::NotRobust))
            .or_else(|_| create(desktop, Robustness::NotRobust))?;
        Ok(Self { surface: None, context, config, target })
    }

    fn open_surface(&mut self) -> Attempt<()> {
        let Some(window) = &self.target.window else { return Ok(()) };
        let [width, height] = sides(self.target.size);
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new()
            .with_srgb(Some(false))
            .build(window.window_handle()?.as_raw(), width, height);
        // A window takes one surface at a time.
        if self.surface.take().is_some() {
            self.context.make_not_current_in_place()?;
        }
        // SAFETY: `target` keeps the window, and is dropped after the surface.
        let surface =
            unsafe { self.config.display().create_window_surface(&self.config, &attributes)? };
        self.context.make_current(&surface)?;
        let interval = if self.target.vsync {
            SwapInterval::Wait(NonZeroU32::MIN)
        } else {
            SwapInterval::DontWait
        };
        // A driver that cannot change its interval still draws.
        _ = surface.set_swap_interval(&self.context, interval);
        self.surface = Some(surface);
        Ok(())
    }

    fn bind(&self) -> glutin::error::Result<()> {
        match (&self.surface, &self.context) {
            (Some(surface), context) => context.make_current(surface),
            #[cfg(not(target_os = "macos"))]
            (None, PossiblyCurrentContext::Egl(context)) => context.make_current_surfaceless(),
            #[allow(unreachable_patterns, reason = "that depends on the platform and on features")]
            (None, _) => Err(ErrorKind::BadSurface.into()),
        }
    }

    /// Makes this the thread's context again, as another renderer may have taken its place.
    pub(crate) fn make_current(&self) -> Result {
        if self.context.is_current() { Ok(()) } else { self.bind().map_err(lost) }
    }

    pub(crate) fn resize(&mut self, size: UVec2) {
        self.target.size = size;
        if let Some(surface) = &self.surface {
            let [width, height] = sides(size);
            surface.resize(&self.context, width, height);
        }
    }

    pub(crate) fn show(&mut self) -> Result {
        match self.surface.as_ref().map(|surface| surface.swap_buffers(&self.context)) {
            None | Some(Ok(())) => Ok(()),
            Some(Err(error)) if error.error_kind() == ErrorKind::ContextLost => Err(lost(error)),
            Some(Err(_)) => self.open_surface().map_err(lost),
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // While the context is current, the driver keeps its surface, and the window takes no other.
        if self.context.is_current() {
            _ = self.context.make_not_current_in_place();
        }
    }
}

fn has_byte_channels(config: &Config) -> bool {
    matches!(
        config.color_buffer_type(),
        Some(glutin::config::ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 })
    )
}

fn sides(size: UVec2) -> [NonZeroU32; 2] {
    size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
}

fn lost(cause: impl ToString) -> RenderError {
    RenderError::Lost(cause.to_string())
}

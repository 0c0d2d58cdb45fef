use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use glam::{UVec2, Vec2};
use greenroom_abstractions::{InputEvent, Panic, Result, Target};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size},
    error::EventLoopError,
    event::{ElementState, MouseScrollDelta, TouchPhase, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

use super::keys;
use crate::{HostError, Session, host::Launch};

/// How often a game that cannot be seen wakes to tick.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);

/// How far a touchpad scrolls for one line of a wheel, in logical pixels.
const PIXELS_A_LINE: f32 = 40.0;

pub(super) fn play(launch: Launch) -> Result {
    // winit panics when the X keyboard library is missing.
    let events =
        Panic::catch(|| Ok(event_loop())).map_err(|panic| HostError::Window(panic.to_string()))?;
    let events = events.map_err(|error| HostError::NoDisplay(without_place(&error)))?;
    let mut app = App { launch: Some(launch), open: None, result: Ok(()) };
    let ran = events.run_app(&mut app).map_err(|error| HostError::Window(without_place(&error)));
    app.result.and(ran.map_err(Into::into))
}

fn event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // A test never runs on the main thread, and neither X11 nor Wayland minds.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    builder.build()
}

/// winit begins its messages with a place in its own source.
fn without_place(error: &impl ToString) -> String {
    let text = error.to_string();
    let message = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    message.map_or(text.as_str(), |(_, message)| message).to_owned()
}

struct App {
    launch: Option<Launch>,
    open: Option<Open>,
    result: Result,
}

struct Open {
    session: Session,
    window: Arc<Window>,
    /// Its size, as last reported. winit panics if asked for it after another program destroys it.
    pixels: UVec2,
    last_frame: Instant,
    /// The least time between frames, unless they run flat out.
    frame_time: Option<Duration>,
    is_occluded: bool,
    has_focus: bool,
    layout: keys::Layout,
    #[cfg(feature = "devtools")]
    keyboard: super::keystrokes::Keyboard,
    #[cfg(feature = "gamepads")]
    gamepads: Option<super::gamepads::Gamepads>,
}

impl App {
    /// Acts on the open window, and closes it when the game is over or has failed.
    fn with_open(&mut self, events: &ActiveEventLoop, act: impl FnOnce(&mut Open) -> Result) {
        let Some(open) = &mut self.open else { return };
        let played = act(open);
        if super::signals::have_come() {
            open.session.frame.game.quit();
        }
        if let Some(open) = self.open.take_if(|open| played.is_err() || open.session.is_over()) {
            self.result = open.session.end(played);
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.launch.take().map(|launch| Open::new(launch, events)) {
            Some(Ok(open)) => self.open = Some(open),
            Some(Err(error)) => {
                self.result = Err(error);
                events.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_open(events, |open| open.handle(event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.with_open(events, |open| open.schedule(events));
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        // The system can end the loop without closing the window, as a Mac's Quit does.
        self.with_open(events, |open| open.handle(WindowEvent::CloseRequested));
    }
}

impl Open {
    fn new(launch: Launch, events: &ActiveEventLoop) -> Result<Self> {
        let UVec2 { x, y } = launch.size;
        let size: Size = match launch.flags.size {
            Some(_) => PhysicalSize::new(x, y).into(),
            None => LogicalSize::new(x, y).into(),
        };
        // A window system takes a title as a C string.
        let title = launch.module.game.settings().title.replace('\0', " ");
        let window = events
            .create_window(Window::default_attributes().with_title(title).with_inner_size(size));
        let window = Arc::new(window.map_err(|error| HostError::Window(without_place(&error)))?);

        let pixels = to_pixels(window.inner_size());
        let mut target = Target::window(window.clone(), pixels.max(UVec2::ONE));
        target.vsync = !launch.flags.no_vsync;
        let frame_time = target.vsync.then(|| frame_time(&window));
        #[cfg_attr(not(any(feature = "audio", feature = "gamepads")), expect(unused_mut))]
        let mut session = Session::open(launch, target, window.scale_factor() as f32)?;
        #[cfg(feature = "audio")]
        session.open_speakers();
        Ok(Self {
            #[cfg(feature = "gamepads")]
            gamepads: super::gamepads::Gamepads::open(&mut session),
            session,
            pixels,
            last_frame: Instant::now(),
            frame_time,
            window,
            is_occluded: false,
            has_focus: true,
            layout: keys::Layout::default(),
            #[cfg(feature = "devtools")]
            keyboard: Default::default(),
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result {
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.session.frame.game.quit(),
            WindowEvent::Resized(size) => self.pixels = to_pixels(size),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                if !has_focus {
                    self.session.input(InputEvent::FocusLost);
                }
            }
            WindowEvent::Moved(_) => {
                self.frame_time = self.frame_time.map(|_| frame_time(&self.window))
            }
            other => {
                self.learn_layout(&other);
                if let Some(event) = input(&other, self.window.scale_factor() as f32) {
                    self.session.input(event);
                }
                #[cfg(feature = "devtools")]
                self.keyboard.handle(&other, &self.window, &mut self.session.tools.overlay);
            }
        }
        Ok(())
    }

    fn learn_layout(&mut self, event: &WindowEvent) {
        // Labels are recorded, and would give away what is typed into the palette.
        #[cfg(feature = "devtools")]
        if self.session.tools.overlay.has_keyboard() {
            return;
        }
        if let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event {
            self.layout.handle(event).into_iter().for_each(|label| self.session.input(label));
        }
    }

    /// Asks for the next frame if it is due, or else sleeps until it is.
    fn schedule(&mut self, events: &ActiveEventLoop) -> Result {
        let is_hidden = self.is_hidden();
        let due = self.last_frame
            + if is_hidden { HIDDEN_FRAME } else { self.frame_time.unwrap_or_default() };
        if Instant::now() < due {
            events.set_control_flow(ControlFlow::WaitUntil(due));
            return Ok(());
        }
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + HIDDEN_FRAME));
        if is_hidden {
            // The system sends no redraw to a window that cannot be seen.
            return self.frame();
        }
        self.window.request_redraw();
        Ok(())
    }

    fn frame(&mut self) -> Result {
        let is_hidden = self.is_hidden();
        if !is_hidden {
            // Waiting for the frame takes a whole drag's worth of resize events as one.
            self.session.resize(self.pixels, self.window.scale_factor() as f32)?;
        }
        #[cfg(feature = "gamepads")]
        self.gamepads.iter_mut().for_each(|it| it.poll(self.has_focus, &mut self.session));
        let now = Instant::now();
        self.session.advance_by(now - std::mem::replace(&mut self.last_frame, now), !is_hidden)?;
        #[cfg(feature = "gamepads")]
        self.gamepads.iter_mut().for_each(|it| it.rumble(self.has_focus, &mut self.session));
        Ok(())
    }

    fn is_hidden(&self) -> bool {
        self.is_occluded
            || self.window.is_minimized() == Some(true)
            || self.pixels.min_element() == 0
    }
}

fn to_pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

/// A little under the display's own, so that vsync sets the pace where there is one.
fn frame_time(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(900) / millihertz.filter(|&rate| rate > 0).unwrap_or(60_000)
}

fn input(event: &WindowEvent, scale: f32) -> Option<InputEvent> {
    let edge = |state| match state {
        ElementState::Pressed => InputEvent::Pressed,
        ElementState::Released => InputEvent::Released,
    };
    let place = |at: PhysicalPosition<f64>| Vec2::new(at.x as f32, at.y as f32) / scale;
    match *event {
        // Keys that were already down when the window gained focus were not meant for it.
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
            keys::key(event.physical_key).map(|key| edge(event.state)(key.into()))
        }
        WindowEvent::MouseInput { state, button, .. } => keys::mouse(button).map(edge(state)),
        WindowEvent::CursorMoved { position, .. } => {
            Some(InputEvent::PointerMoved(place(position)))
        }
        WindowEvent::Touch(touch) => Some(match touch.phase {
            TouchPhase::Started | TouchPhase::Moved => {
                InputEvent::Touched(touch.id, place(touch.location))
            }
            TouchPhase::Ended | TouchPhase::Cancelled => InputEvent::Lifted(touch.id),
        }),
        WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / scale / PIXELS_A_LINE,
        })),
        _ => None,
    }
}

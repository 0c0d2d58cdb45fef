use std::sync::Arc;

use winit::window::Window;

/// The system's clipboard. A failure costs one copy or paste, and is logged.
pub(super) enum Clipboard {
    /// It is opened when it is first used, since on X11 that starts a thread.
    Usual(Option<arboard::Clipboard>),
    /// Wayland gives the clipboard only to the connection that has the keyboard.
    #[cfg(all(target_os = "linux", feature = "wayland"))]
    Wayland {
        clipboard: smithay_clipboard::Clipboard,
        /// Last, so that the connection outlives what uses it.
        _window: Arc<Window>,
    },
}

impl Clipboard {
    pub(super) fn new(window: &Arc<Window>) -> Self {
        Self::on_wayland(window).unwrap_or(Self::Usual(None))
    }

    pub(super) fn read(&mut self) -> Option<String> {
        let read = match self {
            Self::Usual(slot) => {
                open(slot).and_then(|it| it.get_text()).map_err(|it| it.to_string())
            }
            #[cfg(all(target_os = "linux", feature = "wayland"))]
            Self::Wayland { clipboard, .. } => clipboard.load().map_err(|it| it.to_string()),
        };
        // Mostly it is empty, or holds a picture.
        read.inspect_err(|error| log::info!("nothing was pasted: {error}")).ok()
    }

    pub(super) fn write(&mut self, text: String) {
        match self {
            Self::Usual(slot) => {
                if let Err(error) = open(slot).and_then(|it| it.set_text(text)) {
                    log::warn!("nothing was copied: {error}");
                }
            }
            #[cfg(all(target_os = "linux", feature = "wayland"))]
            Self::Wayland { clipboard, .. } => clipboard.store(text),
        }
    }

    #[cfg(all(target_os = "linux", feature = "wayland"))]
    #[expect(unsafe_code, reason = "winit lends its connection only as a pointer")]
    fn on_wayland(window: &Arc<Window>) -> Option<Self> {
        use greenroom_abstractions::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the window keeps its connection open, and is dropped after the clipboard.
        let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
        Some(Self::Wayland { clipboard, _window: window.clone() })
    }

    #[cfg(not(all(target_os = "linux", feature = "wayland")))]
    fn on_wayland(_: &Arc<Window>) -> Option<Self> {
        None
    }
}

fn open(slot: &mut Option<arboard::Clipboard>) -> Result<&mut arboard::Clipboard, arboard::Error> {
    match slot {
        Some(clipboard) => Ok(clipboard),
        None => Ok(slot.insert(arboard::Clipboard::new()?)),
    }
}

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WebWindowHandle, WindowHandle,
};

/// The canvas whose `data-raw-handle` is this number.
#[derive(Debug)]
pub(super) struct Canvas(pub(super) u32);

impl HasWindowHandle for Canvas {
    #[expect(unsafe_code, reason = "a window handle cannot be made without it")]
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: A web handle is only a number, which a renderer looks up and may fail to find.
        Ok(unsafe { WindowHandle::borrow_raw(WebWindowHandle::new(self.0).into()) })
    }
}

impl HasDisplayHandle for Canvas {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}

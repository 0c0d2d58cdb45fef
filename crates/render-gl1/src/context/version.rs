//! Refusing a driver that is too old, before a call that it lacks would panic.

use std::ffi::{CStr, CString, c_char};

use glow::HasContext;
use glutin::{display::Display, prelude::*};

use super::Attempt;

pub(super) const NEEDED: &str = "OpenGL ES 2.0, or OpenGL 2.1 with framebuffer objects";

/// The calls of the current context, which is of this display. Some drivers give an older context
/// than was asked for, as Windows does when no GPU's driver is installed.
pub(super) fn load(display: &Display) -> Attempt<glow::Context> {
    // glow panics on a version that it cannot read, so that is looked at first.
    let version = text(display, glow::VERSION).ok_or("the driver does not tell its version")?;
    if !is_new_enough(&version) {
        return Err(format!("the driver has only version {version}").into());
    }
    let suffix = instancing_suffix(display, &version);
    let address = |name: &CStr| {
        let is_instancing = [c"glDrawElementsInstanced", c"glVertexAttribDivisor"].contains(&name);
        let suffix = if is_instancing { suffix } else { "" };
        let name = CString::new([name.to_bytes(), suffix.as_bytes()].concat());
        name.map_or(std::ptr::null(), |name| display.get_proc_address(&name))
    };
    // SAFETY: the context is current, and the addresses come from its own display.
    let api = unsafe { glow::Context::from_loader_function_cstr(address) };
    let has_framebuffers = api.version().is_embedded
        || api.version().major >= 3
        || api.supported_extensions().contains("GL_ARB_framebuffer_object");
    if !has_framebuffers {
        return Err(format!("version {version} lacks GL_ARB_framebuffer_object").into());
    }
    Ok(api)
}

/// ES 2.0 has the calls for instancing only under an extension's names, which glow does not try.
fn instancing_suffix(display: &Display, version: &str) -> &'static str {
    let extensions = version.starts_with("OpenGL ES 2").then(|| text(display, glow::EXTENSIONS));
    let extensions = extensions.flatten().unwrap_or_default();
    let has = |vendor: &&str| extensions.contains(&format!("GL_{vendor}_instanced_arrays"));
    ["EXT", "ANGLE"].into_iter().find(has).unwrap_or("")
}

fn text(display: &Display, name: u32) -> Option<String> {
    type GetString = unsafe extern "system" fn(u32) -> *const c_char;
    let address = display.get_proc_address(c"glGetString");
    // SAFETY: the address is null, or of `glGetString`, which has this type.
    let get_string = unsafe { std::mem::transmute::<*const _, Option<GetString>>(address) }?;
    // SAFETY: the context is current, and GL gives null or a string that outlives it.
    unsafe {
        let text = get_string(name);
        (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
    }
}

fn is_new_enough(version: &str) -> bool {
    let (numbers, least) = match version.strip_prefix("OpenGL ES ") {
        Some(numbers) => (numbers, (2, 0)),
        None => (version, (2, 1)),
    };
    let mut numbers = numbers.split(['.', ' ']).map_while(|number| number.parse::<u32>().ok());
    numbers.next().zip(numbers.next()).is_some_and(|found| found >= least)
}

#[cfg(test)]
mod tests {
    use super::is_new_enough;

    #[test]
    fn versions_are_read_as_drivers_write_them() {
        let new = ["2.1 Mesa 22.3.6", "4.1 Metal - 88", "4.6.0 NVIDIA 535.54", "OpenGL ES 2.0 a"];
        assert_eq!(new.map(is_new_enough), [true; 4]);
        let old = ["1.1.0", "2.0.0 - Build 8.14", "OpenGL ES-CM 1.1", "OpenGL ES 1.1 Mesa", ""];
        assert_eq!(old.map(is_new_enough), [false; 5]);
    }
}

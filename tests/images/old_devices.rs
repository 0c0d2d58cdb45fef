//! Runs gl1's tests again as Mesa pretends to be an ES 2.0 device or a Mac. Mesa reads its
//! variables once, so each pretence needs a process.

use std::{any::Any, process::Command};

use greenroom_abstractions::RenderError;
use greenroom_render_gl1::{Gl1, glow::HasContext};
use greenroom_tests::{in_own_process, skip};

use crate::rig::{Device, SIZE, rigs};

const EMULATED: &str = "GREENROOM_TEST_DEVICE";
const BARE: &str = "bare ES 2.0";
const WITH_A_DEVICE: [&str; 2] = ["--skip", "arranging"];
const OPTIONAL: [&str; 13] = [
    "GL_ANGLE_instanced_arrays",
    "GL_EXT_color_buffer_float",
    "GL_EXT_color_buffer_half_float",
    "GL_EXT_instanced_arrays",
    "GL_EXT_sRGB",
    "GL_OES_depth24",
    "GL_OES_depth_texture",
    "GL_OES_element_index_uint",
    "GL_OES_packed_depth_stencil",
    "GL_OES_standard_derivatives",
    "GL_OES_texture_half_float",
    "GL_OES_texture_half_float_linear",
    "GL_OES_vertex_array_object",
];

/// What Mesa is told to offer, and the version that it then reports.
struct Api {
    es: &'static str,
    desktop: &'static str,
    reported: &'static str,
}

const ES_2: Api = Api { es: "2.0", desktop: "1.1", reported: "OpenGL ES 2.0" };
const CORE: Api = Api { es: "1.1", desktop: "4.1FC", reported: "4.1 (Core Profile)" };

/// The device that this process pretends to have.
pub(crate) fn emulated() -> Option<String> {
    std::env::var(EMULATED).ok()
}

pub(crate) fn is_es_2() -> bool {
    emulated().is_some_and(|device| device.contains("ES 2.0"))
}

pub(crate) fn is_bare() -> bool {
    emulated().is_some_and(|device| device == BARE)
}

#[test]
fn gl1_passes_in_es_2_with_its_extensions() {
    run_as("ES 2.0", &ES_2, &[], &WITH_A_DEVICE);
}

#[test]
fn gl1_passes_in_es_2_without_them() {
    run_as(BARE, &ES_2, &OPTIONAL, &WITH_A_DEVICE);
}

/// Without this extension Mesa refuses every texture of an odd size, even the clamped ones that
/// ES 2.0 promises. So it is hidden only from the test of the textures that gl1 has to stretch.
#[test]
fn gl1_repeats_odd_textures_where_the_device_cannot() {
    let tests = ["odd_sizes", "odd_textures"];
    run_as("ES 2.0 with powers of two", &ES_2, &["GL_OES_texture_npot"], &tests);
}

#[test]
fn gl1_passes_on_a_core_profile() {
    run_as("a Core profile", &CORE, &[], &WITH_A_DEVICE);
}

#[test]
fn opengl_1_is_refused_with_a_message() {
    refuses("1.1", "");
}

#[test]
fn opengl_2_without_framebuffers_is_refused_with_a_message() {
    refuses("2.1", "-GL_ARB_framebuffer_object");
}

fn refuses(version: &str, extensions: &str) {
    if emulated().is_some() {
        return;
    }
    let variables = [
        ("MESA_GLES_VERSION_OVERRIDE", "1.1"),
        ("MESA_GL_VERSION_OVERRIDE", version),
        ("MESA_EXTENSION_OVERRIDE", extensions),
    ];
    let open = || match Device::Gl1.open(SIZE).map(|gl1| gl1.device().description.clone()) {
        Ok(other) if !other.contains("Mesa") => skip("only Mesa can pretend to be old"),
        Err(RenderError::NoDevice { cause, .. }) => {
            assert!(cause.contains("needs OpenGL ES 2.0"), "{cause}");
        }
        opened => panic!("{opened:?}"),
    };
    in_own_process(|process| process.envs(variables), open);
}

fn run_as(device: &str, api: &Api, hidden: &[&str], filter: &[&str]) {
    let Some(mut rig) = rigs().next() else { return };
    let description = rig.renderer.device().description.clone();
    match emulated() {
        // This is the child. See that the pretence holds, or the other tests prove nothing.
        Some(emulated) if emulated == device => {
            assert!(description.contains(api.reported), "{description}");
            let gl1: &mut Gl1 = (&mut *rig.renderer as &mut dyn Any).downcast_mut().unwrap();
            let extensions = gl1.gl().unwrap().supported_extensions();
            assert!(hidden.iter().all(|&name| !extensions.contains(name)), "{extensions:?}");
        }
        Some(_) => {}
        None if !description.contains("Mesa") => skip("only Mesa can pretend to be another device"),
        None => {
            let hidden: Vec<_> = hidden.iter().map(|name| format!("-{name}")).collect();
            let output = Command::new(std::env::current_exe().unwrap())
                .args(filter)
                .env(EMULATED, device)
                .env("MESA_GLES_VERSION_OVERRIDE", api.es)
                .env("MESA_GL_VERSION_OVERRIDE", api.desktop)
                .env("MESA_EXTENSION_OVERRIDE", hidden.join(" "))
                .output()
                .unwrap();
            let [stdout, stderr] =
                [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
            assert!(output.status.success(), "{stdout}{stderr}");
        }
    }
}

//! Each failure names its cause and what to do, on standard error alone.

use crate::{fixtures, rig::Folder};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.png("a.png", &fixtures::tiles());
    folder
}

#[test]
fn a_file_that_cannot_be_shown_is_an_error() {
    let folder = folder();
    folder.file("cut.png", &std::fs::read(folder.path("a.png")).unwrap()[..50]);
    folder.file("notes.txt", "").file("data.json", "[]");
    folder.file("triangle.gltf", fixtures::triangle().0);
    folder.file("beep.wav", fixtures::wav());
    folder.file("maps/a.tmx", fixtures::map("../set.tsx", ""));
    for (file, cause, remedy) in [
        ("gone.png", "cannot open `gone.png`", "check the path"),
        ("cut.png", "the image is damaged", "export it again"),
        ("triangle.gltf", "there is no `triangle.bin`", "help: "),
        ("maps", "`maps` is not a file", "name one file"),
        ("maps/a.tmx", "`../set.tsx` is outside the asset root", "`--assets` names another"),
        ("notes.txt", "is of no known kind", "`view` shows images"),
        ("beep.wav", "is a sound, so there is nothing to show", "`view` shows images"),
        ("data.json", "is a data file", "`view` shows images"),
    ] {
        let run = folder.run(&format!("view {file} --headless --frames 1"));
        run.exits(1).prints("").says(&[file.trim_start_matches("maps/"), cause, remedy]);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = folder();
    for (line, cause, remedy) in [
        ("view a.png --headles", "unexpected argument '--headles'", "'--headless'"),
        ("view a.png --size 0x10", "a size cannot be 0", "at least 1 pixel"),
        ("view a.png --renderer gl3", "invalid value 'gl3'", "gl1, gl2"),
        ("check", "<PATH>", "Usage"),
        ("pipeline order render", "<FILE>", "Usage"),
        ("veiw a.png", "unrecognized subcommand", "'view'"),
    ] {
        folder.run(line).exits(2).prints("").says(&[cause, remedy]);
    }
}

#[test]
fn a_size_past_the_limit_gives_the_limit() {
    let run = folder().run("view a.png --headless --frames 1 --size 100000x10");
    run.exits(1).prints("").says(&["cannot be 100000x10 pixels", "each side must be from 1 to"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_points_to_headless() {
    let run = folder().run("view a.png --frames 1");
    run.exits(1).prints("").says(&["there is no display", "--headless"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_device_gives_each_renderer_s_reason() {
    let no_drivers = &[("WGPU_BACKEND", "gl"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")];
    let run = folder().run_with(no_drivers, "view a.png --headless --frames 1");
    run.exits(1).prints("").says(&["install your GPU's driver"]);
    run.says_once(&["gl1 found no usable graphics device", "gl2 found no usable graphics device"]);
}

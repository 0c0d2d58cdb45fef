use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
    sync::OnceLock,
};

use greenroom::media::Image;
use greenroom_tests::{or_skip, read_png, write_png};
use tempfile::TempDir;

pub(crate) type Env = &'static [(&'static str, &'static str)];

/// The working folder of one test.
pub(crate) struct Folder(TempDir);

/// What a run of the binary did.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn png(&self, name: &str, image: &Image) -> &Self {
        write_png(self.path(name), image);
        self
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.run_with(&[], line)
    }

    /// Runs the binary, with no display, on the words of `line`. No run may panic.
    pub(crate) fn run_with(&self, env: Env, line: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "RUST_LOG", "WGPU_BACKEND"] {
            command.env_remove(name);
        }
        command.env("NO_COLOR", "1").envs(env.iter().copied()).stdin(Stdio::null());
        let output = command.args(line.split_whitespace()).current_dir(&self.0).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Run { status: output.status.code(), out, err }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.err);
        self
    }

    /// All of standard output.
    #[track_caller]
    pub(crate) fn prints(&self, result: &str) -> &Self {
        assert_eq!(self.out, result, "{}", self.err);
        self
    }

    /// Each of these is on standard error.
    #[track_caller]
    pub(crate) fn says(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.err.contains(part), "no {part:?} in:\n{}", self.err);
        }
        self
    }

    /// Each of these is there exactly once.
    #[track_caller]
    pub(crate) fn says_once(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert_eq!(self.err.matches(part).count(), 1, "{part:?} in:\n{}", self.err);
        }
        self
    }
}

/// A renderer on one kind of device.
pub(crate) struct Device {
    pub(crate) name: &'static str,
    renderer: &'static str,
    env: Env,
    /// Why it cannot be used here.
    found: OnceLock<Result<(), String>>,
}

pub(crate) static GL1: Device = Device::new("gl1", "gl1", &[]);
pub(crate) static GL2: Device = Device::new("gl2", "gl2", &[]);
pub(crate) static GL2_ON_GL: Device = Device::new("gl2 on GL", "gl2", &[("WGPU_BACKEND", "gl")]);

impl Device {
    const fn new(name: &'static str, renderer: &'static str, env: Env) -> Self {
        Self { name, renderer, env, found: OnceLock::new() }
    }

    /// Skips the test if the device is missing. Any other failure is left for the test to find.
    pub(crate) fn is_there(&self) -> bool {
        let found = self.found.get_or_init(|| {
            let folder = Folder::new();
            let run = self.run(folder.png("a.png", &crate::fixtures::red()), "a.png");
            if run.err.contains("greenroom::render::no_device") { Err(run.err) } else { Ok(()) }
        });
        or_skip(found.as_ref()).is_some()
    }

    /// Views a file off screen, and gives the screenshot.
    #[track_caller]
    pub(crate) fn view(&self, folder: &Folder, args: &str) -> (Image, Run) {
        let run = self.run(folder, args);
        run.exits(0).prints("").says(&[&format!("drawing with {}", self.renderer)]);
        (read_png(folder.path("shot.png")), run)
    }

    fn run(&self, folder: &Folder, args: &str) -> Run {
        let flags = format!("--headless --renderer {} --screenshot shot.png", self.renderer);
        folder.run_with(self.env, &format!("view {args} {flags}"))
    }
}

#[track_caller]
pub(crate) fn assert_says(text: impl ToString, part: &str) {
    assert!(text.to_string().contains(part), "no `{part}` in: {}", text.to_string());
}

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use glam::UVec2;
use greenroom_media::Image;
use tempfile::TempDir;
use x11rb::{
    connection::Connection,
    protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, Window},
    rust_connection::RustConnection,
};

use crate::{or_skip, program::Process};

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// An X server of the test's own, which starts with no window manager.
pub struct XServer {
    pub(crate) display: String,
    pub(crate) connection: RustConnection,
    /// The desktop's programs, and the folder for their settings.
    pub(crate) programs: Vec<Process>,
    pub(crate) home: TempDir,
    _process: Process,
}

impl XServer {
    /// Starts one, or skips the test if a tool is missing.
    pub fn start() -> Option<Self> {
        let xdotool = Command::new("xdotool").env_remove("DISPLAY").output();
        or_skip(xdotool.map_err(|error| format!("xdotool: {error}")))?;
        let xvfb = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1400x600x24", "-nolisten", "tcp"])
            // It ends with its last client, so it cannot outlive even a test that is killed.
            .arg("-terminate")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut process = Process(or_skip(xvfb.map_err(|error| format!("Xvfb: {error}")))?);

        let output = BufReader::new(process.0.stdout.take().expect("its output is piped"));
        let number = output.lines().map_while(|line| line.ok()).next().expect("Xvfb starts");
        let display = format!(":{number}");
        let (connection, _) = RustConnection::connect(Some(&display)).expect("Xvfb answers");
        let home = TempDir::new().expect("there is a temporary folder");
        Some(Self { display, connection, programs: Vec::new(), home, _process: process })
    }

    /// Makes a game open its window here, with so many pixels to a logical pixel.
    pub fn adopt<'a>(&self, game: &'a mut Command, scale: f32) -> &'a mut Command {
        game.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        game.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET")
    }

    /// Gives the keyboard a layout, such as `de`, or skips the test if the tool is missing.
    pub fn set_layout(&self, layout: &str) -> Option<()> {
        let set = Command::new("setxkbmap").env("DISPLAY", &self.display).arg(layout).status();
        assert!(or_skip(set.map_err(|error| format!("setxkbmap: {error}")))?.success());
        Some(())
    }

    /// Runs xdotool, and gives what it prints.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        let mut command = Command::new("xdotool");
        let ran = command.env("DISPLAY", &self.display).args(words.split(' ')).output();
        let ran = ran.expect("xdotool starts");
        assert!(ran.status.success(), "xdotool {words}: {}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8_lossy(&ran.stdout).trim().to_owned()
    }

    /// The top left of the screen, which is where a window opens.
    pub fn shows(&self, size: UVec2) -> Image {
        let read = || -> Result<Image> {
            let root = self.root();
            let (width, height) = (size.x.try_into()?, size.y.try_into()?);
            let asked =
                self.connection.get_image(ImageFormat::Z_PIXMAP, root, 0, 0, width, height, !0);
            let bgrx = asked?.reply()?.data;
            Ok(Image::new(
                size,
                bgrx.chunks(4).flat_map(|it| [it[2], it[1], it[0], 255]).collect(),
            )?)
        };
        read().expect("the screen can be read")
    }

    /// Sends what a window manager sends when the close button is clicked.
    pub fn close(&self, window: Window) {
        let send = || -> Result {
            let delete = [self.atom("WM_DELETE_WINDOW")?, 0, 0, 0, 0];
            let event = ClientMessageEvent::new(32, window, self.atom("WM_PROTOCOLS")?, delete);
            Ok(self.connection.send_event(false, window, EventMask::NO_EVENT, event)?.check()?)
        };
        send().expect("the window can be asked to close");
    }

    /// The window that is the whole screen.
    pub fn root(&self) -> Window {
        self.connection.setup().roots[0].root
    }

    pub(crate) fn atom(&self, name: &str) -> Result<u32> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }
}

//! The programs that make an X server a desktop, and what they can see of a window.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use glam::UVec2;
use x11rb::protocol::{
    xfixes::ConnectionExt as _,
    xproto::{AtomEnum, ConnectionExt as _, Window},
};

use crate::{XServer, or_skip, program::Process, until, x_server::Result};

impl XServer {
    /// Starts Openbox, without which nothing goes to full screen, or skips the test.
    pub fn start_window_manager(&mut self) -> Option<()> {
        self.launch(Command::new("openbox").arg("--sm-disable"))?;
        until("Openbox runs", || self.property(self.root(), "_NET_CLIENT_LIST").is_some());
        Some(())
    }

    /// Starts uim with its Korean engine, which Shift+Space switches on, or skips the test. Gives the
    /// environment by which a game finds it.
    pub fn start_input_method(&mut self) -> Option<[(&'static str, String); 3]> {
        // uim serves no program in the locale `C.UTF-8`, which may be the only one installed.
        let (locale, folder) = ("ko_KR.UTF-8", self.home.path());
        std::os::unix::fs::symlink("/usr/lib/locale/C.utf8", folder.join(locale))
            .expect("the folder can be written to");
        let variables = [
            ("LOCPATH", folder.display().to_string()),
            ("LC_ALL", locale.into()),
            ("XMODIFIERS", "@im=uim".into()),
        ];
        let mut uim = Command::new("uim-xim");
        // The last variable keeps the user's own settings out.
        self.launch(uim.arg("--engine=byeoru").envs(variables.clone()).env("LIBUIM_VANILLA", "2"))?;
        until("uim runs", || self.property(self.root(), "XIM_SERVERS").is_some());
        Some(variables)
    }

    /// Has another program offer this text on the clipboard, or skips the test.
    pub fn copy(&mut self, text: &str) -> Option<()> {
        let xsel =
            self.launch(Command::new("xsel").args(["--clipboard", "--input", "--nodetach"]))?;
        let mut input = xsel.0.stdin.take().expect("its input is piped");
        input.write_all(text.as_bytes()).expect("xsel takes the text");
        drop(input);
        until("the text is on the clipboard", || self.paste() == text);
        Some(())
    }

    /// What another program finds on the clipboard.
    pub fn paste(&self) -> String {
        let mut xsel = Command::new("xsel");
        let read = xsel.env("DISPLAY", &self.display).args(["--clipboard", "--output"]).output();
        String::from_utf8_lossy(&read.expect("xsel starts").stdout).into()
    }

    /// The bytes of a window's property, if it has that.
    pub fn property(&self, window: Window, name: &str) -> Option<Vec<u8>> {
        let read = || -> Result<_> {
            let (name, any) = (self.atom(name)?, AtomEnum::ANY);
            Ok(self.connection.get_property(false, window, name, any, 0, 1 << 20)?.reply()?)
        };
        read().ok().filter(|reply| reply.type_ != x11rb::NONE).map(|reply| reply.value)
    }

    /// A window's size, in pixels.
    pub fn size_of(&self, window: Window) -> UVec2 {
        let read = || -> Result<_> { Ok(self.connection.get_geometry(window)?.reply()?) };
        let geometry = read().expect("the window is there");
        UVec2::new(geometry.width.into(), geometry.height.into())
    }

    /// The hotspot of the cursor that is shown, and its pixels as premultiplied ARGB.
    pub fn cursor(&self) -> ([u16; 2], Vec<u32>) {
        let read = || -> Result<_> {
            self.connection.xfixes_query_version(4, 0)?.reply()?;
            Ok(self.connection.xfixes_get_cursor_image()?.reply()?)
        };
        let cursor = read().expect("the cursor can be read");
        ([cursor.xhot, cursor.yhot], cursor.cursor_image)
    }

    fn launch(&mut self, command: &mut Command) -> Option<&mut Process> {
        let folders = ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"];
        command.env("DISPLAY", &self.display).envs(folders.map(|name| (name, self.home.path())));
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let child = child.map_err(|error| format!("{}: {error}", command.get_program().display()));
        self.programs.push(Process(or_skip(child)?));
        self.programs.last_mut()
    }
}

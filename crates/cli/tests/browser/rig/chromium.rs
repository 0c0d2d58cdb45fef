//! Headless Chromium, and the DevTools protocol over a pipe.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;

/// This only keeps a hang from lasting for ever.
pub(super) const PATIENCE: Duration = Duration::from_secs(3 * 60);

const FLAGS: [&str; 13] = [
    "--headless",
    "--remote-debugging-pipe",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    // Pages of its own, which nobody sees, would be most of the work of starting it.
    "--no-startup-window",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// Chromium talks on descriptors 3 and 4, and will not start as root with its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
    exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

pub(super) struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    calls: u64,
    /// What the pages have logged or thrown.
    pub(super) console: Vec<String>,
    _profile: TempDir,
}

impl Chromium {
    pub(super) fn start(flags: &[&str]) -> Result<Self, &'static str> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let names = ["chromium", "chromium-browser", "google-chrome"];
        let mut programs =
            std::env::split_paths(&path).flat_map(|it| names.map(|name| it.join(name)));
        let program = programs.find(|it| it.is_file()).ok_or("there is no chromium on the PATH")?;

        let profile = TempDir::new().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh"]).arg(program).args(FLAGS).args(flags);
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();

        let (sender, messages) = mpsc::channel();
        let mut texts =
            BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || {
            texts
                .try_for_each(|text| sender.send(serde_json::from_slice(&text).unwrap_or_default()))
        });
        Ok(Self { process, messages, calls: 0, console: Vec::new(), _profile: profile })
    }

    /// Calls a method of a tab's session, or with no session one of the browser.
    pub(super) fn call(
        &mut self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<Value, String> {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = session {
            call["sessionId"] = session.into();
        }
        let pipe = self.process.stdin.as_mut().ok_or("the pipe is closed")?;
        pipe.write_all(format!("{call}\0").as_bytes()).map_err(|error| error.to_string())?;
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).map_err(|it| it.to_string())?;
            if message["id"] == self.calls {
                let error = message.get("error").map(Value::to_string);
                return error.map_or(Ok(message["result"].take()), Err);
            }
            self.note(&message);
        }
    }

    fn note(&mut self, event: &Value) {
        let params = &event["params"];
        let (kind, text) = match event["method"].as_str() {
            Some("Runtime.consoleAPICalled") => {
                (params["type"].as_str(), &params["args"][0]["value"])
            }
            Some("Runtime.exceptionThrown") => {
                (Some("uncaught"), &params["exceptionDetails"]["exception"]["description"])
            }
            Some("Log.entryAdded") => {
                (params["entry"]["source"].as_str(), &params["entry"]["text"])
            }
            _ => return,
        };
        let (kind, text) = (kind.unwrap_or_default(), text.as_str().unwrap_or_default());
        self.console.push(format!("{kind}: {text}"));
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Asked like this, it takes its other processes along.
        if self.call(None, "Browser.close", json!({})).is_err() {
            _ = self.process.kill();
        }
        _ = self.process.wait();
    }
}

//! A game from `greenroom new`, running headless under `greenroom dev`.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

const GREENROOM: &str = env!("CARGO_BIN_EXE_greenroom");
pub(crate) const GAME: &str = "src/lib.rs";

/// These only keep a hang from lasting for ever. The first start builds the whole engine.
const START_PATIENCE: Duration = Duration::from_secs(30 * 60);
const PATIENCE: Duration = Duration::from_secs(3 * 60);

pub(crate) struct Workshop {
    pub(crate) folder: PathBuf,
    /// Whether to build in the template's own profile, in which the engine takes much longer.
    pub(crate) is_optimised: bool,
    running: Option<Running>,
    /// How many builds the game has taken or refused, as far as the caller has heard.
    verdicts: usize,
    _turn: File,
}

struct Running {
    dev: Child,
    answers: Receiver<String>,
}

impl Workshop {
    /// Every game is made in the same place, one at a time, so the engine is built only once.
    pub(crate) fn new() -> Self {
        let workshop = Path::new(env!("CARGO_TARGET_TMPDIR")).join("workshop");
        fs::create_dir_all(&workshop).unwrap();
        let turn = File::create(workshop.join("turn.lock")).unwrap();
        turn.lock().unwrap();

        let folder = workshop.join("meadow");
        _ = fs::remove_dir_all(&folder);
        let made = Command::new(GREENROOM).arg("new").arg(&folder).output().unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        Self { folder, is_optimised: false, running: None, verdicts: 0, _turn: turn }
    }

    /// The `greenroom` command, in the game's folder.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(GREENROOM);
        command.current_dir(&self.folder).env("CARGO_TARGET_DIR", self.target());
        command.env("NO_COLOR", "1").env_remove("RUST_LOG");
        if !self.is_optimised {
            command.envs([("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "0")]);
        }
        command
    }

    /// Builds and starts the game, and pauses it in its first scene. Without a device it gives what
    /// the game said.
    pub(crate) fn start(&mut self, flags: &[&str]) -> Result<(), String> {
        let mut command = self.command();
        command
            .args("dev -- --headless --size 160x90 --events events.jsonl --saves saves".split(' '));
        // If this process dies, standard input closes and the game goes on to `quit`.
        command.args(flags).args(["--exec", "pause", "--exec", "-", "--exec", "quit"]);
        let terminal = File::create(self.folder.join("terminal.txt")).unwrap();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(terminal);

        let (mut dev, (sender, answers)) = (command.spawn().unwrap(), mpsc::channel());
        let output = BufReader::new(dev.stdout.take().unwrap());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        (self.running, self.verdicts) = (Some(Running { dev, answers }), 0);

        self.wait_for("the start", START_PATIENCE, |this| {
            let answer = this.running().answers.recv_timeout(Duration::from_millis(200));
            match (answer, this.terminal()) {
                (Ok(_), _) => Some(Ok(())),
                (_, said) if said.contains("greenroom::render::no_device") => Some(Err(said)),
                (Err(RecvTimeoutError::Timeout), said) if !said.contains("does not build") => None,
                (_, said) => panic!("it did not start:\n{said}"),
            }
        })
    }

    /// Ends the game, and `greenroom dev` must end well with it.
    pub(crate) fn quit(&mut self) {
        self.exec("quit");
        let ended = |this: &mut Self| this.running().dev.try_wait().unwrap();
        assert!(self.wait_for("the end", PATIENCE, ended).success(), "{}", self.terminal());
        self.running = None;
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap_or_default()
    }

    pub(crate) fn terminal(&self) -> String {
        self.read("terminal.txt")
    }

    /// Saves a file in one step, so that however slow the machine, no build sees half of it.
    pub(crate) fn write(&self, file: &str, text: &str) {
        let (draft, file) = (self.folder.join("draft"), self.folder.join(file));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&draft, text).unwrap();
        fs::rename(draft, file).unwrap();
    }

    /// Saves a file once, with each first text replaced by the second.
    #[track_caller]
    pub(crate) fn edit(&self, file: &str, changes: &[(&str, &str)]) {
        let edited = changes.iter().fold(self.read(file), |text, (old, new)| {
            assert!(text.contains(old), "no `{old}` in {file}");
            text.replace(old, new)
        });
        self.write(file, &edited);
    }

    /// A command's answer, which may be an error.
    #[track_caller]
    pub(crate) fn ask(&mut self, command: &str) -> Value {
        self.tell(command);
        self.answer()
    }

    /// Sends a command, and does not wait for its answer.
    pub(crate) fn tell(&mut self, command: &str) {
        _ = writeln!(self.running().dev.stdin.as_mut().unwrap(), "{command}");
    }

    #[track_caller]
    pub(crate) fn answer(&mut self) -> Value {
        match self.running().answers.recv_timeout(PATIENCE) {
            Ok(answer) => serde_json::from_str(&answer).unwrap(),
            Err(error) => panic!("no answer: {error}\n{}", self.terminal()),
        }
    }

    #[track_caller]
    pub(crate) fn exec(&mut self, command: &str) -> Value {
        let answer = self.ask(command);
        answer.get("ok").unwrap_or_else(|| panic!("{command}: {answer}")).clone()
    }

    pub(crate) fn events(&self, types: &[&str]) -> Vec<Value> {
        let text = self.read("events.jsonl");
        let events = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.filter(|event| types.iter().any(|wanted| event["type"] == *wanted)).collect()
    }

    /// Waits for the game to take or refuse its next build.
    #[track_caller]
    pub(crate) fn verdict(&mut self) -> Value {
        let next = |this: &mut Self| {
            this.events(&["module:reloaded", "module:rejected"]).get(this.verdicts).cloned()
        };
        let verdict = self.wait_for("a build", PATIENCE, next);
        self.verdicts += 1;
        verdict
    }

    /// Waits for the game to take its next build, and gives the migrations that it took.
    #[track_caller]
    pub(crate) fn reloaded(&mut self) -> Value {
        let mut verdict = self.verdict();
        assert_eq!(verdict["type"], "module:reloaded", "{}", self.terminal());
        verdict["migrations"].take()
    }

    #[track_caller]
    pub(crate) fn wait_for_file(&mut self, file: &str) {
        self.wait_for(file, PATIENCE, |this| this.folder.join(file).exists().then_some(()));
    }

    #[track_caller]
    pub(crate) fn wait_until<T>(
        &mut self,
        what: &str,
        found: impl Fn(&mut Self) -> Option<T>,
    ) -> T {
        self.wait_for(what, PATIENCE, found)
    }

    /// The latest library that cargo built.
    pub(crate) fn library(&self) -> PathBuf {
        self.target().join(format!("debug/{DLL_PREFIX}game{DLL_SUFFIX}"))
    }

    fn target(&self) -> PathBuf {
        self.folder.with_file_name("target")
    }

    fn running(&mut self) -> &mut Running {
        self.running.as_mut().expect("the game has been started")
    }

    #[track_caller]
    fn wait_for<T>(
        &mut self,
        what: &str,
        patience: Duration,
        found: impl Fn(&mut Self) -> Option<T>,
    ) -> T {
        let began = Instant::now();
        loop {
            if let Some(found) = found(self) {
                return found;
            }
            assert!(began.elapsed() < patience, "gave up on {what}:\n{}", self.terminal());
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// After a failure, the game and the compiler must end as well as `greenroom dev`.
impl Drop for Workshop {
    fn drop(&mut self) {
        let Some(Running { dev, .. }) = &mut self.running else { return };
        let id = dev.id().to_string();
        _ = if cfg!(windows) {
            Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output()
        } else {
            Command::new("sh").args(["-c", &format!("kill -s TERM {id}")]).output()
        };
        _ = dev.wait();
    }
}

use std::sync::Mutex;

use greenroom_core::{App, Config, Level, LevelFilter};
use log::{Log, Metadata, Record};

struct Recorder(Mutex<Vec<String>>);

impl Log for Recorder {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        self.0.lock().expect("no logger panicked").push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn each_architecture_has_its_own_log_level() {
    static RECORDER: Recorder = Recorder(Mutex::new(Vec::new()));
    log::set_logger(&RECORDER).unwrap();
    log::set_max_level(LevelFilter::Trace);

    let apps = [LevelFilter::Off, LevelFilter::Warn, LevelFilter::Debug].map(|level| {
        let mut config = Config::default();
        config.log_level = level;
        (level, App::new(config))
    });
    for level in [Level::Warn, Level::Debug, Level::Trace] {
        apps.iter().for_each(|(filter, app)| app.log(level, format_args!("{level} at {filter}!")));
    }
    // Other tests log too.
    let mut lines = RECORDER.0.lock().unwrap().clone();
    lines.retain(|line| line.ends_with('!'));
    assert_eq!(lines, ["WARN at WARN!", "WARN at DEBUG!", "DEBUG at DEBUG!"]);
}

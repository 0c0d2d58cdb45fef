//! What the page does for the game, in `web/greenroom/services.js`.

use log::{Level, LevelFilter, Log, Metadata, Record};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = greenroomPage)]
extern "C" {
    #[wasm_bindgen(js_name = download)]
    fn download_then(path: &str, deliver: JsValue);
    #[wasm_bindgen(catch)]
    pub(crate) fn read(key: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn write(key: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn remove(key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn keys() -> Result<Vec<String>, JsValue>;
    fn log(level: &str, text: &str);
    fn panicked(text: &str);
}

/// Fetches a file of the asset root. An error has its URL.
pub(super) fn download(path: &str, deliver: impl FnOnce(Result<Vec<u8>, String>) + 'static) {
    let deliver = move |bytes: Option<Vec<u8>>, error: Option<String>| {
        deliver(bytes.ok_or_else(|| error.unwrap_or_default()));
    };
    download_then(path, Closure::once_into_js(deliver));
}

/// Sends the log to the console, and errors and panics to the page too.
pub(crate) fn start_logging() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Trace);
    }
    std::panic::set_hook(Box::new(|panic| panicked(&format!("the game {panic}"))));
}

struct Console;

impl Log for Console {
    fn enabled(&self, record: &Metadata) -> bool {
        match record.target().split([':', '_']).next() {
            // A game's own level is its own setting.
            Some("game") => true,
            Some("greenroom") => record.level() <= Level::Info,
            _ => record.level() <= Level::Warn,
        }
    }

    fn log(&self, record: &Record) {
        let level = match record.level() {
            // Another crate's error is followed by ours, if it matters.
            Level::Error if record.target().starts_with("greenroom") => "error",
            Level::Error | Level::Warn => "warn",
            _ => "info",
        };
        if self.enabled(record.metadata()) {
            log(level, &record.args().to_string());
        }
    }

    fn flush(&self) {}
}

//! The sound device of a desktop.
//!
//! When the default changes, cpal's stream follows it on macOS and fails on Windows, which opens a new
//! one. On Linux the sound server moves it.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use kira::backend::{
    Backend, Renderer,
    cpal::cpal::{
        self, ErrorKind, Stream,
        traits::{DeviceTrait, HostTrait, StreamTrait},
    },
};

use crate::watcher::{Devices, Feed, Watcher};

const CHECK_EVERY: Duration = Duration::from_millis(100);
/// The mixer is made at this rate, and is told the device's before it plays.
const USUAL_RATE: u32 = 48_000;

pub(crate) struct Speakers {
    /// Dropping it ends the thread that owns the stream.
    _keep_alive: Option<Sender<()>>,
}

impl Backend for Speakers {
    type Settings = ();
    type Error = String;

    fn setup((): (), _: usize) -> Result<(Self, u32), String> {
        Ok((Self { _keep_alive: None }, USUAL_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), String> {
        let ((keep_alive, alive), (report, opened)) = (mpsc::channel(), mpsc::channel());
        let watch = move || {
            let watcher = Watcher::open(Cpal, renderer, USUAL_RATE);
            _ = report.send(watcher.as_ref().map(drop).map_err(String::clone));
            let (Ok(mut watcher), mut last) = (watcher, Instant::now()) else { return };
            while alive.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let before = std::mem::replace(&mut last, Instant::now());
                watcher.check(last - before);
            }
        };
        std::thread::Builder::new().name("speakers".into()).spawn(watch).map_err(text)?;
        self._keep_alive = Some(keep_alive);
        opened.recv().map_err(text)?
    }
}

struct Cpal;

impl Devices for Cpal {
    type Stream = Stream;

    fn open(&mut self, feed: Feed) -> Result<Stream, String> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or("the system has no default output")?;
        let config = device.default_output_config().map_err(text)?.config();
        feed.set_sample_rate(config.sample_rate);
        let (reader, channels) = (feed.clone(), config.channels);
        let fill = move |samples: &mut [f32], _: &_| reader.fill(samples, channels);
        let on_error = move |error: cpal::Error| match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => feed.fail(),
            _ => feed.falter(),
        };
        let stream = device.build_output_stream(config, fill, on_error, None).map_err(text)?;
        stream.play().map_err(text).map(|()| stream)
    }
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

//! Keeps sound going on whichever device is the default. kira's own backend stops for good if there is
//! no other device at the moment that one goes, and panics if the next one cannot be opened.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use greenroom_abstractions::log;
use kira::backend::Renderer;

/// A stream that asks for nothing for so long is dead, whether or not it says so.
const STALL: Duration = Duration::from_secs(5);
/// So is one that reports errors for so long. ALSA gives the same one for a sound server that has gone,
/// over and over, as it sometimes does once after an underrun.
const FALTER: Duration = Duration::from_millis(500);
/// The wait between two tries doubles up to this. ALSA prints a complaint at each.
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// The system's sound devices.
pub(crate) trait Devices {
    /// Plays for as long as it lives.
    type Stream;

    /// Opens the default device, which takes its samples from the feed.
    fn open(&mut self, feed: Feed) -> Result<Self::Stream, String>;
}

/// The mixer and the sample rate that it runs at, which go from one stream to the next.
type Source = Arc<Mutex<(Renderer, u32)>>;

/// What one stream holds.
#[derive(Clone)]
pub(crate) struct Feed {
    source: Source,
    news: Arc<News>,
}

/// What has happened to a stream since it was last checked.
#[derive(Default)]
struct News {
    was_read: AtomicBool,
    has_faltered: AtomicBool,
    has_failed: AtomicBool,
}

impl Feed {
    /// Call it before the stream starts, since it allocates.
    pub(crate) fn set_sample_rate(&self, sample_rate: u32) {
        let (renderer, rate) = &mut *self.source.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(rate, sample_rate) != sample_rate {
            renderer.on_change_sample_rate(sample_rate);
        }
    }

    pub(crate) fn fill(&self, samples: &mut [f32], channels: u16) {
        self.news.was_read.store(true, Relaxed);
        // Another holds the lock only if this stream has been given up.
        let Ok(mut source) = self.source.try_lock() else { return samples.fill(0.0) };
        source.0.on_start_processing();
        source.0.process(samples, channels);
    }

    /// Reports an error from which the stream may recover.
    pub(crate) fn falter(&self) {
        self.news.has_faltered.store(true, Relaxed);
    }

    /// Reports that the stream must be replaced.
    pub(crate) fn fail(&self) {
        self.news.has_failed.store(true, Relaxed);
    }

    fn of(source: Source) -> Self {
        Self { source, news: Arc::default() }
    }

    /// Mixes for nobody, so that sounds end and the music keeps up with the game.
    fn skip(&self, time: Duration) {
        let sample_rate = self.source.lock().map_or(0, |source| source.1);
        let frames = time.min(STALL).as_secs_f64() * f64::from(sample_rate);
        self.fill(&mut vec![0.0; frames.round() as usize], 1);
    }
}

pub(crate) struct Watcher<D: Devices> {
    devices: D,
    stream: Option<D::Stream>,
    feed: Feed,
    /// The time since the stream was last read or, without one, since the last try.
    idle: Duration,
    /// For how long every check has found an error.
    faltering: Duration,
    /// The time to leave before the next try.
    wait: Duration,
}

impl<D: Devices> Watcher<D> {
    pub(crate) fn open(mut devices: D, renderer: Renderer, rate: u32) -> Result<Self, String> {
        let feed = Feed::of(Arc::new(Mutex::new((renderer, rate))));
        let stream = Some(devices.open(feed.clone())?);
        let (idle, faltering, wait) = Default::default();
        Ok(Self { devices, stream, feed, idle, faltering, wait })
    }

    /// Call it several times a second, with the time since the last call.
    pub(crate) fn check(&mut self, elapsed: Duration) {
        self.idle += elapsed;
        if self.stream.is_none() {
            self.feed.skip(elapsed);
        } else if self.is_alive(elapsed) {
            return;
        } else {
            log::info!("the sound device has gone or changed; sound goes on with the next one");
            self.stream = None;
        }
        if self.idle >= self.wait {
            self.feed = Feed::of(self.feed.source.clone());
            let opened = self.devices.open(self.feed.clone());
            self.stream = opened.inspect_err(|why| log::debug!("no sound device: {why}")).ok();
            (self.idle, self.faltering) = Default::default();
            self.wait = (self.wait * 2).max(elapsed).min(LONGEST_WAIT);
        }
    }

    fn is_alive(&mut self, elapsed: Duration) -> bool {
        let News { was_read, has_faltered, has_failed } = &*self.feed.news;
        if was_read.swap(false, Relaxed) {
            (self.idle, self.wait) = Default::default();
        }
        let has_faltered = has_faltered.swap(false, Relaxed);
        self.faltering = if has_faltered { self.faltering + elapsed } else { Duration::ZERO };
        !has_failed.load(Relaxed) && self.idle < STALL && self.faltering < FALTER
    }
}

#[cfg(test)]
mod tests;

//! Where the mixed sound goes.

use std::convert::Infallible;

use kira::{
    AudioManager, AudioManagerSettings,
    backend::{Backend, Renderer},
    track::{TrackBuilder, TrackHandle},
};
use miette::Diagnostic;
use thiserror::Error;

/// Why there is no sound device to play on.
#[derive(Debug, Error, Diagnostic)]
#[error("there is no sound device: {0}")]
#[diagnostic(code(greenroom::audio::no_speakers))]
pub struct NoSpeakers(String);

pub(crate) enum Output {
    Offline(Box<AudioManager<Offline>>),
    /// The device plays for as long as this lives.
    Speakers {
        _manager: Box<dyn std::any::Any>,
    },
}

impl Output {
    /// Also gives the track that all others feed.
    pub(crate) fn offline(sample_rate: u32) -> (Self, TrackHandle) {
        let Ok((manager, master)) = open::<Offline>(sample_rate.max(1));
        (Self::Offline(manager), master)
    }

    pub(crate) fn speakers() -> Result<(Self, TrackHandle), NoSpeakers> {
        let opened: Result<(Box<AudioManager>, _), _> = cfg_select! {
            any(feature = "speakers", windows, target_os = "macos", target_family = "wasm") => {
                open(Default::default()).map_err(|error: kira::backend::cpal::Error| error.to_string())
            }
            _ => Err("this build lacks the feature `speakers`, which needs ALSA's headers".into()),
        };
        let (manager, master) = opened.map_err(NoSpeakers)?;
        Ok((Self::Speakers { _manager: manager }, master))
    }

    pub(crate) fn render(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        let Self::Offline(manager) = self else { return Vec::new() };
        let Offline { sample_rate, renderer: Some(renderer) } = manager.backend_mut() else {
            return Vec::new();
        };
        let mut frames = vec![[0.0; 2]; (seconds * *sample_rate as f32).round() as usize];
        renderer.on_start_processing();
        renderer.process(frames.as_flattened_mut(), 2);
        frames
    }
}

fn open<B: Backend<Settings: Default>>(
    backend_settings: B::Settings,
) -> Result<(Box<AudioManager<B>>, TrackHandle), B::Error> {
    let mut manager =
        AudioManager::new(AudioManagerSettings { backend_settings, ..Default::default() })?;
    let master =
        manager.add_sub_track(TrackBuilder::new()).expect("a new manager has room for a track");
    Ok((Box::new(manager), master))
}

/// kira's own mock backend throws its samples away.
pub(crate) struct Offline {
    sample_rate: u32,
    renderer: Option<Renderer>,
}

impl Backend for Offline {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { sample_rate, renderer: None }, sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

//! Where the mixed sound goes.

use std::convert::Infallible;

use kira::{
    AudioManager, AudioManagerSettings,
    backend::{Backend, Renderer},
};
use miette::Diagnostic;
use thiserror::Error;

use crate::group::Groups;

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
    pub(crate) fn offline(sample_rate: u32) -> (Self, Groups) {
        let Ok((manager, groups)) = open::<Offline>(sample_rate.max(1));
        (Self::Offline(manager), groups)
    }

    pub(crate) fn speakers() -> Result<(Self, Groups), NoSpeakers> {
        let opened = cfg_select! {
            // A browser moves its sound to the default device by itself.
            target_family = "wasm" => {
                open::<kira::DefaultBackend>(Default::default()).map_err(|error| error.to_string())
            }
            any(feature = "speakers", windows, target_os = "macos") => {
                open::<crate::speakers::Speakers>(())
            }
            _ => Err::<(Box<AudioManager>, _), _>(
                "this build lacks the feature `speakers`, which needs ALSA's headers".into(),
            ),
        };
        let (manager, groups) = opened.map_err(NoSpeakers)?;
        Ok((Self::Speakers { _manager: manager }, groups))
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
) -> Result<(Box<AudioManager<B>>, Groups), B::Error> {
    let mut manager =
        AudioManager::new(AudioManagerSettings { backend_settings, ..Default::default() })?;
    let add = |master| manager.add_sub_track(master).expect("a new manager has room for a track");
    let groups = Groups::new(add);
    Ok((Box::new(manager), groups))
}

/// kira's own mock backend throws its samples away.
pub(crate) struct Offline {
    sample_rate: u32,
    pub(crate) renderer: Option<Renderer>,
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

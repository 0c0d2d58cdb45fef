use std::sync::Arc;

use greenroom_abstractions::{Panel, Result, RuntimeEvent, SceneStatus, Signature, Status, Tools};
use greenroom_media::Image;
use greenroom_state::Snapshot;

use crate::Journal;

/// A running game, as plain snapshots. The overlay asks only for what it is showing.
///
/// Nothing here changes the game: the overlay does that through [commands](crate::Request).
pub trait Inspect {
    /// What the runtime events add up to.
    fn journal(&self) -> &Journal;

    /// Where the game is.
    fn status(&self) -> Status {
        Status::default()
    }

    /// Whether it is paused, and how far it can be wound.
    fn timeline(&self) -> Timeline {
        Timeline::default()
    }

    /// The ticks that it can be wound to, and what happened in them.
    fn track(&self) -> crate::Track {
        crate::Track::default()
    }

    /// The scene stack from the bottom, then the scene that is being prepared.
    fn scenes(&self) -> Vec<SceneStatus> {
        Vec::new()
    }

    /// What the game itself offers.
    fn tools(&self) -> Tools {
        Tools::default()
    }

    /// One of the game's own panels.
    fn panel(&mut self, _title: &str) -> Result<Panel> {
        Ok(Panel::default())
    }

    /// Every command, with the values that its arguments can take now.
    fn commands(&self) -> Vec<Signature> {
        Vec::new()
    }

    /// What the asset cache holds.
    fn assets(&self) -> Assets {
        Assets::default()
    }

    /// The latest runtime events with their ticks, from the oldest.
    fn events(&self) -> Vec<(u64, &RuntimeEvent)> {
        Vec::new()
    }

    /// What the latest frames cost.
    fn frames(&self) -> Frames {
        Frames::default()
    }

    /// What each scene and system has cost while the overlay [shows that](crate::Overlay::shows_times).
    fn times(&self) -> Vec<crate::TimeRow> {
        Vec::new()
    }

    /// The history of the value at a path. It may take seconds, so it is asked only on a click.
    fn history(&mut self, _path: &str) -> Result<crate::ValueHistory> {
        Ok(crate::ValueHistory::default())
    }

    /// The variants that the value at a path could be, each with JSON for `state.set`.
    fn variants(&self, _path: &str) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The path of the entity that is seen at a point of the window, in logical pixels.
    fn pick(&self, _point: glam::Vec2) -> Result<Option<String>> {
        Ok(None)
    }

    /// Replaces the snapshot's contents with the whole state of the game.
    fn capture(&self, _snapshot: &mut Snapshot) -> Result {
        Ok(())
    }

    /// What is wrong now. This is asked in every frame, even with the overlay closed.
    fn troubles(&self) -> Vec<Trouble<'_>> {
        Vec::new()
    }
}

/// Whether a game is paused, and how far it can be wound.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timeline {
    /// Whether its ticks are stopped.
    pub is_paused: bool,
    /// How many ticks it can go back.
    pub behind: u64,
    /// After a rewind, how many ticks will come again.
    pub ahead: u64,
}

/// What an asset cache holds.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    /// How many bundles are held.
    pub bundles: usize,
    /// How many asset sessions are open.
    pub sessions: usize,
    /// The assets.
    pub rows: Vec<AssetRow>,
}

/// One of the [`Assets`].
#[derive(Clone, Debug, Default)]
pub struct AssetRow {
    /// Its path from the asset root.
    pub name: String,
    /// What it is, or how far it has come if it has not loaded.
    pub kind: String,
    /// Its memory.
    pub bytes: usize,
    /// Who keeps it alive.
    pub owners: Vec<String>,
    /// How the first owner comes to hold it.
    pub chain: Vec<String>,
    /// Why its latest load failed.
    pub error: Option<String>,
    /// A picture of it, which the device must be able to hold.
    pub preview: Option<Arc<Image>>,
}

/// What the latest frames cost.
#[derive(Clone, Debug, Default)]
pub struct Frames {
    /// The milliseconds of work in each, from the oldest.
    pub millis: Vec<f32>,
    /// How many of them came in a second.
    pub per_second: f32,
    /// The draw calls in the last one.
    pub draw_calls: u32,
    /// The images on the device.
    pub textures: u32,
    /// The renderer and its device.
    pub device: String,
    /// The merged pipelines, each group before what it holds.
    pub jobs: Vec<JobRow>,
}

/// A pipeline, a group or a job.
#[derive(Clone, Debug, Default)]
pub struct JobRow {
    /// How many groups are round it. A pipeline has 0.
    pub depth: usize,
    /// Its name.
    pub name: String,
    /// A job's module, or how a group is linked.
    pub note: String,
    /// How long a job's last call took.
    pub micros: Option<f64>,
}

/// Something that was refused or has failed, and is not fixed yet.
#[derive(Clone, Debug)]
pub struct Trouble<'a> {
    /// What happened, in a few words.
    pub title: &'a str,
    /// The diagnostic, laid out for a fixed-width font.
    pub report: &'a str,
}

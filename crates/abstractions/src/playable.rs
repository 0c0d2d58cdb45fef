use glam::UVec2;
use greenroom_media::{DrawList, Name};
use greenroom_state::Snapshot;
use serde::Serialize;

use crate::{
    AssetRequest, AssetUpdate, InputEvent, Owner, Result, RuntimeEvent, SceneState, SharedError,
};

/// A game, as its host sees it: the whole line between the two sides.
///
/// A game never reads a clock, a file or a device. It advances in fixed ticks from what it is
/// handed, and hands back plain data. It may live in a dynamic library, so no method may unwind.
pub trait Playable {
    /// How the game wants to be run.
    fn settings(&self) -> &Settings;

    /// Advances by one tick or, until [`Status::is_running`], comes closer to starting.
    fn tick(&mut self, inbox: &Inbox, outbox: &mut Outbox) -> Result;

    /// Fills the list with a frame. It changes nothing in the game.
    fn draw(&self, view: View, list: &mut DrawList) -> Result;

    /// Where the game is.
    fn status(&self) -> Status;

    /// The scene stack, from the bottom.
    fn scenes(&self) -> Vec<SceneStatus>;

    /// Asks for a scene switch from outside, and gives its id. It begins in the next tick.
    fn switch(&mut self, order: SceneOrder) -> Result<u64>;

    /// Replaces the snapshot's contents with the whole state of the game.
    fn capture(&self, snapshot: &mut Snapshot) -> Result;

    /// Makes a game that has never ticked carry on from a snapshot, and lists the migration steps
    /// that this took. The next ticks reacquire its assets, and no time passes until it runs.
    fn resume(&mut self, snapshot: &Snapshot) -> Result<Vec<String>>;

    /// Ends the scenes and destroys the architecture.
    fn shut_down(&mut self, outbox: &mut Outbox) -> Result;
}

/// What a host is given to play. It makes a new game whenever it needs one.
pub trait IntoPlayable {
    /// Checks the game's definition, and makes the game.
    fn into_playable(self) -> Result<Box<dyn Playable>>;
}

/// How a game wants to be run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The window's title.
    pub title: String,
    /// The window's size, in logical pixels.
    pub size: UVec2,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// The actions that the game has bound.
    pub actions: Vec<Name>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: String::new(),
            size: UVec2::new(1280, 720),
            tick_rate: 60,
            actions: Vec::new(),
        }
    }
}

/// Everything that happened outside the game since its last tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inbox {
    /// What the player did.
    pub input: Vec<InputEvent>,
    /// What the asset cache did.
    pub assets: Vec<AssetUpdate>,
}

impl Inbox {
    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.input.clear();
        self.assets.clear();
    }
}

/// Everything that a game wants from outside, or has to tell. A host may drop it, as after a trial.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outbox {
    /// What it wants.
    pub requests: Vec<Request>,
    /// What its runtime did.
    pub events: Vec<RuntimeEvent>,
    /// What went wrong without stopping it, such as a switch that was rolled back.
    pub problems: Vec<SharedError>,
}

impl Outbox {
    /// Moves everything from `other` to the end of this one.
    pub fn append(&mut self, other: &mut Self) {
        self.requests.append(&mut other.requests);
        self.events.append(&mut other.events);
        self.problems.append(&mut other.problems);
    }
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Something for the asset cache.
    Assets(AssetRequest),
    /// Changes to the other renderer, if there is one.
    SwitchRenderer,
    /// Ends the game.
    Quit,
}

/// What a frame is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The target's size.
    pub pixels: UVec2,
    /// Pixels to a logical pixel.
    pub scale: f32,
    /// How far the display has come from the last tick towards the next, from 0 to 1.
    pub between: f32,
}

/// Where a game is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whether start-up is over, so that time passes and the state can be captured.
    pub is_running: bool,
    /// Whether a scene is ready.
    pub has_scene: bool,
    /// Whether a scene switch is being prepared.
    pub is_switching: bool,
    /// How many ticks have passed.
    pub tick: u64,
}

/// One scene of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct SceneStatus {
    /// Which scene it is.
    pub owner: Owner,
    /// Where it is in its life.
    pub state: SceneState,
}

/// A scene switch that names its target, as a typed command does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneOrder<'a> {
    /// Replaces the whole stack.
    Goto(&'a str),
    /// Covers the top scene.
    Push(&'a str),
    /// Uncovers the scene below the top.
    Pop,
}

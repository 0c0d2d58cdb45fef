use std::any::Any;

use glam::{UVec2, Vec2};
use greenroom_media::{DrawList, Name};
use greenroom_state::Snapshot;
use serde::{Deserialize, Serialize};

use crate::{
    AssetRequest, AssetUpdate, Cue, Envelope, Hardware, InputEvent, Mix, Owner, Panel, Result,
    Rumble, RuntimeEvent, SaveList, SaveReport, SceneState, Scope, SharedError, Tools,
    WindowOptions, WindowState,
};

/// A game, as its host sees it: the whole line between the two sides.
///
/// A game never reads a clock, a file or a device. It advances in fixed ticks from what it is
/// handed, and hands back plain data. It may live in a dynamic library, so no method may unwind.
///
/// To drop a game is not to end it: its utilities are destroyed, and nothing else is called.
pub trait Playable: Any {
    /// How the game wants to be run.
    fn settings(&self) -> &Settings;

    /// Advances by one tick or, until [`Status::is_running`], comes closer to starting.
    fn tick(&mut self, inbox: &Inbox, outbox: &mut Outbox) -> Result;

    /// Takes new versions of assets between two ticks. If the game's handlers fail, its state is as
    /// it was.
    fn reload_assets(&mut self, _edits: &[AssetUpdate], _outbox: &mut Outbox) -> Result {
        Ok(())
    }

    /// Ticks and draws with each scene of the stack on top in turn. The game is of no use afterwards.
    fn try_out(&mut self, view: View) -> Result {
        self.tick(&Inbox::default(), &mut Outbox::default())?;
        self.draw(view, &mut DrawList::default())
    }

    /// Fills the list with a frame. It changes nothing in the game.
    fn draw(&self, view: View, list: &mut DrawList) -> Result;

    /// Writes the data that it shares with jobs under this name, if it shares any, into the emptied
    /// snapshot. It changes nothing in the game.
    fn shared(&mut self, _name: &str, _snapshot: &mut Snapshot) -> Result {
        Ok(())
    }

    /// Its music and volumes.
    fn mix(&self) -> Mix<'_> {
        Mix::default()
    }

    /// What it wants of its window.
    fn window(&self) -> WindowState<'_> {
        WindowState { title: &self.settings().title, ..WindowState::default() }
    }

    /// What it has been told of the player's machine, if it keeps that.
    fn hardware(&self) -> Option<&Hardware> {
        None
    }

    /// Where the game is.
    fn status(&self) -> Status;

    /// The scene stack, from the bottom.
    fn scenes(&self) -> Vec<SceneStatus>;

    /// Obeys an order, or changes nothing.
    fn obey(&mut self, order: &Order) -> Result<Answer>;

    /// What it offers to the palette and the overlay.
    fn tools(&self) -> Tools {
        Tools::default()
    }

    /// One of the panels that [`tools`](Self::tools) lists. It changes nothing in the game.
    fn panel(&mut self, _title: &str) -> Result<Panel> {
        Ok(Panel::default())
    }

    /// Replaces the contents of `probes` with what its invariants and hints say. It changes nothing
    /// in the game.
    fn probe(&mut self, _probes: &mut crate::Probes) -> Result {
        Ok(())
    }

    /// Tells this tracer of its calls from now on, or none. It changes nothing in the game.
    fn set_tracer(&mut self, _tracer: Option<std::rc::Rc<dyn crate::Tracer>>) {}

    /// Has its tracer [look](crate::Tracer::look) at the state now.
    fn show_tracer(&self) {}

    /// The variants that the value at a path could be instead, each with JSON for an [`Order::Set`].
    /// It changes nothing in the game.
    fn variants(&self, _path: &str) -> Result<Vec<(String, String)>> {
        Ok(Vec::new())
    }

    /// The path of the entity that is seen at a point of the window, in logical pixels.
    fn pick(&self, _view: View, _point: Vec2) -> Result<Option<String>> {
        Ok(None)
    }

    /// Drops from a snapshot what does not fit this build, and says what that was. It is for a game
    /// that has never ticked, whose first values fill the gaps.
    fn fit(&self, _snapshot: &mut Snapshot) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Replaces the snapshot's contents with the whole state of the game.
    fn capture(&self, snapshot: &mut Snapshot) -> Result;

    /// The same, in a new snapshot.
    fn snapshot(&self) -> Result<Snapshot> {
        let mut snapshot = Snapshot::default();
        self.capture(&mut snapshot).map(|()| snapshot)
    }

    /// Replaces the snapshot's contents with these models only.
    fn capture_models(&self, models: &[Name], snapshot: &mut Snapshot) -> Result;

    /// Says why a snapshot does not fit this build, if it does not. It changes nothing in the game.
    fn check(&self, _snapshot: &Snapshot) -> Result {
        Ok(())
    }

    /// Gives the running game all the models that a snapshot has, or on an error none of them.
    fn restore_models(&mut self, snapshot: &Snapshot) -> Result;

    /// Makes a game that has never ticked carry on from a snapshot, and lists the migration steps
    /// that this took. The next ticks reacquire its assets, and no time passes until it runs.
    fn resume(&mut self, snapshot: &Snapshot) -> Result<Vec<String>>;

    /// Puts a running game back to a snapshot of its own build, in place. It then goes on exactly
    /// as a game that was [resumed](Self::resume) from it, with the assets that it holds now.
    ///
    /// Says `false` if that takes a new game: the snapshot has other scenes, a switch is under way
    /// in either, or a `setup` would declare something else. Then, as on an error, nothing changes.
    fn roll_back(&mut self, _snapshot: &Snapshot) -> Result<bool> {
        Ok(false)
    }

    /// Exchanges utilities with another game of the same build. One that has been
    /// [resumed](Self::resume) and has not ticked takes them as they are, and does not start them.
    fn swap_utilities(&mut self, _other: &mut dyn Playable) {}

    /// Destroys the utilities that have started, and says whether there were any.
    fn stop_utilities(&mut self) -> bool {
        false
    }

    /// Ends the scenes. The game can still be captured, for a save that a scene asks for as it leaves.
    fn leave(&mut self, outbox: &mut Outbox) -> Result;

    /// Ends the scenes, if there are any, and destroys the architecture.
    fn shut_down(&mut self, outbox: &mut Outbox) -> Result;
}

/// The section that a snapshot has when it is of a whole game, and not of some models only.
pub const ENGINE_SECTION: &str = "engine";

/// What the key of a model's section and of a system's begin with.
pub const COMPONENT_PREFIXES: [&str; 2] = ["models/", "systems/"];

/// The name of the model or the system that a section holds, if it holds one.
pub fn component_name(key: &str) -> Option<&str> {
    COMPONENT_PREFIXES.iter().find_map(|prefix| key.strip_prefix(prefix))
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
    /// The name of the game's own folder, among the player's data.
    pub id: String,
    /// The window's title.
    pub title: String,
    /// The window's size, in logical pixels.
    pub size: UVec2,
    /// The window's options, until the player chooses others.
    pub window: WindowOptions,
    /// Whether it decides what the window's close button does, when it gets
    /// [`CloseRequested`](InputEvent::CloseRequested).
    pub handles_close: bool,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// The actions that the game has bound.
    pub actions: Vec<Name>,
    /// How many players it has room for.
    pub players: usize,
    /// Each model and system, and whose it is.
    pub scopes: Vec<(Name, Scope)>,
    /// The plugins whose host sides it needs.
    pub host_plugins: Vec<&'static str>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            id: String::new(),
            title: String::new(),
            size: UVec2::new(1280, 720),
            window: WindowOptions::default(),
            handles_close: false,
            tick_rate: 60,
            actions: Vec::new(),
            players: 1,
            scopes: Vec::new(),
            host_plugins: Vec::new(),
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
    /// What came of saving and loading.
    pub saves: Vec<SaveReport>,
    /// The lists of saves that were asked for.
    pub save_lists: Vec<SaveList>,
    /// What the host's services have sent.
    pub messages: Vec<Envelope>,
}

impl Inbox {
    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.input.clear();
        self.assets.clear();
        self.saves.clear();
        self.save_lists.clear();
        self.messages.clear();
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
    /// What went wrong without stopping it.
    pub problems: Vec<Problem>,
}

/// Something that went wrong without stopping the game, and what it is about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Problem {
    /// The game refused an edit of this asset, and goes on with the last good version.
    Asset(Name, SharedError),
    /// The scene switch with this id was rolled back.
    Switch(u64, SharedError),
    /// A message from the host could not be read.
    Message(SharedError),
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
    /// Plays a sound once, or until its owner's assets are released.
    Play(Owner, Cue),
    /// Shakes the gamepad of this number.
    Rumble(u8, Rumble),
    /// Writes the state as it is at the end of this tick.
    Save {
        /// The name to keep it under.
        slot: String,
        /// The models to write, or `None` for the whole game.
        models: Option<Vec<Name>>,
    },
    /// Brings back what this slot holds, before the next tick.
    Load(String),
    /// Empties this slot.
    DeleteSave(String),
    /// Lists the saves.
    ListSaves,
    /// Hands a message to the service that takes its type.
    Post(Envelope),
    /// Makes these the player's choices about the window.
    WindowOptions(WindowOptions),
    /// Puts this text on the clipboard.
    Copy(String),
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

/// Something that a developer's command asks of a game, between two ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Replaces the whole stack with the scene of this name.
    Goto(String),
    /// Covers the top scene with the scene of this name.
    Push(String),
    /// Uncovers the scene below the top.
    Pop,
    /// Runs one of the game's own commands.
    Run {
        /// Which.
        id: String,
        /// The text of each argument.
        arguments: Vec<String>,
    },
    /// Changes one value of the state.
    Set {
        /// Which, as [`Snapshot::get`] takes it.
        path: String,
        /// What it becomes.
        json: String,
    },
}

/// What a game says to an [`Order`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The scene switch with this id begins in the next tick.
    Switch(u64),
    /// The command has run, and this JSON is its result.
    Json(String),
}

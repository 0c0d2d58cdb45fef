//! The player's window options, which are kept in a file beside the saves.

use glam::UVec2;
use greenroom_abstractions::{InputEvent, Result, Settings, WindowOptions, describe};
use greenroom_state::{Schema, Snapshot};
use serde::{Deserialize, Serialize};

use crate::{Frame, saves::Saves};

const FILE: &str = "window.options";
const SCHEMA: Schema = Schema::new("window", 1);

#[derive(Serialize, Deserialize)]
struct Kept {
    options: WindowOptions,
    /// The game's own size at the time. When a new build has another, the player's size is dropped.
    game_size: UVec2,
}

/// The options of the last run, or else the game's own. Bad ones must not keep a game from starting.
pub(crate) fn kept_options(saves: &Saves, settings: &Settings) -> WindowOptions {
    let kept = read(saves).unwrap_or_else(|error| {
        log::warn!("the window's options in `{FILE}` are not used: {}", describe(error.as_ref()));
        None
    });
    let Some(Kept { mut options, game_size }) = kept else { return settings.window };
    options.size.take_if(|_| game_size != settings.size);
    options.clamped()
}

fn read(saves: &Saves) -> Result<Option<Kept>> {
    let Some(bytes) = saves.read_beside(FILE)? else { return Ok(None) };
    Ok(Snapshot::from_bytes(bytes)?.read(SCHEMA.name(), &SCHEMA)?.map(|kept| kept.value))
}

fn write(saves: &Saves, kept: &Kept) -> Result {
    let mut snapshot = Snapshot::default();
    snapshot.write(SCHEMA.name(), &SCHEMA, kept)?;
    Ok(saves.write_beside(FILE, snapshot.as_bytes())?)
}

impl Frame {
    /// Takes the player's new choices, and keeps them for the next run.
    pub(crate) fn choose_window_options(&mut self, options: WindowOptions) {
        let (options, hardware) = (options.clamped(), &mut self.peripherals.hardware);
        if options == hardware.window_options() {
            return;
        }
        hardware.apply(InputEvent::WindowOptions(options));
        if self.peripherals.forgets_options {
            return;
        }
        let kept = Kept { options, game_size: self.game.settings().size };
        if let Err(error) = write(&self.saves, &kept) {
            log::warn!("the window's options last for this run only: {}", describe(error.as_ref()));
        }
    }
}

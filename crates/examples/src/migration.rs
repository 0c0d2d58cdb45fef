//! Reads what an earlier version of a game saved, after its type has changed shape twice.

use greenroom::{prelude::*, state::Snapshot};
use greenroom_host::Host;
use serde::{Deserialize, Serialize};

pub(crate) fn host() -> Host {
    Host::new(|| Game::new("Migration").model(Player::default()).start(Upgrade))
}

/// The player as the first release saved it.
#[derive(Debug, Serialize)]
struct OldPlayer {
    hp: u32,
    place: (i32, i32),
}

const OLD: OldPlayer = OldPlayer { hp: 7, place: (3, 4) };

#[derive(Debug, Default, Serialize, Deserialize)]
struct Player {
    health: u32,
    place: Vec2,
    // A new field with a default needs no step.
    #[serde(default)]
    keys: u32,
}

impl Model for Player {
    // This is all that a game writes. Each step leads from its version to the next, and a load or a
    // hot reload runs those that the data needs. Take one out to see the error.
    fn schema() -> Schema {
        Schema::new("player", 3)
            .step(1, |data| data.rename("hp", "health"))
            .step(2, |data| data.convert("place", |cell: IVec2| cell.as_vec2() * 16.0))
    }
}

#[derive(Serialize, Deserialize)]
struct Upgrade;

impl Scene for Upgrade {
    // There is no old save on your disk, so this makes one and reads it as `ctx.load` would.
    fn enter(&mut self, ctx: &mut Context) -> Result {
        let mut save = Snapshot::default();
        save.write("player", &Schema::new("player", 1), &OLD)?;

        if let Some(restored) = save.read_verified("player", &Player::schema())? {
            *ctx.model_mut::<Player>()? = restored.value;
        }
        Ok(())
    }

    fn draw(&self, ctx: &Context, canvas: &mut Canvas) -> Result {
        canvas.background(Color::hex(0x303650));
        canvas.text(format_args!("Saved as\n{OLD:?}"), vec2(16.0, 16.0));
        canvas.text(format_args!("Loaded as\n{:?}", ctx.model::<Player>()?), vec2(16.0, 90.0));
        Ok(())
    }
}

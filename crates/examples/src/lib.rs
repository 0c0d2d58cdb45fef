//! A short example of each feature. `cargo xtask play NAME` runs one.
//!
//! To add one, write a module with a `host` function and give it a line in [`EXAMPLES`]. Then run
//! the tests with `UPDATE_PICTURES=1`, and look at its picture in `tests/pictures`.
//!
//! The pictures, the font and the sounds in `assets` are copies of the sample crypt's.

mod asset_type;
mod borrowing;
mod derived_data;
mod edited_map;
mod effect;
mod entities;
mod grid_sheet;
mod input;
mod ldtk_world;
mod menu;
mod meshes;
mod migration;
mod models;
mod physics;
mod players;
mod plugin;
mod renderer;
mod saves;
mod scenes;
mod service;
mod shared_data;
mod sound;
mod sprites;
mod state_machine;
mod system_order;
mod text;
mod tile_map;

use greenroom_host::Host;

/// One example.
pub struct Example {
    /// The name of its file, and of its picture.
    pub name: &'static str,
    /// Its game, with whatever that adds to the host.
    pub host: fn() -> Host,
    /// The palette commands that lead to its picture, with spaces between them.
    pub script: &'static str,
}

/// Every example, from the simplest.
#[rustfmt::skip]
pub const EXAMPLES: &[Example] = &[
    example("sprites",       sprites::host,       "wait(30)"),
    example("grid_sheet",    grid_sheet::host,    "wait(50)"),
    example("input",         input::host,         "press(right) press(right) press(grow) wait(2)"),
    example("text",          text::host,          "wait(1)"),
    example("tile_map",      tile_map::host,      "press(right) press(right) press(right) wait(10)"),
    example("ldtk_world",    ldtk_world::host,    "press(right) press(right) wait(10)"),
    example("menu",          menu::host,          "press(left) press(down) press(right) wait(1)"),
    example("sound",         sound::host,         "press(down) press(down) wait(1)"),
    example("scenes",        scenes::host,        "press(confirm) wait(3) press(cancel) wait(3)"),
    example("models",        models::host,        "press(confirm) press(confirm) wait(35)"),
    example("state_machine", state_machine::host, "press(confirm) wait(1)"),
    example("saves",         saves::host,         "press(confirm) save(camp) press(confirm) save(cave) load(camp) wait(3)"),
    example("migration",     migration::host,     "wait(1)"),
    example("entities",      entities::host,      "wait(60)"),
    example("physics",       physics::host,       "wait(90)"),
    example("edited_map",    edited_map::host,    "press(confirm) press(right) press(confirm) wait(2)"),
    example("players",       players::host,       "wait(2)"),
    example("effect",        effect::host,        "wait(1)"),
    example("meshes",        meshes::host,        "wait(3)"),
    example("borrowing",     borrowing::host,     "wait(60)"),
    example("system_order",  system_order::host,  "wait(5)"),
    example("derived_data",  derived_data::host,  "press(right) press(right) wait(3) rewind(1)"),
    example("asset_type",    asset_type::host,    "wait(1)"),
    example("service",       service::host,       "press(up) press(up) press(confirm) wait(2)"),
    example("shared_data",   shared_data::host,   "press(confirm) wait(1)"),
    example("plugin",        plugin::host,        "press(confirm) wait(2)"),
    example("renderer",      renderer::host,      "wait(1)"),
];

const fn example(name: &'static str, host: fn() -> Host, script: &'static str) -> Example {
    Example { name, host, script }
}

/// The example of that name.
pub fn find(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}

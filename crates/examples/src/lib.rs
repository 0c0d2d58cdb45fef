//! A short example of each feature. `cargo xtask play NAME` runs one.
//!
//! To add one, write a module with a `game` or a `host` function and give it a line in [`EXAMPLES`].
//! Then run the tests with `UPDATE_PICTURES=1`, and look at its picture in `tests/pictures`.
//!
//! The sprites, the font and the sounds in `assets` are copies of the sample crypt's, and the fennec is atrium's.
//! The `noto-` fonts there are subsets of Noto's, under the licence in `OFL.txt`.

mod animation_machine;
mod animator;
mod asset_type;
mod billboards;
mod blending;
mod bodies_3d;
mod borrowing;
mod character_3d;
mod derived_data;
mod edited_map;
mod effect;
mod entities;
mod fog;
mod geometry;
mod grid_sheet;
mod input;
mod invariants;
mod lamps;
mod ldtk_world;
mod materials;
mod menu;
mod meshes;
mod migration;
mod models;
mod particles;
mod physics;
mod pixel_fonts;
mod pixelated;
mod pixmap;
mod placed_sound;
mod players;
mod plugin;
mod posed_models;
mod ready_menus;
mod render_target;
mod renderer;
mod rich_text;
mod saves;
mod scenes;
mod screen_effect;
mod scripts;
mod service;
mod shader;
mod shared_data;
mod sky;
mod sound;
mod split_screen;
mod sprites;
mod state_machine;
mod surface_shader;
mod system_order;
mod text;
mod text_field;
mod tile_map;
mod tiling;
mod touch_controls;
mod translations;
mod typing;
mod view_3d;
mod widgets;
mod window;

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
    example("window",        window::host,        "press(limit) wait(2)"),
    example("typing",        typing::host,        "wait(1)"),
    example("text",          text::host,          "wait(1)"),
    example("translations",  || Host::new(translations::game), "press(confirm) wait(1)"),
    example("rich_text",     || Host::new(rich_text::game),   "wait(130)"),
    example("scripts",       || Host::new(scripts::game),     "wait(1)"),
    example("pixel_fonts",   || Host::new(pixel_fonts::game), "wait(1)"),
    example("tile_map",      tile_map::host,      "press(right) press(right) press(right) wait(10)"),
    example("ldtk_world",    ldtk_world::host,    "press(right) press(right) wait(10)"),
    example("menu",          menu::host,          "press(left) press(down) press(right) wait(1)"),
    example("widgets",       || Host::new(widgets::game), "press(down) press(down) press(confirm) press(up) press(confirm) press(down) press(confirm) wait(1)"),
    example("text_field",    || Host::new(text_field::game), "wait(2)"),
    example("ready_menus",   || Host::new(ready_menus::game), "press(cancel) wait(2) press(left) wait(2)"),
    example("touch_controls", || Host::new(touch_controls::game), "wait(1)"),
    example("sound",         sound::host,         "press(down) press(down) wait(1)"),
    example("placed_sound",  || Host::new(placed_sound::game), "press(right) press(right) press(right) wait(1)"),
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
    example("posed_models",   || Host::new(posed_models::game),   "wait(45)"),
    example("materials",      || Host::new(materials::game),      "wait(1)"),
    example("fog",            || Host::new(fog::game),            "wait(1)"),
    example("animator",      || Host::new(animator::game), "wait(100) press(confirm) wait(10)"),
    example("animation_machine", || Host::new(animation_machine::game), "press(right) wait(1) press(right) wait(1) press(right) press(up) wait(50)"),
    example("sky",            || Host::new(sky::game),            "wait(45)"),
    example("bodies_3d",      || Host::new(bodies_3d::game),      "physics.show(true) wait(70)"),
    example("character_3d",   || Host::new(character_3d::game),   "press(up) press(up) press(confirm) wait(20)"),
    example("split_screen",   || Host::new(split_screen::game),   "wait(45)"),
    example("view_3d",        || Host::new(view_3d::game),        "wait(45)"),
    example("render_target",  || Host::new(render_target::game),  "wait(45)"),
    example("pixelated",      || Host::new(pixelated::game),      "wait(45)"),
    example("blending",       || Host::new(blending::game),       "wait(45)"),
    example("shader",         || Host::new(shader::game),         "wait(45)"),
    example("surface_shader", || Host::new(surface_shader::game), "wait(45)"),
    example("screen_effect",  || Host::new(screen_effect::game),  "wait(45)"),
    example("geometry",       || Host::new(geometry::game),       "wait(45)"),
    example("pixmap",         || Host::new(pixmap::game),         "wait(45)"),
    example("tiling",         || Host::new(tiling::game),         "wait(45)"),
    example("particles",      || Host::new(particles::game),      "wait(45)"),
    example("billboards",     || Host::new(billboards::game),     "wait(45)"),
    example("lamps",          || Host::new(lamps::game),          "wait(45)"),
    example("borrowing",     borrowing::host,     "wait(60)"),
    example("system_order",  system_order::host,  "wait(5)"),
    example("derived_data",  derived_data::host,  "press(right) press(right) wait(3) rewind(1)"),
    example("invariants",    || Host::new(invariants::game), "press(right) wait(1) press(right) wait(1) press(right) wait(1)"),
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

//! One file for each extension point. Of the engine, they name only `greenroom` and `greenroom-host`.

mod asset_types;
mod borrowing;
mod derived_data;
mod drawing;
mod edited_maps;
mod entities;
mod five_changes;
mod physics;
mod players;
mod renderers;
mod rig;
mod services;
mod system_order;
mod two_sides;

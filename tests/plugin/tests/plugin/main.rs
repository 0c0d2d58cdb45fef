//! One file for each extension point. Of the engine, they name only `greenroom` and `greenroom-host`.

mod asset_types;
mod borrowing;
mod derived_data;
mod five_changes;
mod rig;
mod system_order;

//! One file for each extension point. Of the engine, they name only `greenroom` and `greenroom-host`.

mod five_changes;
mod rig;

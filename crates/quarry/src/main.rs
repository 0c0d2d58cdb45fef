//! Plays the quarry.

fn main() -> std::process::ExitCode {
    greenroom_host::run(quarry::game)
}

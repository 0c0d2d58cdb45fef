//! Plays the crypt.

fn main() -> std::process::ExitCode {
    greenroom_host::run(crypt::game)
}

fn main() -> std::process::ExitCode {
    greenroom_host::run(game::game)
}

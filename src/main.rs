//! The `wordplay` program.

fn main() -> std::process::ExitCode {
    wordplay::run(std::env::args_os())
}

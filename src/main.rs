//! The `oddsmith` command.

fn main() -> std::process::ExitCode {
    oddsmith::run_command_line()
}

//! The `outflank` command.

fn main() -> std::process::ExitCode {
    outflank::cli::main()
}

//! The `sporran` binary.

fn main() -> std::process::ExitCode {
    sporran::cli::main()
}

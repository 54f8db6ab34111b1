//! The `sporran` binary.

/// Lua makes and frees small blocks without pause, which this does faster than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sporran::cli::main()
}

//! The command line: subcommands, the REPL and JSON lines. Only this part may end the process.

mod chart;
mod credits;
mod odds;
mod roll;
mod table;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text::printable;

/// A scriptable rules engine for small tabletop RPGs.
#[derive(Parser)]
#[command(name = "sporran", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Roll dice, such as 4d6kh3
    Roll(roll::Args),
    /// Show the exact odds of a dice expression
    Odds(odds::Args),
    /// List the words that some tiles can spell
    Words(words::Args),
    /// Roll on, list or export a random table
    Table(table::Args),
    /// Show whose work this is built on
    Credits(credits::Args),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let result = match Cli::parse_from(roll::shield_minuses(std::env::args_os())).command {
        Command::Roll(args) => roll::run(args),
        Command::Odds(args) => odds::run(args),
        Command::Words(args) => words::run(args),
        Command::Table(args) => table::run(args),
        Command::Credits(args) => credits::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let json_kind = error.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind);
    io_kind.or(json_kind) == Some(io::ErrorKind::BrokenPipe)
}

//! The command line: subcommands, the REPL and JSON lines. Only this part may end the process.

mod chart;
mod check;
mod completions;
mod content;
mod credits;
mod guided;
mod json_lines;
mod lines;
mod new;
mod odds;
mod platform;
mod play;
mod publish;
mod repl;
mod roll;
#[cfg(feature = "serve")]
mod serve;
mod simulate;
mod solve;
mod table;
mod test;
mod tune;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::text::printable;

/// A scriptable rules engine for small tabletop RPGs. With no command, it helps you start or resume a game.
#[derive(Parser)]
#[command(name = "sporran", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Games and mods")]
    content: content::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game
    Play(play::Args),
    /// Host a game that friends play in their browsers
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Write a game as one HTML file, which plays in a browser
    Publish(publish::Args),
    /// Roll dice, such as 4d6kh3
    Roll(roll::Args),
    /// Show the exact odds of a dice expression
    Odds(odds::Args),
    /// List the words that some tiles can spell
    Words(words::Args),
    /// Roll on, list or export a random table
    Table(table::Args),
    /// Let a bot play many games, and report on them
    Simulate(simulate::Args),
    /// Find the best play for a goal, and how well it does
    Solve(solve::Args),
    /// Find the value of an option at which a goal meets a target
    Tune(tune::Args),
    /// Write a working start for a move, a table or a game
    New(new::Args),
    /// Look for mistakes in mods
    Check(check::Args),
    /// Run the Lua tests of mods
    Test(test::Args),
    /// Show whose work this is built on
    Credits(credits::Args),
    /// Write a tab-completion script for your shell
    Completions(completions::Args),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let Cli { command, content } = Cli::parse_from(roll::shield_minuses(std::env::args_os()));
    match run(command, content) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>, content: content::Args) -> anyhow::Result<()> {
    let Some(command) = command else { return guided::run(&content) };
    match command {
        Command::Play(args) => play::run(args, &content),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args, &content),
        Command::Publish(args) => publish::run(args, &content),
        Command::Simulate(args) => simulate::run(args, &content),
        Command::Solve(args) => solve::run(args, &content),
        Command::Tune(args) => tune::run(args, &content),
        Command::New(args) => new::run(args, &content),
        Command::Check(args) => check::run(args, &content),
        Command::Test(args) => test::run(args, &content),
        Command::Roll(args) => roll::run(args),
        Command::Odds(args) => odds::run(args),
        Command::Words(args) => words::run(args),
        Command::Table(args) => table::run(args, &content),
        Command::Credits(args) => credits::run(args, &content),
        Command::Completions(args) => completions::run(args, Cli::command()),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let json_kind = error.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind);
    io_kind.or(json_kind) == Some(io::ErrorKind::BrokenPipe)
}

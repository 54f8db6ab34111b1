//! `sporran solve`.

use clap::value_parser;

use super::content;
use super::simulate::flags::{Games, Outputs, Striving};
use super::simulate::progress::Progress;
use crate::analysis::{Depth, Playtest};

/// The games that show what a solution chooses, and those that measure the search bot.
const GAMES: (u64, u64) = (200, 100);

#[derive(clap::Args)]
pub struct Args {
    /// An ending to make likely, or a metric to make high [default: the game's own goal]
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    #[command(flatten)]
    striving: Striving,
    /// How many games the best play is watched for [default: 200, or 100 if the game must be searched]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    played: Games,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let scenario = args.played.scenario(content, None, args.striving.aim(args.goal))?;
    let solved_games = Some(args.games.unwrap_or(GAMES.0));
    let playtest = Playtest { solved_games, ..args.played.playtest(args.games, GAMES.1) };
    let report = playtest.solve(&scenario, &mut Progress::new()?)?;
    match &report.best {
        Some(best) => args.outputs.write(best, &report.best_outline(), Depth::Full),
        None => super::simulate::require_a_game(&report),
    }
}

//! `sporran tune`.

use clap::value_parser;

use super::content;
use super::simulate::flags::{Games, Outputs, Striving, range};
use super::simulate::progress::Progress;
use crate::analysis::{Depth, Tuning};

/// The most games for one setting, and the most for the search bot.
const GAMES: (u64, u64) = (32_000, 192);

#[derive(clap::Args)]
pub struct Args {
    /// The option to change, and its range
    #[arg(long, value_name = "OPTION=LOW..HIGH", value_parser = varied)]
    vary: (String, (f64, f64)),
    /// An ending and its share, or a metric and its mean: won=50%, moves=40
    #[arg(long, value_name = "GOAL=VALUE", value_parser = target)]
    target: (String, f64),
    /// Who plays: one of the game's bots, random or best [default: the game's first]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// The most games for one setting [default: 32000, or 192 for the search bot]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    played: Games,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten, next_help_heading = "For --bot best")]
    striving: Striving,
}

fn varied(text: &str) -> Result<(String, (f64, f64)), &'static str> {
    let read = text.split_once('=').and_then(|(option, values)| Some((option.trim().into(), range(values)?)));
    read.ok_or("write it as OPTION=LOW..HIGH, with the lower number first")
}

fn target(text: &str) -> Result<(String, f64), &'static str> {
    let read = text.split_once('=').and_then(|(goal, value)| {
        let (number, scale) = value.trim().strip_suffix('%').map_or((value, 1.0), |number| (number, 100.0));
        Some((goal.trim().into(), number.trim().parse::<f64>().ok().filter(|it| it.is_finite())? / scale))
    });
    read.ok_or("write it as GOAL=VALUE, as in won=50% or moves=40")
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let ((option, range), (goal, target)) = (args.vary, args.target);
    let scenario = args.played.scenario(content, args.bot, args.striving.aim(Some(goal)))?;
    let mut playtest = args.played.playtest(args.games, GAMES.1);
    playtest.games = args.games.unwrap_or(GAMES.0);
    let tuned = playtest.tune(&scenario, &Tuning { option, range, target }, &mut Progress::new()?)?;
    args.outputs.write(&tuned, &tuned.outline(), Depth::Full)
}

//! `sporran simulate`.

pub mod flags;
pub mod progress;
mod terminal;

use std::fs::File;
use std::io;
use std::path::PathBuf;

use anyhow::bail;
use clap::value_parser;

use self::flags::{Games, Outputs, Striving, range, save};
use self::progress::Progress;
use super::content;
use crate::analysis::{Depth, Named, Outline, Playtest, Report, values_between};

const MOST_CHOICES: usize = 20;
const SEARCHED_GAMES: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// How many games to play [default: 10000, or 100 for the search bot]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Who plays: one of the game's bots, random or best [default: the game's first]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// An ending or a metric to report, which the bot best plays for [default: the game's own goal]
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    #[command(flatten)]
    played: Games,
    /// Split the report by this alone, and show its bands too
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    by: Vec<String>,
    /// Compare the game without this mod and with it
    #[arg(long, value_name = "PATH", group = "comparison")]
    compare_mod: Option<PathBuf>,
    /// Compare values of an option: A,B,C or LOW..HIGH, or LOW..HIGH:STEP
    #[arg(long, value_name = "OPTION=A,B", group = "comparison", value_parser = option_values)]
    compare: Option<(String, Choices)>,
    /// Compare bots
    #[arg(long, value_name = "A,B", group = "comparison", value_parser = choices)]
    compare_bot: Option<Choices>,
    /// Show everything, the rows of each table included
    #[arg(long)]
    full: bool,
    /// Also write every figure as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten, next_help_heading = "For --bot best")]
    striving: Striving,
}

/// Under its own name, so that clap takes the list for one value.
type Choices = Vec<String>;

fn choices(text: &str) -> Result<Choices, &'static str> {
    let choices: Choices =
        text.split(',').map(str::trim).filter(|choice| !choice.is_empty()).map(String::from).collect();
    match choices.len() {
        2..=MOST_CHOICES if (1..choices.len()).all(|at| !choices[..at].contains(&choices[at])) => Ok(choices),
        _ => Err("give from 2 to 20 different values, with commas between them"),
    }
}

fn option_values(text: &str) -> Result<(String, Choices), &'static str> {
    let (option, values) = text.split_once('=').ok_or("write it as OPTION=A,B or OPTION=LOW..HIGH")?;
    let spelt_out = |part: &str| {
        if !part.contains("..") {
            return Some(part.to_owned());
        }
        let (ends, step) = part.split_once(':').map_or((part, None), |(ends, step)| (ends, Some(step)));
        let step =
            step.map_or(Some(None), |step| step.trim().parse().ok().filter(|it| *it > 0.0).map(Some))?;
        Some(values_between(range(ends)?, step).take(MOST_CHOICES + 1).collect::<Vec<_>>().join(","))
    };
    let values: Option<Vec<String>> = values.split(',').map(spelt_out).collect();
    let values = values.ok_or("write a range as LOW..HIGH or LOW..HIGH:STEP, with the lower number first")?;
    Ok((option.trim().into(), choices(&values.join(","))?))
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let scenario = args.played.scenario(content, args.bot.clone(), args.striving.aim(args.goal.clone()))?;
    let playtest = Playtest { by: args.by.clone(), ..args.played.playtest(args.games, SEARCHED_GAMES) };
    let scenarios = match (&args.compare_mod, &args.compare, &args.compare_bot) {
        (Some(path), ..) => Some(scenario.without_and_with(path)?),
        (_, Some((option, values)), _) => Some(scenario.across_option(option, values)),
        (.., Some(bots)) => Some(scenario.across_bots(bots)),
        _ => None,
    };
    let reports = if let Some(scenarios) = scenarios {
        let comparison = playtest.compare(&scenarios, &mut Progress::new()?)?;
        args.write(&comparison, &comparison.outline(), |file| comparison.write_csv(file))?;
        comparison.reports
    } else {
        let report = playtest.run(&scenario, &mut Progress::new()?)?;
        args.write(&report, &report.outline(), |file| report.write_csv(file))?;
        Named(vec![(String::new(), report)])
    };
    reports.values().try_for_each(require_a_game)
}

pub fn require_a_game(report: &Report) -> anyhow::Result<()> {
    match report.callouts.first() {
        _ if report.summary.failed < report.summary.games => Ok(()),
        Some(error) => bail!("Every game failed. {}", error.text),
        None => bail!("Stopped before any games were counted."),
    }
}

impl Args {
    /// Each output is tried even if another fails, so that a long run is not lost.
    fn write(
        &self,
        found: &impl serde::Serialize,
        outline: &Outline,
        write_csv: impl FnOnce(File) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let sheet = save(self.csv.as_deref(), write_csv);
        let depth = match self.by.is_empty() {
            _ if self.full => Depth::Full,
            true => Depth::Main,
            false => Depth::Splits,
        };
        let shown = self.outputs.write(found, outline, depth);
        sheet.and(shown)
    }
}

//! `sporran simulate`.

mod progress;
mod terminal;

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::value_parser;

use self::progress::Progress;
use super::{chart, content};
use crate::analysis::{Depth, MOST_MOVES, Named, Outline, Playtest, Report, Scenario};
use crate::chance::fresh_seed;

#[derive(clap::Args)]
pub struct Args {
    /// The game to playtest: its id, or a Lua file, a folder or a .zip that defines one
    game: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = Playtest::default().games, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same report
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays: one of the game's bots, or random [default: the game's first]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    #[command(flatten)]
    settings: content::Settings,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Call a game unfinished after this many commands
    #[arg(long, value_name = "N", default_value_t = Playtest::default().max_moves, value_parser = value_parser!(u64).range(1..=MOST_MOVES))]
    max_moves: u64,
    /// Split the report by this alone, and show its bands too
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    by: Vec<String>,
    /// Compare the game without this mod and with it
    #[arg(long, value_name = "PATH", group = "comparison")]
    compare_mod: Option<PathBuf>,
    /// Compare values of an option
    #[arg(long, value_name = "OPTION=A,B", group = "comparison", value_parser = option_values)]
    compare: Option<(String, Choices)>,
    /// Compare bots
    #[arg(long, value_name = "A,B", group = "comparison", value_parser = choices)]
    compare_bot: Option<Choices>,
    /// Show everything, the rows of each table included
    #[arg(long)]
    full: bool,
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write every figure as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print JSON in place of charts
    #[arg(long)]
    json: bool,
}

/// Under its own name, so that clap takes the list for one value.
type Choices = Vec<String>;

fn choices(text: &str) -> Result<Choices, &'static str> {
    const MOST: usize = 20;
    let choices: Choices =
        text.split(',').map(str::trim).filter(|choice| !choice.is_empty()).map(String::from).collect();
    match choices.len() {
        2..=MOST if (1..choices.len()).all(|at| !choices[..at].contains(&choices[at])) => Ok(choices),
        _ => Err("give from 2 to 20 different values, with commas between them"),
    }
}

fn option_values(text: &str) -> Result<(String, Choices), &'static str> {
    let (option, values) = text.split_once('=').ok_or("write it as OPTION=A,B")?;
    Ok((option.trim().into(), choices(values)?))
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let (game, library) = content.game(&args.game)?;
    let scenario = Scenario { game, library, settings: args.settings.to_map(), bot: args.bot.clone() };
    let playtest = Playtest {
        games: args.games,
        seed: args.seed.unwrap_or_else(fresh_seed),
        jobs: args.jobs.map_or_else(|| Playtest::default().jobs, NonZeroUsize::get),
        max_moves: args.max_moves,
        by: args.by.clone(),
    };
    let scenarios = match (&args.compare_mod, &args.compare, &args.compare_bot) {
        (Some(path), ..) => Some(scenario.without_and_with(path)?),
        (_, Some((option, values)), _) => Some(scenario.across_option(option, values)),
        (.., Some(bots)) => Some(scenario.across_bots(bots)),
        _ => None,
    };
    let reports = if let Some(scenarios) = scenarios {
        let comparison = playtest.compare(&scenarios, &mut Progress::new(args.games)?)?;
        args.write(&comparison, &comparison.outline(), |file| comparison.write_csv(file))?;
        comparison.reports
    } else {
        let report = playtest.run(&scenario, &mut Progress::new(args.games)?)?;
        args.write(&report, &report.outline(), |file| report.write_csv(file))?;
        Named(vec![(String::new(), report)])
    };
    reports.values().try_for_each(require_a_game)
}

fn require_a_game(report: &Report) -> anyhow::Result<()> {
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
        let page = save(self.html.as_deref(), |mut file| file.write_all(outline.to_html().as_bytes()));
        let sheet = save(self.csv.as_deref(), write_csv);
        let text = if self.json {
            serde_json::to_string(found)? + "\n"
        } else {
            let depth = match self.by.is_empty() {
                _ if self.full => Depth::Full,
                true => Depth::Main,
                false => Depth::Splits,
            };
            terminal::draw(outline, depth, chart::terminal_width())
        };
        let printed = anstream::stdout().write_all(text.as_bytes());
        page.and(sheet).and(printed.map_err(Into::into))
    }
}

fn save(path: Option<&Path>, write: impl FnOnce(File) -> io::Result<()>) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    File::create(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
}

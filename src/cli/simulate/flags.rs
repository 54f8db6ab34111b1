//! The flags that `simulate`, `solve` and `tune` share.

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::value_parser;

use super::terminal;
use crate::analysis::{Aim, Depth, MOST_EFFORT, MOST_MOVES, Outline, Playtest, Scenario};
use crate::chance::fresh_seed;
use crate::cli::{chart, content};

/// What is played, and on which seeds.
#[derive(clap::Args)]
pub struct Games {
    /// The game: its id, or a Lua file, a folder or a .zip that defines one
    game: String,
    /// The same seed gives the same report
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    settings: content::Settings,
    /// How many threads play [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Call a game unfinished after this many commands
    #[arg(long, value_name = "N", default_value_t = Playtest::default().max_moves, value_parser = value_parser!(u64).range(1..=MOST_MOVES))]
    max_moves: u64,
}

impl Games {
    pub fn scenario(
        &self,
        content: &content::Args,
        bot: Option<String>,
        aim: Aim,
    ) -> anyhow::Result<Scenario> {
        let (game, library) = content.game(&self.game)?;
        Ok(Scenario { game, library, settings: self.settings.to_map(), bot, aim })
    }

    /// With no number of `games`, the search bot plays `searched`, since it is far slower than any other.
    pub fn playtest(&self, games: Option<u64>, searched: u64) -> Playtest {
        let usual = Playtest::default();
        Playtest {
            games: games.unwrap_or(usual.games),
            searched_games: Some(games.unwrap_or(searched)),
            seed: self.seed.unwrap_or_else(fresh_seed),
            jobs: self.jobs.map_or(usual.jobs, NonZeroUsize::get),
            max_moves: self.max_moves,
            ..usual
        }
    }
}

/// How the bot `best` plays.
#[derive(clap::Args)]
pub struct Striving {
    /// Make the goal as unlikely, or as low, as can be
    #[arg(long)]
    least: bool,
    /// How much the search works at each decision: 2 is twice the usual
    #[arg(long, value_name = "N", default_value_t = Aim::default().effort, value_parser = effort)]
    effort: f64,
    /// The megabytes that a solution may take
    #[arg(long, value_name = "MB", default_value_t = Aim::default().memory as u32, value_parser = value_parser!(u32).range(1..=60_000))]
    memory: u32,
}

fn effort(text: &str) -> Result<f64, String> {
    let effort = text.parse().ok().filter(|effort| *effort > 0.0 && *effort <= MOST_EFFORT);
    effort.ok_or(format!("give a number above 0, up to {MOST_EFFORT}"))
}

impl Striving {
    pub fn aim(&self, goal: Option<String>) -> Aim {
        Aim { goal, least: self.least, effort: self.effort, memory: self.memory as usize }
    }
}

/// Where a report goes.
#[derive(clap::Args)]
pub struct Outputs {
    /// Also write the report as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON in place of charts
    #[arg(long)]
    json: bool,
}

impl Outputs {
    /// Each output is tried even if another fails, so that a long run is not lost.
    pub fn write(
        &self,
        found: &impl serde::Serialize,
        outline: &Outline,
        depth: Depth,
    ) -> anyhow::Result<()> {
        let page = save(self.html.as_deref(), |mut file| file.write_all(outline.to_html().as_bytes()));
        let text = match self.json {
            true => serde_json::to_string(found)? + "\n",
            false => terminal::draw(outline, depth, chart::terminal_width()),
        };
        let printed = anstream::stdout().write_all(text.as_bytes());
        page.and(printed.map_err(Into::into))
    }
}

pub fn save(path: Option<&Path>, write: impl FnOnce(File) -> io::Result<()>) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    File::create(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
}

/// `LOW..HIGH`.
pub fn range(text: &str) -> Option<(f64, f64)> {
    let (low, high) = text.split_once("..")?;
    let (low, high): (f64, f64) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
    (low < high && low.abs().max(high.abs()) < 1e15).then_some((low, high))
}

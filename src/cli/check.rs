//! `sporran check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::content;
use crate::check::{Effort, Played, Recipe, check};
use crate::library::Library;
use crate::mods::is_test_file;
use crate::text::printable;

const MOST_SHOWN: usize = 200;
const MOST_NAMED: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// Mods to check together. With none, the installed mods and the shipped games
    paths: Vec<PathBuf>,
    /// Play more games at random, and longer ones
    #[arg(long)]
    thorough: bool,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn listed(names: &[String]) -> String {
    let (shown, rest) = names.split_at(names.len().min(MOST_NAMED));
    shown.join(", ") + &if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) }
}

/// A word as it is typed in a shell.
fn quoted(word: &str) -> String {
    if word.contains([' ', '\'', '(', '&']) { format!("\"{word}\"") } else { word.into() }
}

fn directions(recipe: &Recipe, mods: &[PathBuf]) -> String {
    let Recipe { game, seed, settings, lines, commands } = recipe;
    let settings =
        settings.iter().map(|(option, value)| format!(" --set {}", quoted(&format!("{option}={value}"))));
    let mods = mods.iter().map(|path| format!(" --mod {}", quoted(&path.to_string_lossy())));
    let flags: String = settings.chain(mods).collect();
    let (earlier, recent) = commands.split_at(commands.len().saturating_sub(MOST_NAMED));
    let mut text = String::new();
    if !recent.is_empty() {
        let skipped = if earlier.is_empty() { "" } else { "...; " };
        text += &format!("\n  Random play reached this by: {skipped}{}", recent.join("; "));
    }
    text += &format!("\n  To see it, run: sporran play {game} --seed {seed}{flags}");
    if !lines.is_empty() {
        text += &format!("\n  and type:\n{}", textwrap::indent(&lines.join("\n"), "    "));
    }
    text
}

fn summary(played: &Played) -> String {
    let mut text = format!(" Played {} of {}", counted(played.commands, "random command"), played.game);
    if !played.unreached.is_empty() {
        text += &format!(", without reaching {}", listed(&played.unreached));
    }
    text + "."
}

fn never_ended(played: &Played, effort: Effort) -> String {
    format!(
        "no game of {} ended in random play, which gives each up to {} commands. Can a rule reach `finish`?",
        played.game, effort.longest_game
    )
}

/// Loads these mods and only what they require, which may lie beside them or be installed.
pub(super) fn with_only(mut library: Library, paths: &[PathBuf]) -> Library {
    let beside = paths.iter().filter_map(|path| Some(Path::new(".").join(path.parent()?)));
    library.on_request = beside.chain(std::mem::take(&mut library.mod_folders)).collect();
    // `mods/*` brings test files with it.
    let is_test = |path: &Path| {
        path.is_file() && path.file_name().is_some_and(|name| is_test_file(&name.to_string_lossy()))
    };
    library.mods.extend(paths.iter().filter(|path| !is_test(path)).cloned());
    library
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let library =
        if args.paths.is_empty() { content.library() } else { with_only(content.library(), &args.paths) };
    let effort = if args.thorough { Effort::THOROUGH } else { Effort::QUICK };
    let report = check(&library, args.paths.is_empty(), effort)?;
    let mut out = io::stdout().lock();
    for warning in &report.warnings {
        writeln!(out, "warning: {}", printable(warning))?;
    }
    for mistake in report.mistakes.iter().take(MOST_SHOWN) {
        let directions = mistake.recipe.as_ref().map(|recipe| directions(recipe, &library.mods));
        writeln!(out, "{}{}\n", printable(&mistake.text), printable(&directions.unwrap_or_default()))?;
    }
    match report.mistakes.len() {
        0 if report.mods.is_empty() => bail!("there is no mod to check. `sporran new move NAME` writes one"),
        0 => {}
        count if count > MOST_SHOWN => {
            bail!("found {count} mistakes, of which the first {MOST_SHOWN} are shown")
        }
        count => bail!("found {}", counted(count, "mistake")),
    }
    for played in report.played.iter().filter(|played| played.ended == 0) {
        writeln!(out, "warning: {}", printable(&never_ended(played, effort)))?;
    }
    let played: String = report.played.iter().map(summary).collect();
    Ok(writeln!(out, "{}", printable(&format!("All clear: {}.{played}", listed(&report.mods))))?)
}

//! `sporran publish`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::content;
use crate::session::{Config, disk};
use crate::text::printable;
use crate::web::{MARK, Publication};

#[derive(clap::Args)]
pub struct Args {
    /// The game to publish: its id, or a Lua file, a folder or a .zip that defines one
    game: String,
    #[command(flatten)]
    settings: content::Settings,
    /// The file to write. The default is GAME.html
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let (game, library) = content.game(&args.game)?;
    let config = Config { game, library, settings: args.settings.to_map(), ..Config::default() };
    let published = Publication::new(config)?;
    for warning in &published.warnings {
        writeln!(io::stderr(), "warning: {}", printable(warning))?;
    }
    let path = args.output.unwrap_or_else(|| format!("{}.html", published.about.id).into());
    if path.is_dir() || (path.is_file() && !is_published_game(&path)) {
        bail!(
            "{} is already there, and is not a published game. Name another file with --output.",
            path.display()
        );
    }
    disk::write_atomically(&path, published.html.as_bytes())
        .with_context(|| format!("{} cannot be written", path.display()))?;

    let (mut out, megabytes) = (io::stdout().lock(), published.html.len() as f64 / 1e6);
    let title = printable(&published.about.name);
    writeln!(
        out,
        "Wrote {} ({megabytes:.1} MB), which plays {title} in a browser. It holds:",
        path.display()
    )?;
    for file in &published.files {
        writeln!(out, "  {}", printable(file))?;
    }
    if published.has_english {
        writeln!(out, "  the English word list")?;
    }
    Ok(())
}

/// A slip in `--output` must not cost somebody a mod or a page of their own. An empty file is nothing to lose.
fn is_published_game(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
    read.is_ok() && (start.is_empty() || String::from_utf8_lossy(&start).contains(MARK))
}

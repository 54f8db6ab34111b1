//! `sporran credits`.

use std::io::{self, Write};

use super::chart::terminal_width;
use super::content;
use crate::primitives::lexicon::{LICENCES, NOTICES};
use crate::text::printable;

#[derive(clap::Args)]
pub struct Args {
    /// Also print each licence in full
    #[arg(long)]
    full: bool,
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    for credit in content.library().games()?.into_iter().filter_map(|game| game.credit) {
        writeln!(out, "{}\n", textwrap::fill(&printable(&credit), terminal_width()))?;
    }
    write!(out, "{NOTICES}")?;
    if args.full {
        for (title, terms) in LICENCES {
            write!(out, "\n======== {title} ========\n\n{terms}")?;
        }
    }
    Ok(())
}

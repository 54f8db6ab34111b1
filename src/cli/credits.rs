//! `sporran credits`.

use std::io::{self, Write};

use crate::primitives::lexicon::{LICENCES, NOTICES};

#[derive(clap::Args)]
pub struct Args {
    /// Also print each licence in full
    #[arg(long)]
    full: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "{NOTICES}")?;
    if args.full {
        for (title, terms) in LICENCES {
            write!(out, "\n======== {title} ========\n\n{terms}")?;
        }
    }
    Ok(())
}

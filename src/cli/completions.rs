//! `sporran completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write a completion script for
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // The generator panics when a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "sporran", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

//! `sporran completions`.

use std::io::{self, Write};

use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write a completion script for
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> anyhow::Result<()> {
    // The generator panics when a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "sporran", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

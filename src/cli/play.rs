//! `sporran play`.

use std::path::PathBuf;

use super::{content, json_lines, repl};
use crate::session::{Config, Session};

#[derive(clap::Args)]
pub struct Args {
    /// The game to play
    game: String,
    /// The same seed and the same commands give the same game
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    settings: content::Settings,
    /// Resume this file if it exists, and keep it current
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Ask for the dice and tiles that the players really rolled and drew
    #[arg(long)]
    physical: bool,
    /// Let a bot play first, to replay a game from `simulate`
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Read requests and write replies as JSON, one a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let (mut session, mut opening) = Session::open(Config {
        game: args.game,
        seed: args.seed,
        settings: args.settings.to_map(),
        physical: args.physical,
        library: content.library(),
        save: args.save,
        saves_folder: content::data_folder().map(|folder| folder.join("saves")),
        autosave: !args.json && repl::is_interactive(),
    })?;
    if let Some(bot) = args.bot {
        let played = session.send(&format!("/auto all {bot}"));
        let events = [opening.events, played.events.clone()].concat();
        opening = crate::session::Reply { events, ..played };
    }
    if args.json { json_lines::serve(session, opening) } else { repl::run(session, opening) }
}

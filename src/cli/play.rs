//! `sporran play`.

use std::path::PathBuf;

use super::{content, json_lines, repl};
use crate::analysis::BEST_BOT;
use crate::session::{Config, Reply, Session};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: Setup,
    /// Read requests and write replies as JSON, one a line
    #[arg(long)]
    json: bool,
}

/// The flags that choose a game and set it up.
#[derive(clap::Args)]
pub struct Setup {
    /// The game to play: its id, or a Lua file, a folder or a .zip that defines one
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
    /// What the bot best plays for [default: the game's own goal]
    #[arg(long, value_name = "GOAL", requires = "bot")]
    goal: Option<String>,
    #[command(flatten)]
    striving: super::simulate::flags::Striving,
}

impl Setup {
    pub fn config(&self, content: &content::Args) -> anyhow::Result<Config> {
        let (game, library) = content.game(&self.game)?;
        let (seed, settings, save) = (self.seed, self.settings.to_map(), self.save.clone());
        Ok(Config { game, library, seed, settings, physical: self.physical, save, ..config(content) })
    }

    /// What to send before any player does.
    pub fn first_line(&self) -> Option<String> {
        let (bot, aim) = (self.bot.as_ref()?, self.striving.aim(self.goal.clone()));
        let words = aim.goal.iter().cloned().chain(aim.flags()).filter(|_| bot == BEST_BOT);
        Some(words.fold(format!("/auto all {bot}"), |line, word| format!("{line} {word}")))
    }
}

/// The games, mods and saves that play uses.
pub fn config(content: &content::Args) -> Config {
    Config { library: content.library(), saves_folder: content::saves_folder(), ..Config::default() }
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let autosave = !args.json && repl::is_interactive();
    let (mut session, mut opening) = Session::open(Config { autosave, ..args.setup.config(content)? })?;
    let first = args.setup.first_line();
    if !args.json {
        return repl::run(repl::Console::open()?, session, opening, first);
    } else if let Some(line) = first {
        let played = session.send(&line);
        opening = Reply { events: [opening.events, played.events.clone()].concat(), ..played };
    }
    json_lines::serve(session, opening)
}

//! Bare `sporran`: go on with a game, or pick one and set it up.

use std::collections::BTreeMap;

use super::repl::{self, Console, choose};
use super::{content, play};
use crate::chance::long_seed;
use crate::game::{Choice, Event};
use crate::session::{Config, Refusal, Reply, SaveSummary, Session, list_saves};
use crate::text::{did_you_mean, excerpt};

/// Each save that is listed has to be read.
const MOST_SAVES_LISTED: usize = 12;
/// No game can have this id.
const HOST: &str = "/friends";

/// Why no game has begun.
enum Setback {
    Left,
    /// Back to the first question.
    Back,
    Failed(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// A session, and its opening reply.
type Begun = (Session, Reply);

struct Guide {
    console: Console,
    config: Config,
    /// Whether the game is to be served, and not played here.
    is_hosting: bool,
}

pub fn run(content: &content::Args) -> anyhow::Result<()> {
    let config = Config { autosave: repl::is_interactive(), ..play::config(content) };
    let mut guide = Guide { console: Console::open()?, config, is_hosting: false };
    guide.console.aside("Welcome to sporran. Answer with a number, or press Enter for the default.")?;
    loop {
        match guide.begin() {
            Ok((session, opening)) => {
                guide.console.write("\n")?;
                #[cfg(feature = "serve")]
                if guide.is_hosting {
                    return super::serve::host_on_the_lan(session, opening);
                }
                return repl::run_guided(guide.console, session, opening);
            }
            Err(Setback::Back) => {}
            Err(Setback::Left) => return Ok(()),
            Err(Setback::Failed(error)) => return Err(error),
        }
    }
}

fn choice(id: &str, text: impl Into<String>) -> Choice {
    Choice { id: id.into(), text: text.into() }
}

impl Guide {
    fn ask(&mut self, text: &str, options: &[Choice], default: &str) -> Result<String, Setback> {
        choose(&mut self.console, text, options, default)?.ok_or(Setback::Left)
    }

    /// The same as `pick`, with a last option that turns to hosting and then asks again.
    fn pick_or_host(&mut self, text: &str, options: &[Choice]) -> Result<String, Setback> {
        if cfg!(feature = "serve") && !self.is_hosting {
            let host = choice(HOST, "Play with friends on this Wi-Fi, each on their own phone");
            match self.pick(text, &[options, &[host]].concat())? {
                picked if picked == HOST => self.is_hosting = true,
                picked => return Ok(picked),
            }
            self.config.autosave = true;
            self.console
                .aside("You will host. Once the game is set up, you get a QR code for your friends.")?;
        }
        self.pick(text, options)
    }

    /// Asks until one of the options is picked. The first is the default.
    fn pick(&mut self, text: &str, options: &[Choice]) -> Result<String, Setback> {
        loop {
            let answer = self.ask(text, options, &options[0].id)?;
            let ids = || options.iter().map(|option| &option.id);
            if ids().any(|id| *id == answer) {
                return Ok(answer);
            }
            let (typed, hint) = (excerpt(&answer), did_you_mean(&answer, ids()));
            self.console.refuse(&format!("\"{typed}\" is not a choice.{hint} Type its number, or `quit`."));
        }
    }

    fn begin(&mut self) -> Result<Begun, Setback> {
        let mut saves = self.config.saves_folder.as_deref().map(list_saves).unwrap_or_default();
        let unlisted = saves.split_off(saves.len().min(MOST_SAVES_LISTED));
        if saves.is_empty() {
            return self.new_game();
        }
        let latest = saves.iter().position(SaveSummary::is_unfinished);
        let mut options = Vec::new();
        if let Some(latest) = latest {
            options.push(choice("resume", format!("Resume {}", saves[latest].describe())));
        }
        if latest != Some(0) {
            self.console.aside(&format!(
                "The last game saved is {}: {}.",
                saves[0].name,
                saves[0].describe()
            ))?;
        }
        options.push(choice("new", "Start a new game"));
        if latest.is_none() || saves.len() > 1 {
            options.push(choice("load", "Pick from the saved games"));
        }
        match (self.pick_or_host("What would you like to do?", &options)?.as_str(), latest) {
            ("resume", Some(latest)) => self.resume(&saves[latest]),
            ("load", _) => self.pick_save(&saves, &unlisted),
            _ => self.new_game(),
        }
    }

    fn pick_save(&mut self, listed: &[SaveSummary], older: &[SaveSummary]) -> Result<Begun, Setback> {
        // Neither id can be the name of a file.
        const OLDER: &str = "/older";
        const BACK: &str = "/back";
        let describe = |save: &SaveSummary| choice(&save.name, format!("{}: {}", save.name, save.describe()));
        let mut options: Vec<_> = listed.iter().map(describe).collect();
        options.extend((!older.is_empty()).then(|| choice(OLDER, "Older saves")));
        options.push(choice(BACK, "Go back"));
        let name = self.pick("Which save?", &options)?;
        match listed.iter().find(|save| save.name == name) {
            Some(save) => self.resume(save),
            None if name == OLDER => {
                let (listed, older) = older.split_at(older.len().min(MOST_SAVES_LISTED));
                self.pick_save(listed, older)
            }
            None => Err(Setback::Back),
        }
    }

    fn resume(&mut self, save: &SaveSummary) -> Result<Begun, Setback> {
        let config = Config { autosave: true, ..self.config.clone() };
        Session::open_saved(config, save).map_err(|refusal| self.offer_recovery(&refusal))
    }

    /// Says why a game did not open. If a mod is the cause, it offers to do without.
    fn offer_recovery(&mut self, refusal: &Refusal) -> Setback {
        self.console.refuse(&refusal.message);
        if refusal.code.contains("save") {
            return Setback::Back;
        }
        let options =
            [choice("retry", "Try again, once it is fixed"), choice("without", "Go on without mods")];
        match self.pick("The rules could not be loaded. What now?", &options) {
            Ok(answer) if answer == "without" => {
                self.config.library.mod_folders.clear();
                self.config.library.mods.clear();
                Setback::Back
            }
            picked => picked.err().unwrap_or(Setback::Back),
        }
    }

    fn new_game(&mut self) -> Result<Begun, Setback> {
        let games = self.config.library.games().map_err(|error| self.offer_recovery(&error.into()))?;
        let describe = |game: &crate::game::GameSummary| {
            choice(
                &game.id,
                game.help.as_ref().map_or(game.name.clone(), |help| format!("{}: {help}", game.name)),
            )
        };
        let options: Vec<_> = games.iter().map(describe).collect();
        if options.is_empty() {
            return Err(anyhow::anyhow!("There is no game to play.").into());
        }
        let game = self.pick_or_host("Which game?", &options)?;
        let config = Config { game, seed: self.is_hosting.then(long_seed), ..self.config.clone() };
        let (mut session, mut opening) =
            Session::open(config).map_err(|refusal| self.offer_recovery(&refusal))?;
        let is_notice = |event: &mut Event| event.kind == "notice";
        self.console.show(&opening.events.extract_if(.., is_notice).collect::<Vec<_>>())?;
        let opening = self.set_options(&mut session)?.unwrap_or(opening);
        Ok((session, opening))
    }

    /// Starts the game afresh after each change, since a later default may follow from it.
    fn set_options(&mut self, session: &mut Session) -> Result<Option<Reply>, Setback> {
        let (mut settings, mut opening, mut at) = (BTreeMap::new(), None, 0);
        while let Some(option) =
            session.about()?.options.into_iter().filter(|option| option.ask.is_some()).nth(at)
        {
            let value =
                self.ask(&option.ask.unwrap_or_default(), &option.suggestions, &option.recommended)?;
            let mut changed = settings.clone();
            changed.insert(option.id, value);
            match session.restart(session.seed(), changed.clone()) {
                Ok(reply) => (settings, opening, at) = (changed, Some(reply), at + 1),
                Err(refusal) => self.console.refuse(&refusal.message),
            }
        }
        Ok(opening)
    }
}

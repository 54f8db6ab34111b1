//! The engine's commands that only look, and what a front end needs for its prompt.

use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::{Refusal, Session, engine};
use crate::game::{About, Event, LoadedMod, Offer, Page};
use crate::primitives::lexicon::NOTICES;

/// What to show while waiting for a command.
#[derive(Clone, Debug, Default)]
pub struct Prompt {
    /// A few short phrases about the game as it stands.
    pub status: Vec<String>,
    /// The game's commands that can be given now.
    pub open: Vec<String>,
}

impl Session {
    pub(super) fn show(&mut self, page: Page) -> Result<(), Refusal> {
        self.events.extend(self.game.show(&self.scene.state, page)?);
        Ok(())
    }

    pub(super) fn say(&mut self, kind: &str, text: &str) -> Result<(), Refusal> {
        self.events.push(Event::new(kind, text));
        Ok(())
    }

    /// The game's name, credit and options.
    pub fn about(&self) -> Result<About, Refusal> {
        Ok(self.game.about(&self.scene.state)?)
    }

    /// The value of a Lua expression in which `state` is the game's state. It changes nothing.
    pub fn evaluate(&self, expression: &str) -> Result<Value, Refusal> {
        Ok(self.game.evaluate(&self.scene.state, expression)?)
    }

    /// Every move and command, with its arguments if it is open and the reason if it is not.
    pub fn offers(&self) -> Result<Vec<Offer>, Refusal> {
        Ok(self.game.offers(&self.scene.state, None)?)
    }

    /// Copies the state out of Lua and back in, as odds, search and a refused command do. It is for timing.
    #[doc(hidden)]
    pub fn copy_state(&self) -> Result<(), Refusal> {
        Ok(self.game.copy(&self.scene.state).map(drop)?)
    }

    /// The game's own status line, and the commands that are open.
    pub fn prompt(&self) -> Result<Prompt, Refusal> {
        let (events, open) = self.game.prompt(&self.scene.state, None)?;
        Ok(Prompt { status: events.into_iter().map(|event| event.text).collect(), open })
    }

    /// The same for a screen that several share. Under a secret it has only what is true for every actor.
    pub fn shared_prompt(&self) -> Result<Prompt, Refusal> {
        let mut shared = self.prompt()?;
        for actor in self.actors().iter().filter(|_| self.has_secret()) {
            let (events, open) = self.game.prompt(&self.scene.state, Some(actor))?;
            shared
                .status
                .retain(|phrase| events.iter().any(|event| event.text == *phrase && event.to.is_empty()));
            shared.open.retain(|command| open.contains(command));
        }
        Ok(shared)
    }

    /// The words that could finish the last word of `line`.
    pub fn complete(&self, line: &str) -> Vec<String> {
        let (before, partial) = line.rsplit_once(' ').unwrap_or(("", line));
        let words: Vec<&str> = before.trim_start_matches('/').split_whitespace().collect();
        let from_game = |words: &[&str]| self.game.complete(&self.scene.state, words).unwrap_or_default();
        let engine_names = || engine::names().map(String::from);
        let fixed = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
        let mut candidates: Vec<String> = match (words.as_slice(), &self.scene.waiting) {
            ([], _) if line.starts_with('/') => engine_names().map(|name| format!("/{name}")).collect(),
            (_, Some(waiting)) if !line.starts_with('/') => {
                waiting.question.options.iter().map(|option| option.id.clone()).collect()
            }
            ([] | ["help"], _) => from_game(&[]).into_iter().chain(engine_names()).collect(),
            (["odds", rest @ ..], _) => from_game(rest),
            (["next"], _) => fixed(&["dice", "tiles", "row", "clear"]),
            (["table"] | ["next", "row"], _) => {
                self.game.tables().tables().iter().map(|table| table.name.clone()).collect()
            }
            (["table", _], _) => fixed(&["list"]),
            (["load"], _) => self.saves().into_iter().map(|save| save.name).collect(),
            (words, _) => from_game(words),
        };
        candidates.retain(|candidate| candidate.to_lowercase().starts_with(&partial.to_lowercase()));
        candidates.sort();
        candidates.dedup();
        candidates
    }

    pub(super) fn help(&mut self, topic: &str, _: &str) -> Result<(), Refusal> {
        let row = |command: &engine::Command| (command.usage.to_owned(), command.help.to_owned());
        let topic = topic.trim_start_matches('/').to_lowercase();
        let is_claimed = self.game.claims(&topic)?;
        let own: Vec<_> =
            engine::COMMANDS.iter().filter(|it| self.may_use(&self.seat, it.name()).is_ok()).collect();
        let own = own.into_iter();
        match engine::find(&topic).filter(|_| !is_claimed) {
            Some(_) if topic == "gm" && self.seat.is_gm() => return self.show(Page::GmHelp),
            Some(command) => self.events.push(Event::columns(vec![row(command)])),
            None if topic == "engine" && !is_claimed => {
                self.events.push(Event::columns(own.map(row).collect()))
            }
            None if topic.is_empty() => {
                self.show(Page::Help)?;
                self.say("heading", "In any game")?;
                self.say("text", &own.map(engine::Command::name).collect::<Vec<_>>().join(", "))?;
                self.say("aside", "`help NAME` explains one, and `help engine` all of these. At a question they need a slash: /undo.")?;
            }
            None => self.show(Page::Command(&topic))?,
        }
        Ok(())
    }

    pub(super) fn mods(&mut self) -> Result<(), Refusal> {
        let (mods, loaded) = (self.game.mods(), self.game.loaded_mods()?);
        if loaded.is_empty() {
            return self.say("text", "No mods are loaded. `sporran new move NAME` writes one.");
        }
        for LoadedMod { index, changes, .. } in loaded {
            let (name, path) = (&mods[index].name, mods[index].path.to_string_lossy());
            let summary =
                if changes.is_empty() { "changes nothing in this game".into() } else { changes.join("; ") };
            let data = json!({ "name": name, "path": path, "changes": changes });
            self.events.push(Event::new("mod", format!("{name} ({path}): {summary}")).with(data));
        }
        Ok(())
    }

    pub(super) fn credits(&mut self) -> Result<(), Refusal> {
        if let Some(credit) = self.about()?.credit {
            self.say("text", &credit)?;
        }
        self.say("text", NOTICES)
    }

    pub(super) fn list_tables(&mut self) -> Result<(), Refusal> {
        let set = self.game.tables();
        let describe = |table: &crate::primitives::table::Table| {
            (
                table.name.clone(),
                format!("{} rows, by {}", table.rows.len(), table.die.as_deref().unwrap_or("weight")),
            )
        };
        if set.tables().is_empty() {
            return self.say("text", "This game has no tables.");
        }
        self.events.push(Event::columns(set.tables().iter().map(describe).collect()));
        Ok(())
    }

    pub(super) fn list_rows(&mut self, table: usize) -> Result<(), Refusal> {
        let set = self.game.tables();
        let rows = set.tables()[table].rows.iter().zip(set.chances(table)).map(|(row, chance)| {
            let keys = row.keys.as_ref().map(ToString::to_string).unwrap_or_default();
            let percent = 100.0 * chance.to_f64().unwrap_or_default();
            let text = self.game.without_gaps(&self.scene.state, &row.text)?;
            Ok((format!("{keys:>5} {:>6} {percent:5.1}%", chance.to_string()), text))
        });
        self.events.push(Event::columns(rows.collect::<Result<_, Refusal>>()?));
        Ok(())
    }
}

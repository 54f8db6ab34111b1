//! The folder of saves: those that play makes by itself, and those that players name.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use super::{Config, MemoryStore, Refusal, Session, save};
use crate::game::Event;
use crate::text::{did_you_mean, excerpt};

/// Marks the saves that play goes on in. A named save is only ever copied from.
const AUTOSAVE: &str = "auto-";

/// One save in a folder.
#[derive(Clone, Debug)]
pub struct SaveSummary {
    /// What `load` calls it.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// When it was last written.
    pub modified: SystemTime,
}

impl SaveSummary {
    /// Whether play made it by itself.
    pub fn is_autosave(&self) -> bool {
        self.name.starts_with(AUTOSAVE)
    }

    /// Whether it can be opened and its game has not ended. This reads the file.
    pub fn is_unfinished(&self) -> bool {
        save::peek(&self.path).is_ok_and(|saved| saved.ending.is_none())
    }

    /// Its game and how far it has come, in words. This reads the file.
    pub fn describe(&self) -> String {
        let minutes = self.modified.elapsed().unwrap_or_default().as_secs() / 60;
        let age = match minutes {
            0..2 => "just now".into(),
            2..120 => format!("{minutes} minutes ago"),
            120..2880 => format!("{} hours ago", minutes / 60),
            _ => format!("{} days ago", minutes / 1440),
        };
        match save::peek(&self.path) {
            Ok(saved) => {
                let progress = saved
                    .ending
                    .map_or("in progress".into(), |ending| format!("over ({})", excerpt(&ending)));
                crate::text::printable(&format!("{}, {progress}, {age}", excerpt(&saved.game))).into_owned()
            }
            Err(_) => format!("cannot be opened, {age}"),
        }
    }
}

/// The saves in a folder, newest first.
pub fn list_saves(folder: &Path) -> Vec<SaveSummary> {
    let summarize = |entry: std::fs::DirEntry| {
        let name = entry.file_name().to_str()?.strip_suffix(".json")?.to_owned();
        Some(SaveSummary { name, path: entry.path(), modified: entry.metadata().ok()?.modified().ok()? })
    };
    let mut saves: Vec<_> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().filter_map(summarize).collect();
    saves.sort_by(|a, b| (b.modified, &b.name).cmp(&(a.modified, &a.name)));
    saves
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
fn is_device(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_port = |kind| name.strip_prefix(kind).is_some_and(|rest| matches!(rest.as_bytes(), [b'0'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&name.as_str()) || is_port("com") || is_port("lpt")
}

fn no_folder() -> Refusal {
    Refusal::new("not_open", "This program keeps no folder of saves.")
}

impl Session {
    /// Goes on from a save in the folder. A named one stays as it is, and play continues in a copy.
    pub fn open_saved(config: Config, saved: &SaveSummary) -> Result<(Self, super::Reply), Refusal> {
        let config = Config { game: String::new(), settings: Default::default(), save: None, ..config };
        let mut session = Self::resume(config, &saved.path)?;
        if !saved.is_autosave() {
            let log = session.journal.copy_to(Rc::new(MemoryStore::default()));
            // A log that cannot be read is one long gap.
            session.journal = log.unwrap_or_else(|_| {
                super::Journal::resume(Rc::new(MemoryStore::default()), session.journal.len())
            });
            session.save = None;
        }
        let reply = session.reply(Ok(()));
        Ok((session, reply))
    }

    pub(super) fn saves(&self) -> Vec<SaveSummary> {
        self.config.saves_folder.as_deref().map(list_saves).unwrap_or_default()
    }

    /// Claims a fresh name by creating its log, which two processes cannot both do.
    pub(super) fn next_autosave(&self) -> Option<PathBuf> {
        let folder = self.config.saves_folder.as_ref()?;
        let _ = std::fs::create_dir_all(folder);
        let is_taken = |path: &PathBuf| {
            let claim = || std::fs::File::create_new(path.with_extension("json.log"));
            path.exists() || claim().is_err_and(|error| error.kind() == std::io::ErrorKind::AlreadyExists)
        };
        (1..)
            .map(|number| folder.join(format!("{AUTOSAVE}{}-{number}.json", self.config.game)))
            .find(|path| !is_taken(path))
    }

    pub(super) fn save_named(&mut self, name: &str, _: &str) -> Result<(), Refusal> {
        if name.is_empty() {
            let kept = self
                .save_path()
                .map(|path| format!("The game is saved after every command, in {}. ", path.display()));
            return self.say(
                "text",
                &format!("{}`save NAME` keeps a copy to come back to.", kept.unwrap_or_default()),
            );
        }
        let folder = self.config.saves_folder.as_ref().ok_or_else(no_folder)?;
        let (name, replaces) = name.strip_suffix('!').map_or((name, false), |name| (name.trim_end(), true));
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || " -_'".contains(c));
        if !is_plain || name.is_empty() || name.len() > 100 || name.to_lowercase().starts_with(AUTOSAVE) {
            return Err(Refusal::bad_command(format!(
                "A save's name is letters, digits, spaces, - and _, and does not begin with {AUTOSAVE}"
            )));
        }
        if cfg!(windows) && is_device(name) {
            return Err(Refusal::bad_command(format!(
                "Windows keeps the name {name} for itself. Pick another."
            )));
        }
        let path = folder.join(format!("{name}.json"));
        if path.exists() {
            save::peek(&path)?;
            if !replaces {
                return Err(Refusal::bad_command(format!(
                    "There is a save called \"{name}\". To replace it, type: save {name}!"
                )));
            }
        }
        self.copy_to(save::create(&path)?)?;
        self.say("text", &format!("Saved. `load {name}` comes back to this moment."))
    }

    pub(super) fn list_saves(&mut self) -> Result<(), Refusal> {
        let rows: Vec<_> = self.saves().iter().map(|save| (save.name.clone(), save.describe())).collect();
        self.events.push(if rows.is_empty() {
            Event::new("text", "There are no saves yet.")
        } else {
            Event::columns(rows)
        });
        Ok(())
    }

    pub(super) fn load_named(&mut self, name: &str, _: &str) -> Result<(), Refusal> {
        let saves = self.saves();
        let exact = saves.iter().find(|save| save.name == name);
        let Some(saved) = exact.or_else(|| saves.iter().find(|save| save.name.eq_ignore_ascii_case(name)))
        else {
            let hint = did_you_mean(name, saves.iter().map(|save| &save.name));
            return Err(Refusal::bad_command(format!(
                "There is no save \"{}\".{hint} `saves` lists them.",
                excerpt(name)
            )));
        };
        if dunce::canonicalize(&saved.path).ok().as_deref() == self.save_path() {
            return Err(Refusal::bad_command("That is the game in play."));
        }
        // A game that was being saved must not go on unsaved.
        let config = Config {
            autosave: self.config.autosave || self.save.is_some(),
            physical: false,
            ..self.config.clone()
        };
        let (mut loaded, opening) = Self::open_saved(config, saved)?;
        loaded.events.extend(opening.events.into_iter().filter(|event| event.kind == "notice"));
        loaded.recap()?;
        let whereabouts = match (self.config.save.clone(), self.save_path()) {
            (Some(file), _) => self.make_way_for(&mut loaded, &file)?,
            (None, Some(path)) => format!(" The game that you were playing stays in {}.", path.display()),
            (None, None) => String::new(),
        };
        loaded.events.insert(0, Event::new("loaded", format!("Loaded {}.{whereabouts}", saved.name)));
        *self = loaded;
        Ok(())
    }

    /// The file that the player chose follows play to a loaded game, and the game that it held goes on the
    /// shelf. Returns where each is, in words.
    fn make_way_for(&mut self, loaded: &mut Self, file: &Path) -> Result<String, Refusal> {
        let (file, own, other) = (file.display(), &self.config.game, &loaded.config.game);
        if own != other {
            return Err(Refusal::bad_command(format!(
                "That is a game of {other}, and {file} is kept for {own}. To load it, play without --save."
            )));
        }
        // This finds out whether the file is still ours to write, before a spare is made.
        self.store()?;
        let spare = self.next_autosave().ok_or_else(no_folder)?;
        self.hand_save_to(loaded, save::create(&spare)?)?;
        let name = spare.file_stem().unwrap_or_default().display();
        Ok(format!(" It goes on in {file}. `load {name}` comes back to the game that you were playing."))
    }
}

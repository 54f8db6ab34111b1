//! Opening a session from a store, and keeping the store current.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::rc::Rc;

use super::disk::{self, Files};
use super::format::{self, Head};
use super::journal::Journal;
use super::store::Store;
use super::transaction::settle;
use super::{Config, Refusal, Reply, Session, needed};
use crate::game::Event;
use crate::text::excerpt;

fn bad_save(name: impl Display, cause: impl Display) -> Refusal {
    Refusal::new("bad_save", format!("{name} cannot be opened, and is left as it is. {cause}"))
}

fn unreadable(name: impl Display, error: io::Error) -> Refusal {
    in_use(&name, &error).unwrap_or_else(|| bad_save(name, format!("It cannot be read: {error}.")))
}

fn write_failed(name: impl Display, cause: impl Display) -> Refusal {
    Refusal::new(
        "save_failed",
        format!("The game could not be saved to {name}: {cause}. Nothing has changed."),
    )
}

fn in_use(name: impl Display, error: &io::Error) -> Option<Refusal> {
    let message = format!("{name} is in use by another sporran. Leave that game first.");
    (error.kind() == io::ErrorKind::WouldBlock).then(|| Refusal::new("save_in_use", message))
}

/// What the save in a file says about itself.
pub fn peek(path: &Path) -> Result<Head<serde::de::IgnoredAny>, Refusal> {
    let bytes = disk::read_save(path).map_err(|error| unreadable(path.display(), error))?;
    format::peek(&bytes).map_err(|cause| bad_save(path.display(), cause))
}

/// A store for a save at `path`, in place of any that is there.
pub fn create(path: &Path) -> Result<Rc<dyn Store>, Refusal> {
    match Files::create(path) {
        Ok(files) => Ok(Rc::new(files)),
        Err(error) => {
            Err(in_use(path.display(), &error).unwrap_or_else(|| write_failed(path.display(), error)))
        }
    }
}

impl Session {
    /// Resumes the game in `store`, or starts one if it has none, and keeps it current. This touches no file,
    /// unless `config` has a `saves_folder` or its library is on disk.
    pub fn open_in(config: Config, store: Rc<dyn Store>) -> Result<(Self, Reply), Refusal> {
        let config = Config { save: None, ..config };
        let Some(bytes) = store.read_save().map_err(|error| unreadable(store.name(), error))? else {
            let (mut session, opening) = Self::open(config)?;
            return session.keep_in(store).map(|()| (session, opening));
        };
        let mut session = Self::resume_from(config, &store.name(), bytes, store)?;
        let reply = session.reply(Ok(()));
        Ok((session, reply))
    }

    pub(super) fn resume(config: Config, path: &Path) -> Result<Self, Refusal> {
        // A foreign file gets no log beside it, so it is read before the lock as well as after.
        peek(path)?;
        let failed = |error| unreadable(path.display(), error);
        let files = Files::open(path).map_err(failed)?;
        let (bytes, log_trouble) = (disk::read_save(path).map_err(failed)?, files.log_trouble.clone());
        let mut session = Self::resume_from(config, &path.display().to_string(), bytes, Rc::new(files))?;
        session.events.extend(log_trouble.map(|text| Event::new("notice", text)));
        Ok(session)
    }

    fn resume_from(
        mut config: Config,
        name: &str,
        bytes: Vec<u8>,
        store: Rc<dyn Store>,
    ) -> Result<Self, Refusal> {
        let (head, mut timeline) = format::decode(&bytes).map_err(|cause| bad_save(name, cause))?;
        drop(bytes);
        if !config.game.is_empty() && config.game != head.game {
            let cause = format!("It is a game of {}, not of {}.", excerpt(&head.game), config.game);
            return Err(bad_save(name, cause));
        }
        (config.game, config.seed, config.physical) =
            (head.game, Some(head.seed), config.physical || head.physical);
        let library = needed::find(config.library.clone(), &config.game, &head.mods)
            .map_err(|cause| bad_save(name, cause))?;
        let (game, mut events) = Self::load_rules(&library, &config.game)?;
        events.extend(needed::differences(&game.mods(), &head.mods));
        if timeline.now.is_running_lua() {
            events.push(Event::new(
                "notice",
                "`lua` was half finished. A save runs no code, so it is cancelled.",
            ));
            timeline.cancel();
        }
        let (scene, half_finished) =
            settle(&game, &mut timeline, config.physical).map_err(|refusal| bad_save(name, refusal))?;
        events.extend(half_finished);
        let journal = Journal::resume(store.clone(), head.log_entries.min(u64::MAX / 2));
        let mods = needed::list(&game)?;
        let mut session = Self {
            config,
            game,
            mods,
            timeline,
            scene,
            journal,
            save: Some(store),
            events,
            is_resumed: true,
            is_clock_paused: false,
            counsel: Default::default(),
            casts: None,
            seat: Default::default(),
        };
        session.note_ignored_settings()?;
        session.remember_mods();
        Ok(session)
    }

    fn note_ignored_settings(&mut self) -> Result<(), Refusal> {
        let options = if self.config.settings.is_empty() { Vec::new() } else { self.about()?.options };
        for (id, value) in &self.config.settings {
            if !options.iter().any(|option| option.id == *id && option.value.eq_ignore_ascii_case(value)) {
                let text = format!(
                    "A resumed game keeps its options, so {id}={value} is not applied. `gm set` changes one."
                );
                self.events.push(Event::new("notice", text));
            }
        }
        Ok(())
    }

    /// The file that is kept current, if there is one yet.
    pub fn save_path(&self) -> Option<&Path> {
        self.save.as_ref()?.path()
    }

    fn encode(&self, store: &dyn Store) -> Result<Vec<u8>, Refusal> {
        let head = Head {
            game: self.config.game.clone(),
            seed: self.seed(),
            physical: self.config.physical,
            ending: self.scene.ending.clone(),
            mods: self.mods.iter().map(|needed| needed.saved.clone()).collect(),
            log_entries: self.journal.len(),
        };
        format::encode(&head, &self.timeline).map_err(|cause| write_failed(store.name(), cause))
    }

    /// Writes the game and its log to `store`, in place of what that holds. Play goes on where it was.
    pub fn copy_to(&self, store: Rc<dyn Store>) -> Result<(), Refusal> {
        let (bytes, failed) = (self.encode(&*store)?, |error| write_failed(store.name(), error));
        self.remember_mods();
        self.journal.copy_to(store.clone()).and_then(|_| store.write_save(&bytes)).map_err(failed)
    }

    /// From now on a command does not wait for its save to reach the disk. A killed process still loses nothing,
    /// and a power cut only the last moment. It does nothing before the first save.
    pub fn save_in_background(&self) {
        self.save.iter().for_each(|store| store.settle_in_background());
    }

    /// Saves to `store` now, and after every change.
    pub fn keep_in(&mut self, store: Rc<dyn Store>) -> Result<(), Refusal> {
        self.copy_to(store.clone())?;
        (self.journal, self.save) = (Journal::resume(store.clone(), self.journal.len()), Some(store));
        Ok(())
    }

    /// Has `next` go on in this game's save, once this game is safe in `spare`.
    pub(super) fn hand_save_to(&self, next: &mut Self, spare: Rc<dyn Store>) -> Result<(), Refusal> {
        let Some(own) = self.save.clone() else { return Ok(()) };
        self.copy_to(spare.clone())?;
        next.config.save = self.config.save.clone();
        next.keep_in(own.clone()).inspect_err(|_| {
            // The save is as it was, but its log may not be.
            let _ = Journal::resume(spare, self.journal.len()).copy_to(own);
        })
    }

    /// Brings the save up to date. The log goes first: an entry too many there does no harm.
    pub(super) fn store(&mut self) -> Result<(), Refusal> {
        let Some(store) = self.save.clone() else {
            let path = if self.config.autosave { self.next_autosave() } else { None };
            return path.map_or(Ok(()), |path| self.keep_in(create(&path)?));
        };
        let bytes = self.encode(&*store)?;
        let written = self.journal.flush().and_then(|()| store.write_save(&bytes));
        written.map_err(|error| write_failed(store.name(), error))?;
        self.journal.is_changed = false;
        Ok(())
    }
}

//! A save on disk: one JSON file that is replaced whole, and its log beside it.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::Journal;
use super::needed::{self, SavedMod};
use super::timeline::Timeline;
use super::{Config, Refusal, Session, settle};
use crate::game::Event;

const FORMAT: u64 = 1;
const LOG_START: &[u8] = b"\n{\"number\":";
const MOST_BYTES: u64 = 256 << 20;

/// The first fields of a save, which say what it is.
#[derive(Deserialize)]
struct Header {
    sporran_save: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Saved<T> {
    sporran_save: u64,
    pub game: String,
    seed: u64,
    physical: bool,
    /// For a list of saves.
    pub ending: Option<String>,
    mods: Vec<SavedMod>,
    pub log_entries: u64,
    timeline: T,
}

#[derive(Clone)]
pub struct SaveFile {
    pub path: PathBuf,
    /// As this process last wrote or read it, to notice a writer that the lock did not keep out.
    stamp: Option<(std::time::SystemTime, u64)>,
}

fn stamp(path: &Path) -> Option<(std::time::SystemTime, u64)> {
    path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

/// The data is synced before the rename, so a power cut leaves the old file or the new. The folder is not:
/// that would cost as much again, to protect only the very last command.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Made as any new file is, since a temporary file could be read by its owner alone.
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok(file.persist(path).map(drop)?)
}

fn bad_save(path: &Path, cause: impl std::fmt::Display) -> Refusal {
    Refusal::new("bad_save", format!("{} cannot be opened, and is left as it is. {cause}", path.display()))
}

fn write_failed(path: &Path, cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        "save_failed",
        format!("The game could not be saved to {}: {cause}. Nothing has changed.", path.display()),
    )
}

pub fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Saved<T>, Refusal> {
    if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MOST_BYTES) {
        return Err(bad_save(path, format!("It is not a file of at most {} MB.", MOST_BYTES >> 20)));
    }
    let text = std::fs::read_to_string(path)
        .map_err(|error| bad_save(path, format!("It is not a sporran save: {error}.")))?;
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error| bad_save(path, format!("It is damaged: {error}."));
    match serde_json::from_str::<Header>(text).map(|header| header.sporran_save) {
        Ok(Some(FORMAT)) => serde_json::from_str(text).map_err(damaged),
        Ok(Some(newer)) if newer > FORMAT => Err(bad_save(
            path,
            format!("It is of format {newer}, from a newer sporran. This one reads format {FORMAT}."),
        )),
        Err(error) if text.contains("\"sporran_save\"") => Err(damaged(error)),
        _ => Err(bad_save(path, "It is not a sporran save.")),
    }
}

/// Opens the log and locks it, which keeps other processes off the save. The save itself cannot hold the
/// lock, since each write replaces it.
pub fn lock_log(save: &Path) -> Result<File, Refusal> {
    let mut path = save.to_owned();
    path.as_mut_os_string().push(".log");
    let log = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(&path)
        .map_err(|error| write_failed(save, error))?;
    let mut start = Vec::new();
    (&log).take(LOG_START.len() as u64).read_to_end(&mut start).map_err(|error| write_failed(save, error))?;
    if !LOG_START.starts_with(&start) {
        return Err(write_failed(
            save,
            format!("its log would go in {}, which holds something else", path.display()),
        ));
    }
    match log.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Refusal::new(
            "save_in_use",
            format!("{} is in use by another sporran. Leave that game first.", save.display()),
        )),
        // Some network drives have no locks. The stamp still guards those.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(log),
    }
}

impl Session {
    pub(super) fn resume(mut config: Config, given: &Path) -> Result<Self, Refusal> {
        // A foreign file gets no log beside it, so it is read before the lock as well as after.
        read::<serde::de::IgnoredAny>(given)?;
        let path = given.canonicalize().map_err(|error| bad_save(given, error))?;
        let log = lock_log(&path)?;
        let (file, saved) = (SaveFile { stamp: stamp(&path), path }, read::<Timeline>(given)?);
        if !config.game.is_empty() && config.game != saved.game {
            return Err(bad_save(given, format!("It is a game of {}, not of {}.", saved.game, config.game)));
        }
        (config.game, config.seed, config.physical) =
            (saved.game, Some(saved.seed), config.physical || saved.physical);
        let way_on =
            |name: &str| format!("Give its place with --mod, or go on without it: --without {name}.");
        let library = needed::find(config.library.clone(), &saved.mods, way_on)
            .map_err(|cause| bad_save(given, cause))?;
        let (runtime, mut events) = Self::load_rules(&library, &config.game)?;
        let mut timeline = saved.timeline;
        let settled = timeline.verify().and_then(|()| settle(&runtime, &mut timeline, config.physical));
        let (scene, half_finished) = settled.map_err(|refusal| bad_save(given, refusal))?;
        events.extend(half_finished);
        let journal = Journal::resume(log, saved.log_entries.min(u64::MAX / 2));
        let mods = needed::list(&runtime)?;
        let mut session = Self {
            config,
            runtime,
            mods,
            timeline,
            scene,
            journal,
            save: Some(file),
            events,
            is_resumed: true,
            is_clock_paused: false,
        };
        session.note_ignored_settings()?;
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

    /// The save that is kept current, if there is one yet.
    pub fn save_path(&self) -> Option<&Path> {
        self.save.as_ref().map(|save| save.path.as_path())
    }

    fn write_to(&self, path: &Path) -> io::Result<()> {
        let saved = Saved {
            sporran_save: FORMAT,
            game: self.config.game.clone(),
            seed: self.seed(),
            physical: self.config.physical,
            ending: self.scene.ending.clone(),
            mods: self.mods.clone(),
            log_entries: self.journal.len(),
            timeline: &self.timeline,
        };
        write_atomically(path, &serde_json::to_vec_pretty(&saved)?)
    }

    /// Writes the game and its log to `path`, and returns that log, still locked.
    pub(super) fn copy_to(&self, path: &Path) -> Result<Journal, Refusal> {
        let failed = |error| write_failed(path, error);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(failed)?;
        let mut journal = self.journal.copy_to(lock_log(path)?).map_err(failed)?;
        journal.flush().and_then(|()| self.write_to(path)).map_err(failed)?;
        Ok(journal)
    }

    /// Saves to `path` now, and after every change.
    pub(super) fn keep_in(&mut self, path: &Path) -> Result<(), Refusal> {
        self.journal = self.copy_to(path)?;
        self.save = Some(SaveFile { path: path.canonicalize().unwrap_or(path.into()), stamp: stamp(path) });
        Ok(())
    }

    /// Has `next` go on in this game's save, once this game is safe in `refuge`.
    pub(super) fn hand_save_to(&mut self, next: &mut Self, refuge: &Path) -> Result<(), Refusal> {
        let path = self.save_path().unwrap_or(refuge).to_owned();
        let failed = |error| write_failed(&path, error);
        let own_log = self.copy_to(refuge)?;
        next.journal = self.journal.share_file().and_then(|log| next.journal.copy_to(log)).map_err(failed)?;
        (next.save, next.config.save) = (self.save.clone(), self.config.save.clone());
        next.store().or_else(|refusal| {
            self.journal = self.journal.share_file().and_then(|log| own_log.copy_to(log)).map_err(failed)?;
            self.journal.flush().map_err(failed).and(Err(refusal))
        })
    }

    /// Brings the save up to date. The log goes first: an entry too many there does no harm.
    pub(super) fn store(&mut self) -> Result<(), Refusal> {
        let Some(save) = &self.save else {
            let path = if self.config.autosave { self.next_autosave() } else { None };
            return path.map_or(Ok(()), |path| self.keep_in(&path));
        };
        let path = save.path.clone();
        if stamp(&path).is_some_and(|now| Some(now) != save.stamp) {
            return Err(write_failed(
                &path,
                "something else has changed that file. `save NAME` keeps this game elsewhere",
            ));
        }
        self.journal
            .flush()
            .and_then(|()| self.write_to(&path))
            .map_err(|error| write_failed(&path, error))?;
        self.save = Some(SaveFile { stamp: stamp(&path), path });
        self.journal.is_changed = false;
        Ok(())
    }
}

//! A save on disk: one file that is replaced whole, and its log beside it.

use std::cell::RefCell;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use super::format;
use super::settling::{self, Settler, UNSETTLED_END};
use super::store::Store;
use crate::mods::names::file_name;

const LOG_START: &str = "{\"number\":";
const TEMPORARY_START: &str = ".sporran-";
const TEMPORARY_END: &str = ".tmp";

pub struct Files {
    path: PathBuf,
    /// Its lock keeps other processes off the save. The save cannot hold one, since each write replaces it.
    log: File,
    /// As this process last saw the save, to notice a writer that the lock did not keep out. It is locked
    /// while the save is replaced.
    stamp: Arc<Mutex<Stamp>>,
    settler: RefCell<Option<Settler>>,
    /// Why the log is only a copy that ends with this process.
    pub log_trouble: Option<String>,
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

fn log_path(save: &Path) -> PathBuf {
    let mut path = save.to_owned();
    path.as_mut_os_string().push(".log");
    path
}

/// Fails with `WouldBlock` if another process has it.
fn lock_log(path: &Path) -> io::Result<File> {
    // A link that came with a friend's save could lead to any file.
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other(format!("{} is not a plain file", path.display())));
    }
    // Not opened to append, since Windows would then refuse to empty it.
    let log = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match log.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // Some network drives have no locks. The stamp still guards those.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(log),
    }
}

/// A nameless file with whatever can be read of the log.
fn copy_of_log(path: &Path) -> io::Result<File> {
    let mut copy = tempfile::tempfile()?;
    if path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
        && let Ok(log) = File::open(path)
    {
        io::copy(&mut log.take(format::MOST_BYTES as u64), &mut copy)?;
    }
    Ok(copy)
}

impl Files {
    /// Takes a save that exists. Whatever is wrong with its log, it opens, unless it is in use.
    pub fn open(path: &Path) -> io::Result<Self> {
        let path = dunce::canonicalize(path)?;
        let log_path = log_path(&path);
        match lock_log(&log_path) {
            Ok(log) => {
                if let Some(bytes) = settling::furthest(&path, &unsettled(&path), read_save) {
                    replace(&path, &bytes)?;
                }
                Ok(Self::locked(path, log))
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(error),
            Err(error) => {
                let log_trouble = Some(format!(
                    "The log cannot be written to {}: {error}. What happens now will be missing from it.",
                    log_path.display()
                ));
                Ok(Self::new(path, copy_of_log(&log_path)?, log_trouble))
            }
        }
    }

    /// Takes the place for a new save, or for one that replaces another.
    pub fn create(path: &Path) -> io::Result<Self> {
        let folder = std::path::absolute(path)?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        let path = match dunce::canonicalize(path) {
            Ok(real) => real,
            Err(_) => {
                dunce::canonicalize(folder)?.join(path.file_name().ok_or(io::ErrorKind::InvalidFilename)?)
            }
        };
        // Windows lets nobody read a locked file, so the lock comes first.
        let (log, mut start) = (lock_log(&log_path(&path))?, Vec::new());
        (&log).take(100).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start);
        let start = start.trim_start_matches(['\u{feff}', '\r', '\n']);
        if !path.exists() && !start.starts_with(LOG_START) && !LOG_START.starts_with(start) {
            let log_path = log_path(&path);
            let cause = format!("its log would go in {}, which holds something else", log_path.display());
            return Err(io::Error::other(cause));
        }
        Ok(Self::locked(path, log))
    }

    fn locked(path: PathBuf, log: File) -> Self {
        clear_strays(&path);
        unsettled(&path).iter().for_each(|stale| drop(std::fs::remove_file(stale)));
        Self::new(path, log, None)
    }

    fn new(path: PathBuf, log: File, log_trouble: Option<String>) -> Self {
        Self { stamp: Arc::new(stamp(&path).into()), settler: RefCell::default(), path, log, log_trouble }
    }

    fn require_unchanged(&self) -> io::Result<()> {
        // Whoever holds the lock is making the same check.
        self.stamp.try_lock().map_or(Ok(()), |known| require_stamp(&self.path, *known))
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        self.settler.take().into_iter().for_each(Settler::finish);
    }
}

fn require_stamp(path: &Path, known: Stamp) -> io::Result<()> {
    let cause = "something else has changed that file. `save NAME` keeps this game elsewhere";
    if stamp(path).is_some_and(|now| Some(now) != known) { Err(io::Error::other(cause)) } else { Ok(()) }
}

fn settle(file: NamedTempFile, path: &Path, known: &Mutex<Stamp>) -> io::Result<()> {
    sync(file.as_file())?;
    let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
    require_stamp(path, *known)?;
    move_into_place(file, path)?;
    *known = stamp(path);
    Ok(())
}

/// The saves that a killed process had yet to move to `path`.
fn unsettled(path: &Path) -> Vec<PathBuf> {
    let (own, folder) = (temporary_start(path), std::fs::read_dir(path.with_file_name("")));
    let paths = folder.into_iter().flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| file_name(path).starts_with(&own) && file_name(path).ends_with(UNSETTLED_END))
        .collect()
}

impl Store for Files {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn path(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn read_save(&self) -> io::Result<Option<Vec<u8>>> {
        read_save(&self.path).map(Some)
    }

    fn write_save(&self, bytes: &[u8]) -> io::Result<()> {
        self.require_unchanged()?;
        let settler = self.settler.borrow();
        let file =
            write_beside(&self.path, bytes, if settler.is_some() { UNSETTLED_END } else { TEMPORARY_END })?;
        // Once the background has failed, each save is waited for, and so can be refused with its cause.
        match &*settler {
            Some(settler) => settler.hand(file).or_else(|file| settle(file, &self.path, &self.stamp)),
            None => settle(file, &self.path, &self.stamp),
        }
    }

    fn settle_in_background(&self) {
        let (path, known) = (self.path.clone(), self.stamp.clone());
        let earlier = self.settler.replace(Settler::start(move |file| settle(file, &path, &known)).ok());
        earlier.into_iter().for_each(Settler::finish);
    }

    fn log_len(&self) -> io::Result<u64> {
        Ok(self.log.metadata()?.len())
    }

    fn read_log(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        (&self.log).seek(SeekFrom::Start(range.start))?;
        (&self.log).read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn append_log(&self, bytes: &[u8]) -> io::Result<()> {
        self.require_unchanged()?;
        (&self.log).seek(SeekFrom::End(0))?;
        (&self.log).write_all(bytes)
    }

    fn clear_log(&self) -> io::Result<()> {
        self.require_unchanged()?;
        self.log.set_len(0)
    }
}

/// The bytes of a file that could be a save, by its kind and its size.
pub fn read_save(path: &Path) -> io::Result<Vec<u8>> {
    let (metadata, mut bytes) = (path.metadata()?, Vec::new());
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = File::open(path)?;
    (&mut file).take(100).read_to_end(&mut bytes)?;
    format::require_size(&bytes, metadata.len()).map_err(io::Error::other)?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file whole, or fails and leaves it as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    clear_strays(&path);
    replace(&path, bytes)
}

/// How the names begin of the temporary files that become `path`.
fn temporary_start(path: &Path) -> String {
    format!("{TEMPORARY_START}{:08x}-", crc32fast::hash(file_name(path).as_bytes()))
}

/// The data is synced before the rename, so a power cut leaves the old file or the new. The folder is not:
/// that would cost as much again, to protect only the very last command.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = write_beside(path, bytes, TEMPORARY_END)?;
    sync(file.as_file())?;
    move_into_place(file, path)
}

fn write_beside(path: &Path, bytes: &[u8], name_end: &str) -> io::Result<NamedTempFile> {
    // Made as any new file is, since a temporary file could be read by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(&temporary_start(path))
        .suffix(name_end)
        .make_in(path.with_file_name(""), |path| File::create_new(path))?;
    // This tells another process that it is no stray. A drive may have neither locks nor permissions.
    let _ = file.as_file().try_lock();
    let _ = path.metadata().and_then(|old| file.as_file().set_permissions(old.permissions()));
    file.write_all(bytes).map(|()| file)
}

fn move_into_place(mut file: NamedTempFile, path: &Path) -> io::Result<()> {
    // On Windows a virus scanner or an indexer holds a new file for a moment.
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let mut wait = Duration::from_millis(1);
    loop {
        match file.persist(path) {
            Err(failed) if cfg!(windows) && is_held(&failed.error) && wait.as_secs() == 0 => {
                file = failed.file
            }
            done => return Ok(done.map(drop)?),
        }
        std::thread::sleep(wait);
        wait *= 2;
    }
}

fn sync(file: &File) -> io::Result<()> {
    // There `sync_data` is `F_FULLFSYNC`, which network shares refuse.
    #[cfg(target_vendor = "apple")]
    let synced = rustix::fs::fsync(file).map_err(io::Error::from);
    #[cfg(not(target_vendor = "apple"))]
    let synced = file.sync_data();
    match synced {
        // Some drives cannot sync at all.
        Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => {
            Ok(())
        }
        synced => synced,
    }
}

/// Removes the temporary files that killed processes left beside `path`, which is ours to write.
fn clear_strays(path: &Path) {
    let own = temporary_start(path);
    // A living writer locks its file before the first byte.
    let is_abandoned = |path: &Path| -> io::Result<bool> {
        let metadata = path.symlink_metadata()?;
        let is_fresh =
            metadata.len() == 0 && metadata.modified()?.elapsed().unwrap_or_default().as_secs() < 60;
        Ok(metadata.is_file() && !is_fresh && File::open(path)?.try_lock().is_ok())
    };
    for entry in std::fs::read_dir(path.with_file_name("")).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with(TEMPORARY_START)
            && name.ends_with(TEMPORARY_END)
            && (name.starts_with(&own) || is_abandoned(&path).unwrap_or(false))
        {
            let _ = std::fs::remove_file(path);
        }
    }
}

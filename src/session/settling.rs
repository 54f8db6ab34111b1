//! Saving without waiting for the disk.
//!
//! A new save is written beside the old one at once, which a killed process cannot take back. A thread then
//! syncs it and moves it into place. Whoever opens the save next finishes what such a thread could not.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use tempfile::NamedTempFile;

use super::format;

/// Ends the name of a save that has yet to be moved into place.
pub const UNSETTLED_END: &str = ".next";
/// Past this, play waits for the disk after all.
const MOST_WAITING: usize = 32;

pub struct Settler {
    saves: SyncSender<NamedTempFile>,
    thread: JoinHandle<()>,
}

impl Settler {
    /// The thread ends at the first save that `settle` fails on.
    pub fn start(settle: impl Fn(NamedTempFile) -> io::Result<()> + Send + 'static) -> io::Result<Self> {
        let (saves, waiting) = sync_channel::<NamedTempFile>(MOST_WAITING);
        let thread = std::thread::Builder::new().name("saves".into()).spawn(move || {
            while let Ok(oldest) = waiting.recv() {
                let newest = waiting.try_iter().fold(oldest, discard_for);
                if settle(newest).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { saves, thread })
    }

    /// Gives the save back if the thread has ended. Until it is settled, nothing deletes it but a newer one.
    pub fn hand(&self, mut save: NamedTempFile) -> Result<(), NamedTempFile> {
        save.disable_cleanup(true);
        self.saves.send(save).map_err(|mut unsent| {
            unsent.0.disable_cleanup(false);
            unsent.0
        })
    }

    pub fn finish(self) {
        drop(self.saves);
        let _ = self.thread.join();
    }
}

fn discard_for(mut older: NamedTempFile, newer: NamedTempFile) -> NamedTempFile {
    older.disable_cleanup(false);
    newer
}

/// Of some unsettled files, the bytes of the one that is whole and furthest on from the save.
pub fn furthest(
    save: &Path,
    unsettled: &[PathBuf],
    read: impl Fn(&Path) -> io::Result<Vec<u8>>,
) -> Option<Vec<u8>> {
    let with_head = |path: &Path| read(path).ok().and_then(|bytes| Some((format::peek(&bytes).ok()?, bytes)));
    let (saved, _) = unsettled.first().and_then(|_| with_head(save))?;
    let later = unsettled.iter().filter_map(|path| with_head(path)).filter(|(head, _)| {
        (&head.game, head.seed) == (&saved.game, saved.seed) && head.log_entries > saved.log_entries
    });
    later.max_by_key(|(head, _)| head.log_entries).map(|(_, bytes)| bytes)
}

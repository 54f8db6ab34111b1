//! Where a save and its log are kept, as bytes.

use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::path::Path;

/// Holds one save and its log. The bytes are those of the files `FILE` and `FILE.log`.
pub trait Store {
    /// What messages call it.
    fn name(&self) -> String;

    /// The save's file, if it is one.
    fn path(&self) -> Option<&Path> {
        None
    }

    /// `None` when nothing has been saved here.
    fn read_save(&self) -> io::Result<Option<Vec<u8>>>;

    /// Replaces the save whole, or fails and leaves it as it was.
    fn write_save(&self, bytes: &[u8]) -> io::Result<()>;

    /// Lets later saves reach the disk in the background, if that is slow. They must still outlive the process.
    fn settle_in_background(&self) {}

    /// How many bytes the log has.
    fn log_len(&self) -> io::Result<u64>;

    /// Part of the log.
    fn read_log(&self, range: Range<u64>) -> io::Result<Vec<u8>>;

    /// Adds to the end of the log.
    fn append_log(&self, bytes: &[u8]) -> io::Result<()>;

    /// Empties the log, for another game.
    fn clear_log(&self) -> io::Result<()>;
}

/// A store for where there are no files. Whoever shares it with a session can take the bytes at any time.
pub struct MemoryStore {
    name: String,
    save: RefCell<Option<Vec<u8>>>,
    log: RefCell<Vec<u8>>,
}

impl Default for MemoryStore {
    fn default() -> Self {
        Self { name: "memory".into(), save: RefCell::default(), log: RefCell::default() }
    }
}

impl MemoryStore {
    /// A store with a game in it. `name` is for messages, and the log may be empty.
    pub fn holding(name: &str, save: Vec<u8>, log: Vec<u8>) -> Self {
        Self { name: name.into(), save: Some(save).into(), log: log.into() }
    }

    /// The save, or nothing before the first.
    pub fn save(&self) -> Vec<u8> {
        self.save.borrow().clone().unwrap_or_default()
    }

    /// The log, less its first `offset` bytes. It only grows while one game is kept here.
    pub fn log_from(&self, offset: usize) -> Vec<u8> {
        self.log.borrow().get(offset..).unwrap_or_default().into()
    }
}

impl Store for MemoryStore {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn read_save(&self) -> io::Result<Option<Vec<u8>>> {
        Ok(self.save.borrow().clone())
    }

    fn write_save(&self, bytes: &[u8]) -> io::Result<()> {
        self.save.replace(Some(bytes.into()));
        Ok(())
    }

    fn log_len(&self) -> io::Result<u64> {
        Ok(self.log.borrow().len() as u64)
    }

    fn read_log(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let log = self.log.borrow();
        Ok(log.get(range.start as usize..range.end as usize).ok_or(io::ErrorKind::UnexpectedEof)?.into())
    }

    fn append_log(&self, bytes: &[u8]) -> io::Result<()> {
        self.log.borrow_mut().extend(bytes);
        Ok(())
    }

    fn clear_log(&self) -> io::Result<()> {
        self.log.borrow_mut().clear();
        Ok(())
    }
}

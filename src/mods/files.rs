//! One mod: which of its files are content, and which it may read. The bytes come from a reader.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::names::{file_name, is_lua, is_table, is_test_file, stem};

pub const MOST_FILE_BYTES: u64 = 128 << 20;
pub const MOST_FILES: usize = 20_000;

/// Gives the bytes of a mod's files, wherever they are kept.
pub trait Reader: Send + Sync {
    /// `file` is named from the mod's folder, and has no `..` in it.
    fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, Unreadable>;

    /// The tables of a file as JSON, if they were read before the mod was packed.
    fn imported(&self, _file: &str, _layouts: &str) -> Option<&str> {
        None
    }
}

pub enum Unreadable {
    Absent,
    /// It is a link that leads away from the mod.
    OutOfReach,
    /// It is no plain file, or is over [`MOST_FILE_BYTES`].
    TooLarge,
    Failed(std::io::Error),
}

impl From<std::io::Error> for Unreadable {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableFile {
    pub file: String,
    /// The folder that it is in, which names its game. With none, it is for the game in play.
    pub folder: Option<String>,
}

#[derive(Clone)]
pub struct Mod {
    pub name: String,
    /// As the user gave it.
    pub path: PathBuf,
    /// Tells it from any other mod. `None` for a game that is built in.
    pub full_path: Option<PathBuf>,
    pub is_shipped: bool,
    /// It loads only if another mod requires it.
    pub is_on_request: bool,
    pub is_one_file: bool,
    /// Every file, named from the mod's folder, in order.
    pub files: Vec<String>,
    pub scripts: Vec<String>,
    pub table_files: Vec<TableFile>,
    /// The fingerprint of the mod that this one is a converted copy of.
    pub original: Option<u32>,
    pub(super) reader: Arc<dyn Reader>,
    /// Each file whose tables have been read, with the layouts that were named.
    pub(super) imports: Arc<Mutex<BTreeSet<(String, String)>>>,
    /// The checksum of each file that has been read.
    checksums: Arc<Mutex<BTreeMap<String, u32>>>,
}

impl Mod {
    /// A mod that has all of `files`, which are in a folder called `folder`.
    pub fn of_folder(
        name: String,
        path: PathBuf,
        folder: &str,
        files: Vec<String>,
        reader: Arc<dyn Reader>,
    ) -> Self {
        Self::new(name, path, folder, None, files, reader)
    }

    /// A mod that is the file at `path`, in a folder called `folder`. `data` is what comes with it.
    pub fn of_file(path: PathBuf, folder: &str, data: Vec<String>, reader: Arc<dyn Reader>) -> Self {
        let (name, own) = (stem(&path), file_name(&path));
        let files = [own.clone()].into_iter().chain(data).collect();
        Self::new(name, path, folder, Some(own), files, reader)
    }

    fn new(
        name: String,
        path: PathBuf,
        folder: &str,
        own: Option<String>,
        files: Vec<String>,
        reader: Arc<dyn Reader>,
    ) -> Self {
        let is_content = |file: &&String| own.as_ref() == Some(file) || !is_test_file(&format!("mod/{file}"));
        let entry = own.as_ref().or_else(|| files.iter().find(|file| *file == "init.lua"));
        let scripts = files
            .iter()
            .filter(is_content)
            .filter(|file| is_lua(file) && entry.is_none_or(|entry| entry == *file));
        let table_files = files.iter().filter(is_content).filter(|file| is_table(file)).map(|file| {
            let folder = file.rsplit('/').nth(1).unwrap_or(folder);
            TableFile { file: file.clone(), folder: Some(folder.to_lowercase()) }
        });
        let (scripts, table_files) = (scripts.cloned().collect(), table_files.collect());
        Self {
            name,
            path,
            full_path: None,
            is_shipped: false,
            is_on_request: false,
            is_one_file: own.is_some(),
            files,
            scripts,
            table_files,
            original: None,
            reader,
            imports: Arc::default(),
            checksums: Arc::default(),
        }
    }

    pub fn has_content(&self) -> bool {
        !self.scripts.is_empty() || !self.table_files.is_empty()
    }

    /// Where its files are named from.
    pub fn folder(&self) -> &Path {
        if self.is_one_file { self.path.parent().unwrap_or(&self.path) } else { &self.path }
    }

    /// What messages call one of its files.
    pub fn shown(&self, file: &str) -> String {
        self.folder().join(file).to_string_lossy().replace('\\', "/")
    }

    /// Reads a file, and counts it among those that the mod has loaded.
    pub fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, String> {
        let bytes = self.peek(file)?;
        // Nothing compares a built-in game, and starting one must be quick.
        let checksum = || if self.full_path.is_some() { checksum(&bytes) } else { 0 };
        self.checksums().entry(file.into()).or_insert_with(checksum);
        Ok(bytes)
    }

    fn peek(&self, file: &str) -> Result<Cow<'static, [u8]>, String> {
        let is_plain = Path::new(file).components().all(|part| matches!(part, Component::Normal(_)));
        let is_own = is_plain && (!self.is_one_file || file.starts_with(&self.name));
        let bytes = if is_own { self.reader.read(file) } else { Err(Unreadable::OutOfReach) };
        bytes.map_err(|cause| match (cause, self.shown(file)) {
            (Unreadable::Absent, shown) => format!("There is no file {shown}."),
            (Unreadable::OutOfReach, _) => self.out_of_reach(file),
            (Unreadable::TooLarge, shown) => {
                format!("{shown} is not a file of at most {} MB.", MOST_FILE_BYTES >> 20)
            }
            (Unreadable::Failed(error), shown) => format!("{shown} cannot be read: {error}"),
        })
    }

    /// Whether any of its Lua has these words in it.
    pub fn mentions(&self, words: &str) -> bool {
        let scripts = self.files.iter().filter(|file| is_lua(file));
        scripts
            .filter_map(|file| self.peek(file).ok())
            .any(|lua| String::from_utf8_lossy(&lua).contains(words))
    }

    /// Takes a file off those that the mod has loaded, since it turned out to be only notes.
    pub fn pass_over(&self, file: &str) {
        self.checksums().remove(file);
    }

    /// The files that it has loaded, in order of name.
    pub fn loaded_files(&self) -> Vec<String> {
        self.checksums().keys().cloned().collect()
    }

    /// The same mod, before any file was read.
    pub fn unread(&self) -> Self {
        Self { imports: Arc::default(), checksums: Arc::default(), ..self.clone() }
    }

    /// Changes with what the mod has loaded, and not with where it is kept or what its files are called.
    pub fn fingerprint(&self) -> u32 {
        self.original
            .unwrap_or_else(|| self.checksums().values().fold(0, |sum, each| sum.wrapping_add(*each)))
    }

    fn checksums(&self) -> MutexGuard<'_, BTreeMap<String, u32>> {
        self.checksums.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn out_of_reach(&self, file: &str) -> String {
        let name = &self.name;
        let reach = match self.is_one_file {
            true => format!(
                "files beside it that are named after it, such as {name}.txt, {name}-loot.csv or {name}/loot.csv"
            ),
            false => "files inside its own folder".into(),
        };
        format!("The mod {name} cannot read \"{file}\". It can read only {reach}.")
    }
}

/// The same for a file with Windows line endings or a byte order mark.
fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    text.split(|byte| *byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}

/// The text of a file that must be UTF-8, without any byte order mark.
pub fn decode<'a>(shown: &str, bytes: &'a [u8]) -> Result<&'a str, String> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        format!("{shown}:{line}: This is not UTF-8 text. Save the file again with the encoding set to UTF-8.")
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

//! Finds the table that a link names, in its own file or in another of the same folder.

use std::{collections::BTreeSet, ops::Range, path::Path};

use rustc_hash::FxHashMap;

use super::input::{Input, Result};
use super::{draft::Draft, readers, words::after};
use crate::primitives::table::{ImportError, is_table_file, name_key};

/// The other files of a table file's folder, which its links can reach.
pub trait Folder {
    /// Their names, without the folder's.
    fn names(&self) -> Vec<String>;
    /// The bytes of one of them, or why they cannot be had.
    fn read(&self, name: &str) -> std::result::Result<Vec<u8>, String>;
}

#[derive(Default)]
pub struct Directory<'a> {
    pub folder: Option<&'a dyn Folder>,
    /// The tables of every file that has been opened, the first file's first.
    pub drafts: Vec<Draft>,
    /// Each file, with its tables among the drafts.
    pub files: Vec<(Input, Range<usize>)>,
    /// Every name by which a file's tables are known.
    pub known: FxHashMap<(usize, String), Vec<usize>>,
    /// The folder's table files that are still shut, by their keys, once they have been asked for.
    pub shut: Option<FxHashMap<String, String>>,
}

/// A name's key, without the words and the plural that references leave out.
fn loose_key(name: &str) -> String {
    let key = name_key(after(name, "the ").unwrap_or(name));
    let key = key.trim_end_matches('s');
    let key = key.strip_suffix("table").filter(|key| !key.is_empty()).unwrap_or(key).trim_end_matches('s');
    key.strip_suffix("ie").map_or(key.to_owned(), |start| format!("{start}y"))
}

/// The key of a file's name, as a link or a folder gives it. Foundry exports `fvtt-RollTable-gems-ID.json`.
fn file_key(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = name.rsplit_once('.').filter(|_| is_table_file(name)).map_or(name, |(stem, _)| stem);
    let Some(exported) = after(stem, "fvtt-RollTable-") else { return loose_key(stem) };
    loose_key(exported.rsplit_once('-').filter(|(_, id)| id.len() == 16).map_or(exported, |(name, _)| name))
}

impl Directory<'_> {
    pub fn add(&mut self, bytes: &[u8], mut input: Input) -> Result<usize> {
        let mut drafts = readers::read(bytes, &mut input)?;
        let (first, file, stem, is_alone) =
            (self.drafts.len(), self.files.len(), input.stem(), drafts.len() == 1);
        let is_taken = self.drafts.iter().any(|other| name_key(&other.spec.name) == name_key(&stem));
        for (draft, index) in drafts.iter_mut().zip(first..) {
            // An exact name sets "Gem" apart from "Gems".
            let short = draft.title.as_ref().map(|title| loose_key(&title.name));
            let exact = [Some(format!("={}", name_key(&draft.spec.name))), short].into_iter().flatten();
            let column = draft.telling_column().map(|column| format!(">{}", loose_key(column)));
            let anchor = draft.anchor.as_deref().map(|anchor| format!("^{}", name_key(anchor)));
            let keys = exact.chain(column).filter(|_| draft.is_for_rolling).chain(anchor);
            keys.for_each(|key| self.known.entry((file, key)).or_default().push(index));
            // Another file's only table goes by that file's name, as it does in a game.
            let name = &draft.spec.name;
            let is_main = !is_taken && (is_alone || name_key(name) == name_key(&stem));
            if file > 0 {
                draft.spec.name = if is_main { stem.clone() } else { format!("{name} ({stem})") };
            }
        }
        self.drafts.append(&mut drafts);
        self.files.push((input, first..self.drafts.len()));
        Ok(file)
    }

    pub fn file_of(&self, table: usize) -> usize {
        self.files.partition_point(|(_, tables)| tables.end <= table)
    }

    /// The table that `name` means in a file. Of several, it is the nearest to the table that asks.
    pub fn find_in(&self, file: usize, name: &str, from: usize) -> Option<usize> {
        let (key, loose) = (name_key(name), loose_key(name));
        let mut keys = [format!("={key}"), format!("^{key}"), loose.clone(), format!(">{loose}")];
        keys[..2].rotate_left(name.starts_with('^').into());
        let found = keys.into_iter().find_map(|key| self.known.get(&(file, key)))?;
        let start = found.partition_point(|&index| index < from).saturating_sub(1);
        found[start..].iter().take(2).rev().min_by_key(|index| index.abs_diff(from)).copied()
    }

    /// The table that `Gems`, `#Gems` or `Treasure#Gems` means on a line of the table `from`.
    pub fn find(&mut self, target: &str, from: usize, line: u32) -> Option<usize> {
        let own = self.file_of(from);
        let Some(at) = target.find(['#', '^']) else {
            return self.find_in(own, target, from).or_else(|| {
                let file = self.open(target, own, line)?;
                let only = Some(&self.files[file].1).filter(|all| all.len() == 1).map(|all| all.start);
                self.find_in(file, target, from).or(only)
            });
        };
        let (note, name) = (target[..at].trim(), target[at..].rsplit('#').next()?);
        if let Some(file) = if note.is_empty() { Some(own) } else { self.open(note, own, line) } {
            return self.find_in(file, name, from);
        }
        // A note that was renamed still has its old name in its own links.
        let here = self.find_in(own, name, from).filter(|&table| table != from);
        let cause = "is not in this folder, so the row rolls on the table of that name in this file.";
        let here = here.inspect(|_| self.files[own].0.warn(line, note, cause));
        here.or_else(|| self.find_in(own, target, from))
    }

    fn open(&mut self, name: &str, asker: usize, line: u32) -> Option<usize> {
        let key = file_key(name);
        if let Some(file) = self.files.iter().position(|(input, _)| file_key(&input.path) == key) {
            return Some(file);
        }
        let (folder, shut) = (self.folder?, &mut self.shut);
        let list = || {
            // Of `gems.csv` and `gems.xlsx`, the first counts.
            let names = BTreeSet::from_iter(folder.names().into_iter().filter(|it| is_table_file(it)));
            names.into_iter().rev().map(|name| (file_key(&name), name)).collect()
        };
        let name = shut.get_or_insert_with(list).remove(&key)?;
        let path = Path::new(&self.files[0].0.path).with_file_name(&name);
        let input = Input::new(&path.to_string_lossy().replace('\\', "/"));
        let cause = match folder.read(&name).map(|bytes| self.add(&bytes, input)) {
            Ok(found @ (Ok(_) | Err(ImportError::NoTables { .. }))) => return found.ok(),
            Ok(Err(error)) => error.to_string(),
            Err(cause) => cause,
        };
        self.files[asker].0.warn(line, &name, format_args!("cannot be rolled on: {cause}"));
        None
    }
}

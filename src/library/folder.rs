//! Mods on disk: which paths are mods, and how their files are read.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::archive;
use crate::mods::names::{file_name, is_archive, is_lua, is_named_after, is_table, meant_name, stem};
use crate::mods::{MOST_FILE_BYTES, MOST_FILES, Mod, Reader, Unreadable, is_test_file};

struct OnDisk {
    /// Where files are named from.
    folder: PathBuf,
    /// The mod's own file or folder, with links followed.
    full_path: PathBuf,
    /// The name of a mod that is one file.
    one_file: Option<String>,
}

impl OnDisk {
    /// A folder's mod reads inside its folder. A one-file mod may sit anywhere, among anything, so it reads
    /// only what is named after it.
    fn reaches(&self, real: &Path) -> bool {
        let Some(name) = self.one_file.as_ref().filter(|_| real != self.full_path) else {
            return real.starts_with(&self.full_path);
        };
        let beside = self.full_path.parent().and_then(|folder| real.strip_prefix(folder).ok());
        beside.and_then(Path::to_str).is_some_and(|beside| is_named_after(beside, name))
    }
}

impl Reader for OnDisk {
    fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, Unreadable> {
        let real = self.folder.join(file).canonicalize()?;
        if !self.reaches(&real) {
            return Err(Unreadable::OutOfReach);
        } else if !real
            .metadata()
            .is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MOST_FILE_BYTES)
        {
            return Err(Unreadable::TooLarge);
        }
        Ok(std::fs::read(real)?.into())
    }
}

fn cannot_read(path: &Path, error: impl std::fmt::Display) -> String {
    format!("{} cannot be read: {error}", path.display())
}

/// The mod that a file, a folder or a `.zip` is.
pub fn mod_at(path: &Path) -> Result<Mod, String> {
    let full_path = path.canonicalize().map_err(|error| cannot_read(path, error))?;
    let path = path.strip_prefix(".").ok().filter(|rest| rest != &Path::new("")).unwrap_or(path);
    let reader = |folder: &Path, one_file| {
        Arc::new(OnDisk { folder: folder.into(), full_path: full_path.clone(), one_file })
    };
    let mut found = if path.is_dir() {
        let name = file_name(if path.file_name().is_some() { path } else { &full_path });
        Mod::of_folder(name, path.into(), &file_name(&full_path), files_below(path, "")?, reader(path, None))
    } else if is_archive(&file_name(path)) && path.is_file() {
        archive::mod_in(path)?
    } else {
        let name = stem(path);
        let beside = path.with_file_name(&name);
        let has_data = is_lua(&file_name(path)) && beside.is_dir();
        let data = if has_data { files_below(&beside, &format!("{name}/"))? } else { Vec::new() };
        let folder = full_path.parent().map(file_name).unwrap_or_default();
        Mod::of_file(path.into(), &folder, data, reader(path.parent().unwrap_or(path), Some(name)))
    };
    found.full_path = Some(full_path);
    Ok(found)
}

/// Each file, subfolder and `.zip` as a mod, in alphabetical order. A `.zip` that is named in `without` is
/// not even opened, so that a broken one can be left out.
pub fn mods_in(folder: &Path, without: &[String]) -> Result<Vec<Mod>, String> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut paths: Vec<PathBuf> =
        entries.map_err(|error| cannot_read(folder, error))?.iter().map(|entry| entry.path()).collect();
    let scripts: Vec<String> =
        paths.iter().filter(|path| is_lua(&file_name(path))).map(|path| stem(path)).collect();
    // People unpack a download where it lies, and keep both.
    let is_unpacked = |name: &String| scripts.contains(name) || folder.join(name).is_dir();
    paths.retain(|path| {
        let name = file_name(path);
        // What is named after a Lua file beside it is that file's data.
        let is_content = match path.is_dir() {
            true => {
                !is_test_file(&format!("{name}/x")) && !scripts.contains(&name) && name != archive::LITTER
            }
            false if is_archive(&name) => !is_unpacked(&stem(path)) && !without.contains(&stem(path)),
            false if meant_name(&name).is_some() => true,
            false if is_table(&name) => !scripts.iter().any(|script| is_named_after(&name, script)),
            false => path.is_file() && is_lua(&name) && !is_test_file(&name),
        };
        is_content && !name.starts_with('.')
    });
    paths.sort_by_cached_key(|path| (stem(path).to_lowercase(), path.clone()));
    let mut mods = paths.iter().map(|path| mod_at(path)).collect::<Result<Vec<_>, _>>()?;
    mods.retain(|found| found.is_one_file || found.path.is_dir() || !is_unpacked(&found.name));
    Ok(mods)
}

fn files_below(folder: &Path, prefix: &str) -> Result<Vec<String>, String> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !file_name(entry.path()).starts_with('.');
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_visible) {
        let entry = entry.map_err(|error| cannot_read(folder, error))?;
        if let (true, Ok(name)) = (entry.path().is_file(), entry.path().strip_prefix(folder)) {
            files.push(format!("{prefix}{}", name.to_string_lossy().replace('\\', "/")));
        }
        if files.len() > MOST_FILES {
            return Err(format!(
                "{} has over {MOST_FILES} files, which is too many for a mod.",
                folder.display()
            ));
        }
    }
    Ok(files)
}

/// A mod that was asked for by its path. If it is only tables, they need no folder named after a game.
pub fn named_by_user(path: &Path, games: &[String]) -> Result<Mod, String> {
    let mut found = mod_at(path)?;
    if !found.has_content() {
        let empty = format!("{} is not a mod: it holds no Lua file and no table file.", path.display());
        return Err(misnamed(&found).next().unwrap_or(empty));
    }
    for table in
        found.table_files.iter_mut().filter(|table| found.scripts.is_empty() && !table.file.contains('/'))
    {
        table.folder.take_if(|folder| !games.contains(folder));
    }
    Ok(found)
}

/// What to do about each file that `.txt` keeps from loading. One beside its namesake is only a copy.
pub fn misnamed(found: &Mod) -> impl Iterator<Item = String> {
    found.files.iter().filter_map(|file| {
        let meant = meant_name(file)?;
        let is_copy = found.files.iter().any(|other| other == meant) || found.folder().join(meant).exists();
        let (shown, meant) = (found.shown(file), file_name(Path::new(meant)));
        (!is_copy)
            .then(|| format!("{shown} is not loaded, since its name ends in .txt. Rename it to {meant}."))
    })
}

pub fn is_folder_of_mods(path: &Path) -> bool {
    path.is_dir()
        && path.canonicalize().is_ok_and(|path| path.ends_with("mods") && !path.join("init.lua").exists())
}

//! One mod on disk or in the binary: which of its files are content, and which it may read.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::import::{is_table_file, without_added_txt};

/// Each shipped file's name, text and, for Lua, bytecode.
static EMBEDDED: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

const MOST_FILE_BYTES: u64 = 100_000_000;
const MOST_FILES: usize = 20_000;
/// How the names begin of files that sit beside content and are not content.
const NOT_TABLES: [&str; 13] = [
    "readme",
    "licen",
    "copying",
    "copyright",
    "changelog",
    "notes",
    "notice",
    "todo",
    "credits",
    "authors",
    "words",
    "wordlist",
    "dictionary",
];

pub fn embedded(name: &str) -> Option<&'static str> {
    EMBEDDED.iter().find(|(known, ..)| *known == name).map(|(_, text, _)| *text)
}

/// A shipped script as the build compiled it. This is the only bytecode that is ever loaded.
pub fn precompiled(name: &str) -> Option<&'static [u8]> {
    let found = EMBEDDED.iter().find(|(known, _, bytecode)| *known == name && !bytecode.is_empty());
    found.map(|(.., bytecode)| *bytecode)
}

#[derive(Clone)]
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
    /// `None` for a game that is built in.
    pub full_path: Option<PathBuf>,
    pub is_shipped: bool,
    /// It loads only if another mod requires it.
    pub is_on_request: bool,
    is_one_file: bool,
    /// Every file, named from the mod's folder, in order.
    pub files: Vec<String>,
    pub scripts: Vec<String>,
    pub table_files: Vec<TableFile>,
}

pub fn is_test_file(name: &str) -> bool {
    let name = name.to_lowercase();
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", &name));
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let is_test = |word: &str| matches!(word, "test" | "tests" | "spec");
    let mut words = stem.split(['_', '.', '-']);
    let is_named_test = stem.starts_with("test_")
        || (stem.contains(['_', '.', '-']) && words.next_back().is_some_and(is_test));
    is_named_test || folders.split('/').any(is_test) || (!folders.is_empty() && is_test(stem))
}

fn is_lua(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}

/// A spreadsheet's own format, which cannot be read but was surely meant to be.
pub fn is_workbook(name: &str) -> bool {
    ["xlsx", "xls", "ods", "numbers"].iter().any(|kind| name.to_lowercase().ends_with(&format!(".{kind}")))
}

/// Whether it is named as a table is, and not as a README or the like.
fn is_named_as_table(name: &str) -> bool {
    let stem = stem(Path::new(name)).to_lowercase();
    // Office keeps a lock file beside whatever it has open.
    (is_table_file(name) || is_workbook(name))
        && !stem.starts_with("~$")
        && !NOT_TABLES.iter().any(|start| stem.starts_with(start))
}

/// The name that was meant, for a mod's file that an editor saved as plain text.
fn meant_name(name: &str) -> Option<&str> {
    without_added_txt(name).filter(|meant| is_lua(meant) || is_named_as_table(meant))
}

fn is_table(name: &str) -> bool {
    is_named_as_table(name) && meant_name(name).is_none()
}

fn is_named_after(file: &str, name: &str) -> bool {
    file.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '-', '_', '/', '\\']))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn cannot_read(path: &Path, error: impl std::fmt::Display) -> String {
    format!("{} cannot be read: {error}", path.display())
}

pub fn built_in() -> Vec<Mod> {
    let files = EMBEDDED.iter().filter_map(|(name, ..)| name.strip_prefix("content/")?.split_once('/'));
    let files: Vec<(&str, &str)> = files.collect();
    let games = files.chunk_by(|a, b| a.0 == b.0).map(|files| {
        let (name, files) = (files[0].0, files.iter().map(|(_, file)| file.to_string()).collect());
        Mod { is_shipped: true, ..Mod::new(name.into(), Path::new("content").join(name), None, false, files) }
    });
    games.collect()
}

pub fn games_in(folder: &Path) -> Result<Vec<Mod>, String> {
    let games = each_in(folder)?.into_iter().filter(|game| !game.scripts.is_empty());
    Ok(games.map(|game| Mod { is_shipped: true, ..game }).collect())
}

/// Each file and subfolder as a mod, in alphabetical order.
pub fn each_in(folder: &Path) -> Result<Vec<Mod>, String> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut paths: Vec<PathBuf> =
        entries.map_err(|error| cannot_read(folder, error))?.iter().map(|entry| entry.path()).collect();
    let scripts: Vec<String> =
        paths.iter().filter(|path| is_lua(&file_name(path))).map(|path| stem(path)).collect();
    paths.retain(|path| {
        let name = file_name(path);
        // What is named after a Lua file beside it is that file's data.
        let is_content = match path.is_dir() {
            true => !is_test_file(&format!("{name}/x")) && !scripts.contains(&name),
            false if meant_name(&name).is_some() => true,
            false if is_table(&name) => !scripts.iter().any(|script| is_named_after(&name, script)),
            false => path.is_file() && is_lua(&name) && !is_test_file(&name),
        };
        is_content && !name.starts_with('.')
    });
    paths.sort_by_cached_key(|path| (stem(path).to_lowercase(), path.clone()));
    paths.iter().map(|path| Mod::at(path)).collect()
}

fn files_below(folder: &Path, prefix: &str) -> Result<Vec<String>, String> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !file_name(entry.path()).starts_with('.');
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).max_depth(10).sort_by_file_name().into_iter().filter_entry(is_visible) {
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

impl Mod {
    fn new(
        name: String,
        path: PathBuf,
        full_path: Option<PathBuf>,
        is_one_file: bool,
        files: Vec<String>,
    ) -> Self {
        let own = is_one_file.then(|| file_name(&path));
        let is_content = |file: &&String| own.as_ref() == Some(file) || !is_test_file(&format!("mod/{file}"));
        let entry =
            own.as_deref().or_else(|| files.iter().map(String::as_str).find(|file| *file == "init.lua"));
        let scripts = files
            .iter()
            .filter(is_content)
            .filter(|file| is_lua(file) && entry.is_none_or(|entry| entry == *file));
        let home = full_path.as_deref().unwrap_or(&path);
        let home = if is_one_file { home.parent().unwrap_or(home) } else { home };
        let table_files = files.iter().filter(is_content).filter(|file| is_table(file)).map(|file| {
            let folder = home.join(file).parent().map(|folder| file_name(folder).to_lowercase());
            TableFile { file: file.clone(), folder }
        });
        let (scripts, table_files) = (scripts.cloned().collect(), table_files.collect());
        Self {
            name,
            path,
            full_path,
            is_shipped: false,
            is_on_request: false,
            is_one_file,
            files,
            scripts,
            table_files,
        }
    }

    pub fn at(path: &Path) -> Result<Self, String> {
        let full_path = path.canonicalize().map_err(|error| cannot_read(path, error))?;
        let path = path.strip_prefix(".").ok().filter(|rest| rest != &Path::new("")).unwrap_or(path);
        if path.is_dir() {
            let name = file_name(if path.file_name().is_some() { path } else { &full_path });
            return Ok(Self::new(name, path.into(), Some(full_path), false, files_below(path, "")?));
        }
        let (name, mut files) = (stem(path), vec![file_name(path)]);
        let data = path.with_file_name(&name);
        if is_lua(&files[0]) && data.is_dir() {
            files.extend(files_below(&data, &format!("{name}/"))?);
        }
        Ok(Self::new(name, path.into(), Some(full_path), true, files))
    }

    /// A mod that was asked for by its path. If it is only tables, they need no folder named after a game.
    pub fn named_by_user(path: &Path, games: &[String]) -> Result<Self, String> {
        let mut found = Self::at(path)?;
        if !found.has_content() {
            let empty = format!("{} is not a mod: it holds no Lua file and no table file.", path.display());
            return Err(found.misnamed().next().unwrap_or(empty));
        }
        for table in
            found.table_files.iter_mut().filter(|table| found.scripts.is_empty() && !table.file.contains('/'))
        {
            table.folder.take_if(|folder| !games.contains(folder));
        }
        Ok(found)
    }

    pub fn has_content(&self) -> bool {
        !self.scripts.is_empty() || !self.table_files.is_empty()
    }

    /// What to do about each file that `.txt` keeps from loading. One beside its namesake is only a copy.
    pub fn misnamed(&self) -> impl Iterator<Item = String> {
        self.files.iter().filter_map(|file| {
            let meant = self.folder().join(meant_name(file)?);
            let advice =
                format!("is not loaded, since its name ends in .txt. Rename it to {}.", file_name(&meant));
            (!meant.exists()).then(|| format!("{} {advice}", self.shown(file)))
        })
    }

    /// Whether it is one file whose name keeps it from loading.
    pub fn is_only_misnamed(&self) -> bool {
        self.is_one_file && !self.has_content()
    }

    fn folder(&self) -> &Path {
        if self.is_one_file { self.path.parent().unwrap_or(&self.path) } else { &self.path }
    }

    /// What messages call one of its files.
    pub fn shown(&self, file: &str) -> String {
        self.folder().join(file).to_string_lossy().replace('\\', "/")
    }

    pub fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, String> {
        let shown = self.shown(file);
        let Some(full_path) = &self.full_path else {
            return embedded(&shown)
                .map(|text| text.as_bytes().into())
                .ok_or(format!("There is no file {shown}."));
        };
        let path = self.folder().join(file);
        let is_plain =
            Path::new(file).components().all(|part| matches!(part, std::path::Component::Normal(_)));
        if !is_plain || (self.is_one_file && !file.starts_with(&self.name)) {
            return Err(self.out_of_reach(file));
        }
        let real = path.canonicalize().map_err(|error| cannot_read(&path, error))?;
        if !self.reaches(full_path, &real) {
            return Err(self.out_of_reach(file));
        }
        let size = real.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        if size.is_none_or(|size| size > MOST_FILE_BYTES) {
            return Err(format!("{shown} is not a file of at most {} MB.", MOST_FILE_BYTES / 1_000_000));
        }
        std::fs::read(&real).map(Cow::Owned).map_err(|error| cannot_read(&path, error))
    }

    /// A folder's mod reads inside its folder. A one-file mod may sit anywhere, among anything, so it reads
    /// only what is named after it.
    fn reaches(&self, full_path: &Path, real: &Path) -> bool {
        if !self.is_one_file || real == full_path {
            return real.starts_with(full_path);
        }
        let beside = full_path.parent().and_then(|folder| real.strip_prefix(folder).ok());
        beside.and_then(Path::to_str).is_some_and(|beside| is_named_after(beside, &self.name))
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

/// The text of a file that must be UTF-8, without any byte order mark.
pub fn decode<'a>(shown: &str, bytes: &'a [u8]) -> Result<&'a str, String> {
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        format!("{shown}:{line}: This is not UTF-8 text. Save the file again with the encoding set to UTF-8.")
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

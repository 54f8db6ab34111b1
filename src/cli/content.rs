//! The flags that say which games and mods to load, and the folders that are looked in anyway.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::library::{Library, folder};
use crate::mods::names::{is_archive, is_lua};

#[derive(clap::Args, Clone, Default)]
pub struct Args {
    /// Load a mod: a Lua file, a table file, a folder or a .zip
    #[arg(long = "mod", value_name = "PATH", global = true)]
    pub mods: Vec<PathBuf>,
    /// Leave out a mod that would load anyway
    #[arg(long, value_name = "NAME", global = true, value_parser = mod_name)]
    pub without: Vec<String>,
    /// Run the shipped games from a folder, with no rebuild
    #[arg(long, value_name = "DIR", global = true)]
    pub content: Option<PathBuf>,
}

impl Args {
    pub fn library(&self) -> Library {
        let mut library = Library::default();
        library.mod_folders =
            data_folder().map(|folder| folder.join("mods")).into_iter().chain(["mods".into()]).collect();
        (library.content, library.mods, library.without) =
            (self.content.clone(), self.mods.clone(), self.without.clone());
        library.used_mods = data_folder().map(|folder| folder.join("used-mods.jsonl"));
        library
    }

    /// The id of the game that a command's GAME stands for, and a library that has it. GAME is an id, or the
    /// path of a mod that defines a game.
    pub fn game(&self, typed: &str) -> anyhow::Result<(String, Library)> {
        let (mut library, path) = (self.library(), Path::new(typed));
        let is_surely_path = is_lua(typed) || is_archive(typed) || typed.contains(std::path::is_separator);
        // A folder may happen to share its name with a game.
        if !is_surely_path && (!path.is_dir() || game_ids(&library)?.iter().any(|id| id == typed)) {
            return Ok((typed.into(), library));
        }
        let game = game_defined_in(path, library.clone())?;
        library.mods.insert(0, path.into());
        Ok((game, library))
    }
}

fn game_ids(library: &Library) -> anyhow::Result<Vec<String>> {
    Ok(library.games()?.into_iter().map(|game| game.id).collect())
}

/// The game that is there with the mod at `path`, and not without it.
fn game_defined_in(path: &Path, mut library: Library) -> anyhow::Result<String> {
    let found = folder::mod_at(path).map_err(anyhow::Error::msg)?;
    // The mod may be installed as well, so nothing installed loads unless it is required.
    library.on_request = std::mem::take(&mut library.mod_folders);
    library.mods.retain(|other| other.canonicalize().ok() != found.full_path);
    let mut with = library.clone();
    with.mods.insert(0, path.into());
    let mut games = game_ids(&with)?;
    // Another mod may need this one.
    let others = game_ids(&library).or_else(|_| {
        library.mods.clear();
        game_ids(&library)
    })?;
    games.retain(|game| !others.contains(game));
    let shown = path.display();
    match games.iter().find(|game| **game == found.name || games.len() == 1) {
        Some(game) => Ok(game.clone()),
        None if games.is_empty() => {
            bail!("{shown} defines no game. To use it in one, name the game and add: --mod {shown}")
        }
        None => bail!("{shown} defines the games {}. Name one, and add: --mod {shown}", games.join(", ")),
    }
}

/// A game's options.
#[derive(clap::Args, Clone, Default)]
pub struct Settings {
    /// Set one of the game's options
    #[arg(long = "set", value_name = "OPTION=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
}

impl Settings {
    pub fn to_map(&self) -> BTreeMap<String, String> {
        self.set.iter().cloned().collect()
    }
}

/// People name a mod by its file, too.
fn mod_name(text: &str) -> Result<String, &'static str> {
    let file = Path::new(text).file_name().and_then(|name| name.to_str()).ok_or("name a mod")?;
    Ok(file.trim_end_matches(".lua").trim_end_matches(".zip").into())
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (option, value) = text.split_once('=').ok_or("write it as OPTION=VALUE")?;
    Ok((option.trim().into(), value.trim().into()))
}

/// Holds `mods/`, `saves/` and the REPL's history.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("SPORRAN_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "sporran")?.data_dir().into()))
}

pub fn saves_folder() -> Option<PathBuf> {
    data_folder().map(|folder| folder.join("saves"))
}

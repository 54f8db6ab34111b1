//! The flags that say which games and mods to load, and the folders that are looked in anyway.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::library::Library;

#[derive(clap::Args, Clone, Default)]
pub struct Args {
    /// Load a mod: a Lua file, a table file or a folder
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
        library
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
    let file = std::path::Path::new(text).file_name().and_then(|name| name.to_str()).ok_or("name a mod")?;
    Ok(file.trim_end_matches(".lua").into())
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

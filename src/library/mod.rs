//! Where games and mods come from, and in what order they load.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::lua::{HostObject, LoadError, Primitive, Purpose, Runtime};
use crate::mods::{self, Mod};
use crate::text::did_you_mean;

/// The content to load. The default is the shipped games and no mods.
#[derive(Clone, Default)]
pub struct Library {
    /// A folder of games to run in place of those that are built in.
    pub content: Option<PathBuf>,
    /// Folders in which each file and subfolder is a mod. One that does not exist is passed over.
    pub mod_folders: Vec<PathBuf>,
    /// Single mods, which load last.
    pub mods: Vec<PathBuf>,
    /// The names of mods to leave out.
    pub without: Vec<String>,
    /// Folders of mods that load only if another requires them.
    pub(crate) on_request: Vec<PathBuf>,
    /// Names that `without` may hold though no such mod is found.
    pub(crate) gone: Vec<String>,
    pub(crate) primitives: Vec<Primitive>,
}

/// A game that can be played.
#[derive(Clone, Debug, Deserialize)]
pub struct GameSummary {
    /// What to type to play it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// What it is about.
    pub help: Option<String>,
    /// Whose work it is.
    pub credit: Option<String>,
}

impl Library {
    /// Gives Lua a primitive of your own, as `sporran.NAME(...)`.
    pub fn with_primitive<T: HostObject>(mut self) -> Self {
        self.primitives.push(Primitive::of::<T>());
        self
    }

    /// Loads the mods, and lists the games.
    pub fn games(&self) -> Result<Vec<GameSummary>, LoadError> {
        Ok(Runtime::load_mods(self, Some(""), Purpose::Play)?.0.call("games", &[])?)
    }

    /// The mods in loading order, and warnings about them.
    pub(crate) fn discover(&self) -> Result<(Vec<Mod>, Vec<String>), String> {
        let (mut found, mut warnings) = self.search()?;
        warnings.extend(misnamed_among(&found));
        found.retain(|found| !found.is_only_misnamed());
        Ok((found, warnings))
    }

    /// Those of the warnings that are about a file with the wrong name.
    pub(crate) fn misnamed(&self) -> Result<Vec<String>, String> {
        Ok(misnamed_among(&self.search()?.0))
    }

    fn search(&self) -> Result<(Vec<Mod>, Vec<String>), String> {
        let mut found = match &self.content {
            Some(folder) => mods::games_in(folder)?,
            None => mods::built_in(),
        };
        let games: Vec<String> = found.iter().map(|game| game.name.clone()).collect();
        for folder in self.mod_folders.iter().filter(|folder| folder.is_dir()) {
            found.extend(mods::each_in(folder)?);
        }
        for path in &self.mods {
            if is_folder_of_mods(path) {
                found.extend(mods::each_in(path)?);
            } else {
                found.push(Mod::named_by_user(path, &games)?);
            }
        }
        for folder in &self.on_request {
            let mods = mods::each_in(folder).unwrap_or_default().into_iter();
            found.extend(mods.map(|mut other| {
                other.is_on_request = true;
                other
            }));
        }
        let names = || found.iter().filter(|found| !found.is_shipped).map(|found| &found.name);
        let unknown =
            self.without.iter().filter(|name| !names().chain(&self.gone).any(|known| known == *name));
        let warn = |name: &String| {
            format!("There is no mod \"{name}\" to leave out.{}", did_you_mean(name, names()))
        };
        let warnings = unknown.map(warn).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        found.retain(|found| found.is_shipped || !self.without.contains(&found.name));
        found.retain(|found| found.full_path.as_ref().is_none_or(|path| seen.insert(path.clone())));
        let loading: rustc_hash::FxHashSet<_> = found
            .iter()
            .filter(|found| !found.is_on_request)
            .filter_map(|found| found.full_path.clone())
            .collect();
        // A file that is named on its own may already have come with its folder.
        let is_within_another =
            |path: &PathBuf| path.ancestors().skip(1).any(|outer| loading.contains(outer));
        found.retain(|found| !found.full_path.as_ref().is_some_and(is_within_another));
        Ok((found, warnings))
    }
}

fn misnamed_among(mods: &[Mod]) -> Vec<String> {
    mods.iter().filter(|found| !found.is_on_request).flat_map(Mod::misnamed).collect()
}

fn is_folder_of_mods(path: &Path) -> bool {
    path.is_dir()
        && path.canonicalize().is_ok_and(|path| path.ends_with("mods") && !path.join("init.lua").exists())
}

//! Where games and mods come from, and in what order they load.

mod archive;
mod clock;
pub(crate) mod folder;
mod packed;
pub(crate) mod used;

use std::path::PathBuf;

pub(crate) use clock::clock;
pub use packed::PackedMod;

use crate::game::{Game, GameSummary, HostObject, LoadError, Primitive, Supplies};
use crate::mods::names::stem;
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
    /// A file that records where saved games' mods were played from, so that a save can find them again.
    pub used_mods: Option<PathBuf>,
    /// Mods to load in place of all that the other fields would find.
    given: Option<Vec<Mod>>,
    /// Folders of mods that load only if another requires them.
    pub(crate) on_request: Vec<PathBuf>,
    /// Names that `without` may hold though no such mod is found.
    pub(crate) gone: Vec<String>,
    pub(crate) primitives: Vec<Primitive>,
}

impl Library {
    /// Just these games and mods. It reads no disk, and has none of the games that are built in.
    pub fn from_packed(packed: Vec<PackedMod>) -> Self {
        Self { given: Some(packed.into_iter().map(packed::unpack).collect()), ..Self::default() }
    }

    /// Loads `game` from these mods alone, and packs what that reads.
    pub(crate) fn pack(&self, mods: Vec<Mod>, game: &str) -> Result<Vec<PackedMod>, LoadError> {
        let only = Self { given: Some(mods), ..self.clone() };
        Ok(packed::pack(&only.load(game)?.mods(), game)?)
    }

    /// Gives Lua a primitive of your own, as `sporran.NAME(...)`.
    pub fn with_primitive<T: HostObject>(mut self) -> Self {
        self.primitives.push(Primitive::of::<T>());
        self
    }

    /// Loads the mods, and lists the games.
    pub fn games(&self) -> Result<Vec<GameSummary>, LoadError> {
        Game::list(self.supplies()?)
    }

    pub(crate) fn load(&self, game: &str) -> Result<Game, LoadError> {
        Game::load(self.supplies()?, game)
    }

    /// All that the core needs from outside.
    pub(crate) fn supplies(&self) -> Result<Supplies, String> {
        let (mods, warnings) = self.discover()?;
        Ok(Supplies { mods, primitives: self.primitives.clone(), clock, warnings })
    }

    /// The mods in loading order, and warnings about them.
    pub(crate) fn discover(&self) -> Result<(Vec<Mod>, Vec<String>), String> {
        let (mut found, mut warnings) = self.search()?;
        warnings.extend(misnamed_among(&found));
        // A file whose name keeps it from loading has had its warning.
        found.retain(|found| found.has_content() || !found.is_one_file);
        Ok((found, warnings))
    }

    /// Those of the warnings that are about a file with the wrong name.
    pub(crate) fn misnamed(&self) -> Result<Vec<String>, String> {
        Ok(misnamed_among(&self.search()?.0))
    }

    fn search(&self) -> Result<(Vec<Mod>, Vec<String>), String> {
        if let Some(given) = &self.given {
            return Ok((given.iter().map(Mod::unread).collect(), Vec::new()));
        }
        let mut found = match &self.content {
            Some(content) => folder::mods_in(content, &[])?,
            None => mods::built_in(),
        };
        found.retain(|game| !game.scripts.is_empty());
        found.iter_mut().for_each(|game| game.is_shipped = true);
        let games: Vec<String> = found.iter().map(|game| game.name.clone()).collect();
        for path in self.mod_folders.iter().filter(|path| path.is_dir()) {
            found.extend(folder::mods_in(path, &self.without)?);
        }
        for path in &self.mods {
            if folder::is_folder_of_mods(path) {
                found.extend(folder::mods_in(path, &self.without)?);
            } else {
                found.push(folder::named_by_user(path, &games)?);
            }
        }
        for path in &self.on_request {
            let mods = folder::mods_in(path, &self.without).unwrap_or_default().into_iter();
            found.extend(mods.map(|mut other| {
                other.is_on_request = true;
                other
            }));
        }
        let names = || found.iter().filter(|found| !found.is_shipped).map(|found| &found.name);
        let is_archive = |name: &String| {
            let mut folders = self.mod_folders.iter().chain(&self.on_request);
            folders.any(|folder| folder.join(format!("{name}.zip")).exists())
                || self.mods.iter().any(|path| stem(path) == *name)
        };
        let is_known =
            |name: &String| names().chain(&self.gone).any(|known| known == name) || is_archive(name);
        let unknown = self.without.iter().filter(|name| !is_known(name));
        let warn = |name: &String| {
            format!("There is no mod \"{name}\" to leave out.{}", did_you_mean(name, names()))
        };
        let warnings = unknown.map(warn).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        // A `.zip` goes by the name of its top folder, and by its own.
        let is_left_out = |found: &Mod| {
            let is_zipped = mods::names::is_archive(&found.path.to_string_lossy());
            self.without.contains(&found.name) || (is_zipped && self.without.contains(&stem(&found.path)))
        };
        found.retain(|found| found.is_shipped || !is_left_out(found));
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
    mods.iter().filter(|found| !found.is_on_request).flat_map(folder::misnamed).collect()
}

//! Finds the mistakes that show without play: those of loading, and those that the code's own text gives away.

mod bytecode;
mod uses;

use std::collections::BTreeMap;

use serde::Deserialize;

pub(super) use self::uses::Uses;
use super::protect::protect;
use super::{Library, LoadError, Mod, Purpose, Runtime, ScriptError, Stop};

/// One game, as `scripts/tools/survey.lua` outlines it. "Own" means that a mod under examination wrote it.
#[derive(Deserialize)]
pub struct Outline {
    pub id: String,
    pub is_shipped: bool,
    pub is_touched: bool,
    pub opening: Option<String>,
    /// The ids of its commands, lists and tables.
    pub names: Vec<String>,
    /// Each as the line that gives it.
    pub own_commands: Vec<String>,
    pub bots: Vec<String>,
    /// Each with what to report if it gives a command that is refused.
    pub own_bots: BTreeMap<String, String>,
    /// The values of each option that has only a few.
    pub switches: BTreeMap<String, Vec<String>>,
    /// The fields of its mechanic that tell a result, and a band that tells the one of the same name.
    pub results: Vec<String>,
    pub result_band: Option<String>,
    /// By table, the field in which most of its rows hold a number, if there is one.
    pub tables: BTreeMap<String, Vec<String>>,
}

/// Everything that a library holds, loaded as far as it will go.
pub struct Survey {
    runtime: Runtime,
    pub games: Vec<Outline>,
    pub load_mistakes: Vec<ScriptError>,
    pub warnings: Vec<String>,
    /// The names of the mods under examination.
    pub examined: Vec<String>,
}

impl Survey {
    pub fn of(library: &Library, with_shipped: bool) -> Result<Self, LoadError> {
        let (mods, mut warnings) = library.discover()?;
        let runtime = Runtime::new(library, mods, Purpose::Play).map_err(Stop::from)?;
        let load_mistakes = mistakes_of(&runtime, "load")?;
        let examined = runtime.call("survey.examine", &[with_shipped.into()])?;
        let games = runtime.call("survey.games", &[])?;
        warnings.extend(runtime.take_warnings());
        Ok(Self { runtime, games, load_mistakes, warnings, examined })
    }

    /// The mistakes in the code that loading did not report.
    pub fn lint(&mut self) -> Result<Vec<ScriptError>, Stop> {
        let mut found = mistakes_of(&self.runtime, "lint.run")?;
        self.warnings.extend(self.runtime.take_warnings());
        found.retain(|mistake| !self.load_mistakes.iter().any(|known| known.is_same_as(mistake)));
        Ok(found)
    }

    /// Each table file that nothing has read, with its mod and the folder that should name its game.
    pub fn unread_tables(&self) -> Vec<(Mod, String, Option<String>)> {
        let (mods, files) = (self.runtime.mods(), self.runtime.shared.files.borrow());
        let has_failed =
            |found: &Mod| self.load_mistakes.iter().any(|it| it.owner.as_ref() == Some(&found.name));
        let loaded = mods.iter().filter(|found| self.examined.contains(&found.name) && !has_failed(found));
        let tables = loaded.filter(|found| !found.is_on_request).flat_map(|found| {
            let unread =
                found.table_files.iter().filter(|table| !files.0.contains_key(&found.shown(&table.file)));
            unread.map(|table| (found.clone(), table.file.clone(), table.folder.clone()))
        });
        tables.collect()
    }
}

/// Runs one of the engine's functions that go on after a mistake.
fn mistakes_of(runtime: &Runtime, name: &str) -> Result<Vec<ScriptError>, Stop> {
    let (Runtime { lua, shared, .. }, function) = (runtime, runtime.function(name)?);
    let stop = shared.guard.untimed(|| protect::<()>(lua, shared, &function, ())).err();
    let noted = std::mem::take(&mut shared.host.borrow_mut().mistakes);
    Ok(noted.into_iter().chain(stop.map(Stop::into_error)).collect())
}

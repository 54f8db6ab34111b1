//! Finds the mistakes that show without play: those of loading, and those that the code's own text gives away.

use crate::lua::entries;
use crate::lua::error::{LoadError, ScriptError};
use crate::lua::outlines::Outline;
use crate::lua::runtime::{Runtime, Supplies};
use crate::mods::Mod;

/// Everything that some mods hold, loaded as far as it will go.
pub struct Survey {
    runtime: Runtime,
    pub games: Vec<Outline>,
    pub load_mistakes: Vec<ScriptError>,
    pub warnings: Vec<String>,
    /// The names of the mods under examination.
    pub examined: Vec<String>,
}

impl Survey {
    pub fn of(supplies: Supplies, with_shipped: bool) -> Result<Self, LoadError> {
        let mut runtime = Runtime::new(supplies)?;
        let (_, load_mistakes) = runtime.load(None);
        let examined = runtime.call(entries::EXAMINE, (with_shipped,))?;
        let games = runtime.call(entries::OUTLINES, ())?.0;
        let warnings = std::mem::take(&mut runtime.host().warnings);
        Ok(Self { runtime, games, load_mistakes, warnings, examined })
    }

    /// The mistakes in the code that loading did not report.
    pub fn lint(&mut self) -> Vec<ScriptError> {
        let (_, mut found) = self.runtime.collecting_mistakes(entries::LINT, ());
        self.warnings.append(&mut self.runtime.host().warnings);
        found.retain(|mistake| !self.load_mistakes.iter().any(|known| known.is_same_as(mistake)));
        found
    }

    /// Each table file that nothing has read, with its mod and the folder that should name its game.
    pub fn unread_tables(&self) -> Vec<(Mod, String, Option<String>)> {
        let mods = self.runtime.mods();
        let has_failed =
            |found: &Mod| self.load_mistakes.iter().any(|it| it.owner.as_ref() == Some(&found.name));
        let loaded = mods.iter().filter(|found| self.examined.contains(&found.name) && !has_failed(found));
        let tables = loaded.filter(|found| !found.is_on_request).flat_map(|found| {
            let unread =
                found.table_files.iter().filter(|table| !self.runtime.has_read(&found.shown(&table.file)));
            unread.map(|table| (found.clone(), table.file.clone(), table.folder.clone()))
        });
        tables.collect()
    }
}

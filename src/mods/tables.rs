//! A mod's table files. Those of a published game were read ahead, since its runtime has no importer.

use std::sync::PoisonError;

use super::files::Mod;
#[cfg(feature = "import")]
use super::importing::import;
use crate::primitives::table::{ImportError, Imported, Place};

impl Mod {
    /// The tables in one of its files, given that file's bytes and the names of any layouts to read it by.
    pub fn tables_in(&self, file: &str, bytes: &[u8], layouts: &str) -> Result<Imported, ImportError> {
        self.imports.lock().unwrap_or_else(PoisonError::into_inner).insert((file.into(), layouts.into()));
        match self.reader.imported(file, layouts) {
            Some(json) => serde_json::from_str(json).map_err(|error| self.refusal(file, error.to_string())),
            None => import(self, file, bytes, layouts),
        }
    }

    /// Each file whose tables have been read, with the layouts that were named.
    pub fn imports(&self) -> Vec<(String, String)> {
        self.imports.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    fn refusal(&self, file: &str, cause: String) -> ImportError {
        ImportError::Refused { place: Place { file: self.shown(file).into(), line: None }, cause }
    }
}

#[cfg(not(feature = "import"))]
fn import(holder: &Mod, file: &str, _: &[u8], _: &str) -> Result<Imported, ImportError> {
    Err(holder.refusal(file, "this build of sporran cannot read table files.".into()))
}

//! All that the runtime lacks to play one game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::library::{Library, PackedMod};
use crate::primitives::lexicon::EnglishIndex;
use crate::session::Config;

/// It travels in postcard's format, from which the large parts are used where they lie.
#[derive(Serialize, Deserialize)]
pub struct Bundle<'a> {
    pub game: String,
    pub settings: BTreeMap<String, String>,
    pub mods: Vec<PackedMod>,
    /// The name and bytecode of each of the engine's scripts.
    #[serde(borrow)]
    pub scripts: Vec<(&'a str, &'a [u8])>,
    #[serde(borrow)]
    pub english: Option<EnglishIndex<'a>>,
}

impl Bundle<'_> {
    pub fn config(&self) -> Config {
        let library = Library::from_packed(self.mods.clone());
        Config { settings: self.settings.clone(), library, ..Config::new(&self.game) }
    }
}

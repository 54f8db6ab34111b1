//! The games and scripts that are compiled into the program.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::files::{Mod, Reader, Unreadable};

/// Each shipped file's name, text and, for Lua, bytecode.
#[cfg(feature = "shipped")]
static EMBEDDED: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
#[cfg(not(feature = "shipped"))]
static EMBEDDED: &[(&str, &str, &[u8])] = &[];

/// The name and bytecode of one of the engine's scripts.
type Script = (&'static str, &'static [u8]);

static SUPPLIED: OnceLock<Vec<Script>> = OnceLock::new();

/// What a build without the shipped Lua must be handed, before it can load a game.
pub fn engine_scripts() -> impl Iterator<Item = Script> {
    let scripts = EMBEDDED.iter().map(|(name, _, bytecode)| (*name, *bytecode));
    scripts.filter(|(name, _)| name.starts_with("scripts/") && !name.starts_with("scripts/stubs/"))
}

pub fn supply_scripts(scripts: Vec<Script>) {
    SUPPLIED.get_or_init(|| scripts);
}

fn embedded(name: &str) -> Option<&'static str> {
    EMBEDDED.iter().find(|(known, ..)| *known == name).map(|(_, text, _)| *text)
}

/// A shipped script as the build compiled it. This is the only bytecode that is ever loaded.
pub fn precompiled(name: &str) -> Option<&'static [u8]> {
    let embedded = EMBEDDED.iter().map(|(name, _, bytecode)| (*name, *bytecode));
    let mut scripts = embedded.chain(SUPPLIED.get().into_iter().flatten().copied());
    scripts.find(|(known, bytecode)| *known == name && !bytecode.is_empty()).map(|(_, bytecode)| bytecode)
}

/// Holds the name of its game.
struct BuiltIn(&'static str);

impl Reader for BuiltIn {
    fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, Unreadable> {
        let text = embedded(&format!("content/{}/{file}", self.0)).ok_or(Unreadable::Absent)?;
        Ok(text.as_bytes().into())
    }
}

pub fn built_in() -> Vec<Mod> {
    let files = EMBEDDED.iter().filter_map(|(name, ..)| name.strip_prefix("content/")?.split_once('/'));
    let files: Vec<(&str, &str)> = files.collect();
    let games = files.chunk_by(|a, b| a.0 == b.0).map(|files| {
        let (name, files) = (files[0].0, files.iter().map(|(_, file)| file.to_string()).collect());
        let path = Path::new("content").join(name);
        let mut game = Mod::of_folder(name.into(), path, name, files, Arc::new(BuiltIn(name)));
        game.is_shipped = true;
        game
    });
    games.collect()
}

//! The mods that a game depends on. None is ever dropped unless the player says so.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::Kind;
use super::{Refusal, Session, settle};
use crate::game::Event;
use crate::library::Library;
use crate::lua::Runtime;
use crate::mods::Mod;
use crate::text::{did_you_mean, excerpt};

#[derive(Clone, Serialize, Deserialize)]
pub struct SavedMod {
    name: String,
    path: String,
}

impl SavedMod {
    /// An emptied folder, or the data that a deleted Lua file leaves behind, has the mod's name but is not it.
    fn is(&self, found: &Mod) -> bool {
        let is_whole =
            if self.path.ends_with(".lua") { !found.scripts.is_empty() } else { found.has_content() };
        is_whole && !found.is_shipped && found.name == self.name
    }

    fn is_in_place(&self) -> bool {
        Mod::at(Path::new(&self.path)).is_ok_and(|found| found.has_content())
    }
}

/// The mods that a game cannot be opened without.
pub fn list(runtime: &Runtime) -> Result<Vec<SavedMod>, Refusal> {
    let (mods, loaded) = (runtime.mods(), super::look::loaded_mods(runtime)?);
    let needed = loaded.iter().filter(|loaded| loaded.is_needed).map(|loaded| &mods[loaded.index]);
    let describe = |found: &Mod| SavedMod {
        name: found.name.clone(),
        path: found.full_path.as_ref().unwrap_or(&found.path).to_string_lossy().into_owned(),
    };
    Ok(needed.map(describe).collect())
}

/// `library` with each needed mod that would not load anyway, from where it was last seen. `way_on` says
/// what to do about one that is gone.
pub fn find(
    mut library: Library,
    needed: &[SavedMod],
    way_on: impl Fn(&str) -> String,
) -> Result<Library, String> {
    let (found, _) = library.discover()?;
    let is_settled =
        |saved: &SavedMod| library.without.contains(&saved.name) || found.iter().any(|found| saved.is(found));
    let (present, missing): (Vec<_>, Vec<_>) =
        needed.iter().filter(|saved| !is_settled(saved)).partition(|saved| saved.is_in_place());
    let describe = |SavedMod { name, path }: &&SavedMod| {
        format!("The game needs the mod \"{name}\", which is no longer at {path}. {}", way_on(name))
    };
    if !missing.is_empty() {
        return Err(missing.iter().map(describe).collect::<Vec<_>>().join("\n"));
    }
    // Leaving out a mod that is gone is no slip to warn of.
    library.gone.extend(needed.iter().map(|saved| saved.name.clone()));
    library.mods.splice(..0, present.into_iter().map(|saved| PathBuf::from(&saved.path)));
    Ok(library)
}

impl Session {
    /// The needed mods, less those that `without NAME, NAME` gives up.
    fn mods_to_keep(&self, args: &str) -> Result<Vec<SavedMod>, Refusal> {
        let mut kept = self.mods.clone();
        let names = match args.trim_start_matches('-').split_once(' ') {
            _ if args.is_empty() => return Ok(kept),
            Some((word, names)) if word.eq_ignore_ascii_case("without") => names,
            _ => return Err(Refusal::bad_command("Type: reload, or reload without MOD")),
        };
        for name in names.split(',').map(|name| name.trim().trim_end_matches(".lua")) {
            let Some(given_up) = self.mods.iter().find(|saved| saved.name == name) else {
                let hint = did_you_mean(name, self.mods.iter().map(|saved| &saved.name));
                return Err(Refusal::bad_command(format!(
                    "This game has no mod \"{}\".{hint}",
                    excerpt(name)
                )));
            };
            if given_up.is_in_place() {
                return Err(Refusal::bad_command(format!(
                    "{name} is still at {}. Move it away first, or play with --without {name}.",
                    given_up.path
                )));
            }
            kept.retain(|saved| saved.name != name);
        }
        Ok(kept)
    }

    pub(super) fn reload(&mut self, args: &str, typed: &str) -> Result<(), Refusal> {
        let keep_old = |refusal: Refusal| Refusal {
            message: refusal.message + "\nThe old rules stay in play.",
            ..refusal
        };
        let mut library = self.config.library.clone();
        // Those of them that the game needs are named below.
        library.mods.retain(|path| path.exists());
        let gone = LazyCell::new(|| {
            let gone = self.mods.iter().filter(|saved| !saved.is_in_place());
            gone.map(|saved| &*saved.name).collect::<Vec<_>>().join(", ")
        });
        let way_on = |_: &str| format!("Put it back, or type: reload without {}", *gone);
        let library = find(library, &self.mods_to_keep(args)?, way_on)
            .map_err(|cause| keep_old(Refusal::new("load_failed", cause)))?;
        let (runtime, warnings) = Self::load_rules(&library, &self.config.game).map_err(keep_old)?;
        let (scene, events) = settle(&runtime, &mut self.timeline, self.config.physical).map_err(keep_old)?;
        let old_mods = std::mem::replace(&mut self.mods, list(&runtime)?);
        let old_runtime = std::mem::replace(&mut self.runtime, runtime);
        (self.scene, self.events) = (scene, warnings);
        self.remark(Kind::Engine, typed, Event::new("reload", "Reloaded. The game goes on."));
        self.events.extend(events);
        self.store().inspect_err(|_| (self.mods, self.runtime) = (old_mods, old_runtime))
    }
}

//! The mods that a game depends on. None is ever dropped unless the player says so, and none is loaded
//! because a save says so: a save gives only names, and those are looked up among the user's own mods.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::format::SavedMod;
use super::journal::Kind;
use super::parts::Needed;
use super::transaction::settle;
use super::{Refusal, Session};
use crate::game::Event;
use crate::game::Game;
use crate::library::used::{self, Used};
use crate::library::{Library, PackedMod, folder};
use crate::mods::Mod;
use crate::text::{did_you_mean, excerpt};

const MOST_NAMED: usize = 10;
const LONGEST_PATH: usize = 1000;

/// An emptied folder, or the data that a deleted Lua file leaves behind, has a mod's name but is not it.
fn is_whole(found: &Mod, saved: &SavedMod) -> bool {
    if saved.has_lua { !found.scripts.is_empty() } else { found.has_content() }
}

fn is_at(path: &Path, saved: &SavedMod) -> bool {
    folder::mod_at(path).is_ok_and(|found| is_whole(&found, saved))
}

pub fn list(game: &Game) -> Result<Vec<Needed>, Refusal> {
    let (mods, loaded) = (game.mods(), game.loaded_mods()?);
    let needed = loaded.iter().filter(|loaded| loaded.is_needed).map(|loaded| &mods[loaded.index]);
    let describe = |found: &Mod| Needed {
        saved: SavedMod {
            name: found.name.clone(),
            has_lua: !found.scripts.is_empty(),
            fingerprint: Some(found.fingerprint()),
            claimed_path: None,
        },
        path: found.full_path.clone().unwrap_or_default(),
    };
    Ok(needed.map(describe).collect())
}

/// Tells whether `library` loads a mod anyway, or has been told to do without it.
fn settled_by(library: &Library) -> Result<impl Fn(&SavedMod) -> bool + use<>, String> {
    let (found, without) = (library.discover()?.0, library.without.clone());
    Ok(move |saved: &SavedMod| {
        let is_it = |found: &Mod| !found.is_shipped && found.name == saved.name && is_whole(found, saved);
        without.contains(&saved.name) || found.iter().any(is_it)
    })
}

/// `library` with each mod of a save that would not load anyway, from where this user has played it before.
pub fn find(mut library: Library, game: &str, mods: &[SavedMod]) -> Result<Library, String> {
    let (is_settled, mut seen) = (settled_by(&library)?, BTreeSet::new());
    let record =
        library.used_mods.as_deref().filter(|_| !mods.is_empty()).map(used::read).unwrap_or_default();
    let (mut paths, mut missing) = (Vec::new(), Vec::new());
    for saved in mods.iter().filter(|saved| seen.insert(&saved.name) && !is_settled(saved)) {
        let mut places: Vec<_> =
            record.iter().rev().filter(|used| used.game == game && used.name == saved.name).collect();
        places.sort_by_key(|used| Some(used.fingerprint) != saved.fingerprint);
        match places.iter().find(|used| is_at(&used.path, saved)) {
            Some(used) => paths.push(used.path.clone()),
            None => missing.push(how_to_find(saved, places.first().map(|used| &*used.path))),
        }
        if missing.len() == MOST_NAMED {
            break;
        }
    }
    if !missing.is_empty() {
        return Err(missing.join("\n"));
    }
    // Leaving out a mod that is gone is no slip to warn of.
    library.gone.extend(seen.into_iter().cloned());
    library.mods.splice(..0, paths);
    Ok(library)
}

fn how_to_find(saved: &SavedMod, last_seen: Option<&Path>) -> String {
    let name = excerpt(&saved.name);
    let advice = match (last_seen, saved.claimed_path.as_ref().filter(|path| path.len() <= LONGEST_PATH)) {
        (Some(path), _) => format!("is no longer at {}. Give its place with --mod", path.display()),
        (None, Some(path)) => {
            let path = if path.contains(' ') { &format!("\"{path}\"") } else { path };
            format!("is not installed. If you trust the place that the save names, add --mod {path}")
        }
        (None, None) => "is not installed. Put it in `mods`, give its place with --mod".into(),
    };
    format!("The game needs the mod \"{name}\", which {advice}, or go on without it: --without {name}")
}

/// A notice for each mod that has the name of one in a save, and is not the same.
pub fn differences(loaded: &[Mod], mods: &[SavedMod]) -> Vec<Event> {
    let loaded: Vec<_> =
        loaded.iter().filter(|found| !found.is_shipped).map(|found| (found, found.fingerprint())).collect();
    let mut different = BTreeMap::new();
    for saved in mods.iter().filter(|saved| saved.fingerprint.is_some()) {
        let mut namesakes = loaded.iter().filter(|(found, _)| found.name == saved.name);
        if namesakes.clone().all(|(_, fingerprint)| Some(*fingerprint) != saved.fingerprint) {
            different.extend(namesakes.next().map(|(found, _)| (&found.name, found.path.display())));
        }
    }
    let notice = |(name, path)| {
        let text = format!(
            "The mod \"{name}\" at {path} has been edited since this game was saved, or is a different mod of \
             that name. The game goes on with it."
        );
        Event::new("notice", text)
    };
    different.into_iter().map(notice).collect()
}

impl Session {
    /// Notes where this game's mods are, so that its save opens from any folder. Without that note they
    /// must be named again, which is no reason to refuse a command.
    pub(super) fn remember_mods(&self) {
        let used = self.mods.iter().map(|Needed { saved, path }| Used {
            game: self.config.game.clone(),
            name: saved.name.clone(),
            fingerprint: saved.fingerprint.unwrap_or_default(),
            path: path.clone(),
        });
        if let Some(record) = self.config.library.used_mods.as_ref().filter(|_| !self.mods.is_empty()) {
            let _ = used::add(record, used.collect());
        }
    }

    /// This game and the mods that it needs, with only the files that they load, for [`Library::from_packed`].
    pub fn packed_mods(&self) -> Result<Vec<PackedMod>, Refusal> {
        let is_needed =
            |found: &Mod| self.mods.iter().any(|needed| found.full_path.as_ref() == Some(&needed.path));
        let mut mods = self.game.mods().to_vec();
        mods.retain(|found| found.is_shipped || is_needed(found));
        Ok(self.config.library.pack(mods, &self.config.game)?)
    }

    /// The needed mods, less those that `without NAME, NAME` gives up.
    fn mods_to_keep(&self, args: &str) -> Result<Vec<Needed>, Refusal> {
        let mut kept = self.mods.clone();
        let names = match args.trim_start_matches('-').split_once(' ') {
            _ if args.is_empty() => return Ok(kept),
            Some((word, names)) if word.eq_ignore_ascii_case("without") => names,
            _ => return Err(Refusal::bad_command("Type: reload, or reload without MOD")),
        };
        for name in names.split(',').map(|name| name.trim().trim_end_matches(".lua")) {
            let Some(Needed { saved, path }) = self.mods.iter().find(|needed| needed.saved.name == name)
            else {
                let hint = did_you_mean(name, self.mods.iter().map(|needed| &needed.saved.name));
                return Err(Refusal::bad_command(format!(
                    "This game has no mod \"{}\".{hint}",
                    excerpt(name)
                )));
            };
            if is_at(path, saved) {
                return Err(Refusal::bad_command(format!(
                    "{name} is still at {}. Move it away first, or play with --without {name}.",
                    path.display()
                )));
            }
            kept.retain(|needed| needed.saved.name != name);
        }
        Ok(kept)
    }

    /// The library, with each of `kept` that would not load anyway, from where it is in play.
    fn library_with(&self, mut kept: Vec<Needed>) -> Result<Library, String> {
        let mut library = self.config.library.clone();
        // Those of them that the game needs are named below.
        library.mods.retain(|path| path.exists());
        let is_settled = settled_by(&library)?;
        kept.retain(|needed| !is_settled(&needed.saved));
        let is_gone = |needed: &&Needed| !is_at(&needed.path, &needed.saved);
        if kept.iter().any(|needed| is_gone(&needed)) {
            let names: Vec<_> = self.mods.iter().filter(is_gone).map(|needed| &*needed.saved.name).collect();
            let describe = |Needed { saved, path }: &Needed| {
                format!(
                    "The game needs the mod \"{}\", which is no longer at {}.\n",
                    saved.name,
                    path.display()
                )
            };
            let gone: String = kept.iter().filter(is_gone).map(describe).collect();
            return Err(format!("{gone}Put it back, or type: reload without {}", names.join(", ")));
        }
        library.mods.splice(..0, kept.into_iter().map(|needed| needed.path));
        Ok(library)
    }

    pub(super) fn reload(&mut self, args: &str, typed: &str) -> Result<(), Refusal> {
        let keep_old = |refusal: Refusal| Refusal {
            message: refusal.message + "\nThe old rules stay in play.",
            ..refusal
        };
        let library = self
            .library_with(self.mods_to_keep(args)?)
            .map_err(|cause| keep_old(Refusal::new("load_failed", cause)))?;
        let (game, warnings) = Self::load_rules(&library, &self.config.game).map_err(keep_old)?;
        let (scene, events) = settle(&game, &mut self.timeline, self.config.physical).map_err(keep_old)?;
        let old_mods = std::mem::replace(&mut self.mods, list(&game)?);
        let old_game = std::mem::replace(&mut self.game, game);
        (self.scene, self.events) = (scene, warnings);
        self.remark(Kind::Engine, typed, Event::new("reload", "Reloaded. The game goes on."));
        self.events.extend(events);
        if self.save.is_some() {
            self.remember_mods();
        }
        self.store().inspect_err(|_| (self.mods, self.game) = (old_mods, old_game))
    }
}

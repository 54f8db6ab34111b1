//! What a session is made of. The files beside this one give it its methods.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::counsel::Counsel;
use super::format::SavedMod;
use super::journal::Journal;
use super::seat::Seat;
use super::store::Store;
use super::timeline::Timeline;
use super::transaction::Scene;
use crate::game::{Event, Game};
use crate::library::Library;

/// The most bytes in one request.
pub const LONGEST_LINE: usize = 20_000;

/// How to open a session.
#[derive(Clone, Default)]
pub struct Config {
    /// The game's id. It may be empty when `save` names a file that exists.
    pub game: String,
    /// With none, the system picks one.
    pub seed: Option<u64>,
    /// The game's options, as a person would type them.
    pub settings: BTreeMap<String, String>,
    /// Ask for the dice and pieces that the players really rolled and drew.
    pub physical: bool,
    /// The games and mods to load.
    pub library: Library,
    /// A save to resume if it exists, and to keep current.
    pub save: Option<PathBuf>,
    /// Where `save NAME`, `saves` and `load` work.
    pub saves_folder: Option<PathBuf>,
    /// With no `save`, start one in `saves_folder` at the first change.
    pub autosave: bool,
}

impl Config {
    /// A game with no mods, its default options and no save.
    pub fn new(game: &str) -> Self {
        Self { game: game.into(), ..Self::default() }
    }
}

/// One game in play.
pub struct Session {
    pub(super) config: Config,
    pub(super) game: Game,
    pub(super) mods: Vec<Needed>,
    pub(super) timeline: Timeline,
    pub(super) scene: Scene,
    pub(super) journal: Journal,
    pub(super) save: Option<Rc<dyn Store>>,
    /// For the reply that is being made.
    pub(super) events: Vec<Event>,
    pub(super) is_resumed: bool,
    pub(super) is_clock_paused: bool,
    /// Whom the line in hand came from.
    pub(super) seat: Seat,
    pub(super) counsel: Counsel,
    /// While a table is watching: each step's entry, the one before it, and the actors that it left.
    pub(super) casts: Option<Vec<(u64, u64, Vec<String>)>>,
}

/// A mod that the game in play cannot do without.
#[derive(Clone)]
pub struct Needed {
    pub saved: SavedMod,
    pub path: PathBuf,
}

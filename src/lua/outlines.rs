//! What the engine's scripts say of a game, as Rust's types.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::talk::{Choice, Question};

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

/// The game in play, as its rules describe it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct About {
    /// What to type to play it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// What it is about.
    pub help: Option<String>,
    /// Whose work it is.
    pub credit: Option<String>,
    /// The command that a newcomer should give first.
    pub opening: Option<String>,
    /// Whether it has characters, each of which is a seat.
    pub has_actors: bool,
    /// What can be set.
    pub options: Vec<GameOption>,
}

/// One of a game's options.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameOption {
    /// The name to set it by.
    pub id: String,
    /// What it does.
    pub help: Option<String>,
    /// Its value now, as it would be typed.
    pub value: String,
    /// What a guided start should offer as its default.
    pub recommended: String,
    /// What a guided start should ask, if anything.
    pub ask: Option<String>,
    /// Values worth offering.
    pub suggestions: Vec<Choice>,
}

/// A command as it stands now, for a button or a search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    /// What to type.
    pub id: String,
    /// What players read.
    pub name: String,
    /// What it does.
    pub help: Option<String>,
    /// Whether it counts as a turn.
    pub is_move: bool,
    /// Whether it can be given now.
    pub open: bool,
    /// Why it cannot.
    pub why: Option<String>,
    /// Those of an open command. One whose choices depend on an earlier one has no options yet.
    pub args: Vec<Question>,
}

/// The characters, as seats need to know them.
#[derive(Clone, Default, Deserialize)]
pub struct Cast {
    pub actors: Vec<String>,
    /// Whether the game has any such thing.
    pub has_actors: bool,
    /// Whether every seat gets the GM's view.
    pub is_view_shared: bool,
    pub is_sheet_shared: bool,
}

/// Something that `rules` explains.
#[derive(Serialize, Deserialize)]
pub struct Topic {
    id: String,
    title: String,
}

/// A band, as odds and reports list it.
#[derive(Clone, Deserialize)]
pub struct Band {
    pub id: String,
    pub name: String,
}

#[derive(Deserialize)]
pub struct LoadedMod {
    pub index: usize,
    pub changes: Vec<String>,
    pub is_needed: bool,
}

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

#[derive(Deserialize)]
pub struct Progress {
    pub open: Vec<String>,
    pub is_over: bool,
}

/// What games are scored by.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Target {
    pub id: String,
    pub kind: GoalKind,
}

/// What sort of thing a goal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalKind {
    /// A game scores 1 if it has this ending, and otherwise 0.
    Ending,
    /// A game scores the metric's value, summed over its actors if each has one.
    Metric,
    /// A game scores its number of moves.
    Moves,
}

/// What the game declares. Endings, commands and measures are known by their places here.
#[derive(Clone, Deserialize)]
pub struct Plan {
    pub bot: String,
    pub other_bots: Vec<String>,
    pub endings: Vec<String>,
    pub commands: Vec<Command>,
    pub metrics: Vec<Measure>,
    pub splits: Vec<Measure>,
    pub all_splits: Vec<String>,
    pub bands: Vec<String>,
    /// The rows that mods wrote or changed, by table and row. Only the players that reports are made from know.
    #[serde(skip)]
    pub own_rows: BTreeSet<(usize, usize)>,
}

impl Plan {
    pub fn has_command(&self, id: &str) -> bool {
        self.commands.iter().any(|command| command.id == id)
    }
}

#[derive(Clone, Deserialize)]
pub struct Command {
    pub id: String,
    pub is_move: bool,
}

#[derive(Clone, Deserialize)]
pub struct Measure {
    pub id: String,
    pub help: Option<String>,
}

/// The commands given by all who share one value of every split.
#[derive(Deserialize)]
pub struct Uses {
    /// One for each split: a name, a number, or false for none.
    pub values: Vec<Value>,
    /// A command's number from 1, the band that it ended in or "", and how often. Lua lists them in any order.
    pub uses: BTreeSet<(usize, String, u64)>,
}

/// One value of a metric or a split, for one game.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Metrics are numbered first, then splits.
    pub measure: usize,
    /// Which actor it is of, or `None` for the game as a whole.
    pub actor: Option<usize>,
    pub value: Measured,
}

#[derive(Clone, Debug)]
pub enum Measured {
    Number(f64),
    Name(CompactString),
}

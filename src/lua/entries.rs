//! Every call that Rust makes into the engine's scripts, with the types of its arguments and results.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

use mlua::{Function, Table};
use serde_json::Value;

pub use super::json::Json;
use super::outlines::Target;
use super::outlines::{
    About, Band, Cast, GameSummary, LoadedMod, Offer, Outline, Plan, Progress, Topic, Uses,
};
use super::talk::Question;

/// A function of a script, which takes `A` and returns `R`.
pub struct Entry<A, R>(pub(super) &'static str, PhantomData<fn(A) -> R>);

impl<A, R> Clone for Entry<A, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A, R> Copy for Entry<A, R> {}

/// A game's options, as a person would type them.
pub type Settings = BTreeMap<String, String>;
/// The name of the player who is looking, or "" for one with no character. With none, it is the GM.
pub type Seat = Option<String>;
/// A table and a row of it, from 0.
pub type Row = (usize, usize);

macro_rules! entries {
    ($($(#[$doc:meta])* $name:ident = $path:literal ($($arg:ty),*) $(-> $result:ty)?;)*) => {
        $($(#[$doc])* pub const $name: Entry<($($arg,)*), ($($result)?)> = Entry($path, PhantomData);)*
    };
}

#[allow(unused_parens, reason = "a result may be nothing")]
mod list {
    use super::*;

    entries! {
        // Loading
        /// Says whether the game was found, and whether any rule can assign to a file-level local.
        LOAD = "init.load"(Option<String>) -> (bool, bool);
        RESERVE_WORDS = "init.reserve_words"(Vec<&'static str>);
        GAMES = "init.games"() -> Json<Vec<GameSummary>>;
        RESET_LOCALS = "init.reset_locals"(bool);

        // Storing
        DECLARED = "init.declared"() -> Vec<String>;
        IMPORT = "init.import"(Table, Vec<String>);
        NAME_CONTENT = "init.name_content"(Table) -> String;
        FIND_CONTENT = "init.find_content"(String, mlua::Value) -> Option<Table>;

        // Actions
        START = "init.start"(Settings);
        AGAIN = "init.again"();
        COMMAND = "init.command"(String);
        BOT_TURN = "init.bot_turn"(Option<String>);
        CHECK_STATE = "init.check_state"();
        GM = "tools.gm.run"(String);
        ROLL = "tools.console.roll"(String);
        ROLL_TABLE = "tools.console.roll_table"(usize);
        LUA = "tools.console.lua"(String);

        // Looking
        ABOUT = "tools.look.about"() -> Json<About>;
        BANDS = "tools.look.bands"() -> Json<Vec<Band>>;
        CAST = "tools.look.cast"() -> Json<Cast>;
        PUT_UP = "tools.look.put_up"(Option<String>);
        TOPICS = "tools.look.topics"() -> Json<Vec<Topic>>;
        CLAIMS = "tools.look.claims"(String) -> bool;
        COMPLETE = "tools.look.complete"(Vec<String>) -> Json<Vec<String>>;
        EVALUATE = "tools.console.evaluate"(String) -> Json<Value>;
        MODS = "tools.help.mods"() -> Json<Vec<LoadedMod>>;
        OFFERS = "tools.look.offers"(Seat) -> Json<Vec<Offer>>;
        GM_OFFERS = "tools.gm.offers"() -> Json<Vec<Offer>>;
        WITHOUT_GAPS = "tools.console.without_gaps"(String) -> String;
        PIECES = "tools.console.pieces"(String) -> Vec<String>;
        /// Says the status line, and returns the commands that are open.
        PROMPT = "tools.look.prompt"(Seat) -> Vec<String>;
        VIEW = "tools.look.view"(Seat) -> Json<Value>;
        SHOW_SHEET = "tools.look.sheet"(Seat);
        SHOW_BAGS = "tools.look.show_bags"();
        SHOW_HELP = "tools.help.overview"();
        SHOW_COMMAND = "tools.help.command"(String);
        SHOW_RULES = "tools.help.rules"(String);
        SHOW_GM_HELP = "tools.gm.help"();

        // Odds
        MOVE_IDS = "tools.look.move_ids"() -> Vec<String>;
        /// A line that gives this move, if it is open.
        LINE_IF_OPEN = "tools.look.line_if_open"(String) -> Option<String>;
        OTHER_THAN_MOVE = "tools.look.other_than_move"(String) -> Option<String>;

        // Playtests
        /// Takes the settings, the bot and the splits that are wanted.
        PREPARE = "tools.playtest.prepare"(Settings, Option<String>, Vec<String>) -> Json<Plan>;
        /// For a VM in which no code will be typed.
        THAW = "tools.playtest.thaw"();
        HAS_BOT = "tools.playtest.has_bot"(String) -> bool;
        BEGIN_GAME = "tools.playtest.start"();
        /// Has the bot answer for a half-finished command once its tape runs out, or stop doing so.
        STAND_BY = "tools.playtest.stand_by"(bool);
        /// Plays from one turn to another, and says whether the game is over.
        TAKE_TURNS = "tools.playtest.take_turns"(u64, u64) -> bool;
        /// Samples the metrics after so many turns. Returns the moves, and the ending's place from 0.
        MEASURE = "tools.playtest.measure"(u64) -> (u64, Option<usize>);
        TAKE_USES = "tools.playtest.take_uses"() -> Json<Vec<Uses>>;
        NOTE_TURN = "tools.playtest.note_turn"(u64, Option<String>);
        TAKE_UP_NOTES = "tools.playtest.take_up_notes"();

        // Search
        AIM = "tools.search.aim"(Option<String>) -> Json<Target>;
        TAKE_OPTIONS = "tools.search.take_options"() -> Vec<String>;
        FOLLOW = "tools.search.follow"(String);
        DEPUTISE = "tools.search.deputise"(bool);
        START_SEARCH = "tools.search.start"();
        OPEN_COMMANDS = "tools.search.open_commands"() -> (Vec<String>, Vec<u8>);
        NEXT_ARGUMENT = "tools.search.next_argument"(String) -> (Json<Question>, bool);
        SUGGEST_COMMAND = "tools.search.suggest_command"() -> Option<String>;
        /// Runs any line. Returns the score of a game that is over, the moves, and whether a shuffle is kept.
        STEP = "tools.search.step"(Option<String>) -> (Option<f64>, i64, bool);
        READS_MOVES = "tools.search.reads_moves"() -> bool;
        FACTS = "tools.search.facts"() -> Json<serde_json::Map<String, Value>>;

        // Checking
        EXAMINE = "tools.survey.examine"(bool) -> Vec<String>;
        OUTLINES = "tools.survey.games"() -> Json<Vec<Outline>>;
        OWN_ROWS = "tools.survey.own_rows"() -> Json<BTreeSet<Row>>;
        PROGRESS = "tools.survey.progress"(Vec<String>) -> Json<Progress>;
        TRY_METRICS = "tools.survey.measure"();
        LINT = "tools.lint.run"();
        COLLECT_TESTS = "tools.testing.collect"(Function, String) -> (Vec<String>, Vec<Function>);
    }
}

pub use list::*;

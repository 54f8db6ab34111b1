//! What a playtest is asked to do, who follows it, and why it can fail.

use std::num::NonZeroUsize;

use crate::chance::Generator;
use crate::game::{LoadError, MOST_BOT_COMMANDS};

/// A game's seed is short enough for JSON readers that hold every number as a float.
pub(super) const SEED_BITS: u32 = 48;
/// The highest `max_moves` of a [`Playtest`].
pub const MOST_MOVES: u64 = 1_000_000;
/// The most threads that play.
pub const MOST_JOBS: usize = 256;

/// How many games to play, and which. Every result depends on `seed`, and none on `jobs`.
#[derive(Clone, Debug)]
pub struct Playtest {
    /// The number of games.
    pub games: u64,
    /// Takes the place of `games` where the bot `best` has to search.
    pub searched_games: Option<u64>,
    /// Takes the place of `games` where that bot plays alone, from a solution.
    pub solved_games: Option<u64>,
    /// Each game's own seed comes from this and the game's number.
    pub seed: u64,
    /// The number of threads that play.
    pub jobs: usize,
    /// A game is unfinished after this many commands, up to [`MOST_MOVES`].
    pub max_moves: u64,
    /// The splits to report. With none, all that the game declares.
    pub by: Vec<String>,
}

impl Default for Playtest {
    fn default() -> Self {
        let jobs = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            games: 10_000,
            searched_games: None,
            solved_games: None,
            seed: 0,
            jobs,
            max_moves: MOST_BOT_COMMANDS as u64,
            by: Vec::new(),
        }
    }
}

impl Playtest {
    /// The seed of the game with this number. It is scrambled twice, so that runs with neighbouring seeds share
    /// no games.
    pub(super) fn seed_of(&self, game: u64) -> u64 {
        Generator::new(Generator::new(self.seed).bits().wrapping_add(game)).bits() >> (64 - SEED_BITS)
    }

    pub(super) fn max_moves(&self) -> u64 {
        self.max_moves.min(MOST_MOVES)
    }
}

/// Follows a playtest from the thread that runs it. `()` ignores everything.
pub trait Observer {
    /// A mod loaded, but perhaps not as its author meant.
    fn warning(&mut self, _message: &str) {}

    /// Tuning is about to try this setting.
    fn setting(&mut self, _setting: &str) {}

    /// The game is being solved. Return false to stop.
    fn solving(&mut self, _states: usize) -> bool {
        true
    }

    /// The game cannot be solved, so the search bot will play.
    fn too_large(&mut self, _why: &str) {}

    /// So many games are about to be played.
    fn playing(&mut self, _games: u64) {}

    /// Called at least ten times a second. Return false to stop, and get a report of `games` games.
    fn progress(&mut self, _games: u64) -> bool {
        true
    }

    /// The game that this command replays is taking long, and is about to be checked for an endless loop.
    fn slow_game(&mut self, _replay: &str) {}
}

impl Observer for () {}

/// Why a playtest gave no report. An error in a single game is in the report instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The game or a mod did not load, or a bot, option or split is unknown.
    #[error(transparent)]
    Setup(#[from] LoadError),
    /// A game never came back. Its thread cannot be stopped, and runs until the process ends.
    #[error("The game with seed {seed} is stuck.\n{cause}\nReplay it with: {replay}")]
    Stuck {
        /// The game's own seed.
        seed: u64,
        /// The mod and the line.
        cause: String,
        /// The command line that plays it again.
        replay: String,
    },
    /// A thread could not start, or died.
    #[error("A thread could not play")]
    Thread(#[from] std::io::Error),
}

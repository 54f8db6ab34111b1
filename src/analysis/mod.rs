//! Playtests: bots play whole games on every core, through the same Lua as people do.
//!
//! ```
//! use sporran::analysis::{Playtest, Scenario};
//!
//! let mut scenario = Scenario::new("drowword");
//! scenario.bot = Some("plain".into());
//! scenario.settings.insert("dawn_at".into(), "75".into());
//! let playtest = Playtest { games: 50, seed: 1, ..Playtest::default() };
//! let report = playtest.run(&scenario, &mut ())?;
//! assert_eq!(report.summary.games, 50);
//! assert!(report.summary.metrics["moves"].mean.is_some());
//! # Ok::<(), sporran::analysis::Error>(())
//! ```

mod callouts;
mod compare;
mod csv;
mod distribution;
mod named;
mod outline;
mod page;
mod player;
mod pool;
mod report;
mod scenario;
mod statistics;
mod tally;

use std::num::NonZeroUsize;

pub use callouts::{Callout, CalloutKind};
pub use compare::{Comparison, Difference, Subject};
pub use distribution::{Distribution, Spread};
pub use named::Named;
pub use outline::{Bin, Depth, Estimate, Figure, Outline, Section, Unit};
pub use report::{Example, MoveUse, Report, Share, Summary};
pub use scenario::Scenario;

use self::compare::Pairing;
use self::player::Player;
use self::tally::Tally;
use crate::game::LoadError;
use crate::lua::Purpose;
use crate::session::MOST_BOT_COMMANDS;
use crate::text::{did_you_mean, excerpt};

/// The highest [`Playtest::max_moves`].
pub const MOST_MOVES: u64 = 1_000_000;
/// The most threads that play.
pub const MOST_JOBS: usize = 256;

/// How many games to play, and which. Every result depends on `seed`, and none on `jobs`.
#[derive(Clone, Debug)]
pub struct Playtest {
    /// The number of games.
    pub games: u64,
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
        Self { games: 10_000, seed: 0, jobs, max_moves: MOST_BOT_COMMANDS as u64, by: Vec::new() }
    }
}

/// Follows a playtest from the thread that runs it. `()` ignores everything.
pub trait Observer {
    /// A mod loaded, but perhaps not as its author meant.
    fn warning(&mut self, _message: &str) {}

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

impl Playtest {
    /// Plays the games, and reports on them.
    pub fn run(&self, scenario: &Scenario, observer: &mut dyn Observer) -> Result<Report, Error> {
        let mut comparison =
            self.compare(&[(String::new(), scenario.clone())].into_iter().collect(), observer)?;
        Ok(comparison.reports.0.swap_remove(0).1)
    }

    /// Plays the same seeds in each scenario, and sets each of the later ones against the first.
    pub fn compare(
        &self,
        scenarios: &Named<Scenario>,
        observer: &mut dyn Observer,
    ) -> Result<Comparison, Error> {
        let load = |scenario| Player::load(self, scenario, Purpose::Play);
        let guarded: Vec<Player> = scenarios.values().map(load).collect::<Result<_, _>>()?;
        self.check_splits(&guarded)?;
        let mut warnings: Vec<String> = guarded.iter().flat_map(Player::take_warnings).collect();
        warnings.sort();
        warnings.dedup();
        warnings.iter().for_each(|warning| observer.warning(warning));

        let mut tallies: Vec<Tally> = guarded.iter().map(|player| Tally::new(&player.plan)).collect();
        let mut pairings: Vec<Pairing> =
            guarded.iter().skip(1).map(|other| Pairing::new(&guarded[0].plan, &other.plan)).collect();
        let games = pool::play(self, &guarded, observer, |batches| {
            tallies.iter_mut().zip(batches).for_each(|(tally, batch)| tally.add(batch));
            pairings
                .iter_mut()
                .zip(&batches[1..])
                .for_each(|(pairing, batch)| pairing.add(&batches[0], batch));
        })?;
        let reports = tallies
            .iter()
            .zip(&guarded)
            .map(|(tally, player)| Report::new(self, player, tally, &guarded[0].plan));
        Ok(Comparison::new(games, scenarios.names().map(String::from).zip(reports).collect(), &pairings))
    }

    fn check_splits(&self, players: &[Player]) -> Result<(), LoadError> {
        let mut known: Vec<&str> =
            players.iter().flat_map(|player| &player.plan.all_splits).map(String::as_str).collect();
        known.sort_unstable();
        known.dedup();
        let Some(unknown) = self.by.iter().find(|name| !known.contains(&name.as_str())) else {
            return Ok(());
        };
        let others = match known.as_slice() {
            [] => "This game declares none.".into(),
            _ => format!("The splits are {}.", known.join(", ")),
        };
        Err(format!("There is no split \"{}\".{} {others}", excerpt(unknown), did_you_mean(unknown, &known))
            .into())
    }
}

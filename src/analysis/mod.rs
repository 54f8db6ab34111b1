//! Playtests: bots play whole games on every core, through the same Lua as people do.
//!
//! ```no_run
//! use sporran::analysis::{Playtest, Scenario};
//!
//! let mut scenario = Scenario::new("my_game");
//! scenario.bot = Some("careful".into());
//! scenario.settings.insert("rounds".into(), "12".into());
//! let playtest = Playtest { games: 50, seed: 1, ..Playtest::default() };
//! let report = playtest.run(&scenario, &mut ())?;
//! let moves = &report.summary.metrics["moves"];
//! println!("{:?} moves a game, in {} games", moves.mean, report.summary.games);
//! # Ok::<(), sporran::analysis::Error>(())
//! ```

pub(crate) mod best;
mod best_play;
mod callouts;
pub(crate) mod choices;
mod compare;
mod csv;
mod distribution;
mod named;
mod numbers;
pub(crate) mod odds;
mod outline;
mod page;
mod player;
mod playtest;
mod pool;
mod report;
mod scenario;
mod settings;
mod statistics;
mod strategy;
mod summary;
mod tally;
mod tune;

pub use best::{Aim, BEST_BOT, Goal, MOST_EFFORT, Rated, Sight};
pub use best_play::{Attained, BestPlay, Habit};
pub use callouts::{Callout, CalloutKind};
pub use compare::{Comparison, Difference, Subject};
pub use distribution::{Distribution, Spread};
pub use named::Named;
pub use numbers::Unit;
pub use outline::{Bin, Depth, Estimate, Figure, Outline, Section};
pub use report::{Reached, Report};
pub use scenario::{Scenario, values_between};
pub use settings::{Error, MOST_JOBS, MOST_MOVES, Observer, Playtest};
pub use strategy::{Advice, Axis, Chart, Rule, Strategy};
pub use summary::{Example, MoveUse, Share, Summary};
pub use tune::{Tried, Tuned, Tuning};

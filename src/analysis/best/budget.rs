//! How much solving and searching may cost.
//!
//! Work is counted in commands run, weighed by the size of the state. That is the same in every VM, so it decides
//! alike on any thread and in a replay. Lua's steps vary a little with what a VM has cached, so they only stop
//! rules that are far slower than their state suggests.

use crate::game::{Game, State, Stop};
use crate::text::excerpt;

/// What running a command costs beside its state's fields.
const WORK_PER_RUN: usize = 12;
/// Work between two reports of progress.
const WORK_PER_REPORT: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct Budget {
    pub work: u64,
    pub steps: u64,
    pub bytes: usize,
}

impl Budget {
    pub const HINT_SOLVING: Self = Self { work: 8_000_000, steps: 120_000_000, bytes: 64 << 20 };
    pub const HINT_SEARCH: Self = Self { work: 2_500_000, steps: 60_000_000, bytes: 0 };

    pub fn for_solving(megabytes: usize) -> Self {
        let work = (megabytes as u64).saturating_mul(1_000_000);
        Self { work, steps: work.saturating_mul(40), bytes: megabytes.saturating_mul(1 << 20) }
    }

    /// For one decision of the bot's.
    pub fn for_search(effort: f64) -> Self {
        let work = (400_000.0 * effort) as u64;
        Self { work, steps: work * 100, bytes: 0 }
    }
}

pub fn work_of_run(state: &State) -> usize {
    WORK_PER_RUN + state.size()
}

/// Why a game has no solution.
pub enum Obstacle {
    /// It is sure to have at least about this many states.
    ManyStates(f64),
    Memory,
    Work,
    /// A command has too many branches.
    Wide(Option<String>),
    /// An argument or a question has too many answers.
    ManyAnswers(String),
    /// The goal is the most moves, and they have no limit.
    Unbounded,
    /// After so many states.
    Interrupted(usize),
    Failed(Stop),
}

impl From<Stop> for Obstacle {
    fn from(stop: Stop) -> Self {
        Self::Failed(stop)
    }
}

impl Obstacle {
    /// Why the game must be searched instead, unless it cannot be.
    pub fn in_words(self, budget: Budget) -> Result<String, Stop> {
        let megabytes = budget.bytes >> 20;
        Ok(match self {
            Self::ManyStates(least) => {
                let round = 10f64.powf(least.log10().floor());
                match (least / round).floor() * round {
                    least @ 1e6.. => format!("it has more than {} million states", least / 1e6),
                    least => format!("it has more than {least} states"),
                }
            }
            Self::Memory => format!("its states do not fit in {megabytes} MB"),
            Self::Work => format!("it takes more work than a budget of {megabytes} MB allows"),
            Self::Wide(Some(line)) => format!("`{}` can go too many ways", excerpt(&line)),
            Self::Wide(None) => "it can start in too many ways".into(),
            Self::ManyAnswers(id) => format!("\"{}\" has too many possible answers", excerpt(&id)),
            Self::Interrupted(states) => format!("solving was stopped after {states} states"),
            Self::Unbounded => {
                let message = "Players can make this game last as long as they like, so `moves` has no highest value. \
                               Add --least for the lowest.";
                return Err(Stop::refused("bad_goal", message));
            }
            Self::Failed(stop) => return Err(stop),
        })
    }
}

/// Keeps to a budget.
pub struct Meter<'a> {
    pub budget: Budget,
    game: &'a Game,
    first_step: u64,
    pub work: u64,
    pub states: usize,
    /// Hears of the states so far, and stops the work by returning false.
    progress: &'a mut dyn FnMut(usize) -> bool,
}

impl<'a> Meter<'a> {
    pub fn new(game: &'a Game, budget: Budget, progress: &'a mut dyn FnMut(usize) -> bool) -> Self {
        Self { budget, game, first_step: game.steps(), work: 0, states: 0, progress }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Obstacle> {
        let reports = self.work / WORK_PER_REPORT;
        self.work += work as u64;
        if self.used() > 1.0 {
            return Err(Obstacle::Work);
        }
        let goes_on = self.work / WORK_PER_REPORT == reports || (self.progress)(self.states);
        if goes_on { Ok(()) } else { Err(Obstacle::Interrupted(self.states)) }
    }

    /// The part of the budget that has gone.
    pub fn used(&self) -> f64 {
        let steps = (self.game.steps() - self.first_step) as f64 / self.budget.steps as f64;
        (self.work as f64 / self.budget.work as f64).max(if steps > 1.0 { steps } else { 0.0 })
    }
}

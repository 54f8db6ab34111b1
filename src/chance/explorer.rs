//! Walks every branch of chance, depth first, by running the same code once for each.

use num_bigint::BigUint;
use num_traits::{One, Zero};

/// How much of a draw is decided. The coarser the grain, the fewer the branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grain {
    /// Only how many pieces were drawn.
    Count,
    /// What each is worth, too.
    Values,
    /// Which pieces they are.
    Pieces,
}

struct Fork {
    outcomes: Vec<(i64, BigUint)>,
    total: BigUint,
    taken: usize,
}

pub struct Explorer {
    pub grain: Grain,
    path: Vec<Fork>,
    depth: usize,
}

impl Explorer {
    pub const MOST_BRANCHES: u64 = 20_000;
    /// Rolling until something happens has no last branch.
    const MOST_FORKS: usize = 100;

    pub fn new(grain: Grain) -> Self {
        Self { grain, path: Vec::new(), depth: 0 }
    }

    /// The value that the current branch takes at its next fork, or `None` if there are too many.
    pub(super) fn branch(&mut self, outcomes: impl FnOnce() -> Option<Vec<(i64, BigUint)>>) -> Option<i64> {
        if self.depth == self.path.len() {
            let mut outcomes = outcomes().filter(|_| self.depth < Self::MOST_FORKS)?;
            outcomes.retain(|(_, weight)| !weight.is_zero());
            let total = outcomes.iter().map(|(_, weight)| weight).sum();
            self.path.push(Fork { outcomes, total, taken: 0 });
        }
        let fork = &self.path[self.depth];
        self.depth += 1;
        fork.outcomes.get(fork.taken).map(|(value, _)| *value)
    }

    pub fn is_unforked(&self) -> bool {
        self.path.is_empty()
    }

    /// The chance of the branch just run, as numerator and denominator.
    pub fn chance(&self) -> (BigUint, BigUint) {
        self.path.iter().fold((BigUint::one(), BigUint::one()), |(above, below), fork| {
            (above * &fork.outcomes[fork.taken].1, below * &fork.total)
        })
    }

    /// Moves to the next branch. False when all have been run.
    pub fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.path.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.outcomes.len() {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

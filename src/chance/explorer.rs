//! Walks every branch of chance, depth first, by running the same code once for each.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::reason::{Grain, Reason};

/// The values that one fork can take, each with its weight.
pub struct Outcomes {
    weights: Vec<(i64, BigUint)>,
    total: BigUint,
}

impl Outcomes {
    pub fn new(mut weights: Vec<(i64, BigUint)>) -> Rc<Self> {
        weights.retain(|(_, weight)| !weight.is_zero());
        Rc::new(Self { total: weights.iter().map(|(_, weight)| weight).sum(), weights })
    }

    fn share(&self, at: usize) -> f64 {
        // Both must fit a float.
        let excess = self.total.bits().saturating_sub(1000);
        let float = |it: &BigUint| if excess == 0 { it.to_f64() } else { (it >> excess).to_f64() };
        float(&self.weights[at].1).zip(float(&self.total)).map_or(0.0, |(part, whole)| part / whole)
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }
}

struct Fork {
    outcomes: Rc<Outcomes>,
    taken: usize,
}

pub struct Explorer {
    /// Of draws.
    pub grain: Grain,
    pub dice_grain: Grain,
    /// While this is set, a handful of dice branches on what shows, and not on which die shows it.
    pub ignores_order: bool,
    /// The totals of each dice expression that has been met, unless they are too dear to work out.
    pub totals: FxHashMap<Box<str>, Option<Rc<Outcomes>>>,
    path: Vec<Fork>,
    depth: usize,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            grain: Grain::Count,
            dice_grain: Grain::Count,
            ignores_order: false,
            totals: FxHashMap::default(),
            path: Vec::new(),
            depth: 0,
        }
    }
}

impl Explorer {
    pub const MOST_BRANCHES: u64 = 20_000;
    /// Rolling until something happens has no last branch.
    const MOST_FORKS: usize = 100;

    /// The value that the current branch takes at its next fork, or `None` if there are too many.
    pub(super) fn branch(&mut self, outcomes: impl FnOnce() -> Option<Rc<Outcomes>>) -> Option<i64> {
        if self.depth == self.path.len() {
            let outcomes = outcomes().filter(|_| self.depth < Self::MOST_FORKS)?;
            self.path.push(Fork { outcomes, taken: 0 });
        }
        let fork = &self.path[self.depth];
        self.depth += 1;
        fork.outcomes.weights.get(fork.taken).map(|(value, _)| *value)
    }

    /// Starts over at a finer grain, if that is what a halt asks for.
    pub fn refine(&mut self, reason: &Reason) -> bool {
        match *reason {
            Reason::LookedCloser(grain) => self.grain = grain,
            Reason::ReadDice(grain) => self.dice_grain = grain,
            _ => return false,
        }
        (self.path, self.depth) = (Vec::new(), 0);
        true
    }

    pub fn is_unforked(&self) -> bool {
        self.path.is_empty()
    }

    /// The chance of the branch just run, as numerator and denominator.
    pub fn chance(&self) -> (BigUint, BigUint) {
        self.path.iter().fold((BigUint::one(), BigUint::one()), |(above, below), fork| {
            (above * &fork.outcomes.weights[fork.taken].1, below * &fork.outcomes.total)
        })
    }

    /// How many forks the branch just run has passed.
    pub fn forks(&self) -> usize {
        self.path.len()
    }

    /// The chance of the branch just run, given its first `forks`.
    pub fn share_after(&self, forks: usize) -> f64 {
        self.path[forks..].iter().map(|fork| fork.outcomes.share(fork.taken)).product()
    }

    /// Makes ready to run the same branch again, and further.
    pub fn rewind(&mut self) {
        self.depth = 0;
    }

    /// Moves to the next branch. False when all have been run, which leaves it ready for another command.
    pub fn advance(&mut self) -> bool {
        self.advance_after(0)
    }

    /// The same among the branches that share the first `forks` of this one.
    pub fn advance_after(&mut self, forks: usize) -> bool {
        self.depth = 0;
        while let Some(fork) = self.path[forks..].last_mut() {
            fork.taken += 1;
            if fork.taken < fork.outcomes.len() {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

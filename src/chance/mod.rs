//! The one source of randomness. Play samples it, `next` and real dice feed it, and odds enumerate it.

mod generator;

pub use generator::{Generator, fresh_seed};

/// One kind of die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    /// Faces from 1 to this number, which is from 1 to `i64::MAX`.
    Sides(u64),
    /// Faces -1, 0 and 1.
    Fudge,
}

impl Die {
    /// The number on the lowest face.
    pub fn lowest(self) -> i64 {
        if self == Die::Fudge { -1 } else { 1 }
    }

    /// How many faces it has.
    pub fn sides(self) -> u64 {
        match self {
            Die::Sides(sides) => sides,
            Die::Fudge => 3,
        }
    }
}

/// Chance has no result to give: it is waiting for real dice, say. The source remembers why, and a
/// primitive only passes the halt on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the roll was interrupted")]
pub struct Halt;

/// Where every primitive gets its random results.
pub trait Chance {
    /// Picks a number below `bound` (at least 1), each as likely as any other. This is the engine's own
    /// choice: it takes nothing from the `next` queue or from real dice.
    fn below(&mut self, bound: u64) -> Result<u64, Halt>;

    /// Picks an index in proportion to weights, given as running totals whose last is at least 1.
    fn weighted(&mut self, running_totals: &[u64]) -> Result<usize, Halt> {
        let point = self.below(running_totals.last().copied().unwrap_or(1))?;
        Ok(running_totals.partition_point(|&total| total <= point))
    }

    /// Rolls one die for each slot of `faces`. Roll a handful in one call where you can: at a real table
    /// each call is one question.
    #[inline]
    fn dice(&mut self, die: Die, faces: &mut [i64]) -> Result<(), Halt> {
        for face in faces {
            *face = die.lowest() + self.below(die.sides())? as i64;
        }
        Ok(())
    }

    /// Whether every branch is being walked for exact odds. A primitive should then make one weighted
    /// choice where it would otherwise roll again until it is content.
    fn is_exploring(&self) -> bool {
        false
    }
}

//! What a primitive may ask of chance, and how dice and weights come from plain picks.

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

impl std::fmt::Display for Die {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Die::Sides(sides) => write!(f, "d{sides}"),
            Die::Fudge => f.write_str("dF"),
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
        sample_weighted(self, running_totals)
    }

    /// Rolls one die for each slot of `faces`. Roll a handful in one call where you can: at a real table
    /// each call is one question.
    #[inline]
    fn dice(&mut self, die: Die, faces: &mut [i64]) -> Result<(), Halt> {
        sample_dice(self, die, faces)
    }

    /// Whether every branch is being walked for exact odds. A primitive should then make one weighted
    /// choice where it would otherwise roll again until it is content.
    fn is_exploring(&self) -> bool {
        false
    }
}

#[inline]
pub fn sample_weighted(chance: &mut (impl Chance + ?Sized), running_totals: &[u64]) -> Result<usize, Halt> {
    let point = chance.below(running_totals.last().copied().unwrap_or(1))?;
    Ok(running_totals.partition_point(|&total| total <= point))
}

#[inline]
pub fn sample_dice(chance: &mut (impl Chance + ?Sized), die: Die, faces: &mut [i64]) -> Result<(), Halt> {
    if faces.len() > MOST_SINGLE_DICE && (2..=1 << 16).contains(&die.sides()) {
        return sample_many_dice(chance, die, faces);
    }
    for face in faces {
        *face = die.lowest() + chance.below(die.sides())? as i64;
    }
    Ok(())
}

/// A larger handful is rolled several dice at a time.
const MOST_SINGLE_DICE: usize = 12;

/// One pick among all the ways that several dice can fall, whose digits in base `sides` are their faces.
/// As a fraction of 2^64 it gives them up by multiplying, which is exact while there are at most 2^32 ways.
#[cold]
#[inline(never)]
fn sample_many_dice(chance: &mut (impl Chance + ?Sized), die: Die, faces: &mut [i64]) -> Result<(), Halt> {
    let (sides, lowest) = (die.sides(), die.lowest());
    for together in faces.chunks_mut((1_u64 << 32).ilog(sides) as usize) {
        let ways = sides.pow(together.len() as u32);
        let mut fraction = chance.below(ways)? * (u64::MAX / ways + 1);
        for face in together {
            let wide = u128::from(fraction) * u128::from(sides);
            (*face, fraction) = (lowest + (wide >> 64) as i64, wide as u64);
        }
    }
    Ok(())
}

//! The kinds of die, and sets of their faces.

use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::error::{Column, DiceError};
use crate::chance::{Chance, Die, Halt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Faces {
    /// From 1 to this number.
    Numbered(u64),
    Fudge,
    /// One d6 for each of this many digits: d66, d666.
    Digits(u64),
}

impl Faces {
    pub fn numbered(sides: i64, at: Column) -> Result<Self, DiceError> {
        if sides < 1 {
            return Err(DiceError::at(at, format!("a die cannot have {sides} sides")));
        }
        Ok(Self::Numbered(sides as u64))
    }

    /// How many faces there are, each as likely as any other.
    pub fn count(self) -> u64 {
        match self {
            Self::Numbered(sides) => sides,
            Self::Fudge => 3,
            Self::Digits(digits) => 6u64.pow(digits as u32),
        }
    }

    /// The face at `index`, in rising order.
    pub fn face(self, index: u64) -> i64 {
        match self {
            Self::Numbered(_) => index as i64 + 1,
            Self::Fudge => index as i64 - 1,
            Self::Digits(digits) => {
                let digit = |place| (index / 6u64.pow(place) % 6 + 1) * 10u64.pow(place);
                (0..digits as u32).map(digit).sum::<u64>() as i64
            }
        }
    }

    pub fn highest(self) -> i64 {
        self.face(self.count() - 1)
    }

    /// The number that names the die.
    pub fn sides(self) -> u64 {
        if self == Self::Fudge { 3 } else { self.highest() as u64 }
    }

    /// Rolls one die for each slot, in one call to `chance`.
    #[inline(always)]
    pub fn throw<C: Chance + ?Sized>(self, chance: &mut C, slots: &mut [i64]) -> Result<(), Halt> {
        match self {
            _ if slots.is_empty() => Ok(()),
            Self::Numbered(sides) => chance.dice(Die::Sides(sides), slots),
            Self::Fudge => chance.dice(Die::Fudge, slots),
            Self::Digits(digits) => throw_digits(digits as usize, chance, slots),
        }
    }

    /// How many of the lowest faces pass `is_low`.
    fn partition_point(self, is_low: impl Fn(i64) -> bool) -> u64 {
        let (mut start, mut end) = (0, self.count());
        while start < end {
            let middle = start.midpoint(end);
            if is_low(self.face(middle)) { start = middle + 1 } else { end = middle }
        }
        start
    }
}

fn throw_digits<C: Chance + ?Sized>(digits: usize, chance: &mut C, slots: &mut [i64]) -> Result<(), Halt> {
    let mut sixes = SmallVec::<[i64; 8]>::from_elem(0, digits * slots.len());
    chance.dice(Die::Sides(6), &mut sixes)?;
    for (slot, digits) in slots.iter_mut().zip(sixes.chunks(digits)) {
        *slot = digits.iter().fold(0, |number, digit| number * 10 + digit);
    }
    Ok(())
}

/// The values that set a modifier off.
#[derive(Clone, Debug, Default)]
pub(super) struct Trigger {
    pub ranges: Vec<RangeInclusive<i64>>,
    /// Also the die's highest face, which is not known until the roll when its sides are computed.
    pub highest: bool,
    pub lowest: bool,
}

impl Trigger {
    pub fn matches(&self, faces: Faces, value: i64) -> bool {
        self.ranges_on(faces).any(|range| range.contains(&value))
    }

    pub fn absorb(&mut self, other: Self) {
        self.ranges.extend(other.ranges);
        self.highest |= other.highest;
        self.lowest |= other.lowest;
    }

    /// The indexes of the faces that do not set it off, as runs in rising order.
    pub fn spared(&self, faces: Faces) -> Vec<Range<u64>> {
        let indexes = |range: RangeInclusive<i64>| {
            (
                faces.partition_point(|face| face < *range.start()),
                faces.partition_point(|face| face <= *range.end()),
            )
        };
        let mut hit: Vec<_> = self.ranges_on(faces).map(indexes).collect();
        hit.push((faces.count(), faces.count()));
        hit.sort_unstable();
        let (mut spared, mut next) = (Vec::new(), 0);
        for (start, end) in hit {
            spared.extend((next < start).then_some(next..start));
            next = next.max(start).max(end);
        }
        spared
    }

    fn ranges_on(&self, faces: Faces) -> impl Iterator<Item = RangeInclusive<i64>> {
        let ends = [self.lowest.then(|| faces.face(0)), self.highest.then(|| faces.highest())];
        self.ranges.iter().cloned().chain(ends.into_iter().flatten().map(|face| face..=face))
    }
}

//! The two ways to gather dice: as a sum, or as a hand from which some will be dropped.

use std::ops::Range;

use smallvec::SmallVec;

use super::budget::Budget;
use super::sums;
use super::weights::{Outcome, Weights};
use crate::primitives::dice::error::DiceError;
use crate::primitives::dice::modifier::Selection;

/// What a die adds to the total.
pub(super) type Score<'a> = &'a dyn Fn(i64) -> i64;

pub(super) trait Gather {
    type Heap: Outcome + Default;

    fn one(&self, die: Weights, budget: &Budget) -> Result<Weights<Self::Heap>, DiceError>;

    fn both(
        &self,
        a: &Weights<Self::Heap>,
        b: &Weights<Self::Heap>,
        budget: &Budget,
    ) -> Result<Weights<Self::Heap>, DiceError>;

    fn all<'a>(
        &self,
        heaps: impl ExactSizeIterator<Item = &'a Weights<Self::Heap>>,
        are_alike: bool,
        budget: &Budget,
    ) -> Result<Weights<Self::Heap>, DiceError>
    where
        Self::Heap: 'a,
    {
        let mut more = if are_alike { heaps.len() } else { 0 };
        let mut gathered = Weights::certain(Self::Heap::default());
        for heap in heaps {
            more = more.saturating_sub(1);
            gathered = budget.step(more, || self.both(&gathered, heap, budget))?;
        }
        Ok(gathered)
    }
}

pub(super) struct Sum<'a>(pub Score<'a>);

impl Gather for Sum<'_> {
    type Heap = i64;

    fn one(&self, die: Weights, budget: &Budget) -> Result<Weights, DiceError> {
        die.map(budget, |value| Ok(self.0(value)))
    }

    fn both(&self, a: &Weights, b: &Weights, budget: &Budget) -> Result<Weights, DiceError> {
        sums::add(a, b, budget)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Hand {
    /// The scores of the dice that are sure to be kept.
    pub banked: i64,
    /// In rising order.
    pub held: SmallVec<[i64; 6]>,
}

impl Outcome for Hand {
    fn price(&self) -> f64 {
        120.0 + 15.0 * self.held.len() as f64
    }
}

/// Holds only the lowest and the highest few dice. Those between them are banked, or else forgotten.
pub(super) struct Hold<'a> {
    pub lowest: usize,
    pub highest: usize,
    pub bank: Option<Score<'a>>,
}

impl Hold<'_> {
    /// Holds the dice that are kept, and as many more as are dropped before that.
    pub fn enough_for(selections: &[Selection]) -> Self {
        let Some(keep) = selections.iter().position(|selection| selection.keeps) else {
            return Self { lowest: usize::MAX, highest: 0, bank: None };
        };
        let count = selections[..=keep].iter().fold(0, |sum, selection| selection.count.saturating_add(sum));
        let (lowest, highest) = if selections[keep].highest { (0, count) } else { (count, 0) };
        Self { lowest, highest, bank: None }
    }

    fn trim(&self, mut hand: Hand, budget: &Budget) -> Result<Hand, DiceError> {
        if hand.held.len() > self.lowest.saturating_add(self.highest) {
            let between = self.lowest..hand.held.len() - self.highest;
            for value in hand.held.drain(between) {
                let score = self.bank.map_or(0, |score| score(value));
                hand.banked = hand.banked.checked_add(score).ok_or_else(|| budget.overflow())?;
            }
        }
        Ok(hand)
    }
}

impl Gather for Hold<'_> {
    type Heap = Hand;

    fn one(&self, die: Weights, budget: &Budget) -> Result<Weights<Hand>, DiceError> {
        die.map(budget, |value| self.trim(Hand { banked: 0, held: SmallVec::from_slice(&[value]) }, budget))
    }

    fn both(
        &self,
        a: &Weights<Hand>,
        b: &Weights<Hand>,
        budget: &Budget,
    ) -> Result<Weights<Hand>, DiceError> {
        a.pair(b, budget, |a, b| {
            let mut held = SmallVec::from_slice(&a.held);
            held.extend_from_slice(&b.held);
            held.sort_unstable();
            let banked = a.banked.checked_add(b.banked).ok_or_else(|| budget.overflow())?;
            self.trim(Hand { banked, held }, budget)
        })
    }
}

/// The places that are still kept after `selections`, when `count` dice are sorted lowest first.
pub(super) fn kept(count: usize, selections: &[Selection]) -> Range<usize> {
    selections.iter().fold(0..count, |kept, selection| {
        let dropped = selection.dropped(kept.len());
        if selection.drops_lowest() { kept.start + dropped..kept.end } else { kept.start..kept.end - dropped }
    })
}

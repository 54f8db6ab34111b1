//! Outcomes with whole-number weights, and the ways of combining them.

use std::hash::Hash;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::budget::{Budget, words};
use crate::primitives::dice::arithmetic::Fraction;
use crate::primitives::dice::error::DiceError;

pub(super) trait Outcome: Clone + Hash + Ord {
    /// What it costs to make one like this and find it in a table.
    fn price(&self) -> f64;
}

impl Outcome for i64 {
    fn price(&self) -> f64 {
        80.0
    }
}

impl Outcome for Fraction {
    fn price(&self) -> f64 {
        600.0
    }
}

/// The weights add up to `whole`, or to less when this is one side of a split.
#[derive(Clone, Debug)]
pub(super) struct Weights<K = i64> {
    /// In rising order.
    pub entries: Vec<(K, BigUint)>,
    pub whole: BigUint,
}

impl<K: Outcome> Weights<K> {
    pub fn certain(outcome: K) -> Self {
        Self { entries: vec![(outcome, BigUint::one())], whole: BigUint::one() }
    }

    pub fn len(&self) -> f64 {
        self.entries.len() as f64
    }

    pub fn words(&self) -> f64 {
        words(&self.whole)
    }

    pub fn weight(&self) -> BigUint {
        self.entries.iter().map(|(_, weight)| weight).sum()
    }

    /// The outcomes that pass, and the rest.
    pub fn split(&self, passes: impl Fn(&K) -> bool) -> (Self, Self) {
        let (passing, rest) = self.entries.iter().cloned().partition(|(outcome, _)| passes(outcome));
        (
            Self { entries: passing, whole: self.whole.clone() },
            Self { entries: rest, whole: self.whole.clone() },
        )
    }

    /// The odds given that one of these outcomes occurs.
    pub fn given(self) -> Self {
        Self { whole: self.weight(), entries: self.entries }
    }

    pub fn map<T: Outcome>(
        self,
        budget: &Budget,
        mut change: impl FnMut(K) -> Result<T, DiceError>,
    ) -> Result<Weights<T>, DiceError> {
        budget.pay(self.len() * self.price())?;
        let changed = self.entries.into_iter().map(|(outcome, weight)| Ok((change(outcome)?, weight)));
        Ok(Weights::merged(changed.collect::<Result<_, DiceError>>()?, self.whole))
    }

    /// Combines each outcome with each of those of an independent roll.
    pub fn pair(
        &self,
        other: &Self,
        budget: &Budget,
        combine: impl Fn(&K, &K) -> Result<K, DiceError>,
    ) -> Result<Self, DiceError> {
        budget.pay(self.len() * other.len() * self.price().max(other.price()))?;
        budget.pay_products(self.len() * other.len() + 5.0, self.words(), other.words())?;
        let (whole, mut table) = (&self.whole * &other.whole, FxHashMap::<K, BigUint>::default());
        for (left, left_weight) in &self.entries {
            for (right, right_weight) in &other.entries {
                *table.entry(combine(left, right)?).or_default() += left_weight * right_weight;
            }
            budget.hold(table.len() as f64, words(&whole) + self.price() / 40.0)?;
        }
        Ok(Self::merged(table.into_iter().collect(), whole))
    }

    /// The outcomes of both, which cannot happen together.
    pub fn or(mut self, mut other: Self, budget: &Budget) -> Result<Self, DiceError> {
        let whole = common_multiple(&self.whole, &other.whole, budget)?;
        self.widen(&whole, budget)?;
        other.widen(&whole, budget)?;
        budget.hold(self.len().max(other.len()), self.words())?;
        budget.pay((self.len() + other.len()) * self.price() / 2.0)?;
        self.entries.append(&mut other.entries);
        Ok(Self::merged(self.entries, whole))
    }

    /// Follows each outcome with the weights that `next` gives for it.
    pub fn then<T: Outcome>(
        &self,
        budget: &Budget,
        mut next: impl FnMut(&K) -> Result<Weights<T>, DiceError>,
    ) -> Result<Weights<T>, DiceError> {
        let (mut whole, mut table) = (BigUint::one(), FxHashMap::<T, BigUint>::default());
        // The highest outcome tends to cost the most. It goes first, to warn of what the rest will cost.
        for (index, (outcome, weight)) in self.entries.iter().enumerate().rev() {
            budget.step(index / 8, || {
                let branch = next(outcome)?;
                let wider = common_multiple(&whole, &branch.whole, budget)?;
                if wider != whole {
                    let factor = &wider / &whole;
                    budget.pay_products(table.len() as f64, words(&whole), words(&factor))?;
                    table.values_mut().for_each(|weight| *weight *= &factor);
                    whole = wider;
                }
                let factor = &whole / &branch.whole * weight;
                budget.pay(branch.len() * branch.price())?;
                budget.pay_products(branch.len() + 5.0, branch.words(), words(&factor))?;
                for (outcome, weight) in branch.entries {
                    *table.entry(outcome).or_default() += weight * &factor;
                }
                budget.hold(table.len() as f64, words(&whole) + self.words())
            })?;
        }
        Ok(Weights::merged(table.into_iter().collect(), whole * &self.whole))
    }

    fn price(&self) -> f64 {
        self.entries.last().map_or(0.0, |(outcome, _)| outcome.price())
    }

    fn widen(&mut self, whole: &BigUint, budget: &Budget) -> Result<(), DiceError> {
        if *whole != self.whole {
            let factor = whole / &self.whole;
            budget.pay_products(self.len(), self.words(), words(&factor))?;
            self.entries.iter_mut().for_each(|(_, weight)| *weight *= &factor);
            self.whole.clone_from(whole);
        }
        Ok(())
    }

    pub fn merged(mut entries: Vec<(K, BigUint)>, whole: BigUint) -> Self {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 += &later.1;
            }
            is_same
        });
        Self { entries, whole }
    }
}

impl Weights {
    /// Takes weights for consecutive totals from `lowest` up.
    pub fn dense(lowest: i64, weights: Vec<BigUint>, whole: BigUint) -> Self {
        let mut entries = Vec::with_capacity(weights.len());
        entries.extend((lowest..=i64::MAX).zip(weights).filter(|(_, weight)| !weight.is_zero()));
        Self { entries, whole }
    }

    pub fn lowest(&self) -> i64 {
        self.entries.first().map_or(0, |(total, _)| *total)
    }

    pub fn highest(&self) -> i64 {
        self.entries.last().map_or(0, |(total, _)| *total)
    }

    pub fn span(&self) -> f64 {
        self.highest().abs_diff(self.lowest()) as f64
    }

    /// Whether it is a run of consecutive totals that each weigh 1, as a plain die is.
    pub fn is_even(&self) -> bool {
        self.span() + 1.0 == self.len() && self.entries.iter().all(|(_, weight)| weight.is_one())
    }
}

fn common_multiple(a: &BigUint, b: &BigUint, budget: &Budget) -> Result<BigUint, DiceError> {
    let (small, large) = if a < b { (a, b) } else { (b, a) };
    budget.pay_products(4.0, words(small), words(large))?;
    let rest = large % small;
    if rest.is_zero() {
        return Ok(large.clone());
    }
    budget.pay_products(64.0, words(small), words(small))?;
    Ok(small / small.gcd(&rest) * large)
}

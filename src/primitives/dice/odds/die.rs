//! What becomes of one die under the modifiers that treat each die alone.

use std::cell::Cell;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::budget::Budget;
use super::ends::{self, Ends};
use super::gather::{Gather, Sum};
use super::weights::Weights;
use crate::primitives::dice::error::DiceError;
use crate::primitives::dice::faces::{Faces, Trigger};
use crate::primitives::dice::modifier::{Action, Explosion, Modifiers, Step};

/// Follows the dice of one pool.
pub(super) struct Follower<'a> {
    pub faces: Faces,
    pub modifiers: &'a Modifiers,
    pub budget: &'a Budget,
    /// A run of explosions is followed until it is less likely than this.
    pub negligible: f64,
    /// Set once a run of explosions has been cut short.
    pub cut: Cell<Option<Ends>>,
}

impl Follower<'_> {
    /// The odds of a newly rolled die.
    pub fn fresh(&self) -> Result<Weights, DiceError> {
        let count = self.faces.count();
        self.budget.hold(count as f64, 1.0)?;
        self.budget.pay(count as f64 * 60.0)?;
        let entries = (0..count).map(|index| (self.faces.face(index), BigUint::one())).collect();
        Ok(Weights { entries, whole: count.into() })
    }

    /// Takes `die` through `steps`, none of which keeps or drops, and gathers it with any dice that it adds.
    pub fn follow<G: Gather>(
        &self,
        mut die: Weights,
        steps: &[Step],
        gather: &G,
    ) -> Result<Weights<G::Heap>, DiceError> {
        for (index, step) in steps.iter().enumerate() {
            die = match &step.action {
                Action::Select(_) => die,
                Action::Clamp(least, most) => die.map(self.budget, |value| Ok(value.clamp(*least, *most)))?,
                Action::RerollOnce(trigger) => self.reroll(&die, trigger, self.fresh()?)?,
                Action::RerollUntil(trigger) => {
                    self.reroll(&die, trigger, self.split(&self.fresh()?, trigger).1.given())?
                }
                Action::Explode(Explosion::Compound, trigger) => {
                    self.explode(&die, trigger, 0, &[], &Sum(&|face| face))?
                }
                Action::Explode(Explosion::Once, trigger) => {
                    let (going, stopping) = self.split(&die, trigger);
                    let follow = |die| self.follow(die, &steps[index + 1..], gather);
                    if going.entries.is_empty() {
                        return follow(stopping);
                    }
                    let exploded = gather.both(&follow(going)?, &follow(self.fresh()?)?, self.budget)?;
                    return if stopping.entries.is_empty() {
                        Ok(exploded)
                    } else {
                        exploded.or(follow(stopping)?, self.budget)
                    };
                }
                Action::Explode(kind, trigger) => {
                    let penalty = (*kind == Explosion::Penetrating).into();
                    return self.explode(&die, trigger, penalty, &steps[index + 1..], gather);
                }
            };
        }
        gather.one(die, self.budget)
    }

    fn split(&self, die: &Weights, trigger: &Trigger) -> (Weights, Weights) {
        die.split(|value| trigger.matches(self.faces, *value))
    }

    fn reroll(&self, die: &Weights, trigger: &Trigger, mut again: Weights) -> Result<Weights, DiceError> {
        let (rerolled, standing) = self.split(die, trigger);
        if rerolled.entries.is_empty() {
            return Ok(standing);
        }
        let weight = rerolled.weight();
        self.budget.pay_products(again.len() + 4.0 * die.len(), die.words(), 1.0)?;
        again.entries.iter_mut().for_each(|entry| entry.1 *= &weight);
        again.whole *= &die.whole;
        // In lowest terms, a die such as d6rr1 is seen to be even, which is quicker to add up.
        let mut die = standing.or(again, self.budget)?;
        let common =
            die.entries.iter().fold(die.whole.clone(), |common, (_, weight)| common.gcd(&(weight % &common)));
        die.entries.iter_mut().for_each(|entry| entry.1 /= &common);
        die.whole /= common;
        Ok(die)
    }

    /// Each added die counts `penalty` less than it shows, and every die then goes through `later`.
    fn explode<G: Gather>(
        &self,
        die: &Weights,
        trigger: &Trigger,
        penalty: i64,
        later: &[Step],
        gather: &G,
    ) -> Result<Weights<G::Heap>, DiceError> {
        let budget = self.budget;
        let (first_going, first_stopping) = self.split(die, trigger);
        if first_going.entries.is_empty() {
            return self.follow(first_stopping, later, gather);
        }
        let (going, stopping) = self.split(&self.fresh()?, trigger);
        let [going, stopping] = [going, stopping].map(|part| part.map(budget, |face| Ok(face - penalty)));
        let (going, stopping) = (going?, stopping?);
        // The last die followed is made to stop, so that every run counted is one that can happen.
        let mut run = self.follow(stopping.clone().given(), later, gather)?;
        if !going.entries.is_empty() {
            let depth = self.depth(&going);
            budget.pay(depth as f64 * 1000.0)?;
            self.cut.set(Some(self.ends_of_explosion(&going)?));
            let (going, stopping) =
                (self.follow(going, later, gather)?, self.follow(stopping, later, gather)?);
            for more in (0..depth).rev() {
                run = budget
                    .step(2 * more, || gather.both(&going, &run, budget)?.or(stopping.clone(), budget))?;
            }
        }
        let exploded = gather.both(&self.follow(first_going, later, gather)?, &run, budget)?;
        exploded.or(self.follow(first_stopping, later, gather)?, budget)
    }

    /// The ends of a pool in which the faces of `going` can come up any number of times.
    fn ends_of_explosion(&self, going: &Weights) -> Result<Ends, DiceError> {
        match ends::after_explosion(self.modifiers) {
            (Explosion::Compound, later) => {
                Ok(ends::of_members(vec![Ends::of_many(going)], later, self.modifiers, false))
            }
            (_, later) if ends::keeps_a_few(later) => Ok(Ends::default()),
            (_, later) => {
                let score = |value| self.modifiers.score(self.faces, value);
                Ok(Ends::of_many(&self.follow(going.clone(), later, &Sum(&score))?))
            }
        }
    }

    /// How many explosions to follow: until they are negligible, and past any number that a later modifier names.
    fn depth(&self, going: &Weights) -> usize {
        let likely = self.negligible.ln() / (going.len() / self.faces.count() as f64).ln();
        let stride = going.lowest().unsigned_abs().max(going.highest().unsigned_abs()).max(1);
        let (kind, later) = ends::after_explosion(self.modifiers);
        let mut named = self
            .modifiers
            .successes
            .iter()
            .flat_map(|trigger| &trigger.ranges)
            .map(|range| (*range.start(), *range.end()))
            .collect::<Vec<_>>();
        let mut depth = likely.ceil() as usize;
        for step in later {
            match &step.action {
                Action::Select(selection) if kind != Explosion::Compound => {
                    depth = depth.max(selection.count)
                }
                Action::Clamp(least, most) => named.push((*least, *most)),
                Action::RerollOnce(trigger) | Action::RerollUntil(trigger) => {
                    named.extend(trigger.ranges.iter().map(|range| (*range.start(), *range.end())));
                }
                _ => {}
            }
        }
        let limits = named
            .into_iter()
            .flat_map(<[i64; 2]>::from)
            .filter(|limit| ![i64::MIN, i64::MAX].contains(limit));
        let farthest = limits.map(i64::unsigned_abs).max().filter(|_| kind == Explosion::Compound);
        depth.max(farthest.map_or(0, |limit| (limit / stride) as usize + 1)).min(u32::MAX as usize)
    }
}

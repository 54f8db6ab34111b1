//! Exact odds. This file walks the tree; `pool` picks a method for each handful of dice.

mod budget;
mod die;
mod ends;
mod forecast;
mod gather;
mod pool;
mod ranks;
mod summary;
mod sums;
mod weights;

use std::cell::Cell;
use std::iter::repeat;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub use summary::Odds;

use super::arithmetic::{Fraction, Operator, fraction};
use super::error::{Column, DiceError};
use super::faces::Faces;
use super::modifier::Modifiers;
use super::tree::{Given, Node, Pool, count_of};
use budget::Budget;
use die::Follower;
use ends::Ends;
use pool::Dice;
use weights::{Outcome, Weights};

const ALLOWANCE: f64 = 2e9;

pub(super) fn of(root: &Node, explodes: bool) -> Result<Odds, DiceError> {
    // Following explosions this far makes every listed chance exact, unless a pool is large or one
    // endless total is taken from another. Where that is too dear, they are followed less far.
    let thorough = Weigher::new(ALLOWANCE / 4.0, 1e-36);
    let result = explodes.then(|| thorough.root(root)).filter(|_| !thorough.budget.is_spent());
    let result = result.unwrap_or_else(|| Weigher::new(ALLOWANCE, 1e-16).root(root));
    result.map(|Weighed { odds, cut }| Odds::new(odds.entries, odds.whole, cut))
}

/// The odds of dice that do not explode, unless they would cost more than `allowance`, and what was paid.
pub(super) fn within(root: &Node, allowance: f64) -> (Option<Odds>, f64) {
    let weigher = Weigher::new(allowance, 1e-16);
    let odds = weigher.whole(root).ok().map(|Weighed { odds, cut }| Odds::new(odds.entries, odds.whole, cut));
    (odds.filter(Odds::is_complete), allowance - weigher.budget.left.get().max(0.0))
}

struct Weighed<K = i64> {
    odds: Weights<K>,
    /// Present when explosions were cut short.
    cut: Option<Ends>,
}

impl<K: Number> Weighed<K> {
    fn certain(number: i64) -> Self {
        Self { odds: Weights::certain(K::whole(number)), cut: None }
    }

    fn extremes(&self) -> [f64; 2] {
        let value = |entry: Option<&(K, _)>| entry.and_then(|(value, _)| value.to_f64()).unwrap_or(0.0);
        self.cut
            .unwrap_or_default()
            .stretch(value(self.odds.entries.first()), value(self.odds.entries.last()))
    }
}

/// A whole number, or a fraction inside a rounding function.
trait Number: Outcome + ToPrimitive {
    fn whole(number: i64) -> Self;
    fn operate(
        left: &Weights<Self>,
        operator: Operator,
        right: Weights<Self>,
        budget: &Budget,
    ) -> Result<Weights<Self>, DiceError>;
}

impl Number for i64 {
    fn whole(number: i64) -> Self {
        number
    }

    fn operate(
        left: &Weights,
        operator: Operator,
        right: Weights,
        budget: &Budget,
    ) -> Result<Weights, DiceError> {
        let at = budget.at.get();
        match operator {
            Operator::Add => sums::add(left, &right, budget),
            Operator::Subtract if right.lowest() > i64::MIN => {
                sums::add(left, &right.map(budget, |b| Ok(-b))?, budget)
            }
            _ => left.pair(&right, budget, |a, b| operator.on_whole(*a, *b, at)),
        }
    }
}

impl Number for Fraction {
    fn whole(number: i64) -> Self {
        fraction(number)
    }

    fn operate(
        left: &Weights<Self>,
        operator: Operator,
        right: Weights<Self>,
        budget: &Budget,
    ) -> Result<Weights<Self>, DiceError> {
        left.pair(&right, budget, |a, b| operator.on_fractions(*a, *b, budget.at.get()))
    }
}

struct Weigher {
    budget: Budget,
    negligible: f64,
}

impl Weigher {
    fn new(allowance: f64, negligible: f64) -> Self {
        Self { budget: Budget::new(allowance), negligible }
    }

    fn root(&self, node: &Node) -> Result<Weighed, DiceError> {
        forecast::of(node, self.negligible, &self.budget)?;
        self.whole(node)
    }

    fn whole(&self, node: &Node) -> Result<Weighed, DiceError> {
        match node {
            Node::Number(number) => Ok(Weighed::certain(*number)),
            Node::Pool(pool) => self.pool(pool),
            Node::Group(members, modifiers, at) => self.group(members, modifiers, *at),
            Node::Rounded(rounding, inner) => {
                let Weighed { odds, cut } = self.exact(inner)?;
                Ok(Weighed { odds: odds.map(&self.budget, |value| Ok(rounding.apply(value)))?, cut })
            }
            Node::Chain(..) | Node::Negated(..) | Node::Bracketed(_) | Node::Labelled(..) => {
                self.arithmetic(node, Self::whole)
            }
        }
    }

    /// Inside a rounding function, division leaves its remainder.
    fn exact(&self, node: &Node) -> Result<Weighed<Fraction>, DiceError> {
        if divides(node) {
            return self.arithmetic(node, Self::exact);
        }
        let Weighed { odds, cut } = self.whole(node)?;
        Ok(Weighed { odds: odds.map(&self.budget, |value| Ok(fraction(value)))?, cut })
    }

    fn arithmetic<K: Number>(
        &self,
        node: &Node,
        weigh: fn(&Self, &Node) -> Result<Weighed<K>, DiceError>,
    ) -> Result<Weighed<K>, DiceError> {
        match node {
            Node::Chain(first, links) => links.iter().try_fold(weigh(self, first)?, |left, link| {
                self.operate(&left, link.operator, weigh(self, &link.operand)?, link.at)
            }),
            Node::Negated(inner, at) => {
                self.operate(&Weighed::certain(0), Operator::Subtract, weigh(self, inner)?, *at)
            }
            Node::Bracketed(inner) | Node::Labelled(inner, _) => weigh(self, inner),
            _ => weigh(self, node),
        }
    }

    fn operate<K: Number>(
        &self,
        left: &Weighed<K>,
        operator: Operator,
        right: Weighed<K>,
        at: Column,
    ) -> Result<Weighed<K>, DiceError> {
        self.budget.at.set(at);
        let is_cut = left.cut.or(right.cut).is_some();
        let extremes: Vec<_> = ends::extremes(left.extremes(), operator, right.extremes()).collect();
        let mut odds = K::operate(&left.odds, operator, right.odds, &self.budget)?;
        if is_cut && matches!(operator, Operator::Test(_)) {
            // A test that only a longer run of explosions would pass still belongs to the range.
            odds.entries.extend(extremes.iter().map(|result| (K::whole(*result as i64), BigUint::ZERO)));
            odds = Weights::merged(odds.entries, odds.whole);
        }
        let open =
            Ends { low: extremes.contains(&f64::NEG_INFINITY), high: extremes.contains(&f64::INFINITY) };
        Ok(Weighed { odds, cut: is_cut.then_some(open) })
    }

    fn pool(&self, pool: &Pool) -> Result<Weighed, DiceError> {
        let Pool { modifiers, at, .. } = pool;
        let mut cut = None;
        let mut handful = |count: usize, faces: Faces| {
            pool.check(count, faces)?;
            let follower = self.follower(faces, modifiers, count, *at);
            let odds = pool::total(&follower, Dice::Fresh(count), &modifiers.steps)?;
            cut = ends::union(cut, follower.cut.get());
            Ok(odds)
        };
        if let (Given::Fixed(count), Given::Fixed(faces)) = (&pool.count, &pool.faces) {
            return Ok(Weighed { odds: handful(*count, *faces)?, cut });
        }
        let counts = match &pool.count {
            Given::Fixed(count) => Weighed::certain(*count as i64),
            Given::Computed(node) => self.whole(node)?,
        };
        let sides =
            if let Given::Computed(node) = &pool.faces { self.whole(node)? } else { Weighed::certain(0) };
        count_of(counts.odds.lowest(), *at)?;
        self.foresee_handfuls(pool, &counts.odds, &sides.odds)?;
        let odds = counts.odds.then(&self.budget, |count| {
            let count = count_of(*count, *at)?;
            match pool.faces {
                Given::Fixed(faces) => handful(count, faces),
                Given::Computed(_) => {
                    sides.odds.then(&self.budget, |sides| handful(count, Faces::numbered(*sides, *at)?))
                }
            }
        })?;
        let grows = |ends: &Ends| ends.high && !ends::keeps_a_few(&modifiers.steps);
        let by_count =
            counts.cut.map(|ends| if grows(&ends) { Ends::of_many(&odds) } else { Ends::default() });
        let by_sides = sides.cut.map(|ends| ends::of_members(vec![ends], &modifiers.steps, modifiers, false));
        Ok(Weighed { odds, cut: ends::union(cut, ends::union(by_count, by_sides)) })
    }

    /// Prices every handful that a pool with a computed count, or computed sides, can come to.
    fn foresee_handfuls(&self, pool: &Pool, counts: &Weights, sides: &Weights) -> Result<(), DiceError> {
        self.budget.at.set(pool.at);
        self.budget.foresee(counts.len() * sides.len() * 500.0)?;
        let mut price = 0.0;
        for ((count, _), (sides, _)) in
            counts.entries.iter().flat_map(|count| repeat(count).zip(&sides.entries))
        {
            let faces =
                if let Given::Fixed(faces) = pool.faces { faces } else { Faces::numbered(*sides, pool.at)? };
            let handful =
                forecast::handful(count_of(*count, pool.at)?, faces, &pool.modifiers, self.negligible);
            price += handful.price + handful.price_of_merging();
            self.budget.foresee(price)?;
        }
        Ok(())
    }

    fn group(&self, members: &[Node], modifiers: &Modifiers, at: Column) -> Result<Weighed, DiceError> {
        let members = members.iter().map(|member| self.whole(member)).collect::<Result<Vec<_>, _>>()?;
        let cut = members.iter().any(|member| member.cut.is_some()).then(|| {
            let open = members.iter().map(|member| member.cut.unwrap_or_default()).collect();
            ends::of_members(open, &modifiers.steps, modifiers, true)
        });
        let totals = Dice::Members(members.into_iter().map(|member| member.odds).collect());
        // The parser lets no modifier of a group roll dice or name their faces.
        Ok(Weighed {
            odds: pool::total(&self.follower(Faces::Fudge, modifiers, 1, at), totals, &modifiers.steps)?,
            cut,
        })
    }

    fn follower<'a>(
        &'a self,
        faces: Faces,
        modifiers: &'a Modifiers,
        count: usize,
        at: Column,
    ) -> Follower<'a> {
        self.budget.at.set(at);
        let negligible = self.negligible / count.max(1) as f64;
        Follower { faces, modifiers, budget: &self.budget, negligible, cut: Cell::new(None) }
    }
}

/// Whether a node's own arithmetic can leave a fraction.
fn divides(node: &Node) -> bool {
    match node {
        Node::Chain(first, links) => {
            divides(first)
                || links.iter().any(|link| link.operator == Operator::Divide || divides(&link.operand))
        }
        Node::Negated(inner, _) | Node::Bracketed(inner) | Node::Labelled(inner, _) => divides(inner),
        Node::Number(_) | Node::Pool(_) | Node::Group(..) | Node::Rounded(..) => false,
    }
}

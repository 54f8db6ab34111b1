//! Works out which totals have no limit. Weights cannot show this, as it follows explosions only so far.

use super::gather::kept;
use super::weights::Weights;
use crate::primitives::dice::arithmetic::Operator;
use crate::primitives::dice::modifier::{Action, Explosion, Modifiers, Step};

/// Which ends of a range have no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ends {
    pub low: bool,
    pub high: bool,
}

impl Ends {
    /// The ends of a sum of any number of these.
    pub fn of_many(odds: &Weights) -> Self {
        Self { low: odds.lowest() < 0, high: odds.highest() > 0 }
    }

    /// The lowest and highest values, with infinity at an end that has no limit.
    pub fn stretch(self, lowest: f64, highest: f64) -> [f64; 2] {
        [if self.low { f64::NEG_INFINITY } else { lowest }, if self.high { f64::INFINITY } else { highest }]
    }
}

/// Joins two sets of weights' marks of having been cut short.
pub(super) fn union(a: Option<Ends>, b: Option<Ends>) -> Option<Ends> {
    a.into_iter().chain(b).reduce(|a, b| Ends { low: a.low || b.low, high: a.high || b.high })
}

/// What `operator` gives for each pair of its operands' extremes.
pub(super) fn extremes(left: [f64; 2], operator: Operator, right: [f64; 2]) -> impl Iterator<Item = f64> {
    left.into_iter().flat_map(move |a| {
        right.map(|b| match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => a / b,
            Operator::Test(comparison) => comparison.holds(a.total_cmp(&b)).into(),
        })
    })
}

/// How a pool explodes, and the steps that follow.
pub(super) fn after_explosion(modifiers: &Modifiers) -> (Explosion, &[Step]) {
    let found = modifiers.steps.iter().enumerate().find_map(|(index, step)| match step.action {
        Action::Explode(kind, _) => Some((kind, &modifiers.steps[index + 1..])),
        _ => None,
    });
    found.unwrap_or((Explosion::Separate, &[]))
}

pub(super) fn keeps_a_few(steps: &[Step]) -> bool {
    steps.iter().any(|step| matches!(step.action, Action::Select(selection) if selection.keeps))
}

/// The ends of the sum of `members` after `steps`. Without `selects`, every member stands for a whole pool
/// of like dice, of which some are always kept.
pub(super) fn of_members(members: Vec<Ends>, steps: &[Step], modifiers: &Modifiers, selects: bool) -> Ends {
    let survives = |limit: i64, is_open: fn(&Ends) -> bool| {
        let mut values: Vec<_> = members.iter().map(|ends| if is_open(ends) { limit } else { 0 }).collect();
        values.sort_unstable();
        for step in steps {
            match &step.action {
                Action::Select(selection) if selects || (selection.keeps && selection.count == 0) => {
                    values = values[kept(values.len(), &[*selection])].to_vec();
                }
                Action::Clamp(least, most) => {
                    values.iter_mut().for_each(|value| *value = (*value).clamp(*least, *most))
                }
                Action::RerollOnce(trigger) | Action::RerollUntil(trigger) => {
                    values.retain(|value| !trigger.ranges.iter().any(|range| range.contains(value)));
                }
                _ => {}
            }
        }
        modifiers.successes.is_none() && values.contains(&limit)
    };
    Ends { low: survives(i64::MIN, |ends| ends.low), high: survives(i64::MAX, |ends| ends.high) }
}

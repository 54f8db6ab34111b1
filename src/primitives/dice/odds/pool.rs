//! The odds of a pool or a group, under its modifiers in the order written.

use std::iter::repeat_n;

use rustc_hash::FxHashMap;

use super::die::Follower;
use super::gather::{Gather, Hand, Hold, Sum, kept};
use super::weights::Weights;
use super::{ranks, sums};
use crate::primitives::dice::error::DiceError;
use crate::primitives::dice::modifier::{Action, Explosion, Selection, Step};

/// The dice that go into some steps.
pub(super) enum Dice {
    /// So many newly rolled dice.
    Fresh(usize),
    /// The totals of a group's members.
    Members(Vec<Weights>),
    /// What an earlier step kept.
    Hands(Weights<Hand>),
}

/// The odds of what `dice` add up to after `steps`.
pub(super) fn total(follower: &Follower, dice: Dice, steps: &[Step]) -> Result<Weights, DiceError> {
    let budget = follower.budget;
    let (before, rest) = steps.split_at(steps.iter().take_while(|step| selection(step).is_none()).count());
    let selections: Vec<_> = rest.iter().map_while(selection).collect();
    let after = &rest[selections.len()..];
    let is_last = after.iter().all(|step| matches!(step.action, Action::Clamp(..)));
    let score = |value: i64| {
        let clamp = |value: i64, step: &Step| match step.action {
            Action::Clamp(least, most) => value.clamp(least, most),
            _ => value,
        };
        follower.modifiers.score(follower.faces, after.iter().fold(value, clamp))
    };
    let adds_dice =
        |step: &Step| matches!(step.action, Action::Explode(kind, _) if kind != Explosion::Compound);
    let count = match &dice {
        _ if before.iter().any(adds_dice) => None,
        Dice::Fresh(count) => Some(*count),
        Dice::Members(members) => Some(members.len()),
        Dice::Hands(_) => None,
    };
    let places = count.map(|count| kept(count, &selections));
    if matches!(dice, Dice::Fresh(0)) || places.as_ref().is_some_and(|places| places.is_empty()) {
        return Ok(Weights::certain(0));
    }

    if let Dice::Fresh(count) = dice {
        if selections.is_empty() || (is_last && places == Some(0..count)) {
            return sums::repeat(follower.follow(follower.fresh()?, before, &Sum(&score))?, count, budget);
        }
        if is_last && let Some(places) = places {
            let die = follower.follow(follower.fresh()?, before, &Sum(&|value| value))?;
            return ranks::sum(&die, count, places, score, budget);
        }
    }
    if selections.is_empty() {
        return gather(follower, dice, before, &Sum(&score));
    }

    // Anything else is worked through hand by hand, holding as few dice in each as the selections need.
    if is_last && selections.iter().all(|selection| !selection.keeps) {
        let dropped = |highest| {
            let at_this_end = selections.iter().filter(|selection| selection.highest == highest);
            at_this_end.fold(0, |sum, selection| selection.count.saturating_add(sum))
        };
        let hold = Hold { lowest: dropped(false), highest: dropped(true), bank: Some(&score) };
        return gather(follower, dice, before, &hold)?.map(budget, |hand| Ok(hand.banked));
    }
    let hold = Hold::enough_for(&selections);
    let hands = gather(follower, dice, before, &hold)?;
    let hands = hands.map(budget, |hand| {
        Ok(Hand { held: hand.held[kept(hand.held.len(), &selections)].into(), ..hand })
    })?;
    if !is_last {
        return total(follower, Dice::Hands(hands), after);
    }
    hands.map(budget, |hand| {
        hand.held.into_iter().map(score).try_fold(0, i64::checked_add).ok_or_else(|| budget.overflow())
    })
}

pub(super) fn selection(step: &Step) -> Option<Selection> {
    if let Action::Select(selection) = step.action { Some(selection) } else { None }
}

/// Takes every die through `steps`, none of which keeps or drops, and gathers them all.
fn gather<G: Gather>(
    follower: &Follower,
    dice: Dice,
    steps: &[Step],
    into: &G,
) -> Result<Weights<G::Heap>, DiceError> {
    let budget = follower.budget;
    match dice {
        Dice::Fresh(count) => {
            into.all(repeat_n(&follower.follow(follower.fresh()?, steps, into)?, count), true, budget)
        }
        Dice::Members(members) => {
            let heaps = members.into_iter().map(|member| follower.follow(member, steps, into));
            into.all(heaps.collect::<Result<Vec<_>, _>>()?.iter(), false, budget)
        }
        Dice::Hands(hands) => {
            let mut heaps = FxHashMap::default();
            for &value in hands.entries.iter().flat_map(|(hand, _)| &hand.held) {
                if let std::collections::hash_map::Entry::Vacant(entry) = heaps.entry(value) {
                    entry.insert(follower.follow(Weights::certain(value), steps, into)?);
                }
            }
            hands.then(budget, |hand| into.all(hand.held.iter().map(|value| &heaps[value]), false, budget))
        }
    }
}

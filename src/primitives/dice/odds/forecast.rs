//! What odds will cost at the least, from the expression alone, so that what is too dear is never begun.

use super::budget::{Budget, products};
use super::gather::{Hold, kept};
use super::pool::selection;
use crate::primitives::dice::arithmetic::Operator;
use crate::primitives::dice::error::{Column, DiceError};
use crate::primitives::dice::faces::Faces;
use crate::primitives::dice::modifier::{Action, Explosion, Modifiers};
use crate::primitives::dice::tree::{Given, Node, Pool};

/// The odds of a part of an expression. Each figure errs on the low side.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    pub price: f64,
    totals: f64,
    /// The length of a weight.
    words: f64,
    /// Whether the weights may be level over long runs, which makes a sum cheap.
    is_level: bool,
}

impl Forecast {
    /// What it costs to add these odds to a table of others.
    pub fn price_of_merging(&self) -> f64 {
        self.totals * 80.0 + products(self.totals, self.words, self.words)
    }
}

/// Refuses at the first part that `budget` cannot pay for. Runs of explosions end at the chance `negligible`.
pub(super) fn of(node: &Node, negligible: f64, budget: &Budget) -> Result<Forecast, DiceError> {
    let unknown = |price| Forecast { price, totals: 1.0, words: 0.0, is_level: true };
    let part = |node: &Node| of(node, negligible, budget);
    let checked = |forecast: Forecast, at: Column| {
        budget.at.set(at);
        budget.foresee(forecast.price).map(|()| forecast)
    };
    match node {
        Node::Pool(Pool { count: Given::Fixed(count), faces: Given::Fixed(faces), modifiers, at }) => {
            checked(handful(*count, *faces, modifiers, negligible), *at)
        }
        Node::Number(_) | Node::Pool(_) => Ok(unknown(0.0)),
        Node::Group(members, _, at) => {
            let price = members.iter().map(|member| Ok(part(member)?.price)).sum::<Result<_, DiceError>>()?;
            checked(unknown(price), *at)
        }
        Node::Rounded(_, inner) => Ok(unknown(part(inner)?.price)),
        Node::Negated(inner, _) | Node::Bracketed(inner) | Node::Labelled(inner, _) => part(inner),
        Node::Chain(first, links) => links.iter().try_fold(part(first)?, |left, link| {
            checked(combined(left, link.operator, part(&link.operand)?), link.at)
        }),
    }
}

fn combined(left: Forecast, operator: Operator, right: Forecast) -> Forecast {
    let (pairs, is_level) = (left.totals * right.totals, left.is_level || right.is_level);
    let (totals, multiplied) = match operator {
        Operator::Add | Operator::Subtract => {
            let totals = left.totals + right.totals - 1.0;
            (totals, if is_level { totals } else { pairs })
        }
        // Products coincide, but in a table of any size that fits, more than one in eight is distinct.
        Operator::Multiply => ((pairs / 8.0).max(1.0), pairs),
        _ => (1.0, pairs),
    };
    let price = left.price + right.price + products(multiplied, left.words, right.words);
    Forecast { price, totals, words: left.words + right.words, is_level }
}

pub(super) fn handful(count: usize, faces: Faces, modifiers: &Modifiers, negligible: f64) -> Forecast {
    let (steps, dice, sides) = (&modifiers.steps, count as f64, faces.count() as f64);
    let (before, rest) = steps.split_at(steps.iter().take_while(|step| selection(step).is_none()).count());
    let selections: Vec<_> = rest.iter().map_while(selection).collect();
    // What one die can show, how many times it is followed, and whether it brings others.
    let (mut values, mut depth, mut adds_dice) = (sides, 1.0, false);
    for step in before {
        match &step.action {
            Action::Clamp(..) | Action::RerollUntil(_) => values = 1.0,
            Action::Explode(kind, trigger) if *kind != Explosion::Once && values > 1.0 && sides <= 1e4 => {
                let going = (0..faces.count()).filter(|&at| trigger.matches(faces, faces.face(at))).count();
                depth = ((negligible / dice.max(1.0)).ln() / (going as f64 / sides).ln()).max(1.0);
                adds_dice = *kind != Explosion::Compound;
            }
            _ => {}
        }
    }
    let die_words = sides.log2() / 64.0 * depth;
    let (words, places) = (die_words * dice, kept(count, &selections).len() as f64);
    let is_summed = modifiers.successes.is_none() && rest.len() == selections.len();
    let spread = if is_summed { (values - 1.0) * if rest.is_empty() { depth } else { 1.0 } } else { 0.0 };
    let totals = spread * places + 1.0;
    let rolls_again = rest[selections.len()..].iter().any(|step| !matches!(step.action, Action::Clamp(..)));
    let price = if places == 0.0 {
        0.0
    } else if !selections.is_empty() && (rolls_again || (adds_dice && selections.iter().any(|it| it.keeps))) {
        let hold = Hold::enough_for(&selections);
        hands_price(count, hold.lowest.saturating_add(hold.highest), values)
    } else if rest.is_empty() && depth > 1.0 && 2.0 * dice > sides {
        products(totals * spread, words, die_words)
    } else {
        products(totals, words, 1.0)
    };
    Forecast {
        price,
        totals,
        words: if places == 0.0 { 0.0 } else { words },
        is_level: places < 2.0 || depth > 1.0,
    }
}

/// The price of adding dice one by one to every hand of up to `held` dice.
fn hands_price(count: usize, held: usize, values: f64) -> f64 {
    let (mut hands, mut price) = (1.0, 0.0);
    for dice in 0..count {
        price += hands * values * (155.0 + 15.0 * dice.min(held) as f64);
        if dice < held {
            hands *= (values + dice as f64) / (dice as f64 + 1.0);
        }
    }
    price
}

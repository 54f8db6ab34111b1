//! Exact odds.

mod summary;

use std::collections::BTreeMap;

use num_bigint::BigUint;

pub use summary::Odds;

use super::arithmetic::Operator;
use super::error::{Column, DiceError};
use super::tree::{Given, Node, Pool};

type Weights = BTreeMap<i64, BigUint>;

pub(super) fn of(root: &Node) -> Result<Odds, DiceError> {
    let weights: Vec<_> = weigh(root)?.into_iter().collect();
    let denominator = weights.iter().map(|(_, weight)| weight).sum();
    Ok(Odds::new(weights, denominator, None))
}

fn certain(value: i64) -> Weights {
    [(value, 1u8.into())].into()
}

fn weigh(node: &Node) -> Result<Weights, DiceError> {
    match node {
        Node::Number(number) => Ok(certain(*number)),
        Node::Pool(Pool {
            count: Given::Fixed(count @ ..=100),
            faces: Given::Fixed(faces),
            modifiers,
            at,
        }) if modifiers.is_empty() && faces.count() <= 10_000 => {
            let die = (0..faces.count()).map(|index| (faces.face(index), 1u8.into())).collect();
            (0..*count).try_fold(certain(0), |sum, _| combine(&sum, Operator::Add, &die, *at))
        }
        Node::Chain(first, links) => links.iter().try_fold(weigh(first)?, |left, link| {
            combine(&left, link.operator, &weigh(&link.operand)?, link.at)
        }),
        Node::Negated(inner, at) => combine(&certain(0), Operator::Subtract, &weigh(inner)?, *at),
        Node::Bracketed(inner) | Node::Labelled(inner, _) => weigh(inner),
        Node::Rounded(.., at) | Node::Group(.., at) | Node::Pool(Pool { at, .. }) => {
            Err(DiceError::at(*at, "no odds for this"))
        }
    }
}

fn combine(left: &Weights, operator: Operator, right: &Weights, at: Column) -> Result<Weights, DiceError> {
    let mut result = Weights::new();
    for (a, a_weight) in left {
        for (b, b_weight) in right {
            *result.entry(operator.on_whole(*a, *b, at)?).or_default() += a_weight * b_weight;
        }
    }
    Ok(result)
}

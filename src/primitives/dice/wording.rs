//! An expression in words, so that its writer can see how it was read.

use super::arithmetic::{Comparison, Operator, Rounding};
use super::faces::{Faces, Trigger};
use super::modifier::{Action, Explosion, Modifiers, Selection};
use super::tree::{Given, Node};

pub(super) fn of(node: &Node) -> String {
    match node {
        Node::Number(number) => number.to_string(),
        Node::Pool(pool) => {
            let count = match &pool.count {
                Given::Fixed(count) => count.to_string(),
                Given::Computed(node) => of(node),
            };
            let sides = match &pool.faces {
                Given::Fixed(Faces::Fudge) => "F".to_owned(),
                Given::Fixed(faces) => faces.sides().to_string(),
                Given::Computed(node) => format!("({})", of(node)),
            };
            with_modifiers(format!("{count}d{sides}"), &pool.modifiers)
        }
        Node::Group(members, modifiers, _) => {
            let members: Vec<_> = members.iter().map(operand).collect();
            with_modifiers(format!("the totals of {}", members.join(" and ")), modifiers)
        }
        Node::Chain(first, links) => links.iter().fold(operand(first), |left, link| {
            let right = operand(&link.operand);
            match link.operator {
                Operator::Add => format!("{left} plus {right}"),
                Operator::Subtract => format!("{left} minus {right}"),
                Operator::Multiply => format!("{left} times {right}"),
                Operator::Divide => format!("{left} divided by {right}"),
                Operator::Test(comparison) => {
                    format!("1 if the total of {left} is {} {right}, or else 0", compared(comparison))
                }
            }
        }),
        Node::Negated(inner, _) => format!("-{}", operand(inner)),
        Node::Rounded(Rounding::Floor, inner) => format!("({}, rounded down)", of(inner)),
        Node::Rounded(Rounding::Ceil, inner) => format!("({}, rounded up)", of(inner)),
        Node::Rounded(Rounding::Round, inner) => format!("({}, rounded)", of(inner)),
        Node::Bracketed(inner) => format!("({})", of(inner)),
        Node::Labelled(inner, _) => of(inner),
    }
}

/// Brackets keep a part's own words from running into those around it.
fn operand(node: &Node) -> String {
    match node {
        Node::Labelled(inner, _) => operand(inner),
        Node::Pool(pool) if pool.modifiers.is_empty() => of(node),
        Node::Pool(_) | Node::Group(..) | Node::Chain(..) => format!("({})", of(node)),
        _ => of(node),
    }
}

fn compared(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::AtLeast => "at least",
        Comparison::Greater => "more than",
    }
}

fn with_modifiers(dice: String, modifiers: &Modifiers) -> String {
    let steps = modifiers.steps.iter().map(|step| action(&step.action));
    let count = modifiers.successes.iter().map(|trigger| format!("count those that show {}", faces(trigger)));
    let steps: Vec<_> = steps.chain(count).collect();
    if steps.is_empty() { dice } else { format!("{dice}, {}", steps.join(", then ")) }
}

fn action(action: &Action) -> String {
    match action {
        Action::Select(Selection { keeps, highest, count }) => {
            let (verb, end) =
                (if *keeps { "keep" } else { "drop" }, if *highest { "highest" } else { "lowest" });
            if *count == 1 { format!("{verb} the {end}") } else { format!("{verb} the {end} {count}") }
        }
        Action::RerollOnce(trigger) => format!("reroll once on {}", faces(trigger)),
        Action::RerollUntil(trigger) => format!("reroll on {} again and again", faces(trigger)),
        Action::Explode(Explosion::Once, trigger) => format!("explode once on {}", faces(trigger)),
        Action::Explode(kind, trigger) => {
            let extras = match kind {
                Explosion::Compound => ", adding to the same die",
                Explosion::Penetrating => ", each extra die counting 1 less",
                _ => "",
            };
            format!("explode on {} again and again{extras}", faces(trigger))
        }
        Action::Clamp(least, i64::MAX) => format!("count each as at least {least}"),
        Action::Clamp(_, most) => format!("count each as at most {most}"),
    }
}

fn faces(trigger: &Trigger) -> String {
    let named = trigger.ranges.iter().map(|range| match (*range.start(), *range.end()) {
        (i64::MIN, high) => format!("{high} or less"),
        (low, i64::MAX) => format!("{low} or more"),
        (face, _) => face.to_string(),
    });
    let ends = [(trigger.lowest, "the lowest face"), (trigger.highest, "the highest face")];
    let ends = ends.into_iter().filter(|(is_set, _)| *is_set).map(|(_, words)| words.to_owned());
    named.chain(ends).collect::<Vec<_>>().join(" or ")
}

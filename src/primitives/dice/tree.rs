//! The shape of a parsed expression.

use compact_str::CompactString;

use super::arithmetic::{Operator, Rounding};
use super::cursor::one_line;
use super::error::{Column, DiceError};
use super::faces::Faces;
use super::limits::MOST_DICE;
use super::modifier::{Action, Explosion, Modifiers};

#[derive(Debug)]
pub(super) struct Parsed {
    pub source: CompactString,
    pub root: Node,
    /// How many dice it names by a plain number, if it has any dice.
    pub dice: Option<usize>,
    pub explodes: bool,
    /// Whether it has notation on which tools disagree.
    pub needs_words: bool,
    pub hint: Option<String>,
}

#[derive(Debug)]
pub(super) enum Node {
    Number(i64),
    Pool(Pool),
    /// Members in braces, whose totals are kept, dropped or counted like dice.
    Group(Vec<Node>, Modifiers, Column),
    /// Operations of one precedence, from left to right. It is flat so that a long sum is not a deep tree.
    Chain(Box<Node>, Vec<Link>),
    Negated(Box<Node>, Column),
    Rounded(Rounding, Box<Node>),
    Bracketed(Box<Node>),
    Labelled(Box<Node>, String),
}

impl Node {
    pub fn labelled(self, label: &str) -> Self {
        Self::Labelled(Box::new(self), one_line(label))
    }
}

#[derive(Debug)]
pub(super) struct Link {
    pub operator: Operator,
    pub operand: Node,
    pub at: Column,
}

/// A handful of dice of one kind.
#[derive(Debug)]
pub(super) struct Pool {
    pub count: Given<usize>,
    pub faces: Given<Faces>,
    pub modifiers: Modifiers,
    pub at: Column,
}

/// A part of a pool that is written out, or worked out from brackets at each roll.
#[derive(Debug)]
pub(super) enum Given<T> {
    Fixed(T),
    Computed(Box<Node>),
}

/// Checks a number of dice.
pub(super) fn count_of(number: i64, at: Column) -> Result<usize, DiceError> {
    match usize::try_from(number) {
        Ok(count) if count <= MOST_DICE => Ok(count),
        _ if number < 0 => Err(DiceError::at(at, format!("this can ask for {number} dice"))),
        _ => Err(DiceError::too_many_dice(at)),
    }
}

impl Pool {
    /// Refuses dice that could never stop, or whose sum might not fit.
    pub fn check(&self, count: usize, faces: Faces) -> Result<(), DiceError> {
        for step in &self.modifiers.steps {
            let (trigger, verb) = match &step.action {
                Action::RerollUntil(trigger) => (trigger, "is rerolled"),
                Action::Explode(kind, trigger) if *kind != Explosion::Once => (trigger, "explodes"),
                _ => continue,
            };
            if trigger.spared(faces).is_empty() {
                return Err(DiceError::at(step.at, format!("this roll would never stop: every face {verb}")));
            }
        }
        faces.highest().checked_mul(count as i64).map(drop).ok_or_else(|| DiceError::overflow(self.at))
    }
}

//! Refusals, and where in the expression they point.

use unicode_width::UnicodeWidthStr;

use super::limits::MOST_DICE;
use crate::chance::Halt;
use crate::text::printable;

/// A place in an expression, in characters from 1.
pub(super) type Column = u32;

/// Why an expression gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    /// The expression cannot be read, rolled or counted.
    #[error("{} (column {})", .0.cause, .0.column)]
    Refused(Box<Refusal>),
    /// The source of chance had no result to give.
    #[error("{}", Halt)]
    Halted,
}

/// What is wrong with an expression, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The cause, on one line.
    pub cause: String,
    /// The place, in characters from 1.
    pub column: usize,
}

impl DiceError {
    /// The message, then the part of `source` around the fault, then a caret under the fault.
    pub fn pointed(&self, source: &str) -> String {
        const CONTEXT: usize = 34;
        let Self::Refused(refusal) = self else { return self.to_string() };
        let place = refusal.column.saturating_sub(1);
        let skipped = place.saturating_sub(CONTEXT);
        let mut characters = source.chars().skip(skipped).map(|c| if c.is_whitespace() { ' ' } else { c });
        let mut before = String::from(if skipped > 0 { "..." } else { "" });
        before.extend(characters.by_ref().take(place - skipped));
        let mut after: String = characters.by_ref().take(CONTEXT).collect();
        after.extend(characters.next().map(|_| "..."));
        let before = printable(&before);
        format!("{self}\n  {before}{}\n  {}^", printable(&after), " ".repeat(before.width()))
    }

    #[cold]
    pub(super) fn at(column: Column, cause: impl Into<String>) -> Self {
        Self::Refused(Box::new(Refusal { cause: cause.into(), column: column as usize }))
    }

    #[cold]
    pub(super) fn overflow(column: Column) -> Self {
        Self::at(column, "this can give a number too large for 64 bits")
    }

    #[cold]
    pub(super) fn zero_divisor(column: Column) -> Self {
        Self::at(column, "this can divide by zero")
    }

    #[cold]
    pub(super) fn too_many_dice(column: Column) -> Self {
        Self::at(column, format!("too many dice: one roll can have {MOST_DICE}, with rerolls and explosions"))
    }
}

impl From<Halt> for DiceError {
    fn from(_: Halt) -> Self {
        Self::Halted
    }
}

//! Tables as their authors wrote them, before any check.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inline::{Gap, gaps};
use super::keys::Keys;
use super::reference::Reference;
use crate::primitives::dice::Expr;
use crate::text::excerpt;

/// Where a table or a row was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The file, as messages should name it.
    pub file: Arc<str>,
    /// The line, counted from 1.
    pub line: Option<u32>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// A table as written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableSpec {
    /// What references and users call it.
    pub name: String,
    /// The dice to roll. When rows have keys and this is `None`, the keys imply it.
    pub die: Option<String>,
    /// The rows, in the order written.
    pub rows: Vec<RowSpec>,
    /// Whether a row can come up again before all the others have.
    pub repeats: bool,
    /// Totals whose rows were removed on purpose. They are rolled again, and are no gap.
    pub retired: Vec<Keys>,
    /// Where the table begins.
    pub place: Place,
}

impl Default for TableSpec {
    fn default() -> Self {
        let (name, die, rows, retired, place) = Default::default();
        Self { name, die, rows, repeats: true, retired, place }
    }
}

/// A row as written.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RowSpec {
    /// What mods and messages call it.
    pub id: Option<String>,
    /// The totals of the die that bring it up.
    pub keys: Option<Keys>,
    /// How likely a row without keys is; 1 when left out. Beside a die, it counts in faces of the die.
    pub weight: Option<f64>,
    /// What the row says. Dice in `[[ ]]`, `{ }` or backticks are rolled, and so is a table in `[[ ]]`.
    pub text: String,
    /// Further values, by name.
    pub fields: Vec<(String, Field)>,
    /// Tables to roll on when this row comes up.
    pub roll_on: Vec<Reference>,
    /// Whether [`Context::allows`](super::Context::allows) must be asked first.
    pub conditional: bool,
    /// Whether unmarked dice that count something, as in "d6 torches", are rolled too. Readers of files
    /// set this, because books do not mark their dice.
    pub bare_dice: bool,
    /// Where the row stands.
    pub place: Place,
}

impl RowSpec {
    /// The row's id, or else its text.
    pub fn name(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.text)
    }

    /// The row's id, or else the start of its text, in quotes for a message.
    pub fn label(&self) -> String {
        format!("\"{}\"", excerpt(self.name()))
    }

    /// The row's text, and each of its fields that is text.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let fields = self.fields.iter_mut().filter_map(|(_, field)| match field {
            Field::Text(text) => Some(text),
            _ => None,
        });
        std::iter::once(&mut self.text).chain(fields)
    }

    /// Gives another name to each table that the row rolls on, where `rename` has one.
    pub fn rename_tables(&mut self, mut rename: impl FnMut(&str) -> Option<String>) {
        for reference in &mut self.roll_on {
            if let Some(name) = rename(&reference.table) {
                reference.table = name;
            }
        }
        for text in self.texts_mut().filter(|text| text.contains("[[")) {
            let renamed = gaps(text, false).filter_map(|(span, gap)| match gap {
                Gap::Table(old, field) => {
                    Some((span, Reference { table: rename(&old.table)?, ..old }.in_text(field)))
                }
                Gap::Dice(_) => None,
            });
            for (span, call) in renamed.collect::<Vec<_>>().into_iter().rev() {
                text.replace_range(span, &call);
            }
        }
    }
}

/// A named value of a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Field {
    /// Words, in which dice are rolled as in the row's text.
    Text(String),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Number(f64),
    /// Yes or no.
    Bool(bool),
    /// Dice, which become an `Integer` each time the row comes up.
    Dice(Expr),
}

impl Field {
    /// Dice when the whole of `text` is a dice expression, such as `1d4`; otherwise the text itself.
    pub fn from_text(text: &str) -> Self {
        let dice = text.contains(['d', 'D']).then(|| Expr::parse(text).ok()).flatten();
        dice.filter(Expr::has_dice).map_or_else(|| Self::Text(text.to_owned()), Self::Dice)
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Number(_))
    }

    /// The sum, when both are numbers.
    pub(super) fn plus(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(Self::Integer(a.saturating_add(*b))),
            (Self::Number(a), Self::Number(b)) => Some(Self::Number(a + b)),
            (Self::Integer(whole), Self::Number(other)) | (Self::Number(other), Self::Integer(whole)) => {
                Some(Self::Number(*whole as f64 + other))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Bool(truth) => truth.fmt(f),
            Self::Dice(dice) => dice.fmt(f),
        }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self.to_string() == other.to_string()
    }
}

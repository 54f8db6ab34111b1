//! Mistakes found while tables are built.

use std::fmt;

use super::spec::{Place, RowSpec, TableSpec};
use crate::text::excerpt;

/// Past this many problems of one kind in one table, the rest are only counted.
const MOST_OF_A_KIND: usize = 20;

/// What is wrong with a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProblemKind {
    /// Some totals of the die have no row. They are rolled again.
    Gap,
    /// Some totals have several rows. They all come up.
    Overlap,
    /// The die cannot reach a row without a modifier.
    Unreachable,
    /// A row beside a die has neither keys nor a weight. It joins with a weight of 1.
    Unkeyed,
    /// A row has keys and also a weight, which does nothing.
    UnusedWeight,
    /// A row rolls on a table that is not there. It gives its own text.
    MissingReference,
    /// Text calls for a table or a field that is not there. The call stays as written.
    MissingInText,
    /// An earlier table has the same name.
    DuplicateName,
    /// No row can come up, so a roll gives nothing.
    Empty,
    /// The die cannot be read, or has too many totals.
    BadDie,
    /// A weight is negative, not a number, or out of bounds.
    BadWeight,
    /// More than [`MOST_OVERLAPS`](super::MOST_OVERLAPS) rows share a total.
    Crowded,
    /// Tables roll on each other with no way out.
    Loop,
}

impl ProblemKind {
    /// Whether the table cannot be rolled as its author meant.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::BadDie | Self::BadWeight | Self::Crowded | Self::Loop)
    }
}

/// One mistake in a table. It displays as its place and its message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What sort of mistake it is.
    pub kind: ProblemKind,
    /// The index of the table.
    pub table: usize,
    /// The row at fault, or else the table.
    pub place: Place,
    /// What is wrong, naming the table and the row, without the place.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

/// Collects the problems of one table.
pub(super) struct Problems<'a> {
    table: usize,
    spec: &'a TableSpec,
    problems: &'a mut Vec<Problem>,
    counts: Vec<(ProblemKind, usize)>,
}

impl<'a> Problems<'a> {
    pub fn new(table: usize, spec: &'a TableSpec, problems: &'a mut Vec<Problem>) -> Self {
        Self { table, spec, problems, counts: Vec::new() }
    }

    pub fn add(&mut self, kind: ProblemKind, row: Option<&RowSpec>, message: impl FnOnce() -> String) {
        let index = self.counts.iter().position(|(known, _)| *known == kind).unwrap_or_else(|| {
            self.counts.push((kind, 0));
            self.counts.len() - 1
        });
        self.counts[index].1 += 1;
        if self.counts[index].1 <= MOST_OF_A_KIND {
            self.push(kind, row, &message());
        }
    }

    fn push(&mut self, kind: ProblemKind, row: Option<&RowSpec>, message: &str) {
        let place =
            row.map(|row| &row.place).filter(|place| !place.file.is_empty()).unwrap_or(&self.spec.place);
        let message = format!("in the table \"{}\", {message}", excerpt(&self.spec.name));
        self.problems.push(Problem { kind, table: self.table, place: place.clone(), message });
    }

    pub fn finish(mut self) {
        for (kind, count) in std::mem::take(&mut self.counts) {
            if count > MOST_OF_A_KIND {
                let what = match kind {
                    ProblemKind::Gap => "gaps",
                    ProblemKind::Overlap => "overlaps",
                    ProblemKind::Unreachable => "rows that never come up",
                    ProblemKind::Unkeyed => "rows without a key",
                    ProblemKind::MissingReference | ProblemKind::MissingInText => {
                        "references to missing tables"
                    }
                    _ => "faulty weights",
                };
                self.push(kind, None, &format!("there are {} more {what}.", count - MOST_OF_A_KIND));
            }
        }
    }
}

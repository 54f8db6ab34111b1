//! One table, with everything worked out that a roll on it needs.

use std::ops::Deref;

use super::slots::Layout;
use super::spec::TableSpec;
use crate::primitives::dice::Expr;

/// A table that is ready to roll. It dereferences to its spec, with any implied die filled in.
#[derive(Debug)]
pub struct Table {
    pub(super) spec: TableSpec,
    pub(super) layout: Layout,
    /// For each row, `None` when the row as written is the whole answer.
    pub(super) work: Vec<Option<Box<Work>>>,
}

impl Deref for Table {
    type Target = TableSpec;

    fn deref(&self) -> &TableSpec {
        &self.spec
    }
}

impl Table {
    /// The table as written.
    pub fn spec(&self) -> &TableSpec {
        &self.spec
    }
}

/// What is left to do when a row comes up.
#[derive(Debug)]
pub(super) struct Work {
    pub text: Option<Template>,
    /// Text fields with rolls in them, by index.
    pub fields: Vec<(usize, Template)>,
    /// The tables that exist among the row's `roll_on`.
    pub targets: Vec<Target>,
}

impl Work {
    /// Every table that the row rolls on, in its text, in its fields or afterwards.
    pub fn all_targets(&self) -> impl Iterator<Item = &Target> {
        let templates = self.text.iter().chain(self.fields.iter().map(|(_, template)| template));
        let inside = templates.flat_map(|template| &template.pieces).filter_map(|(_, fill)| match fill {
            Fill::Table(target, _) => Some(target),
            Fill::Dice(_) => None,
        });
        inside.chain(&self.targets)
    }
}

/// A table, and how often to roll on it.
#[derive(Debug)]
pub(super) struct Target {
    pub table: usize,
    pub times: Option<Expr>,
}

/// Text cut at its rolls.
#[derive(Debug)]
pub(super) struct Template {
    /// Each piece of text, with the roll that follows it.
    pub pieces: Vec<(String, Fill)>,
    pub tail: String,
}

#[derive(Debug)]
pub(super) enum Fill {
    Dice(Expr),
    /// With the key of the field to show in place of the text.
    Table(Target, Option<String>),
}

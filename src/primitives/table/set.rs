//! Tables that have been checked and indexed, and can roll on one another.

use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::faces::{Faces, implied_die};
use super::inline::Template;
use super::layout::{Layout, TableDie};
use super::problem::Report;
use super::{Field, Keys, Problem, ProblemKind, RowSpec, TableSpec, links};
use crate::primitives::dice::Expr;
use crate::text::{did_you_mean, excerpt};

/// Tables that can roll on one another. Tables and rows keep the indices of their specs.
#[derive(Debug, Default)]
pub struct TableSet {
    tables: Vec<Table>,
    names: Names,
}

/// A table that is ready to roll. It dereferences to its spec, with any implied die filled in.
#[derive(Debug)]
pub struct Table {
    spec: TableSpec,
    pub(super) layout: Layout,
    /// For each row, `None` when the row as written is the whole answer.
    pub(super) work: Vec<Option<Box<Work>>>,
}

/// What is left to do when a row comes up.
#[derive(Debug)]
pub(super) struct Work {
    pub text: Option<Template>,
    /// Text fields with dice in them, by index.
    pub fields: Vec<(usize, Template)>,
    /// The tables that exist among the row's references, and how often to roll on each.
    pub targets: Vec<(usize, Option<Expr>)>,
}

#[derive(Debug, Default)]
struct Names {
    exact: FxHashMap<String, usize>,
    loose: FxHashMap<String, usize>,
}

impl Names {
    fn find(&self, name: &str) -> Option<usize> {
        self.exact.get(name).or_else(|| self.loose.get(&name_key(name))).copied()
    }
}

/// A name without its letter case, spaces and punctuation. Names with the same key are one name to a user.
pub fn name_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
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

type Dice = FxHashMap<String, Result<Arc<TableDie>, String>>;

impl TableSet {
    /// Checks and indexes tables. Whatever the problems, every table can be rolled without a panic or a hang.
    pub fn build(mut specs: Vec<TableSpec>) -> (Self, Vec<Problem>) {
        let mut names = Names::default();
        for (index, spec) in specs.iter().enumerate() {
            names.exact.entry(spec.name.clone()).or_insert(index);
            names.loose.entry(name_key(&spec.name)).or_insert(index);
        }
        let mut known_dice = Dice::default();
        let dice: Vec<_> = specs.iter_mut().map(|spec| settle_die(spec, &mut known_dice)).collect();
        let mut problems = Vec::new();
        let mut suggestions_left = 100;
        let mut parts = Vec::with_capacity(specs.len());
        for ((index, spec), die) in specs.iter().enumerate().zip(dice) {
            let mut report = Report::new(index, spec, &mut problems);
            let first = names.exact[&spec.name];
            if first != index {
                let message = || format!("the name is already taken by the table at {}.", specs[first].place);
                report.add(ProblemKind::DuplicateName, None, message);
            }
            let die = die.transpose().map_err(|cause| report.add(ProblemKind::BadDie, None, || cause));
            let has_bad_die = die.is_err();
            let layout = Layout::new(spec, die.ok().flatten(), &mut report);
            if layout.slots.is_empty() && !has_bad_die {
                report.add(ProblemKind::Empty, None, || "there is no row that can come up.".into());
            } else if let (Some(die), None, true) =
                (&spec.die, &layout.die, spec.retired.is_empty() && !has_bad_die)
            {
                let message = || format!("no row has a key for the {die}, so rows come up by weight.");
                report.add(ProblemKind::Unkeyed, None, message);
            }
            let mut missing = |row: &RowSpec, name: &str| {
                report.add(ProblemKind::MissingReference, Some(row), || {
                    // Each suggestion reads every name, so a file full of bad references gets only some.
                    suggestions_left -= 1;
                    let known = specs.iter().filter(|_| suggestions_left > 0).map(|spec| &spec.name);
                    let (hint, name) = (did_you_mean(name, known), excerpt(name));
                    format!("the row {} rolls on \"{name}\", but there is no such table.{hint}", row.label())
                });
            };
            let work: Vec<_> = spec.rows.iter().map(|row| work_for(row, &names, &mut missing)).collect();
            report.finish();
            parts.push((layout, work));
        }
        let tables = specs.into_iter().zip(parts).map(|(spec, (layout, work))| Table { spec, layout, work });
        let set = Self { tables: tables.collect(), names };
        links::report_loops(&set.tables, &mut problems);
        (set, problems)
    }

    /// The index of the table with this name. Letter case, spaces and punctuation may differ.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.find(name)
    }

    /// Every table, in the order of the specs.
    #[inline]
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The exact chance that each row comes up on one roll with no modifier, while every row is allowed
    /// and none is spent. Overlapping rows bring the sum above 1.
    pub fn chances(&self, table: usize) -> Vec<BigRational> {
        let Table { spec, layout, .. } = &self.tables[table];
        let weights = layout.weights(layout.usual_shift());
        let mut shares = vec![BigUint::zero(); spec.rows.len()];
        for (rows, weight) in layout.slots.iter().zip(&weights) {
            rows.iter().for_each(|&row| shares[row as usize] += weight);
        }
        let total = weights.iter().sum::<BigUint>().max(1_u8.into());
        // Reducing a fraction is the slow part, and most rows share their chance with others.
        let mut reduced = FxHashMap::default();
        let reduce = |share: &BigUint| BigRational::new(share.clone().into(), total.clone().into());
        shares.into_iter().map(|share| reduced.entry(share).or_insert_with_key(reduce).clone()).collect()
    }

    /// `table`, then every table that a roll on it can lead to.
    pub fn reachable_from(&self, table: usize) -> Vec<usize> {
        let mut is_found = vec![false; self.tables.len()];
        is_found[table] = true;
        let mut found = vec![table];
        let mut next = 0;
        while let Some(&from) = found.get(next) {
            let targets = self.tables[from].work.iter().flatten().flat_map(|work| &work.targets);
            found.extend(
                targets.map(|target| target.0).filter(|&to| !std::mem::replace(&mut is_found[to], true)),
            );
            next += 1;
        }
        found
    }
}

/// Fills in a die that keys imply, or keys that a die implies: one row for each face, in order.
fn settle_die(spec: &mut TableSpec, known: &mut Dice) -> Option<Result<Arc<TableDie>, String>> {
    spec.die = spec.die.take().or_else(|| implied_die(spec));
    let text = spec.die.as_ref()?;
    let die = known.entry(text.clone()).or_insert_with(|| {
        let refusal = |cause: String| format!("the die \"{}\" cannot be used: {cause}", excerpt(text));
        let expr = Expr::parse(text).map_err(|error| refusal(error.to_string()))?;
        Ok(Arc::new(TableDie { faces: Faces::of(&expr).map_err(refusal)?, expr }))
    });
    if let Ok(die) = die
        && spec.rows.iter().all(|row| row.keys.is_none())
        && spec.rows.iter().filter(|row| row.weight.is_none()).count() as u64 == die.faces.count()
    {
        for (position, row) in spec.rows.iter_mut().filter(|row| row.weight.is_none()).enumerate() {
            let total = die.faces.total_at(position);
            row.keys = Some(Keys::range(total, total));
        }
    }
    Some(die.clone())
}

fn work_for(row: &RowSpec, names: &Names, missing: &mut impl FnMut(&RowSpec, &str)) -> Option<Box<Work>> {
    let mut work =
        Work { text: Template::of(&row.text, row.bare_dice), fields: Vec::new(), targets: Vec::new() };
    let mut has_dice_field = false;
    for (index, (_, field)) in row.fields.iter().enumerate() {
        match field {
            Field::Text(text) => {
                work.fields.extend(Template::of(text, row.bare_dice).map(|text| (index, text)))
            }
            Field::Dice(_) => has_dice_field = true,
            _ => {}
        }
    }
    for reference in &row.roll_on {
        match names.find(&reference.table) {
            Some(table) => work.targets.push((table, reference.times.clone())),
            None => missing(row, &reference.table),
        }
    }
    let is_plain =
        work.text.is_none() && work.fields.is_empty() && work.targets.is_empty() && !has_dice_field;
    (!is_plain).then(|| Box::new(work))
}

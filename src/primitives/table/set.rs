//! Tables that have been checked and indexed, and can roll on one another.

use std::sync::Arc;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::indexed::{Fill, Table, Target, Template, Work};
use super::inline::{Gap, gaps};
use super::keys::Keys;
use super::loops;
use super::problem::{Problem, ProblemKind, Problems};
use super::reference::Reference;
use super::slots::{Layout, TableDie};
use super::spec::{Field, RowSpec, TableSpec};
use super::totals::{Totals, implied_die};
use crate::primitives::dice::Expr;
use crate::text::{did_you_mean, excerpt};

/// Tables that can roll on one another. Tables and rows keep the indices of their specs.
#[derive(Debug, Default)]
pub struct TableSet {
    tables: Vec<Table>,
    names: Names,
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
            let mut report = Problems::new(index, spec, &mut problems);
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
            let mut linker =
                Linker { specs: &specs, names: &names, report, suggestions_left: &mut suggestions_left };
            let work: Vec<_> = spec.rows.iter().map(|row| linker.work_for(row)).collect();
            linker.report.finish();
            parts.push((layout, work));
        }
        let tables = specs.into_iter().zip(parts).map(|(spec, (layout, work))| Table { spec, layout, work });
        let set = Self { tables: tables.collect(), names };
        loops::report_loops(&set.tables, &mut problems);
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
            let targets = self.tables[from].work.iter().flatten().flat_map(|work| work.all_targets());
            found.extend(
                targets.map(|target| target.table).filter(|&to| !std::mem::replace(&mut is_found[to], true)),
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
        Ok(Arc::new(TableDie { faces: Totals::of(&expr).map_err(refusal)?, expr }))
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

/// Finds the tables that the rows of one table name.
struct Linker<'a> {
    specs: &'a [TableSpec],
    names: &'a Names,
    report: Problems<'a>,
    /// Each suggestion reads every name, so a file full of bad references gets only some.
    suggestions_left: &'a mut i32,
}

impl Linker<'_> {
    fn work_for(&mut self, row: &RowSpec) -> Option<Box<Work>> {
        let mut work = Work { text: self.template(&row.text, row), fields: Vec::new(), targets: Vec::new() };
        let mut has_dice_field = false;
        for (index, (_, field)) in row.fields.iter().enumerate() {
            match field {
                Field::Text(text) => work.fields.extend(self.template(text, row).map(|text| (index, text))),
                Field::Dice(_) => has_dice_field = true,
                _ => {}
            }
        }
        work.targets
            .extend(row.roll_on.iter().filter_map(|to| self.target(to, row, ProblemKind::MissingReference)));
        let is_plain =
            work.text.is_none() && work.fields.is_empty() && work.targets.is_empty() && !has_dice_field;
        (!is_plain).then(|| Box::new(work))
    }

    fn target(&mut self, reference: &Reference, row: &RowSpec, if_missing: ProblemKind) -> Option<Target> {
        let table = self.names.find(&reference.table);
        if table.is_none() {
            self.report.add(if_missing, Some(row), || {
                *self.suggestions_left -= 1;
                let known = self.specs.iter().filter(|_| *self.suggestions_left > 0).map(|spec| &spec.name);
                let (hint, name) = (did_you_mean(&reference.table, known), excerpt(&reference.table));
                format!("the row {} rolls on \"{name}\", but there is no such table.{hint}", row.label())
            });
        }
        Some(Target { table: table?, times: reference.times.clone() })
    }

    /// `None` when there is nothing to roll. A call for a table or a field that is missing stays as written.
    fn template(&mut self, text: &str, row: &RowSpec) -> Option<Template> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (span, gap) in gaps(text, row.bare_dice) {
            let fill = match gap {
                Gap::Dice(dice) => Some(Fill::Dice(dice)),
                Gap::Table(reference, field) => self.table_fill(&reference, field, row),
            };
            if let Some(fill) = fill {
                pieces.push((text[done..span.start].to_owned(), fill));
                done = span.end;
            }
        }
        (!pieces.is_empty()).then(|| Template { pieces, tail: text[done..].to_owned() })
    }

    fn table_fill(&mut self, reference: &Reference, field: Option<&str>, row: &RowSpec) -> Option<Fill> {
        let target = self.target(reference, row, ProblemKind::MissingInText)?;
        let key = field.map(name_key).filter(|key| key != "text");
        let mut fields = self.specs[target.table].rows.iter().flat_map(|row| &row.fields);
        if let Some(key) = key.as_ref().filter(|key| !fields.any(|(name, _)| name_key(name) == **key)) {
            let (key, table) = (excerpt(key), excerpt(&reference.table));
            let message = || {
                format!(
                    "the row {} asks for the \"{key}\" of \"{table}\", which has no such field.",
                    row.label()
                )
            };
            self.report.add(ProblemKind::MissingInText, Some(row), message);
            return None;
        }
        Some(Fill::Table(target, key))
    }
}

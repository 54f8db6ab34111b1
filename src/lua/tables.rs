//! The random tables of the game in play.

use std::rc::Rc;

use super::fault::Fault;
use crate::chance::{Halt, Source};
use crate::primitives::table::{Context, RollOptions, Rolled, Spent, TableError, TableSet};

#[derive(Default)]
pub struct Tables {
    pub set: Rc<TableSet>,
    /// What saves call each row of a table without repeats.
    pub keys: Vec<Vec<String>>,
    /// This is part of the game's state.
    pub spent: Spent,
    landings: Vec<Vec<u64>>,
    /// Set while rolls that have been counted are made again.
    pub is_replaying: bool,
    /// The totals of the dice behind the last roll, by table.
    pub totals: Vec<(usize, i64)>,
    pub results: Vec<Rolled>,
}

impl Tables {
    pub fn new(set: TableSet, keys: Vec<Vec<String>>) -> Self {
        let mut tables = Self { set: Rc::new(set), keys, ..Self::default() };
        tables.take_landings();
        tables
    }

    pub fn take_landings(&mut self) -> Vec<Vec<u64>> {
        let none = self.set.tables().iter().map(|table| vec![0; table.rows.len()]).collect();
        std::mem::replace(&mut self.landings, none)
    }

    #[inline]
    pub fn roll(
        &mut self,
        table: usize,
        options: &RollOptions,
        source: &mut Source,
        allows: impl FnMut(usize, usize) -> Result<bool, Halt>,
    ) -> Result<(), Fault> {
        if table >= self.landings.len() {
            return Err("A row's condition cannot roll on a table.".into());
        }
        self.results.clear();
        self.totals.clear();
        let Self { set, spent, landings, totals, results, is_replaying, .. } = self;
        let landings = (!*is_replaying).then_some(landings.as_mut_slice());
        set.roll(table, options, &mut InPlay { set, source, allows, spent, landings, totals }, results)
            .map_err(|error| match error {
                TableError::Halted => Halt.into(),
                error => {
                    format!("The table \"{}\" cannot be rolled: {error}.", set.tables()[table].name).into()
                }
            })
    }
}

struct InPlay<'a, F> {
    set: &'a TableSet,
    source: &'a mut Source,
    allows: F,
    spent: &'a mut Spent,
    landings: Option<&'a mut [Vec<u64>]>,
    totals: &'a mut Vec<(usize, i64)>,
}

impl<F: FnMut(usize, usize) -> Result<bool, Halt>> Context for InPlay<'_, F> {
    type Chance = Source;

    fn chance(&mut self) -> &mut Source {
        self.source
    }

    #[inline]
    fn forced(&mut self, table: usize) -> Option<usize> {
        let (queued, table) = (&mut self.source.feed()?.queue.rows, &self.set.tables()[table]);
        let (_, name) = queued.remove(queued.iter().position(|(name, _)| *name == table.name)?)?;
        table.rows.iter().position(|row| row.name() == name)
    }

    fn allows(&mut self, table: usize, row: usize) -> Result<bool, Halt> {
        (self.allows)(table, row)
    }

    fn spent(&mut self) -> &mut Spent {
        self.spent
    }

    fn landed(&mut self, table: usize, row: usize, total: Option<i64>) {
        if let Some(landings) = &mut self.landings {
            landings[table][row] += 1;
        }
        self.totals.extend(total.map(|total| (table, total)));
    }
}

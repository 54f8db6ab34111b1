//! Rolling on a table, and on the tables that its rows lead to.

use super::context::{Context, MOST_NESTING, MOST_ROLLS, RollOptions, TableError};
use super::indexed::{Fill, Target, Template, Work};
use super::pick::{Picker, Rows};
use super::set::{TableSet, name_key};
use super::spec::Field;

/// One result of a roll.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rolled {
    /// The table of the innermost row.
    pub table: usize,
    /// The innermost row.
    pub row: usize,
    /// The tables and rows that led to it, outermost first.
    pub via: Vec<(usize, usize)>,
    /// The text, when it differs from the row's.
    pub text: Option<String>,
    /// Every field, with dice rolled. Empty when the row's own fields are the answer.
    pub fields: Vec<(String, Field)>,
}

impl TableSet {
    /// Rolls once on a table, and adds what comes up to `results`: nothing when no row is allowed, and
    /// several results for overlapping rows or for rows that roll on other tables.
    #[inline]
    pub fn roll(
        &self,
        table: usize,
        options: &RollOptions,
        context: &mut impl Context,
        results: &mut Vec<Rolled>,
    ) -> Result<(), TableError> {
        NestedRoll { set: self, context, results, via: Vec::new(), nested_rolls: 0 }.roll(table, options)
    }

    /// What a result says.
    pub fn text_of<'a>(&'a self, rolled: &'a Rolled) -> &'a str {
        rolled.text.as_deref().unwrap_or(&self.tables()[rolled.table].rows[rolled.row].text)
    }

    /// The fields of a result.
    pub fn fields_of<'a>(&'a self, rolled: &'a Rolled) -> &'a [(String, Field)] {
        if rolled.fields.is_empty() {
            &self.tables()[rolled.table].rows[rolled.row].fields
        } else {
            &rolled.fields
        }
    }
}

struct NestedRoll<'a, C> {
    set: &'a TableSet,
    context: &'a mut C,
    results: &'a mut Vec<Rolled>,
    via: Vec<(usize, usize)>,
    nested_rolls: usize,
}

impl<C: Context> NestedRoll<'_, C> {
    #[inline]
    fn roll(&mut self, index: usize, options: &RollOptions) -> Result<(), TableError> {
        let table = &self.set.tables()[index];
        let mut rows = Rows::new();
        rows.extend(self.context.forced(index).map(|row| row as u32));
        let is_forced = !rows.is_empty();
        let total = if is_forced {
            None
        } else {
            Picker { table, index, options, context: self.context }.pick(&mut rows)?
        };
        for &row in &rows {
            if !table.repeats {
                self.context.spent().0.insert((index, row as usize));
            }
            self.context.landed(index, row as usize, total);
        }
        for &row in &rows {
            let rolled =
                Rolled { table: index, row: row as usize, via: self.via.clone(), ..Rolled::default() };
            match &table.work[row as usize] {
                None => self.results.push(rolled),
                Some(work) => self.finish(rolled, work)?,
            }
        }
        Ok(())
    }

    /// Rolls what the row's text and fields call for, then the tables that it leads to.
    #[inline(never)]
    fn finish(&mut self, mut own: Rolled, work: &Work) -> Result<(), TableError> {
        let at = (own.table, own.row);
        let mut amounts = Vec::new();
        own.text = work.text.as_ref().map(|text| self.fill(text, at, &mut amounts)).transpose()?;
        own.fields = self.set.tables()[own.table].rows[own.row].fields.clone();
        let mut templates = work.fields.iter().peekable();
        for (index, (_, field)) in own.fields.iter_mut().enumerate() {
            if let Field::Dice(dice) = field {
                *field = Field::Integer(dice.total(self.context.chance())?);
            } else if let Some((_, text)) = templates.next_if(|template| template.0 == index) {
                *field = Field::Text(self.fill(text, at, &mut Vec::new())?);
            }
        }
        add_fields(&mut own.fields, &amounts);
        let first = self.results.len();
        for target in &work.targets {
            self.follow(target, at)?;
        }
        match self.results.get_mut(first) {
            Some(inner) => merge(self.set, own, inner),
            None => self.results.push(own),
        }
        Ok(())
    }

    /// Makes the rolls that the row at `from` calls for on one table.
    fn follow(&mut self, target: &Target, from: (usize, usize)) -> Result<(), TableError> {
        let times = target.times.as_ref().map_or(Ok(1), |times| times.total(self.context.chance()))?;
        let name = || self.set.tables()[from.0].name.clone();
        self.via.push(from);
        for _ in 0..times {
            self.nested_rolls += 1;
            if self.via.len() > MOST_NESTING {
                return Err(TableError::TooDeep(name()));
            } else if self.nested_rolls > MOST_ROLLS {
                return Err(TableError::TooMany(name()));
            }
            self.roll(target.table, &RollOptions::default())?;
        }
        self.via.pop();
        Ok(())
    }

    /// Puts each roll in its place in some text. The numbers of the rows that come up go into `amounts`.
    fn fill(
        &mut self,
        template: &Template,
        from: (usize, usize),
        amounts: &mut Vec<(String, Field)>,
    ) -> Result<String, TableError> {
        let mut filled = String::new();
        for (before, fill) in &template.pieces {
            filled += before;
            let (target, field) = match fill {
                Fill::Dice(dice) => {
                    filled += &dice.total(self.context.chance())?.to_string();
                    continue;
                }
                Fill::Table(target, field) => (target, field.as_deref()),
            };
            let first = self.results.len();
            self.follow(target, from)?;
            for (index, inner) in self.results.drain(first..).enumerate() {
                filled += if index == 0 { "" } else { ", " };
                let fields = self.set.fields_of(&inner);
                if let Some(wanted) = field {
                    filled.extend(
                        fields
                            .iter()
                            .find(|(name, _)| name_key(name) == wanted)
                            .map(|found| found.1.to_string()),
                    );
                } else {
                    filled += self.set.text_of(&inner);
                    amounts.extend(fields.iter().filter(|(_, value)| value.is_number()).cloned());
                }
            }
        }
        Ok(filled + &template.tail)
    }
}

/// Puts an outer row's text before an inner result's, and adds its fields.
fn merge(set: &TableSet, outer: Rolled, inner: &mut Rolled) {
    let (before, after) = (set.text_of(&outer), set.text_of(inner));
    if !before.is_empty() {
        let joint = match () {
            () if after.is_empty() => "",
            () if before.ends_with([':', '.', '!', '?', '…', ',']) => " ",
            () => ": ",
        };
        inner.text = Some([before, joint, after].concat());
    }
    let mut fields = outer.fields;
    add_fields(&mut fields, set.fields_of(inner));
    inner.fields = fields;
}

/// Numbers are added up, and any other value takes the place of its namesake.
fn add_fields(fields: &mut Vec<(String, Field)>, more: &[(String, Field)]) {
    for (name, value) in more {
        match fields.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = known.plus(value).unwrap_or_else(|| value.clone()),
            None => fields.push((name.clone(), value.clone())),
        }
    }
}

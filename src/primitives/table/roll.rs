//! Rolling on a table, and on the tables that its rows lead to.

use rustc_hash::FxHashSet;

use super::pick::{Picker, Rows};
use super::set::Work;
use super::{Field, TableSet};
use crate::chance::{Chance, Halt};
use crate::primitives::dice::{DiceError, Expr};

/// How many tables deep one roll can go.
pub const MOST_NESTING: usize = 100;
/// How many rolls on other tables one roll can lead to.
pub const MOST_ROLLS: usize = 10_000;

/// The rows, by table and row, that cannot come up again until their table starts over.
#[derive(Clone, Debug, Default)]
pub struct Spent(pub FxHashSet<(usize, usize)>);

impl Spent {
    /// Starts a table over.
    pub fn refill(&mut self, table: usize) {
        self.0.retain(|spent| spent.0 != table);
    }
}

/// What a roll needs from the game around it. Tables and rows are named by index.
pub trait Context {
    /// The source of randomness.
    type Chance: Chance + ?Sized;

    /// Where the dice come from.
    fn chance(&mut self) -> &mut Self::Chance;
    /// A row that was chosen beforehand to come up on this roll, in place of chance.
    #[inline]
    fn forced(&mut self, _table: usize) -> Option<usize> {
        None
    }

    /// Whether a `conditional` row can come up now. It may be asked more than once in a roll.
    fn allows(&mut self, table: usize, row: usize) -> Result<bool, Halt>;
    /// The rows of tables without repeats that have come up.
    fn spent(&mut self) -> &mut Spent;

    /// Any row has come up, in a nested roll too. `total` includes the modifier, and is `None` when the
    /// row was chosen by weight.
    fn landed(&mut self, table: usize, row: usize, total: Option<i64>);
}

/// A [`Context`] for rolling outside a game: every row is allowed, and spent rows are remembered here.
#[derive(Debug)]
pub struct Roller<C> {
    /// Where the dice come from.
    pub chance: C,
    /// The table, row and total of every row that came up since this was last cleared.
    pub landings: Vec<(usize, usize, Option<i64>)>,
    spent: Spent,
}

impl<C> Roller<C> {
    /// Starts with no row spent.
    pub fn new(chance: C) -> Self {
        Self { chance, landings: Vec::new(), spent: Spent::default() }
    }
}

impl<C: Chance> Context for Roller<C> {
    type Chance = C;

    fn chance(&mut self) -> &mut C {
        &mut self.chance
    }

    fn allows(&mut self, _table: usize, _row: usize) -> Result<bool, Halt> {
        Ok(true)
    }

    fn spent(&mut self) -> &mut Spent {
        &mut self.spent
    }

    fn landed(&mut self, table: usize, row: usize, total: Option<i64>) {
        self.landings.push((table, row, total));
    }
}

/// Changes to one roll of a table's die. Nested rolls, and tables without a die, do not feel them.
#[derive(Clone, Copy, Debug, Default)]
pub struct RollOptions<'a> {
    /// Added to the total. A total past either end takes the first or last row.
    pub modifier: i64,
    /// Rolled in place of the table's die.
    pub die: Option<&'a Expr>,
}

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

/// Why a roll gave no result.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// Chance, or a row's condition, halted.
    #[error("the roll was interrupted")]
    Halted,
    /// Some dice could not be rolled.
    #[error(transparent)]
    Dice(DiceError),
    /// The die given for this roll has too many totals.
    #[error("that die cannot be used on a table: {0}")]
    BadDie(String),
    /// See [`MOST_NESTING`].
    #[error("the roll went more than {MOST_NESTING} tables deep, at the table \"{0}\"")]
    TooDeep(String),
    /// See [`MOST_ROLLS`].
    #[error("one roll led to more than {MOST_ROLLS} others, at the table \"{0}\"")]
    TooMany(String),
}

impl From<Halt> for TableError {
    fn from(_: Halt) -> Self {
        Self::Halted
    }
}

impl From<DiceError> for TableError {
    fn from(error: DiceError) -> Self {
        if matches!(error, DiceError::Halted) { Self::Halted } else { Self::Dice(error) }
    }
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
        Walk { set: self, context, results, via: Vec::new(), nested_rolls: 0 }.roll(table, options)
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

struct Walk<'a, C> {
    set: &'a TableSet,
    context: &'a mut C,
    results: &'a mut Vec<Rolled>,
    via: Vec<(usize, usize)>,
    nested_rolls: usize,
}

impl<C: Context> Walk<'_, C> {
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

    /// Rolls the row's own dice, then the tables that it leads to.
    #[inline(never)]
    fn finish(&mut self, mut own: Rolled, work: &Work) -> Result<(), TableError> {
        let table = &self.set.tables()[own.table];
        let chance = self.context.chance();
        own.text = work.text.as_ref().map(|text| text.fill(chance)).transpose()?;
        own.fields = table.rows[own.row].fields.clone();
        let mut templates = work.fields.iter().peekable();
        for (index, (_, field)) in own.fields.iter_mut().enumerate() {
            if let Field::Dice(dice) = field {
                *field = Field::Integer(dice.total(chance)?);
            } else if let Some((_, text)) = templates.next_if(|template| template.0 == index) {
                *field = Field::Text(text.fill(chance)?);
            }
        }
        let first = self.results.len();
        for (target, times) in &work.targets {
            let times = times.as_ref().map_or(Ok(1), |times| times.total(self.context.chance()))?;
            self.via.push((own.table, own.row));
            for _ in 0..times {
                self.nested_rolls += 1;
                if self.via.len() > MOST_NESTING {
                    return Err(TableError::TooDeep(table.name.clone()));
                } else if self.nested_rolls > MOST_ROLLS {
                    return Err(TableError::TooMany(table.name.clone()));
                }
                self.roll(*target, &RollOptions::default())?;
            }
            self.via.pop();
        }
        match self.results.get_mut(first) {
            Some(inner) => merge(self.set, own, inner),
            None => self.results.push(own),
        }
        Ok(())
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
    for (name, value) in set.fields_of(inner) {
        match fields.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known = known.plus(value).unwrap_or_else(|| value.clone()),
            None => fields.push((name.clone(), value.clone())),
        }
    }
    inner.fields = fields;
}

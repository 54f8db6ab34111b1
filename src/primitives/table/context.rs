//! What a roll on a table is given, and how it can fail.

use rustc_hash::FxHashSet;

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

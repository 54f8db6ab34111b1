//! Chooses the rows that come up on one roll of one table.

use smallvec::SmallVec;

use super::context::{Context, RollOptions, TableError};
use super::indexed::Table;
use super::slots::{Shift, SlotWeights};
use super::totals::Totals;
use crate::chance::{Chance, Halt};

/// How often to roll in the plain way before choosing among the rows that are left.
const TRIES: usize = 4;
/// The most dice that odds follow one by one, on a table with conditions.
const MOST_EXPLORED: usize = 10;

pub(super) type Rows = SmallVec<[u32; 4]>;

/// One roll on one table.
pub(super) struct Picker<'a, C> {
    pub table: &'a Table,
    pub index: usize,
    pub options: &'a RollOptions<'a>,
    pub context: &'a mut C,
}

impl<C: Context> Picker<'_, C> {
    /// Puts the rows that come up in `rows`, and gives the total if the die chose them.
    #[inline]
    pub fn pick(&mut self, rows: &mut Rows) -> Result<Option<i64>, TableError> {
        let layout = &self.table.layout;
        let tries = match self.context.chance().is_exploring() {
            _ if layout.slots.is_empty() => 0,
            true => usize::from(layout.die.is_some() && !self.is_too_wide_to_explore()),
            false => TRIES,
        };
        for _ in 0..tries {
            if let (Some(slot), total) = self.try_once()? {
                for &row in &layout.slots[slot] {
                    if self.is_allowed(row)? && !self.is_spent(row) {
                        rows.push(row);
                    }
                }
                if !rows.is_empty() {
                    return Ok(total);
                }
            }
        }
        self.choose_among_open(rows).map(|()| None)
    }

    /// Whether the die falls in too many ways to follow each, only to find that its row is closed.
    fn is_too_wide_to_explore(&self) -> bool {
        let die = self.options.die.or(self.table.layout.die.as_ref().map(|die| &die.expr));
        die.is_some_and(|die| die.dice_written() > MOST_EXPLORED)
            && self.table.rows.iter().any(|row| row.conditional)
    }

    fn is_adjusted(&self) -> bool {
        self.options.modifier != 0 || self.options.die.is_some()
    }

    #[inline]
    fn is_allowed(&mut self, row: u32) -> Result<bool, Halt> {
        Ok(!self.table.rows[row as usize].conditional || self.context.allows(self.index, row as usize)?)
    }

    #[inline]
    fn is_spent(&mut self, row: u32) -> bool {
        !self.table.repeats && self.context.spent().0.contains(&(self.index, row as usize))
    }

    #[inline]
    fn try_once(&mut self) -> Result<(Option<usize>, Option<i64>), TableError> {
        let layout = &self.table.layout;
        if let Some(die) = &layout.die {
            let by_die = || die.faces.count() * layout.face_weight;
            let joins = match layout.joined.last() {
                Some(joined) => self.context.chance().weighted(&[by_die(), by_die() + joined])? == 1,
                None => false,
            };
            if !joins {
                let rolled = self.options.die.unwrap_or(&die.expr).total(self.context.chance())?;
                let total = rolled.saturating_add(self.options.modifier);
                return Ok((
                    layout.slot_at(total, self.is_adjusted() || !die.faces.has_highest()),
                    Some(total),
                ));
            }
        }
        Ok((Some(layout.first_joined() + self.context.chance().weighted(&layout.joined)?), None))
    }

    /// One weighted choice, with the odds that rolling again and again would give.
    #[cold]
    fn choose_among_open(&mut self, rows: &mut Rows) -> Result<(), TableError> {
        let table = self.table;
        let layout = &table.layout;
        let adjusted;
        let weights = match layout.usual_shift() {
            Some(usual) if self.is_adjusted() => {
                let other = self.options.die.map(Totals::of).transpose().map_err(TableError::BadDie)?;
                let faces = other.as_ref().unwrap_or(usual.faces);
                adjusted = SlotWeights::new(layout.weights(Some(Shift {
                    faces,
                    modifier: self.options.modifier,
                    clamps: true,
                })));
                &adjusted
            }
            _ => layout.usual_weights(),
        };
        let allowed = (0..table.rows.len() as u32).map(|row| self.is_allowed(row));
        let allowed = allowed.collect::<Result<SmallVec<[bool; 64]>, _>>()?;
        let mut open = allowed.clone();
        open.iter_mut().enumerate().for_each(|(row, open)| *open = *open && !self.is_spent(row as u32));
        let choices_among = |open: &[bool]| -> SmallVec<[usize; 64]> {
            let is_open = |&slot: &usize| {
                weights.scaled[slot] > 0 && layout.slots[slot].iter().any(|&row| open[row as usize])
            };
            (0..layout.slots.len()).filter(is_open).collect()
        };
        let mut slots = choices_among(&open);
        if slots.is_empty() {
            open = allowed;
            slots = choices_among(&open);
            if slots.is_empty() {
                return Ok(());
            }
            self.context.spent().refill(self.index);
        }
        let slot = slots[self.context.chance().weighted(&weights.running(&slots))?];
        rows.extend(layout.slots[slot].iter().copied().filter(|&row| open[row as usize]));
        Ok(())
    }
}

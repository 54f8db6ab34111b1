//! Chooses the die of a table whose header names none.

use super::draft::Draft;
use super::list::{highest, lowest};
use super::orders::Order;
use super::source::Source;
use crate::primitives::table::{Keys, die_range, implied_die};

pub const USUAL_TOPS: [i64; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

impl Draft {
    /// Takes a die that was named further off, and may be meant for something else, if it suits the rows.
    pub fn offer_die(&mut self, die: Option<&String>) {
        let Some((lowest, highest)) = die.filter(|_| self.spec.die.is_none()).and_then(|die| die_range(die))
        else {
            return;
        };
        let fits = match (self.key_ends().min(), self.key_ends().max()) {
            (Some(low), Some(high)) => {
                low == lowest && (high == highest || (high < highest && !USUAL_TOPS.contains(&high)))
            }
            _ => highest.saturating_sub(lowest) == self.spec.rows.len() as i64 - 1,
        };
        if fits && self.spec.rows.iter().all(|row| row.weight.is_none()) {
            self.spec.die = die.cloned();
            self.is_for_rolling = true;
        }
    }

    /// Takes the first of the dice that the file tells its reader to roll for this table, and can reach its
    /// rows. One that ends where the keys do comes first. Gaps are left to be reported.
    pub fn obey(&mut self, orders: &[Order]) {
        orders.iter().filter(|order| order.is_firm).for_each(|order| self.offer_die(Some(&order.die)));
        let Some(top) = self.key_ends().max().filter(|_| self.spec.die.is_none()) else { return };
        let starts_at_one = self.key_ends().min() == Some(1);
        let fit = |order: &Order| {
            let (low, high) = die_range(&order.die)?;
            let is_whole_without =
                starts_at_one && top < high && (USUAL_TOPS.contains(&top) || top <= high / 2);
            (order.is_for_table || !is_whole_without).then_some(())?;
            let missed = self.keys().filter(|keys| highest(keys) < low || lowest(keys) > high).count();
            let may_miss = order.has_modifier || (top == high && order.is_firm);
            (missed == 0 || (may_miss && missed * 2 <= self.keys().count())).then_some(top == high)
        };
        let fitting: Vec<_> = orders.iter().filter_map(|order| Some((order, fit(order)?))).collect();
        let firm = fitting.iter().filter(|(order, _)| order.is_firm).min_by_key(|(_, is_exact)| !is_exact);
        if let Some((order, _)) = firm {
            self.spec.die = Some(order.die.clone());
        } else if let Some((order, _)) = fitting.iter().find(|(_, is_exact)| *is_exact) {
            self.doubted_die = Some(order.die.clone());
        }
    }

    /// Whether dice in a title are far from the keys, as in "2d6 goblins are..." above rows 1 to 4.
    pub fn counts_things(&self, die: &str) -> bool {
        die_range(die)
            .zip(self.key_ends().max())
            .is_some_and(|((low, high), top)| low > 1 && top <= high / 2 && self.key_ends().min() == Some(1))
    }

    fn keys(&self) -> impl Iterator<Item = &Keys> {
        self.spec.rows.iter().flat_map(|row| &row.keys)
    }

    fn key_ends(&self) -> impl Iterator<Item = i64> {
        self.keys().flat_map(Keys::ends)
    }

    /// Keys that count from 1 leave no doubt about the die. Others do, so the guess is told.
    pub fn imply_die(&mut self, source: &mut Source) {
        let Some(die) = self.spec.die.is_none().then(|| implied_die(&self.spec)).flatten() else {
            return;
        };
        let line = self.spec.place.line.unwrap_or(1);
        let cure = "To choose, put the die in the title or above the keys.";
        if let Some(other) = self.doubted_die.as_ref().filter(|other| die_range(other) != die_range(&die)) {
            source.warn(
                line,
                format_args!("{die} was chosen to suit the keys, though the text nearby has {other}. {cure}"),
            );
        } else if !die.starts_with('d')
            || die.contains('-')
            || self.keys().any(|keys| keys.contains(i64::MIN))
        {
            source.warn(
                line,
                format_args!("the table names no die, so {die} was chosen to suit its keys. {cure}"),
            );
        }
        self.spec.die = Some(die);
    }

    /// Settles two habits of print: a `d66` whose keys count to 66, and a 0 for the top face of a d10 or d100.
    pub fn settle_die(&mut self) {
        let die = self.spec.die.as_deref().unwrap_or_default().to_lowercase();
        if matches!(die.as_str(), "d66" | "1d66") && self.key_ends().any(|end| (1..=6).contains(&end)) {
            self.spec.die = Some("d(66)".into());
        }
        let has = |total| self.keys().any(|keys| keys.contains(total));
        let ends_in_zero = || self.spec.rows.last().is_some_and(|row| row.keys == Some(Keys::range(0, 0)));
        let top = match die_range(&die) {
            Some((1, top @ (10 | 100))) => top,
            None if die.is_empty() && ends_in_zero() && self.key_ends().max() == Some(9) => 10,
            _ => return,
        };
        if self.key_ends().min() == Some(0) && !has(top) && !has(-1) {
            for keys in
                self.spec.rows.iter_mut().flat_map(|row| &mut row.keys).filter(|keys| keys.contains(0))
            {
                let rest = keys
                    .spans()
                    .iter()
                    .filter(|span| span.1 > 0)
                    .map(|&(low, high)| Keys::range(low.max(1), high));
                *keys = rest.fold(Keys::range(top, top), |all, keys| all.union(&keys));
            }
        }
    }
}

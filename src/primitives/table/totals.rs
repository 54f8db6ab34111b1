//! The totals that a table's die can show, and how often.

use num_bigint::BigUint;
use num_traits::Zero;

use super::keys::Keys;
use super::spec::TableSpec;
use crate::primitives::dice::Expr;

/// The most dice in a table's die, before rerolls and explosions.
pub const MOST_DICE_IN_A_DIE: usize = 30;

/// The possible totals of some dice, in order.
#[derive(Debug)]
pub(super) enum Totals {
    /// One die with this many sides, however many that is.
    Even(i64),
    /// `ways[i]` counts the ways to roll below `totals[i]`; one more entry counts them all.
    Listed { totals: Vec<i64>, ways: Vec<BigUint>, has_highest: bool },
}

impl Totals {
    pub fn of(die: &Expr) -> Result<Self, String> {
        if let Some(sides) = plain_sides(&die.to_string()) {
            return Ok(Self::Even(sides));
        }
        // Exact odds for hundreds of dice take seconds, and a file may name many such dice.
        if die.dice_written() > MOST_DICE_IN_A_DIE {
            return Err(format!("a table rolls at most {MOST_DICE_IN_A_DIE} dice"));
        }
        let odds = die.odds().map_err(|error| error.to_string())?;
        let (mut totals, mut ways) = (Vec::new(), vec![BigUint::zero()]);
        for (total, weight) in odds.weights().filter(|(_, weight)| !weight.is_zero()) {
            ways.push(&ways[totals.len()] + weight);
            totals.push(total);
        }
        // Exploding dice are listed only so far, and the last total stands for the rest.
        ways[totals.len()].clone_from(odds.denominator());
        Ok(Self::Listed { totals, ways, has_highest: odds.is_complete() })
    }

    /// How many different totals there are.
    pub fn count(&self) -> u64 {
        match self {
            Self::Even(sides) => *sides as u64,
            Self::Listed { totals, .. } => totals.len() as u64,
        }
    }

    /// Whether the dice stop somewhere, which exploding dice do not.
    pub fn has_highest(&self) -> bool {
        !matches!(self, Self::Listed { has_highest: false, .. })
    }

    /// The places, among all the totals, of those from `low` to `high`.
    fn positions(&self, low: i64, high: i64) -> std::ops::Range<usize> {
        let (start, end) = match self {
            Self::Even(sides) => {
                (low.saturating_sub(1).clamp(0, *sides) as usize, high.clamp(0, *sides) as usize)
            }
            Self::Listed { totals, .. } => {
                (totals.partition_point(|&total| total < low), totals.partition_point(|&total| total <= high))
            }
        };
        start..end.max(start)
    }

    pub fn total_at(&self, position: usize) -> i64 {
        match self {
            Self::Even(_) => position as i64 + 1,
            Self::Listed { totals, .. } => totals[position],
        }
    }

    /// The first and last possible totals from `low` to `high`.
    pub fn within(&self, low: i64, high: i64) -> Option<(i64, i64)> {
        let found = self.positions(low, high);
        (!found.is_empty()).then(|| (self.total_at(found.start), self.total_at(found.end - 1)))
    }

    /// The number of ways to roll from `low` to `high`.
    pub fn ways(&self, low: i64, high: i64) -> BigUint {
        let found = self.positions(low, high);
        match self {
            Self::Even(_) => found.len().into(),
            Self::Listed { ways, .. } => &ways[found.end] - &ways[found.start],
        }
    }
}

/// Whether `d66`, `d666` and so on would be meant, which roll one d6 for each digit.
fn is_all_sixes(digits: &str) -> bool {
    digits.len() > 1 && digits.bytes().all(|digit| digit == b'6')
}

fn plain_sides(die: &str) -> Option<i64> {
    let digits = die.strip_prefix('1').unwrap_or(die).strip_prefix(['d', 'D'])?;
    digits.parse().ok().filter(|&sides| sides > 0 && !is_all_sixes(digits))
}

/// The lowest and highest totals of `die`, if it is a die that a table can use.
pub fn die_range(die: &str) -> Option<(i64, i64)> {
    Totals::of(&Expr::parse(die).ok()?).ok()?.within(i64::MIN, i64::MAX)
}

/// How many different totals `die` has, if it is a die that a table can use.
pub fn die_faces(die: &str) -> Option<u64> {
    Some(Totals::of(&Expr::parse(die).ok()?).ok()?.count())
}

/// The die that the keys of these rows call for: `d66` for 11 to 66 in sixes, `2d6` for 2 to 12, and
/// otherwise one die that reaches the highest key. `None` when no row has keys.
pub fn implied_die(spec: &TableSpec) -> Option<String> {
    let rows = &spec.rows;
    let ends = || rows.iter().filter_map(|row| row.keys.as_ref()).chain(&spec.retired).flat_map(Keys::ends);
    let (low, high) = (ends().min()?, ends().max()?);
    let is_open_below = rows.iter().flat_map(|row| &row.keys).any(|keys| keys.contains(i64::MIN));
    let in_sixes = |end: i64| end.to_string().bytes().all(|digit| (b'1'..=b'6').contains(&digit));
    let highest = high.to_string();
    if is_all_sixes(&highest) && low > high / 6 - 1 && ends().all(in_sixes) {
        return Some(format!("d{high}"));
    }
    if (2..=4).contains(&low)
        && high % low == 0
        && [4, 6, 8, 10, 12, 20].contains(&(high / low))
        && !is_open_below
    {
        return Some(format!("{low}d{}", high / low));
    }
    if is_open_below && low >= 2 && (10..=12).contains(&high) {
        return Some("2d6".into());
    }
    let shift = low.saturating_sub(1).min(0);
    let sides = high.saturating_sub(shift).to_string();
    let die = if is_all_sixes(&sides) { format!("d({sides})") } else { format!("d{sides}") };
    Some(if shift < 0 { format!("{die}{shift}") } else { die })
}

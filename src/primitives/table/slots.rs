//! Which rows come up for which totals and weights, and what is wrong with that.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use smallvec::{SmallVec, smallvec};

use super::keys::Keys;
use super::problem::{ProblemKind, Problems};
use super::spec::{RowSpec, TableSpec};
use super::totals::Totals;
use crate::primitives::dice::Expr;

/// The most rows that can share one total.
pub const MOST_OVERLAPS: usize = 100;
/// Weights are exact to six decimal places, or as simple fractions.
const WEIGHT_UNIT: u64 = 1_000_000;
const WEIGHTS: std::ops::RangeInclusive<f64> = 1e-6..=1e9;

/// A table's die, with its totals.
#[derive(Debug)]
pub(super) struct TableDie {
    pub expr: Expr,
    pub faces: Totals,
}

/// A table cut into slots: sets of rows that come up together. First come the runs of totals that have
/// rows, in order, then one slot for each row that joins by weight.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub die: Option<Arc<TableDie>>,
    pub slots: Vec<SmallVec<[u32; 2]>>,
    /// The totals of each of the first slots.
    runs: Vec<(i64, i64)>,
    /// The lowest and highest keys, retired ones included.
    reach: (i64, i64),
    /// Running totals of the weights of the other slots.
    pub joined: Vec<u64>,
    /// The weight of one face, on the scale of `joined`.
    pub face_weight: u64,
    usual_weights: OnceLock<SlotWeights>,
}

/// How the die is rolled this time.
#[derive(Clone, Copy)]
pub(super) struct Shift<'a> {
    pub faces: &'a Totals,
    pub modifier: i64,
    /// Whether totals past the ends take the first or last row.
    pub clamps: bool,
}

impl Layout {
    pub fn new(spec: &TableSpec, die: Option<Arc<TableDie>>, report: &mut Problems) -> Self {
        let mut layout = Self::default();
        if let Some(die) = die.filter(|_| spec.rows.iter().any(|row| row.keys.is_some())) {
            layout.cut_runs(spec, &die, report);
            check_reach(spec, &die.faces, report);
            layout.die = Some(die);
        }
        layout.join_weighted(spec, report);
        layout
    }

    /// Sweeps up the totals, noting which rows are open between one key's end and the next.
    fn cut_runs(&mut self, spec: &TableSpec, die: &TableDie, report: &mut Problems) {
        let keyed = spec.rows.iter().map(|row| row.keys.as_ref()).chain(spec.retired.iter().map(Some));
        let mut edges = Vec::with_capacity(spec.rows.len() * 2);
        for (row, keys) in keyed.enumerate() {
            for &(low, high) in keys.map_or(&[][..], Keys::spans) {
                edges
                    .extend([(i128::from(low), true, row as u32), (i128::from(high) + 1, false, row as u32)]);
            }
        }
        edges.sort();
        self.reach = (edges[0].0 as i64, (edges[edges.len() - 1].0 - 1) as i64);
        let mut open = BTreeSet::new();
        let mut from = i128::from(i64::MIN);
        let mut before = None;
        for (at, opens, row) in edges {
            let this = spec.rows.get(row as usize);
            if at > from {
                let run = (from as i64, (at - 1) as i64);
                let rows: SmallVec<_> = open.range(..spec.rows.len() as u32).copied().collect();
                if open.is_empty() {
                    report_gap(spec, &die.faces, run, [before, this], report);
                } else if rows.len() > MOST_OVERLAPS {
                    let message = || format!("more than {MOST_OVERLAPS} rows share the roll {}.", run.0);
                    return report.add(ProblemKind::Crowded, before, message);
                } else if !rows.is_empty() {
                    report_overlap(spec, run, &rows, report);
                    self.runs.push(run);
                    self.slots.push(rows);
                }
                from = at;
            }
            before = this.or(before);
            if opens {
                open.insert(row)
            } else {
                open.remove(&row)
            };
        }
        if let Ok(from) = i64::try_from(from)
            && die.faces.has_highest()
        {
            report_gap(spec, &die.faces, (from, i64::MAX), [before, None], report);
        }
    }

    fn join_weighted(&mut self, spec: &TableSpec, report: &mut Problems) {
        let mut weights = Vec::new();
        for (index, row) in spec.rows.iter().enumerate() {
            match (&row.keys, row.weight) {
                (Some(_), None) | (None, Some(0.0)) => {}
                (Some(keys), Some(_)) => report.add(ProblemKind::UnusedWeight, Some(row), || {
                    format!(
                        "the row {} has both a roll ({keys}) and a weight. Only the roll counts.",
                        row.label()
                    )
                }),
                (None, Some(weight)) if !WEIGHTS.contains(&weight) => {
                    report.add(ProblemKind::BadWeight, Some(row), || {
                        let rule = "A weight is 0, or a number from 0.000001 to 1000000000.";
                        format!("the row {} has a weight of {weight}. {rule}", row.label())
                    });
                }
                (None, weight) => {
                    if weight.is_none() && self.die.is_some() {
                        report.add(ProblemKind::Unkeyed, Some(row), || {
                            format!("the row {} has no key, so it joins with a weight of 1.", row.label())
                        });
                    }
                    weights.push(weight.unwrap_or(1.0));
                    self.slots.push(smallvec![index as u32]);
                }
            }
        }
        let faces = self.die.as_ref().map_or(0, |die| die.faces.count());
        let unit = common_denominator(&weights).unwrap_or(WEIGHT_UNIT);
        let weights: Vec<_> = weights.iter().map(|weight| (weight * unit as f64).round() as u64).collect();
        let common = weights.iter().fold(unit, |common, weight| common.gcd(weight));
        self.face_weight = unit / common;
        let mut total = 0_u64;
        for weight in weights {
            total = total.saturating_add(weight / common);
            self.joined.push(total);
        }
        if total.saturating_add(faces.saturating_mul(self.face_weight)) == u64::MAX {
            report.add(ProblemKind::BadWeight, None, || {
                "the weights are too large together. Use smaller ones.".into()
            });
            self.slots.truncate(self.runs.len());
            self.joined.clear();
        }
    }

    /// The first of the slots that join by weight.
    #[inline]
    pub fn first_joined(&self) -> usize {
        self.runs.len()
    }

    /// The slot that a total brings up.
    #[inline]
    pub fn slot_at(&self, total: i64, clamps: bool) -> Option<usize> {
        let slot = self.runs.partition_point(|&(_, high)| high < total);
        match self.runs.get(slot) {
            Some(&(low, _)) if low <= total => Some(slot),
            _ if clamps && total < self.reach.0 => self.runs.first().map(|_| 0),
            _ if clamps && total > self.reach.1 => self.runs.len().checked_sub(1),
            _ => None,
        }
    }

    /// The table's own die, with no modifier. Exploding dice have no top, so the last row takes the rest.
    pub fn usual_shift(&self) -> Option<Shift<'_>> {
        self.die.as_ref().map(|die| Shift {
            faces: &die.faces,
            modifier: 0,
            clamps: !die.faces.has_highest(),
        })
    }

    /// How likely each slot is, in exact proportion.
    pub fn weights(&self, shift: Option<Shift>) -> Vec<BigUint> {
        let mut weights = Vec::with_capacity(self.slots.len());
        let mut all_ways = BigUint::from(1_u8);
        if let (Some(die), Some(Shift { faces, modifier, clamps })) = (&self.die, shift) {
            let unshift = |end: i64| {
                if end == i64::MIN || end == i64::MAX { end } else { end.saturating_sub(modifier) }
            };
            let ways = |low, high| faces.ways(unshift(low), unshift(high));
            weights.extend(self.runs.iter().map(|&(low, high)| ways(low, high)));
            all_ways = ways(i64::MIN, i64::MAX);
            if clamps && let Some(last) = weights.len().checked_sub(1) {
                weights[0] += &all_ways - ways(self.reach.0, i64::MAX);
                weights[last] += &all_ways - ways(i64::MIN, self.reach.1);
            }
            if !self.joined.is_empty() {
                weights.iter_mut().for_each(|weight| *weight *= die.faces.count() * self.face_weight);
            }
        }
        let before = std::iter::once(&0).chain(&self.joined);
        weights.extend(self.joined.iter().zip(before).map(|(total, before)| &all_ways * (total - before)));
        weights
    }

    /// [`Self::weights`] for the table's own die.
    pub fn usual_weights(&self) -> &SlotWeights {
        self.usual_weights.get_or_init(|| SlotWeights::new(self.weights(self.usual_shift())))
    }
}

/// What makes every weight whole, if some are fractions such as 3/11 and it is at most [`WEIGHT_UNIT`].
fn common_denominator(weights: &[f64]) -> Option<u64> {
    let is_whole = |value: f64, error: f64| (value - value.round()).abs() <= value * error;
    if weights.iter().all(|weight| is_whole(weight * WEIGHT_UNIT as f64, 4.0 * f64::EPSILON)) {
        return None;
    }
    weights.iter().try_fold(1, |unit: u64, &weight| {
        // The denominators of the continued fraction, each nearer than any smaller one.
        let (mut rest, mut before, mut denominator) = (weight, 0, 1_u64);
        while !is_whole(weight * denominator as f64, 1e-12) {
            rest = rest.fract().recip();
            let next = (rest as u64).checked_mul(denominator)?.checked_add(before)?;
            (before, denominator) = (denominator, Some(next).filter(|&next| next <= WEIGHT_UNIT)?);
        }
        Some(unit.lcm(&denominator)).filter(|&unit| unit <= WEIGHT_UNIT)
    })
}

/// The weights of a table's slots.
#[derive(Debug)]
pub(super) struct SlotWeights {
    /// Scaled down until their sum fits in 64 bits. None that was above zero becomes zero.
    pub scaled: Vec<u64>,
    /// Present if they had to be scaled down.
    exact: Option<Vec<BigUint>>,
}

impl SlotWeights {
    pub fn new(weights: Vec<BigUint>) -> Self {
        let excess = weights.iter().sum::<BigUint>().bits().saturating_sub(63);
        let scale =
            |weight: &BigUint| (weight >> excess).to_u64().unwrap_or(0).max((!weight.is_zero()).into());
        Self { scaled: weights.iter().map(scale).collect(), exact: (excess > 0).then_some(weights) }
    }

    /// Running totals of the weights of some slots. Those are scaled anew, since the rare ends of a large die
    /// all look alike beside its middle.
    pub fn running(&self, slots: &[usize]) -> SmallVec<[u64; 64]> {
        let mut running: SmallVec<_> = match &self.exact {
            Some(exact) => Self::new(slots.iter().map(|&slot| exact[slot].clone()).collect()).scaled.into(),
            None => slots.iter().map(|&slot| self.scaled[slot]).collect(),
        };
        (1..running.len()).for_each(|at| running[at] += running[at - 1]);
        running
    }
}

fn report_gap(
    spec: &TableSpec,
    faces: &Totals,
    run: (i64, i64),
    [before, after]: [Option<&RowSpec>; 2],
    report: &mut Problems,
) {
    if let Some((low, high)) = faces.within(run.0, run.1) {
        report.add(ProblemKind::Gap, before.or(after), || {
            let die = spec.die.as_deref().unwrap_or_default();
            let side = if before.is_some() { "after" } else { "before" };
            let beside =
                before.or(after).map(|row| format!(" {side} the row {}", row.label())).unwrap_or_default();
            format!("no row covers {} on the {die}: there is a gap{beside}.", Keys::range(low, high))
        });
    }
}

fn report_overlap(spec: &TableSpec, run: (i64, i64), rows: &[u32], report: &mut Problems) {
    if let [first, .., last] = *rows {
        let (first, last) = (&spec.rows[first as usize], &spec.rows[last as usize]);
        report.add(ProblemKind::Overlap, Some(last), || {
            let others =
                if rows.len() > 2 { format!(" (and {} more)", rows.len() - 2) } else { String::new() };
            format!(
                "the rows {} and {}{others} overlap on {}.",
                first.label(),
                last.label(),
                Keys::range(run.0, run.1)
            )
        });
    }
}

fn check_reach(spec: &TableSpec, faces: &Totals, report: &mut Problems) {
    for row in &spec.rows {
        if let Some(keys) = &row.keys
            && keys.spans().iter().all(|&(low, high)| faces.within(low, high).is_none())
        {
            report.add(ProblemKind::Unreachable, Some(row), || {
                let die = spec.die.as_deref().unwrap_or_default();
                format!(
                    "the row {} never comes up without a modifier: {die} cannot roll {keys}.",
                    row.label()
                )
            });
        }
    }
}

//! The exact chance of each length of a draw, without listing the draws.

use num_bigint::BigUint;
use num_integer::binomial;
use num_traits::Zero;

use super::{Bag, Piece};
use crate::chance::Grain;

/// Bounds the table below, which has a cell for each length and each total short of the target.
const MOST_CELLS: usize = 20_000;

impl Bag {
    /// Weights for how many pieces it takes to reach `target`. No piece may have a negative value.
    pub(super) fn lengths_to_reach(&self, target: i64) -> Option<Vec<(i64, BigUint)>> {
        let Ok(target @ 1..) = usize::try_from(target) else { return Some(vec![(0, 1u8.into())]) };
        let longest = (0..self.len().min(MOST_CELLS)).find(|&len| self.lowest(len) >= target as i64);
        let longest = longest.unwrap_or(self.len());
        if longest.saturating_mul(target) > MOST_CELLS {
            return None;
        }
        // A draw is longer than `len` when its first `len` pieces fall short, in whatever order.
        let short_sets = self.sets_short_of(target, longest);
        let pieces_left = |len: usize| BigUint::from(self.len() - len);
        let longer_than = |len: usize| -> BigUint {
            let Some(sets) = short_sets.get(len) else { return BigUint::zero() };
            let orders: BigUint = (1..=len).map(BigUint::from).product();
            sets * orders * (len..longest).map(pieces_left).product::<BigUint>()
        };
        let lengths = (1..=longest).map(|len| (len as i64, longer_than(len - 1) - longer_than(len)));
        Some(if longest == 0 { vec![(0, 1u8.into())] } else { lengths.collect() })
    }

    /// For each length below `longest`, how many sets of that many pieces total less than `target`.
    fn sets_short_of(&self, target: usize, longest: usize) -> Vec<BigUint> {
        let mut sets = vec![vec![BigUint::zero(); target]; longest];
        if let Some(empty) = sets.first_mut() {
            empty[0] = 1u8.into();
        }
        for (piece, alike) in self.distinct_at(Grain::Values) {
            let value = self.set.value(piece as Piece) as usize;
            let takes =
                (1..longest).take_while(|&taken| BigUint::from(taken) <= alike && taken * value < target);
            let ways: Vec<BigUint> = takes.map(|taken| binomial(alike.clone(), taken.into())).collect();
            for len in (1..longest).rev() {
                let (shorter, this) = sets.split_at_mut(len);
                for ((taken, ways), before) in (1..).zip(&ways).zip(shorter.iter().rev()) {
                    for (cell, before) in this[0][taken * value..].iter_mut().zip(before) {
                        *cell += before * ways;
                    }
                }
            }
        }
        sets.into_iter().map(|by_total| by_total.into_iter().sum()).collect()
    }
}

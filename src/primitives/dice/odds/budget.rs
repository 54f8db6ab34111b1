//! Keeps odds from taking long. Each piece of work is priced, and paid for, before it is done.

use std::cell::Cell;

use num_bigint::BigUint;

use crate::primitives::dice::error::{Column, DiceError};

const MOST_ENTRIES: f64 = 1e6;
const MOST_BYTES: f64 = 1e8;

/// Prices are roughly nanoseconds, but come from sizes alone, so every machine refuses the same odds.
pub(super) struct Budget {
    pub left: Cell<f64>,
    /// The part of the expression that is being worked on.
    pub at: Cell<Column>,
}

impl Budget {
    pub fn new(allowance: f64) -> Self {
        Self { left: Cell::new(allowance), at: Cell::new(1) }
    }

    pub fn pay(&self, price: f64) -> Result<(), DiceError> {
        self.left.set(self.left.get() - price);
        if self.is_spent() { Err(self.refusal()) } else { Ok(()) }
    }

    /// Pays for adding up `count` products of numbers of these lengths.
    pub fn pay_products(&self, count: f64, left_words: f64, right_words: f64) -> Result<(), DiceError> {
        self.pay(products(count, left_words, right_words))
    }

    /// Refuses now if work that is still to come cannot be paid for.
    pub fn foresee(&self, price: f64) -> Result<(), DiceError> {
        if price > self.left.get() { self.pay(f64::INFINITY) } else { Ok(()) }
    }

    /// Refuses a table that would take too much memory.
    pub fn hold(&self, entries: f64, words: f64) -> Result<(), DiceError> {
        if entries > MOST_ENTRIES || entries * words * 8.0 > MOST_BYTES {
            self.pay(f64::INFINITY)
        } else {
            Ok(())
        }
    }

    /// Does one of several steps, and refuses now if `more` steps as dear as this one cannot be paid for.
    pub fn step<T>(&self, more: usize, work: impl FnOnce() -> Result<T, DiceError>) -> Result<T, DiceError> {
        let before = self.left.get();
        let result = work()?;
        self.foresee((before - self.left.get()) * more as f64)?;
        Ok(result)
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() < 0.0
    }

    pub fn overflow(&self) -> DiceError {
        DiceError::overflow(self.at.get())
    }

    fn refusal(&self) -> DiceError {
        DiceError::at(
            self.at.get(),
            "exact odds for this would take too long; try fewer dice, or fewer sides",
        )
    }
}

/// The price of adding up `count` products of numbers of these lengths.
pub(super) fn products(count: f64, left_words: f64, right_words: f64) -> f64 {
    count * (35.0 + left_words * right_words + left_words + right_words)
}

/// The length of a number, in 64-bit words.
pub(super) fn words(number: &BigUint) -> f64 {
    number.bits() as f64 / 64.0
}

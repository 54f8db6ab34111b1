//! Dice notation: parsing, rolling and exact odds. `docs/dice.md` describes the notation.
//!
//! ```
//! use sporran::chance::Generator;
//! use sporran::primitives::dice::Expr;
//!
//! let stat = Expr::parse("4d6kh3")?;
//! assert_eq!(stat.roll(&mut Generator::new(1))?.dice().filter(|die| die.dropped).count(), 1);
//! assert_eq!(stat.odds()?.mean().to_string(), "15869/1296");
//! # Ok::<(), sporran::primitives::dice::DiceError>(())
//! ```

mod arithmetic;
mod cursor;
mod error;
mod faces;
mod foundry;
mod limits;
mod modifier;
mod odds;
mod parser;
mod roll;
mod roller;
mod tray;
mod tree;
mod wording;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use error::{DiceError, Refusal};
pub use foundry::{from_foundry, from_foundry_text};
pub use limits::{MOST_CHARACTERS, MOST_DEPTH, MOST_DICE, MOST_MODIFIERS};
pub use odds::Odds;
pub use roll::{Roll, RolledDie};

use crate::chance::Chance;
use cursor::one_line;
use tray::Tray;
use tree::Parsed;

/// A parsed dice expression. It is cheap to clone, and displays as it was typed, on one line.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Parsed>);

impl Expr {
    /// Reads an expression, such as `4d6kh3+2`.
    pub fn parse(source: &str) -> Result<Self, DiceError> {
        parser::parse(source).map(|parsed| Self(Arc::new(parsed)))
    }

    /// Rolls, and keeps only the total.
    #[inline]
    pub fn total<C: Chance + ?Sized>(&self, chance: &mut C) -> Result<i64, DiceError> {
        roller::roll::<C, false>(&self.0.root, chance, &mut Tray::default())
    }

    /// Rolls, and keeps every die. It takes the same results from `chance` as [`Expr::total`].
    #[inline]
    pub fn roll<C: Chance + ?Sized>(&self, chance: &mut C) -> Result<Roll, DiceError> {
        let mut tray = Tray::default();
        let total = roller::roll::<C, true>(&self.0.root, chance, &mut tray)?;
        Ok(Roll { total, tray, parsed: self.0.clone() })
    }

    /// The chance of every total. Work that would take more than a few seconds is refused.
    pub fn odds(&self) -> Result<Odds, DiceError> {
        odds::of(&self.0.root, self.0.explodes)
    }

    /// The odds if they are complete and cost no more than `allowance`, and the price that was paid.
    pub(crate) fn odds_within(&self, allowance: f64) -> (Option<Odds>, f64) {
        if self.0.explodes { (None, 0.0) } else { odds::within(&self.0.root, allowance) }
    }

    /// Whether any dice are written in it, or only numbers.
    pub fn has_dice(&self) -> bool {
        self.0.dice.is_some()
    }

    /// How many dice it names, without those that it works out, rerolls or explodes.
    pub fn dice_written(&self) -> usize {
        self.0.dice.unwrap_or(0)
    }

    /// Advice to show beside the result, when the expression may not mean what its writer thinks.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// How it was read, in words, if it has anything that other tools read otherwise: a modifier, a test or `x`.
    pub fn in_words(&self) -> Option<String> {
        self.0.needs_words.then(|| wording::of(&self.0.root))
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&one_line(&self.0.source))
    }
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

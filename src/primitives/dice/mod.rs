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
mod modifier;
mod odds;
mod parser;
mod roll;
mod roller;
mod tray;
mod tree;

use std::fmt;
use std::sync::Arc;

use compact_str::CompactString;

pub use error::{DiceError, Refusal};
pub use odds::Odds;
pub use roll::{Roll, RolledDie};

use crate::chance::Chance;
use tray::Tray;
use tree::Node;

/// The most characters in an expression.
pub const MOST_CHARACTERS: u32 = 10_000;
/// The most brackets, braces and functions inside one another.
pub const MOST_DEPTH: u32 = 50;
/// The most dice in one roll, counting those that rerolls and explosions add.
pub const MOST_DICE: usize = 100_000;
/// The most modifiers on one handful of dice.
pub const MOST_MODIFIERS: usize = 20;

/// A parsed dice expression. It is cheap to clone, and displays as it was typed, on one line.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    source: CompactString,
    root: Node,
    has_dice: bool,
    explodes: bool,
    hint: Option<String>,
}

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
        Ok(Roll { total, tray, expr: self.clone() })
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
        self.0.has_dice
    }

    /// Advice to show beside the result, when the expression may not mean what its writer thinks.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&one_line(&self.0.source))
    }
}

fn one_line(text: &str) -> String {
    crate::text::printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}

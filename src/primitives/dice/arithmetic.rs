//! Checked arithmetic, shared by rolls and odds.

use std::cmp::Ordering;

use num_rational::Ratio;
use num_traits::Zero;

use super::error::{Column, DiceError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Test(Comparison),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rounding {
    Floor,
    Ceil,
    Round,
}

/// A value inside `floor`, `ceil` or `round`. Both its parts fit 64 bits, so no single operation overflows.
pub(super) type Fraction = Ratio<i128>;

impl Operator {
    #[inline]
    pub fn on_whole(self, left: i64, right: i64, at: Column) -> Result<i64, DiceError> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err(DiceError::zero_divisor(at)),
            Self::Divide => left.checked_div(right).map(|_| num_integer::div_floor(left, right)),
            Self::Test(comparison) => Some(comparison.holds(left.cmp(&right)).into()),
        };
        result.ok_or_else(|| DiceError::overflow(at))
    }

    pub fn on_fractions(self, left: Fraction, right: Fraction, at: Column) -> Result<Fraction, DiceError> {
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right.is_zero() => return Err(DiceError::zero_divisor(at)),
            Self::Divide => left / right,
            Self::Test(comparison) => fraction(comparison.holds(left.cmp(&right)).into()),
        };
        let fits = i64::try_from(*result.numer()).is_ok() && i64::try_from(*result.denom()).is_ok();
        if fits { Ok(result) } else { Err(DiceError::overflow(at)) }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Test(Comparison::Less) => "<",
            Self::Test(Comparison::AtMost) => "<=",
            Self::Test(Comparison::Equal) => "=",
            Self::Test(Comparison::AtLeast) => ">=",
            Self::Test(Comparison::Greater) => ">",
        }
    }
}

impl Comparison {
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }
}

impl Rounding {
    pub const ALL: [Self; 3] = [Self::Floor, Self::Ceil, Self::Round];

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
        }
    }

    pub fn apply(self, value: Fraction) -> i64 {
        let rounded = match self {
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Round => (value + Fraction::new_raw(1, 2)).floor(),
        };
        rounded.to_integer() as i64
    }
}

pub(super) fn fraction(whole: i64) -> Fraction {
    Fraction::from_integer(whole.into())
}

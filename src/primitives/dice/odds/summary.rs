//! Finished odds, and the figures that describe them.

use std::ops::Range;
use std::sync::OnceLock;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::ends::Ends;

/// An endless run of outcomes is listed until less than one part in this many is left.
const UNLISTED_PARTS: u64 = 1_000_000_000_000;

/// The chance of each total of an expression.
#[derive(Clone, Debug)]
pub struct Odds {
    /// In rising order. A weight of zero marks a total that lies beyond where explosions were followed.
    weights: Vec<(i64, BigUint)>,
    denominator: BigUint,
    listed: Range<usize>,
    cut: Option<Ends>,
    primes: OnceLock<BigInt>,
}

impl Odds {
    pub(super) fn new(weights: Vec<(i64, BigUint)>, denominator: BigUint, cut: Option<Ends>) -> Self {
        let open = cut.unwrap_or_default();
        let parts = if open.low && open.high { 2 * UNLISTED_PARTS } else { UNLISTED_PARTS };
        let unlisted = |end: &mut dyn Iterator<Item = &(i64, BigUint)>| {
            let (allowed, mut left) = (&denominator / parts, BigUint::ZERO);
            end.take_while(|(_, weight)| {
                left += weight;
                left < allowed
            })
            .count()
        };
        let start = if open.low { unlisted(&mut weights.iter()) } else { 0 };
        let end = weights.len() - if open.high { unlisted(&mut weights.iter().rev()) } else { 0 };
        Self { weights, denominator, listed: start..end, cut, primes: OnceLock::new() }
    }

    /// Each total that can occur with its chance in lowest terms, in rising order. At an end that has no
    /// limit, the list stops where less than 1e-12 is left.
    pub fn outcomes(&self) -> impl Iterator<Item = (i64, BigRational)> + '_ {
        self.weights().map(|(total, weight)| (total, self.chance(weight)))
    }

    /// The same totals as [`Odds::outcomes`], each with its share of [`Odds::denominator`].
    pub fn weights(&self) -> impl Iterator<Item = (i64, &BigUint)> {
        let listed = self.weights[self.listed.clone()].iter();
        listed.filter(|(_, weight)| !weight.is_zero()).map(|(total, weight)| (*total, weight))
    }

    /// The weight of a certainty.
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// A weight, or a sum of weights, as a chance in lowest terms.
    pub fn chance(&self, weight: &BigUint) -> BigRational {
        self.reduced(weight.clone().into())
    }

    /// The lowest total, unless there is no limit.
    pub fn min(&self) -> Option<i64> {
        self.weights.first().filter(|_| !self.cut.is_some_and(|open| open.low)).map(|(total, _)| *total)
    }

    /// The highest total, unless there is no limit.
    pub fn max(&self) -> Option<i64> {
        self.weights.last().filter(|_| !self.cut.is_some_and(|open| open.high)).map(|(total, _)| *total)
    }

    /// False when dice explode, since a run of explosions can only be followed so far.
    pub fn is_complete(&self) -> bool {
        self.cut.is_none()
    }

    /// The average total. It is exact when the odds are complete.
    pub fn mean(&self) -> BigRational {
        self.reduced(self.moment(1))
    }

    /// The standard deviation.
    pub fn spread(&self) -> f64 {
        let denominator = BigInt::from(self.denominator.clone());
        let variance = self.moment(2) * &denominator - self.moment(1).pow(2);
        BigRational::new_raw(variance, denominator.pow(2)).to_f64().map_or(f64::NAN, f64::sqrt)
    }

    /// The chance of this total or more.
    pub fn at_least(&self, total: i64) -> BigRational {
        self.share(|other| other >= total)
    }

    /// The chance of this total or less.
    pub fn at_most(&self, total: i64) -> BigRational {
        self.share(|other| other <= total)
    }

    fn share(&self, counts: impl Fn(i64) -> bool) -> BigRational {
        let weights = self.weights.iter().filter(|(total, _)| counts(*total)).map(|(_, weight)| weight);
        self.chance(&weights.sum())
    }

    fn moment(&self, power: u32) -> BigInt {
        self.weights
            .iter()
            .map(|(total, weight)| BigInt::from(weight.clone()) * i128::from(*total).pow(power))
            .sum()
    }

    /// A weight over the denominator, in lowest terms. Looking only for its primes spares a greatest common
    /// divisor of two long numbers, which would cost far more than the odds did.
    fn reduced(&self, mut weight: BigInt) -> BigRational {
        if weight.is_zero() {
            return BigRational::zero();
        }
        let primes = self.primes.get_or_init(|| prime_cover(&self.denominator));
        let (mut denominator, mut common) = (BigInt::from(self.denominator.clone()), primes.clone());
        loop {
            common = common.gcd(&(&weight % &common));
            common = common.gcd(&(&denominator % &common));
            if common.is_one() {
                return BigRational::new_raw(weight, denominator);
            }
            weight /= &common;
            denominator /= &common;
        }
    }
}

/// A number that every prime factor of `number` divides. For the denominators of dice, it is short.
fn prime_cover(number: &BigUint) -> BigInt {
    let (mut rest, mut cover) = (number.clone(), BigUint::one());
    for prime in 2..10_000u64 {
        if rest.is_one() {
            break;
        }
        if (&rest % prime).is_zero() {
            cover *= prime;
            for power in [prime.pow(u64::MAX.ilog(prime)), prime] {
                while (&rest % power).is_zero() {
                    rest /= power;
                }
            }
        }
    }
    cover *= rest;
    // A power of it takes many factors out at each pass, and still fits a machine word.
    cover.pow((64 / cover.bits()).max(1) as u32).into()
}

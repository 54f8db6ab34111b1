//! Sums of independent totals, as products of polynomials.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::budget::Budget;
use super::weights::Weights;
use crate::primitives::dice::error::DiceError;

/// The odds of `a + b`.
pub(super) fn add(a: &Weights, b: &Weights, budget: &Budget) -> Result<Weights, DiceError> {
    let lowest = a.lowest().checked_add(b.lowest()).ok_or_else(|| budget.overflow())?;
    a.highest().checked_add(b.highest()).ok_or_else(|| budget.overflow())?;
    let length = a.span() + b.span() + 1.0;
    if length > 4.0 * a.len() * b.len() {
        return a.pair(b, budget, |a, b| Ok(a + b));
    }
    budget.hold(length, a.words() + b.words())?;
    budget.pay_products(2.0 * length + 10.0, a.words() + b.words(), 0.0)?;

    // A die's weights are level over long runs. It is cheaper to multiply by the few steps between the
    // runs, and then take running totals.
    let (a_steps, b_steps) = (steps(a), steps(b));
    let is_a_cheaper = a_steps.len() as f64 * b.len() < b_steps.len() as f64 * a.len();
    let (stepped, steps, other) = if is_a_cheaper { (a, a_steps, b) } else { (b, b_steps, a) };
    let by_steps = 2 * steps.len() < stepped.entries.len();
    let terms = if by_steps { steps } else { terms(stepped).collect() };
    budget.pay_products(terms.len() as f64 * other.len(), a.words(), b.words())?;
    let mut weights = vec![BigUint::ZERO; length as usize + 1];
    let mut falls = if by_steps { weights.clone() } else { Vec::new() };
    for term in &terms {
        let sums = if term.falls { &mut falls } else { &mut weights };
        for (total, weight) in &other.entries {
            sums[term.offset + total.abs_diff(other.lowest()) as usize] += weight * &term.size;
        }
    }
    let mut running = BigUint::ZERO;
    for (weight, fall) in weights.iter_mut().zip(falls) {
        running += &*weight;
        running -= fall;
        weight.clone_from(&running);
    }
    Ok(Weights::dense(lowest, weights, &a.whole * &b.whole))
}

struct Term {
    offset: usize,
    size: BigUint,
    falls: bool,
}

fn terms(odds: &Weights) -> impl Iterator<Item = Term> {
    let offset = |total: i64| total.abs_diff(odds.lowest()) as usize;
    odds.entries.iter().map(move |(total, weight)| Term {
        offset: offset(*total),
        size: weight.clone(),
        falls: false,
    })
}

/// The differences between neighbouring weights, where they are not zero.
fn steps(odds: &Weights) -> Vec<Term> {
    let mut steps: Vec<Term> = Vec::new();
    for term in terms(odds) {
        let fall = Term { offset: term.offset + 1, size: term.size.clone(), falls: true };
        match steps.pop_if(|last| last.offset == term.offset) {
            Some(last) if last.size == term.size => {}
            Some(last) if last.size > term.size => steps.push(Term { size: last.size - term.size, ..last }),
            Some(last) => steps.push(Term { size: term.size - last.size, ..term }),
            None => steps.push(term),
        }
        steps.push(fall);
    }
    steps
}

/// The odds of the sum of `count` dice that each have the odds of `die`.
pub(super) fn repeat(die: Weights, count: usize, budget: &Budget) -> Result<Weights, DiceError> {
    if count == 1 {
        return Ok(die);
    }
    let lowest = die.lowest().checked_mul(count as i64).ok_or_else(|| budget.overflow())?;
    die.highest().checked_mul(count as i64).ok_or_else(|| budget.overflow())?;
    let (length, words) = (die.span() * count as f64 + 1.0, die.words() * count as f64);
    let has_long_runs = !die.is_even() && steps(&die).len() * count < die.entries.len();
    if count == 0 || has_long_runs || die.span() > 100.0 * die.len() {
        return (0..count)
            .rev()
            .try_fold(Weights::certain(0), |sum, more| budget.step(more, || add(&sum, &die, budget)));
    }
    budget.hold(length, words)?;
    budget.pay_products(1.0, words, words)?;
    let weights = if die.is_even() {
        budget.pay_products(3.0 * length, words, 1.0)?;
        even_power(die.entries.len(), count)
    } else {
        budget.pay_products(length * (die.len() + 4.0), words, die.words() + 0.5)?;
        power(&terms(&die).collect::<Vec<_>>(), count, length as usize)
    };
    Ok(Weights::dense(lowest, weights, die.whole.pow(count as u32)))
}

/// The coefficients of `(1 + x + ... + x^(sides-1))^count`. Its derivative gives a recurrence of three terms,
/// and its second half mirrors its first.
fn even_power(sides: usize, count: usize) -> Vec<BigUint> {
    let last = count * (sides - 1);
    let mut weights = Vec::with_capacity(last + 1);
    weights.push(BigUint::one());
    for k in 1..=last / 2 {
        let mut sum = &weights[k - 1] * (count + k - 1);
        if k > sides {
            sum += &weights[k - sides - 1] * (last + sides + 1 - k);
        }
        if k >= sides {
            sum -= &weights[k - sides] * (count * sides + sides - k);
        }
        weights.push(sum / k);
    }
    for k in last / 2 + 1..=last {
        weights.push(weights[last - k].clone());
    }
    weights
}

/// The coefficients of any polynomial to the power of `count`, by J. C. P. Miller's recurrence.
fn power(terms: &[Term], count: usize, length: usize) -> Vec<BigUint> {
    let mut weights = vec![terms[0].size.pow(count as u32)];
    for k in 1..length {
        let (mut gains, mut losses) = (BigUint::ZERO, BigUint::ZERO);
        for term in terms[1..].iter().take_while(|term| term.offset <= k) {
            let (earlier, reach) = (&weights[k - term.offset], (count + 1) * term.offset);
            if !earlier.is_zero() {
                *(if reach > k { &mut gains } else { &mut losses }) +=
                    earlier * (&term.size * reach.abs_diff(k));
            }
        }
        weights.push((gains - losses) / (&terms[0].size * k));
    }
    weights
}

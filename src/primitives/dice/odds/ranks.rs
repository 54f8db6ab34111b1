//! The sum of some ranks of like dice, such as the highest three. It walks the faces in order and asks how
//! many dice show each, so it never lists the rolls.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{NumAssignRef, NumRef, RefNum, ToPrimitive, pow};

use super::budget::Budget;
use super::weights::Weights;
use crate::primitives::dice::error::DiceError;

/// The odds of the summed scores of the dice that come at `kept`, when `count` dice are sorted lowest first.
pub(super) fn sum(
    die: &Weights,
    count: usize,
    kept: Range<usize>,
    score: impl Fn(i64) -> i64,
    budget: &Budget,
) -> Result<Weights, DiceError> {
    let mut scores: Vec<_> = die.entries.iter().map(|(face, weight)| (score(*face), weight)).collect();
    // The walk ends at the last kept die, so it starts from the end that makes it shorter.
    let from_top = count - kept.start < kept.end;
    let kept = if from_top { count - kept.end..count - kept.start } else { kept };
    if from_top {
        scores.reverse();
    }
    let (least, most) = scores
        .iter()
        .fold((i64::MAX, i64::MIN), |(least, most), (score, _)| (least.min(*score), most.max(*score)));
    let lowest = least.checked_mul(kept.len() as i64).ok_or_else(|| budget.overflow())?;
    most.checked_mul(kept.len() as i64).ok_or_else(|| budget.overflow())?;
    let (span, depth, words) = (most.abs_diff(least) as f64, kept.end as f64, die.words() * count as f64);
    budget.hold(span * kept.len() as f64 + 1.0, words)?;

    let origin = if from_top { most } else { least };
    let faces: Vec<_> =
        scores.into_iter().map(|(score, weight)| (score.abs_diff(origin) as usize, weight)).collect();
    let is_even =
        kept.start == 0 && die.is_even() && faces.iter().enumerate().all(|(index, face)| face.0 == index);
    let cells = depth + span * (kept.len() as f64 - 1.0) * kept.len() as f64 / 4.0;
    let short_words = die.words() * depth / 2.0;
    budget.hold(cells, short_words)?;
    budget.pay_products(die.len() * (8.0 * depth + 10.0), words, 1.0)?;
    budget.pay_products(die.len() * (depth + 2.0), words, words / 2.0)?;
    budget.pay_products(die.len() * cells, words - short_words, short_words)?;
    budget.pay_products(
        die.len() * cells * if is_even { 1.0 } else { depth / 3.0 },
        short_words,
        short_words / 2.0,
    )?;

    // Machine words are much faster, and most pools that people roll fit them.
    let fits = (words * 64.0).max(count as f64) + ((count + 1) as f64).log2() < 126.0 && die.len() > 1.0;
    let walk = Walk { count, kept, is_even };
    let mut weights = if fits {
        let faces = faces.iter().map(|(offset, weight)| (*offset, weight.to_u128().unwrap_or(0)));
        walk.run::<u128>(faces.collect()).into_iter().map(BigUint::from).collect()
    } else {
        walk.run(faces.into_iter().map(|(offset, weight)| (offset, weight.clone())).collect())
    };
    weights.resize(most.abs_diff(least) as usize * walk.kept.len() + 1, BigUint::ZERO);
    if from_top {
        weights.reverse();
    }
    Ok(Weights::dense(lowest, weights, die.whole.pow(count as u32)))
}

struct Walk {
    count: usize,
    /// Ranks, in the order of the walk.
    kept: Range<usize>,
    /// The faces each weigh 1 and score 0, 1, 2 and so on, and no die is skipped before the kept ones.
    is_even: bool,
}

trait Weight: NumRef + NumAssignRef + Clone + From<u64> {}
impl<W: NumRef + NumAssignRef + Clone + From<u64>> Weight for W {}

impl Walk {
    /// Takes each face's score and weight, and gives the weight of each sum.
    fn run<W: Weight>(&self, faces: Vec<(usize, W)>) -> Vec<W>
    where
        for<'a> &'a W: RefNum<W>,
    {
        let depth = self.kept.end;
        let choices = binomials::<W>(self.count, depth);
        let mut later = faces.iter().fold(W::zero(), |sum, (_, weight)| sum + weight);
        // For each number of dice on the faces passed so far, the weights of what the kept ones add up to.
        let mut placed = vec![Vec::new(); depth];
        placed[0].push(W::one());
        let mut sums = Vec::new();
        for (score, weight) in &faces {
            later -= weight;
            // This face is that of the last kept die when at most `spare` of the other dice come later.
            let (spare, either) = (self.count - depth, &later + weight);
            let mut ways = pow(either.clone(), spare);
            let mut excess = pow(later.clone(), spare + 1);
            for (extra, before) in (1..).zip((0..depth).rev()) {
                ways *= &either;
                ways -= &excess;
                let here = depth - before.max(self.kept.start);
                add_scaled(&mut sums, &placed[before], here * score, &(&ways * &choices[before]));
                if before > 0 {
                    excess = excess * weight * W::from(spare as u64 + extra) / W::from(extra);
                }
            }
            if self.is_even {
                (1..depth).for_each(|dice| placed[dice] = add_even_die(&placed[dice - 1], score + 1));
            } else {
                self.pass(&mut placed, *score, weight);
            }
        }
        sums
    }

    /// Lets any number of dice show one more face.
    fn pass<W: Weight>(&self, placed: &mut [Vec<W>], score: usize, weight: &W)
    where
        for<'a> &'a W: RefNum<W>,
    {
        for dice in (1..placed.len()).rev() {
            let (fewer, rest) = placed.split_at_mut(dice);
            let mut ways = W::one();
            for (before, sums) in fewer.iter().enumerate().rev() {
                ways = ways * weight * W::from(before as u64 + 1) / W::from((dice - before) as u64);
                let here = dice.saturating_sub(before.max(self.kept.start));
                add_scaled(&mut rest[0], sums, here * score, &ways);
            }
        }
    }
}

/// The ways to choose 0, 1, 2 and so on out of `count`.
fn binomials<W: Weight>(count: usize, length: usize) -> Vec<W> {
    let mut row = vec![W::one()];
    for chosen in 1..length {
        row.push(row[chosen - 1].clone() * W::from((count + 1 - chosen) as u64) / W::from(chosen as u64));
    }
    row
}

fn add_scaled<W: Weight>(sums: &mut Vec<W>, weights: &[W], shift: usize, factor: &W)
where
    for<'a> &'a W: RefNum<W>,
{
    if weights.is_empty() {
        return;
    }
    sums.resize(sums.len().max(shift + weights.len()), W::zero());
    for (sum, weight) in sums[shift..].iter_mut().zip(weights).filter(|(_, weight)| !weight.is_zero()) {
        *sum += weight * factor;
    }
}

fn add_even_die<W: Weight>(weights: &[W], sides: usize) -> Vec<W> {
    let mut window = W::zero();
    let slide = |total: usize| {
        if let Some(entering) = weights.get(total) {
            window += entering;
        }
        if let Some(leaving) = total.checked_sub(sides) {
            window -= &weights[leaving];
        }
        window.clone()
    };
    (0..weights.len() + sides - 1).map(slide).collect()
}

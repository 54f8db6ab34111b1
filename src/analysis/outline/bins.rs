//! Cuts a metric's values into the bars of a histogram.

use crate::analysis::Share;
use crate::analysis::numbers::{round_step, tidy};

const MOST_BINS: f64 = 16.0;
/// A long tail that holds no more than this share of the values goes into one bar.
const TAIL: f64 = 0.005;

/// One bar of a histogram.
#[derive(Clone, Debug)]
pub struct Bin {
    /// The values in it.
    pub label: String,
    /// Its part of all values.
    pub share: Share,
}

/// `numbers` are in order, each with its count.
pub fn bins(numbers: &[(f64, u64)]) -> Vec<Bin> {
    let total: u64 = numbers.iter().map(|(_, count)| count).sum();
    let bin = |label: String, count: u64| Bin { label, share: Share::of(count, total) };
    let is_whole = numbers.iter().all(|(number, _)| number.fract() == 0.0);
    let mut beyond = 0;
    let body_end = numbers.iter().rfind(|(_, count)| {
        beyond += count;
        beyond as f64 > TAIL * total as f64
    });
    let (Some(&(low, _)), Some(&(high, _))) = (numbers.first(), body_end) else { return Vec::new() };
    let step = round_step((high / MOST_BINS - low / MOST_BINS).max(if is_whole { 1.0 } else { 1e-100 }));
    if numbers.len() == 1 || (numbers.len() <= 6 && !(is_whole && step == 1.0)) {
        return numbers.iter().map(|&(number, count)| bin(tidy(number), count)).collect();
    }
    // The nudge keeps 0.3 out of the bar that ends at 0.3.
    let steps = |number: f64| (number / step + 1e-9).floor();
    let place = |number: f64| (steps(number) - steps(low)) as usize;
    let tail = place(high) + 1;
    let mut counts = vec![0; tail + 1];
    numbers.iter().for_each(|&(number, count)| counts[place(number).min(tail)] += count);
    let bins =
        counts.into_iter().enumerate().filter(|&(at, count)| at < tail || count > 0).map(|(at, count)| {
            let from = (steps(low) + at as f64) * step;
            let label = match is_whole {
                _ if at == tail => format!("{}+", tidy(from)),
                true if step == 1.0 => tidy(from),
                true => format!("{} to {}", tidy(from), tidy(from + step - 1.0)),
                false => format!("{} to {}", tidy(from), tidy(from + step)),
            };
            bin(label, count)
        });
    bins.collect()
}

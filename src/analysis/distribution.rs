//! The values of one metric, in bounded memory.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Named;
use super::named::Capped;
use super::statistics::{Mean, Part};
use crate::game::Measured;

/// Past this many different numbers, they are counted in rounder steps.
const MOST_NUMBERS: usize = 4000;
const MOST_NAMES: usize = 1000;
const FINEST_STEP: i32 = -12;

/// The values that a metric took.
#[derive(Clone, Debug, Serialize)]
pub struct Distribution {
    /// What the game says that it measures.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// How many values there were. A game gives none when the metric is nil, and may give one for each actor.
    pub count: u64,
    /// Of the values that are numbers. True counts as 1 and false as 0.
    pub mean: Option<f64>,
    /// The mean's 95% interval, unless every game gave the same.
    pub interval: Option<(f64, f64)>,
    /// Of the values that are numbers.
    pub quantiles: Option<Spread>,
    /// The step that `counts` and the inner quantiles are rounded to, when there were too many values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounded_to: Option<f64>,
    /// How often each value came up: numbers from the lowest, then names.
    pub counts: Named<u64>,
    /// The numbers among `counts`.
    #[serde(skip)]
    pub numbers: Vec<(f64, u64)>,
}

/// The lowest values that 5%, 25%, 50%, 75% and 95% of all values do not pass, between the two extremes.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Spread {
    pub min: f64,
    pub p5: f64,
    pub p25: f64,
    pub median: f64,
    pub p75: f64,
    pub p95: f64,
    pub max: f64,
}

impl Distribution {
    /// The names among `counts`.
    pub fn names(&self) -> impl Iterator<Item = (&str, u64)> {
        self.counts.iter().skip(self.numbers.len()).map(|(name, count)| (name, *count))
    }
}

/// A number as a key: a whole one has no decimal point, and zero has no sign.
pub fn number_key(number: f64) -> String {
    (number + 0.0).to_string()
}

#[derive(Clone, Default)]
pub struct Values {
    /// By the number's bits, turned so that those which differ are not all at the top.
    numbers: FxHashMap<u64, u64>,
    /// As a power of ten.
    step: Option<i32>,
    extremes: Option<(f64, f64)>,
    names: Capped<u64, MOST_NAMES>,
    mean: Mean,
}

impl Values {
    pub fn add_game<'a>(&mut self, values: impl Iterator<Item = &'a Measured>) {
        let mut part = Part::default();
        for value in values {
            match *value {
                Measured::Name(ref name) => *self.names.entry(name, || 0) += 1,
                Measured::Number(number) => {
                    part.add(number);
                    let (min, max) = self.extremes.unwrap_or((number, number));
                    self.extremes = Some((min.min(number), max.max(number)));
                    self.count(number, 1);
                }
            }
        }
        self.mean.add(part);
        while self.numbers.len() > MOST_NUMBERS {
            self.step = Some(self.step.map_or(FINEST_STEP, |step| step + 1));
            for (key, times) in std::mem::take(&mut self.numbers) {
                self.count(f64::from_bits(key.swap_bytes()), times);
            }
        }
    }

    fn count(&mut self, number: f64, times: u64) {
        let rounded = match self.step {
            None => number,
            // Dividing by a whole power of ten gives 0.3, where multiplying by 0.1 would not.
            Some(step @ ..0) => (number * 10f64.powi(-step)).round() / 10f64.powi(-step),
            Some(step) => (number / 10f64.powi(step)).round() * 10f64.powi(step),
        };
        let kept = if rounded.is_finite() { rounded + 0.0 } else { number };
        *self.numbers.entry(kept.to_bits().swap_bytes()).or_default() += times;
    }

    pub fn distribution(&self, help: Option<String>) -> Distribution {
        let mut numbers: Vec<(f64, u64)> =
            self.numbers.iter().map(|(key, times)| (f64::from_bits(key.swap_bytes()), *times)).collect();
        numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let total: u64 = numbers.iter().map(|(_, times)| times).sum();
        let quantiles = self.extremes.map(|(min, max)| {
            let [p5, p25, median, p75, p95] = [5, 25, 50, 75, 95].map(|percent| {
                let mut so_far = 0;
                let reached = numbers.iter().find(|(_, times)| {
                    so_far += times;
                    so_far * 100 >= total * percent
                });
                reached.map_or(max, |(number, _)| number.clamp(min, max))
            });
            Spread { min, p5, p25, median, p75, p95, max }
        });
        let mut names = Vec::new();
        for (name, times) in self.names.sorted() {
            // The text "1" and the number 1 are written alike, so they share a count.
            let written = name.parse().ok().filter(|&number| number_key(number) == *name);
            match numbers.iter_mut().find(|(number, _)| Some(*number) == written) {
                Some((_, count)) => *count += times,
                None => names.push((name.clone(), *times)),
            }
        }
        let keyed = numbers.iter().map(|&(number, times)| (number_key(number), times));
        let counts: Named<u64> = keyed.chain(names).collect();
        Distribution {
            help,
            count: counts.values().sum(),
            mean: self.mean.value(),
            interval: self
                .mean
                .interval()
                .filter(|_| quantiles.is_some_and(|spread| spread.min < spread.max)),
            quantiles,
            rounded_to: self.step.map(|step| 10f64.powi(step)),
            counts,
            numbers,
        }
    }
}

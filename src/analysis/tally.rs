//! Adds games up, one after another on one thread, so that no sum or limit depends on who played them.

use serde_json::Value;
use smallvec::SmallVec;

use super::best_play::{Scores, Searches};
use super::distribution::{Values, number_key};
use super::named::Capped;
use super::player::Batch;
use crate::game::{Measured, Sample};
use crate::game::{Plan, Uses};

const MOST_GROUPS: usize = 100;
const MOST_BANDS: usize = 100;
const MOST_ERRORS: usize = 20;

/// All the games, or those with one value of a split.
#[derive(Clone)]
pub struct Group {
    /// By ending, with the unfinished last.
    pub endings: Vec<u64>,
    pub metrics: Vec<Values>,
    /// By command: how often it was given, and how often it ended in each band.
    pub commands: Vec<(u64, Capped<u64, MOST_BANDS>)>,
}

impl Group {
    fn add_game(&mut self, ending: usize, samples: &[Sample], is_member: impl Fn(&Sample) -> bool) {
        self.endings[ending] += 1;
        for of_metric in samples.chunk_by(|a, b| a.measure == b.measure) {
            let values = of_metric.iter().filter(|sample| is_member(sample)).map(|sample| &sample.value);
            self.metrics[of_metric[0].measure].add_game(values);
        }
    }

    fn add_uses(&mut self, group: &Uses) {
        for (number, band, count) in &group.uses {
            let (times, bands) = &mut self.commands[number - 1];
            *times += count;
            if !band.is_empty() {
                *bands.entry(band, || 0) += count;
            }
        }
    }
}

pub struct Tally {
    empty: Group,
    pub whole: Group,
    pub splits: Vec<Capped<Group, MOST_GROUPS>>,
    pub moves: u64,
    /// The seed and moves of the first game with each of a group's `endings`.
    pub firsts: Vec<Option<(u64, u64)>>,
    /// By message: the number of games, and the first one's seed.
    pub errors: Capped<(u64, u64), MOST_ERRORS>,
    pub landings: Vec<Vec<u64>>,
    pub scores: Scores,
    pub searches: Searches,
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        let empty = Group {
            endings: vec![0; plan.endings.len() + 1],
            metrics: vec![Values::default(); plan.metrics.len()],
            commands: vec![Default::default(); plan.commands.len()],
        };
        Self {
            whole: empty.clone(),
            splits: vec![Capped::default(); plan.splits.len()],
            moves: 0,
            firsts: vec![None; empty.endings.len()],
            errors: Capped::default(),
            landings: Vec::new(),
            scores: Scores::default(),
            searches: Searches::default(),
            empty,
        }
    }

    pub fn add(&mut self, batch: &Batch) {
        for (game, samples) in batch.games() {
            match &game.score {
                Ok((moves, ending)) => {
                    let ending = ending.unwrap_or(self.firsts.len() - 1);
                    self.moves += moves;
                    self.scores.add(game.value);
                    self.firsts[ending].get_or_insert((game.seed, *moves));
                    self.add_game(ending, samples);
                }
                Err(message) => self.errors.entry(message, || (0, game.seed)).0 += 1,
            }
        }
        self.searches.add(&batch.searches);
        for group in &batch.uses {
            self.whole.add_uses(group);
            for (split, value) in self.splits.iter_mut().zip(&group.values) {
                let label = match value {
                    Value::String(name) => Some(name.clone()),
                    other => other.as_f64().map(number_key),
                };
                if let Some(label) = label {
                    split.entry(&label, || self.empty.clone()).add_uses(group);
                }
            }
        }
        self.landings.resize(batch.landings.len(), Vec::new());
        for (totals, rows) in self.landings.iter_mut().zip(&batch.landings) {
            totals.resize(rows.len(), 0);
            totals.iter_mut().zip(rows).for_each(|(total, count)| *total += count);
        }
    }

    /// A game counts once in each group that it or any of its actors is in. Where both the split and a
    /// metric are of each actor, a group gets the values of its own actors only.
    fn add_game(&mut self, ending: usize, samples: &[Sample]) {
        let first_split = self.empty.metrics.len();
        let (measured, labels) =
            samples.split_at(samples.partition_point(|sample| sample.measure < first_split));
        self.whole.add_game(ending, measured, |_| true);
        for (index, split) in self.splits.iter_mut().enumerate() {
            let place_of = |label: &Sample| match &label.value {
                Measured::Name(name) => (split.place(name, || self.empty.clone()), label.actor),
                Measured::Number(number) => {
                    (split.place(&number_key(*number), || self.empty.clone()), label.actor)
                }
            };
            let mut members: SmallVec<[_; 8]> =
                labels.iter().filter(|label| label.measure == first_split + index).map(place_of).collect();
            members.sort_unstable();
            for members in members.chunk_by(|a, b| a.0 == b.0) {
                let (place, first_actor) = members[0];
                split.entries[place].1.add_game(ending, measured, |sample| {
                    sample.actor.is_none()
                        || first_actor.is_none()
                        || members.binary_search(&(place, sample.actor)).is_ok()
                });
            }
        }
    }
}

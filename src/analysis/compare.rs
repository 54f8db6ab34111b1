//! Scenarios set against each other, game by game on the same seeds.

use serde::Serialize;

use super::named::Capped;
use super::player::{Batch, Played};
use super::statistics::{DOUBT, Pair, Part, Uncertain};
use super::summary::{FAILED, UNFINISHED};
use super::{MoveUse, Named, Report};
use crate::game::Plan;
use crate::game::{Measured, Sample};

const MOST_NAMES: usize = 40;
/// With fewer games, a run of luck looks like certainty.
const FEWEST_GAMES: f64 = 20.0;

/// The findings for several scenarios. It serializes as the JSON of `sporran simulate --compare`.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The number of games in each scenario.
    pub games: u64,
    /// Each later scenario against the first.
    pub differences: Vec<Difference>,
    /// By scenario.
    pub reports: Named<Report>,
}

/// How one figure changed.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// The scenario that `after` is from.
    pub scenario: String,
    /// What was measured.
    #[serde(flatten)]
    pub subject: Subject,
    /// In the first scenario. For a band, among the scenario's other moves.
    pub before: f64,
    /// In this scenario.
    pub after: f64,
    /// `after` less `before`.
    pub difference: f64,
    /// Widened for the number of differences, so that all of them hold together with 95% confidence.
    /// Fewer than 20 games give none.
    pub interval: Option<(f64, f64)>,
    /// Whether it is more than noise: the interval leaves out zero.
    pub significant: bool,
    /// Whether every game changed by just this much, which leaves no interval to give.
    pub in_every_game: bool,
}

/// What a difference is in. All but a mean are shares, from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are the game's own ids")]
pub enum Subject {
    /// The share of games with an ending.
    Ending { ending: String },
    /// The mean of a metric.
    Mean { metric: String },
    /// The share of a metric's values that are one name.
    Value { metric: String, value: String },
    /// The share of a band, for a move that the first scenario lacks.
    Band {
        #[serde(rename = "move")]
        new_move: String,
        band: String,
    },
}

/// The share of each name, before and after.
#[derive(Default)]
struct Shares {
    /// What a name that has not come up yet would have by now.
    unseen: Pair,
    names: Capped<Pair, MOST_NAMES>,
}

impl Shares {
    /// A value with no name only adds to the whole.
    fn add<'a>(&mut self, sides: [impl Iterator<Item = Option<&'a str>>; 2]) {
        let places = sides.map(|names| -> smallvec::SmallVec<[_; 8]> {
            names.map(|name| Some(self.names.place(name?, || self.unseen.clone()))).collect()
        });
        let pairs = self.names.entries.iter_mut().map(|(_, pair)| pair).chain([&mut self.unseen]);
        for (place, pair) in pairs.enumerate() {
            let [before, after] = places.each_ref().map(|places| Part {
                sum: places.iter().filter(|&&other| other == Some(place)).count() as f64,
                count: places.len() as f64,
            });
            pair.add(before, after);
        }
    }
}

/// A metric that both scenarios have.
struct SharedMetric {
    id: String,
    places: [usize; 2],
    mean: Pair,
    shares: Shares,
}

pub struct Pairing {
    ending_names: [Vec<String>; 2],
    endings: Shares,
    metrics: Vec<SharedMetric>,
    new_commands: Vec<String>,
}

impl Pairing {
    pub fn new(before: &Plan, after: &Plan) -> Self {
        let metrics = before.metrics.iter().enumerate().filter_map(|(place, metric)| {
            let places = [place, after.metrics.iter().position(|other| other.id == metric.id)?];
            Some(SharedMetric {
                id: metric.id.clone(),
                places,
                mean: Pair::default(),
                shares: Shares::default(),
            })
        });
        let commands = after.commands.iter().map(|command| command.id.clone());
        Self {
            ending_names: [before.endings.clone(), after.endings.clone()],
            endings: Shares::default(),
            metrics: metrics.collect(),
            new_commands: commands.filter(|id| !before.has_command(id)).collect(),
        }
    }

    pub fn add(&mut self, before: &Batch, after: &Batch) {
        for games in before.games().zip(after.games()).map(<[(&Played, &[Sample]); 2]>::from) {
            self.endings.add([0, 1].map(|side| {
                std::iter::once(Some(match games[side].0.score {
                    Ok((_, Some(ending))) => self.ending_names[side][ending].as_str(),
                    Ok((_, None)) => UNFINISHED,
                    Err(_) => FAILED,
                }))
            }));
            for metric in &mut self.metrics {
                let values = [0, 1].map(|side| {
                    let place = metric.places[side];
                    games[side]
                        .1
                        .iter()
                        .filter(move |sample| sample.measure == place)
                        .map(|sample| &sample.value)
                });
                let mut parts = [Part::default(); 2];
                for (part, values) in parts.iter_mut().zip(values.clone()) {
                    for value in values {
                        if let Measured::Number(number) = value {
                            part.add(*number);
                        }
                    }
                }
                metric.mean.add(parts[0], parts[1]);
                metric.shares.add(values.map(|values| {
                    values.map(
                        |value| {
                            if let Measured::Name(name) = value { Some(name.as_str()) } else { None }
                        },
                    )
                }));
            }
        }
    }

    /// Each subject with its value before, and its change.
    fn changes(&self, report: &Report) -> Vec<(Subject, f64, Uncertain)> {
        let endings = self.endings.names.sorted().into_iter();
        let mut pairs: Vec<_> =
            endings.map(|(ending, pair)| (Subject::Ending { ending: ending.clone() }, pair)).collect();
        for SharedMetric { id, mean, shares, .. } in &self.metrics {
            pairs.push((Subject::Mean { metric: id.clone() }, mean));
            for (value, pair) in shares.names.sorted() {
                pairs.push((Subject::Value { metric: id.clone(), value: value.clone() }, pair));
            }
        }
        let paired = pairs
            .into_iter()
            .filter_map(|(subject, pair)| Some((subject, pair.before.value()?, pair.difference()?)));
        let (new, old): (Vec<_>, Vec<_>) =
            report.summary.uses.iter().partition(|(name, _)| self.new_commands.iter().any(|new| new == name));
        paired.chain(new.into_iter().flat_map(|(name, used)| band_changes(name, used, &old))).collect()
    }
}

/// A new move against the old moves that share a band with it, taken together.
fn band_changes(name: &str, new: &MoveUse, old: &[(&str, &MoveUse)]) -> Vec<(Subject, f64, Uncertain)> {
    let alike: Vec<&MoveUse> = old
        .iter()
        .map(|(_, old)| *old)
        .filter(|old| old.bands.names().any(|band| new.bands.get(band).is_some()))
        .collect();
    let old_uses = alike.iter().map(|old| old.count).sum::<u64>() as f64;
    let mut bands: Vec<&str> = Vec::new();
    for band in alike.iter().chain(alike.first().map(|_| &new)).flat_map(|used| used.bands.names()) {
        if !bands.contains(&band) {
            bands.push(band);
        }
    }
    let change = |band: &str| {
        let count = |used: &MoveUse| used.bands.get(band).map_or(0.0, |share| share.count as f64);
        let sides =
            [(alike.iter().map(|old| count(old)).sum::<f64>(), old_uses), (count(new), new.count as f64)];
        let [before, after] = sides.map(|(count, uses)| count / uses);
        // One more success and one more failure keep a share of none or all from looking certain.
        let variances =
            sides.map(|(count, uses)| (count + 1.0) * (uses - count + 1.0) / (uses + 2.0).powi(3));
        let change = Uncertain {
            value: after - before,
            variance: variances[0] + variances[1],
            games: old_uses.min(sides[1].1),
        };
        (Subject::Band { new_move: name.into(), band: band.into() }, before, change)
    };
    bands.into_iter().map(change).collect()
}

impl Comparison {
    pub(super) fn new(games: u64, reports: Named<Report>, pairings: &[Pairing]) -> Self {
        let changes: Vec<_> = (reports.iter().skip(1).zip(pairings))
            .flat_map(|((scenario, report), pairing)| {
                pairing.changes(report).into_iter().map(move |change| (scenario, change))
            })
            .collect();
        // Bonferroni's correction.
        let doubt = DOUBT / changes.len().max(1) as f64;
        let differences = changes.into_iter().map(|(scenario, (subject, before, change))| {
            let (difference, interval) =
                (change.value, change.interval(doubt).filter(|_| change.games >= FEWEST_GAMES));
            let in_every_game = change.games >= FEWEST_GAMES && change.never_varied();
            let significant =
                interval.map_or(in_every_game && difference != 0.0, |(low, high)| low > 0.0 || high < 0.0);
            Difference {
                scenario: scenario.into(),
                subject,
                before,
                after: before + difference,
                difference,
                interval,
                significant,
                in_every_game,
            }
        });
        Self { games, differences: differences.collect(), reports }
    }
}

//! The odds of a move, found by running the move's own Lua over every branch of chance.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use serde_json::{Map, Value, json};

use super::{Refusal, Session, engine};
use crate::chance::{Explorer, Generator, Grain, Mode, Reason, Source, wilson_interval};
use crate::game::{Event, Stop};
use crate::lua::Runtime;
use crate::primitives::dice::Expr;

/// With the time for sampling, this keeps `odds` under a second.
const TIME_TO_EXPLORE: Duration = Duration::from_millis(400);
const TIME_TO_SAMPLE: Duration = Duration::from_millis(400);
const MOST_SAMPLES: u64 = 20_000;

const ASKS_FIRST: &str = "(asks first)";
const NO_OUTCOME: &str = "(no outcome)";
const REFUSED: &str = "(refused)";

enum Odds {
    Exact(BTreeMap<String, BigRational>),
    Sampled { counts: BTreeMap<String, u64>, samples: u64 },
}

impl Odds {
    fn has_outcome(&self) -> bool {
        let is_outcome = |band: &String| ![ASKS_FIRST, NO_OUTCOME, REFUSED].contains(&band.as_str());
        match self {
            Self::Exact(chances) => chances.keys().any(is_outcome),
            Self::Sampled { counts, .. } => counts.keys().any(is_outcome),
        }
    }
}

struct Trial<'a> {
    runtime: &'a Runtime,
    snapshot: &'a Value,
    line: &'a str,
    /// Bare `odds` shares the time among its moves.
    share: u32,
}

impl Trial<'_> {
    /// Runs the move up to its first outcome, and hands the source back.
    fn run(&self, source: Source, is_first: bool) -> Result<(Result<String, Reason>, Source), Stop> {
        self.runtime.restore(self.snapshot)?;
        self.runtime.swap_source(source);
        let result = self.runtime.call::<()>("run", &[json!(self.line)]);
        let source = self.runtime.take_source();
        let has_forked = !matches!(&source.mode, Mode::Exploring(explorer) if explorer.is_unforked());
        let band = match result {
            Ok(()) => Ok(NO_OUTCOME.into()),
            Err(Stop::Reached(band)) => Ok(band),
            Err(Stop::Asks(_)) => Ok(ASKS_FIRST.into()),
            Err(Stop::Refused { .. }) if has_forked || !is_first => Ok(REFUSED.into()),
            Err(Stop::Chance(reason)) => Err(reason),
            Err(other) => return Err(other),
        };
        Ok((band, source))
    }

    fn explore(&self) -> Result<Option<Odds>, Stop> {
        let (started, mut explorer) = (Instant::now(), Box::new(Explorer::new(Grain::Count)));
        // Fractions are slow to add, so numerators are summed for each denominator.
        let mut sums: BTreeMap<(String, BigUint), BigUint> = BTreeMap::new();
        for branch in 0..Explorer::MOST_BRANCHES {
            let (band, source) =
                self.run(Source::new(Generator::new(0), Mode::Exploring(explorer)), branch == 0)?;
            let Mode::Exploring(returned) = source.mode else { unreachable!("the source was exploring") };
            explorer = returned;
            match band {
                _ if started.elapsed() > TIME_TO_EXPLORE / self.share => break,
                Ok(band) => {
                    let (above, below) = explorer.chance();
                    *sums.entry((band, below)).or_default() += above;
                    if !explorer.advance() {
                        let mut chances: BTreeMap<String, BigRational> = BTreeMap::new();
                        for ((band, below), above) in sums {
                            *chances.entry(band).or_insert_with(Zero::zero) +=
                                BigRational::new(above.into(), below.into());
                        }
                        return Ok(Some(Odds::Exact(chances)));
                    }
                }
                Err(Reason::LookedCloser(grain)) => {
                    (*explorer, sums) = (Explorer::new(grain), BTreeMap::new())
                }
                Err(_) => break,
            }
        }
        Ok(None)
    }

    fn sample(&self) -> Result<Odds, Stop> {
        let (started, mut generator) = (Instant::now(), Generator::new(0));
        let (mut counts, mut samples) = (BTreeMap::new(), 0);
        while samples == 0 || (samples < MOST_SAMPLES && started.elapsed() < TIME_TO_SAMPLE / self.share) {
            let (band, source) = self.run(Source::new(generator, Mode::Sampling), false)?;
            *counts.entry(band.map_err(Stop::Chance)?).or_default() += 1;
            (generator, samples) = (source.generator, samples + 1);
        }
        Ok(Odds::Sampled { counts, samples })
    }

    fn odds(&self) -> Result<Odds, Stop> {
        self.runtime.call::<()>("explore", &[json!(true)])?;
        let odds = self.explore().and_then(|exact| exact.map_or_else(|| self.sample(), Ok));
        self.runtime.call::<()>("explore", &[json!(false)])?;
        odds
    }
}

/// One outcome: its name, its chance as text for programs and as a number, and a note for people.
type Row = (String, String, f64, String);

fn event(subject: &str, heading: &str, rows: Vec<Row>, extra: Value) -> Event {
    let width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
    let mut text = format!("{subject}: {heading}");
    for (name, _, chance, note) in &rows {
        let _ = write!(text, "\n  {name:width$}  {:5.1}%  {note}", 100.0 * chance);
    }
    let outcomes: Map<String, Value> =
        rows.iter().map(|(name, written, ..)| (name.clone(), json!(written))).collect();
    let rows: Vec<_> = rows
        .iter()
        .map(|(name, _, chance, note)| json!({ "outcome": name, "chance": chance, "note": note }))
        .collect();
    Event::new("odds", text).with(json!({ "of": subject, "outcomes": outcomes, "rows": rows })).with(extra)
}

fn exact_row(name: String, chance: &BigRational) -> Row {
    (name, chance.to_string(), chance.to_f64().unwrap_or_default(), chance.to_string())
}

fn describe(line: &str, odds: Odds, order: &[String]) -> Event {
    let (heading, mut rows, extra): (_, Vec<Row>, _) = match odds {
        Odds::Exact(chances) => (
            "exact odds".into(),
            chances.into_iter().map(|(band, chance)| exact_row(band, &chance)).collect(),
            json!({ "exact": true }),
        ),
        Odds::Sampled { counts, samples } => {
            let intervals: BTreeMap<_, _> =
                counts.iter().map(|(band, &count)| (band, wilson_interval(count, samples))).collect();
            let rows = counts.iter().map(|(band, &count)| {
                let (share, (low, high)) = (count as f64 / samples as f64, intervals[band]);
                (
                    band.clone(),
                    format!("{share:.4}"),
                    share,
                    format!("{:.1}% to {:.1}%", 100.0 * low, 100.0 * high),
                )
            });
            let heading =
                format!("too many branches to count, so sampled {samples} times, with 95% intervals");
            (heading, rows.collect(), json!({ "exact": false, "samples": samples, "intervals": intervals }))
        }
    };
    rows.sort_by_key(|row| order.iter().position(|band| *band == row.0).unwrap_or(order.len()));
    event(line, &heading, rows, extra)
}

impl Session {
    pub(super) fn odds(&mut self, line: &str, _: &str) -> Result<(), Refusal> {
        let first_word = line.split_whitespace().next().unwrap_or_default().to_lowercase();
        let is_claimed: bool = self.runtime.call("look.claims", &[json!(first_word)])?;
        if let (Ok(dice), false) = (Expr::parse(line), is_claimed) {
            let odds = dice.odds().map_err(|error| Refusal::bad_command(error.pointed(line)))?;
            let rows = odds.outcomes().map(|(total, chance)| exact_row(total.to_string(), &chance)).collect();
            self.events.push(event(line, "exact odds", rows, json!({ "exact": true, "dice": line })));
            return Ok(());
        }
        if line.is_empty() {
            return self.odds_of_open_moves();
        }
        let no_move = |name: &str| {
            Refusal::bad_command(format!(
                "`{name}` is not a move, so it has no odds. `odds` alone shows the open moves."
            ))
        };
        if !is_claimed && engine::find(first_word.trim_start_matches('/')).is_some() {
            return Err(no_move(&first_word));
        }
        let odds = self.trial(line, 1).odds()?;
        // A plain command may have outcomes too.
        if !odds.has_outcome()
            && let Some(name) = self.inspect::<Option<String>>("look.other_than_move", &[json!(line)])?.0
        {
            return Err(no_move(&name));
        }
        self.events.push(self.describe_odds(line, odds)?);
        Ok(())
    }

    fn trial<'a>(&'a self, line: &'a str, share: u32) -> Trial<'a> {
        Trial { runtime: &self.runtime, snapshot: &self.timeline.now.snapshot, line, share }
    }

    fn describe_odds(&self, line: &str, odds: Odds) -> Result<Event, Stop> {
        Ok(describe(line, odds, &self.runtime.call::<Vec<String>>("look.band_order", &[])?))
    }

    /// A move that is broken or refused says so, and does not keep the others from showing.
    fn odds_of_open_moves(&mut self) -> Result<(), Refusal> {
        let ids: Vec<String> = self.runtime.call("look.move_ids", &[])?;
        let line_if_open = |id: &String| {
            self.inspect::<Option<String>>("look.line_if_open", &[json!(id)]).map(|found| found.0)
        };
        let open: Vec<_> = ids.iter().filter_map(|id| Some((id, line_if_open(id).transpose()?))).collect();
        if open.is_empty() {
            return Err(Refusal::new("not_open", "No move is open now."));
        }
        let share = open.len().min(8) as u32;
        for (id, line) in open {
            let odds = line.and_then(|line| self.describe_odds(&line, self.trial(&line, share).odds()?));
            self.events.push(match odds {
                Ok(event) => event,
                Err(Stop::Refused { message, .. }) => Event::new("aside", format!("{id}: {message}")),
                Err(stop) => {
                    let Refusal { code, message } = stop.into();
                    Event::new("error", format!("{id} has no odds: {message}")).with(json!({ "code": code }))
                }
            });
        }
        Ok(())
    }
}

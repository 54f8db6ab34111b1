//! Decisions from games of a solved game, each with what a player could see and what each choice would cost.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::analysis::best::Best;
use crate::analysis::choices::Spot;
use crate::game::{Action, Game, Listener, Moment, Position, Settings, Stop};

/// Games are played until they have had so many steps, or are so many.
const MOST_STEPS: usize = 2500;
const MOST_GAMES: usize = 1000;
/// Or until so many steps have brought no new case.
const STALE_STEPS: usize = 400;
const LONGEST_GAME: usize = 2000;
const MOST_LINES: usize = 60;
const MOST_FEATURES: usize = 80;
/// A name that has more values than this tells nothing that a few rules could use.
const MOST_NAMES: usize = 12;

pub struct Case {
    pub question: Option<String>,
    facts: Map<String, Value>,
    /// Best first, each with the merit that it gives up.
    pub losses: Vec<(String, f64)>,
}

/// Plays as `choose` says, by a place in a case's `losses`. Returns the cases, and the loss of each game that ended.
pub fn play_games(
    game: &Game,
    settings: &Settings,
    best: &mut Best,
    seeds: &mut impl Iterator<Item = u64>,
    mut choose: impl FnMut(&Case) -> usize,
) -> Result<(Vec<Case>, Vec<Option<f64>>), Stop> {
    let (mut cases, mut losses, mut steps) = (Vec::new(), Vec::new(), 0);
    let (mut seen, mut last_new) = (rustc_hash::FxHashSet::default(), 0);
    for seed in seeds.take(MOST_GAMES) {
        let mut moment = game.start(seed, settings)?;
        let (mut position, mut loss, last_step) = (moment.position(), 0.0, steps + LONGEST_GAME);
        while (moment.state.ending().is_none() || moment.question.is_some()) && steps < last_step {
            steps += 1;
            let spot = Spot {
                position: &position,
                question: moment.question.as_ref().map(|it| (it, moment.digest)),
            };
            let choices = best.look_up(game, spot, steps as u64).unwrap_or_default();
            let mut next = match choices.as_slice() {
                [] => position.then(Action::Bot(Some(best.guide.clone()))),
                [only] => spot.after(&only.command),
                [first, ..] => {
                    let losses = choices
                        .iter()
                        .map(|it| (it.command.clone(), best.goal.signed(first.value - it.value)));
                    let question = moment.question.as_ref().map(|question| question.id.clone());
                    let case = Case {
                        question,
                        facts: facts_at(game, &position, &moment)?,
                        losses: losses.collect(),
                    };
                    let (line, lost) = &case.losses[choose(&case)];
                    let next = spot.after(line);
                    loss += lost;
                    if seen.insert(case.facts.clone()) {
                        last_new = steps;
                    }
                    cases.push(case);
                    next
                }
            };
            match game.play_for(Listener::Nobody, &next, 0) {
                Ok(arrived) => moment = arrived,
                Err(Stop::Refused { .. }) => {
                    (moment.question, moment.state) = (None, next.state.clone());
                    (moment.generator, next.pending) = (game.last_generator(), None);
                }
                Err(stop) => return Err(stop),
            }
            position = if moment.question.is_some() { next } else { moment.position() };
        }
        losses.push(moment.state.ending().map(|_| loss));
        if steps >= MOST_STEPS || steps - last_new >= STALE_STEPS {
            break;
        }
    }
    Ok((cases, losses))
}

/// At a question, the last roll and the last outcome are in sight too, though they may be in no state.
fn facts_at(game: &Game, position: &Position, moment: &Moment) -> Result<Map<String, Value>, Stop> {
    let mut facts = game.facts(&moment.state)?;
    for event in
        moment.question.as_ref().map_or(Ok(Vec::new()), |_| game.play(position, 0).map(|it| it.events))?
    {
        for (kind, field, name) in [("roll", "total", "the roll"), ("outcome", "band", "the outcome")] {
            facts.extend(
                event.data.get(field).filter(|_| event.kind == kind).map(|it| (name.into(), it.clone())),
            );
        }
    }
    Ok(facts)
}

/// A number that can be read off a state.
#[derive(Clone, PartialEq)]
pub struct Feature {
    pub name: String,
    /// If there is one, the number is 1 while the fact is this, and otherwise 0.
    pub is: Option<Value>,
}

impl Feature {
    pub fn of(&self, case: &Case) -> f64 {
        match (case.facts.get(&self.name), &self.is) {
            (fact, Some(wanted)) => f64::from(fact == Some(wanted)),
            (fact, None) => fact.and_then(Value::as_f64).unwrap_or(0.0),
        }
    }
}

/// The cases of one kind of decision, as tables.
pub struct Cases {
    pub count: usize,
    /// Those that are best most often.
    pub lines: Vec<String>,
    /// By case and then by line. One that cannot be typed there loses as much as the worst that can.
    losses: Vec<f64>,
    /// Those that vary, each with its value in every case.
    pub features: Vec<(Feature, Vec<f64>)>,
}

impl Cases {
    pub fn new(cases: Vec<&Case>) -> Self {
        let (mut wins, mut names) =
            (BTreeMap::<&str, usize>::new(), BTreeMap::<&str, Vec<Option<&Value>>>::new());
        for case in &cases {
            *wins.entry(&case.losses[0].0).or_default() += 1;
            for (name, fact) in &case.facts {
                let (known, is) = (names.entry(name).or_default(), Some(fact).filter(|it| !it.is_number()));
                known.extend((known.len() <= MOST_NAMES && !known.contains(&is)).then_some(is));
            }
        }
        let mut wins: Vec<_> = wins.into_iter().collect();
        wins.sort_by_key(|(_, wins)| std::cmp::Reverse(*wins));
        let lines: Vec<String> = wins.into_iter().take(MOST_LINES).map(|(line, _)| line.into()).collect();
        // A choice that ties with the best may never end the game, so it loses a little too.
        let slight =
            1e-6 * cases.iter().flat_map(|case| case.losses.last()).map(|it| it.1).fold(1e-6, f64::max);
        let loss = |case: &Case, line: &String| {
            let at = case.losses.iter().position(|it| it.0 == *line);
            let last = case.losses.len() - 1;
            case.losses[at.unwrap_or(last)].1 + slight * at.map_or(2.0, |at| f64::from(at > 0))
        };
        let losses = cases.iter().flat_map(|case| lines.iter().map(|line| loss(case, line))).collect();
        let features =
            names.into_iter().filter(|(_, known)| known.len() <= MOST_NAMES).flat_map(|(name, known)| {
                let known = known.into_iter().filter(|is| *is != Some(&Value::Bool(false)));
                known.map(move |is| Feature { name: name.into(), is: is.cloned() })
            });
        let features = features.map(|feature| {
            let values: Vec<f64> = cases.iter().map(|case| feature.of(case)).collect();
            (feature, values)
        });
        let features =
            features.filter(|(_, values)| values.iter().any(|it| *it != values[0])).take(MOST_FEATURES);
        Self { count: cases.len(), losses, features: features.collect(), lines }
    }

    /// Adds a case's losses to those of each line so far.
    pub fn add_to(&self, sums: &mut [f64], case: usize) {
        sums.iter_mut().zip(&self.losses[case * self.lines.len()..]).for_each(|(sum, loss)| *sum += loss);
    }
}

/// The line that loses least, and its loss.
pub fn least(sums: impl Iterator<Item = f64>) -> (usize, f64) {
    sums.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

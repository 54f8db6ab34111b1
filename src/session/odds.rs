//! The `odds` command: what was asked, and the answer as events.

use std::collections::BTreeMap;
use std::fmt::Write;

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Refusal, Session, engine, transaction};
use crate::analysis::choices::listed_answers;
use crate::analysis::odds::{Chances, Leaf, Odds, Query};
use crate::chance::{Answer, Queue, wilson_interval};
use crate::game::{Action, Band, Event, Position, Question, Stop};
use crate::primitives::dice::Expr;
use crate::text::{did_you_mean, excerpt, printable};

/// A longer fraction tells a player nothing that its percentage does not.
const LONGEST_FRACTION: usize = 9;
/// How many moves or answers get a whole share of the budget each.
const MOST_SHARES: usize = 8;
const MOST_ANSWERS: usize = 30;

/// `[LINE] [QUESTION=ANSWER]... [--fractions]`.
struct Request<'a> {
    line: &'a str,
    answers: Vec<(String, Answer)>,
    wants_fractions: bool,
}

impl<'a> Request<'a> {
    fn read(typed: &'a str) -> Self {
        let plain = typed.strip_suffix("--fractions").map(str::trim_end);
        let (mut line, mut answers) = (plain.unwrap_or(typed), Vec::new());
        while let Some((rest, id, answer)) = last_answer(line) {
            let answer = if answer == "/skip" { Answer::Skipped } else { Answer::Typed(answer.into()) };
            answers.insert(0, (id.to_lowercase(), answer));
            line = rest;
        }
        Self { line, answers, wants_fractions: plain.is_some() }
    }
}

/// Takes `ID=ANSWER` or `ID="AN ANSWER"` off the end of a line.
fn last_answer(line: &str) -> Option<(&str, &str, &str)> {
    let quoted = line.strip_suffix('"').and_then(|line| line.rsplit_once("=\""));
    let (before, answer) = quoted.or_else(|| line.rsplit_once('=').filter(|(_, it)| !it.contains(' ')))?;
    let (rest, id) = before.rsplit_once(' ').unwrap_or(("", before));
    let is_id =
        id.starts_with(char::is_alphabetic) && id.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    (is_id && !answer.is_empty()).then_some((rest.trim_end(), id, answer))
}

/// One outcome.
#[derive(Serialize)]
struct Row {
    outcome: String,
    /// What players read.
    name: String,
    chance: f64,
    /// The part of `chance` that a question may still change.
    open: f64,
    note: String,
}

/// Each outcome's weight, and the part of it that is open.
fn by_outcome<T: Clone + Zero + std::ops::AddAssign>(leaves: BTreeMap<Leaf, T>) -> BTreeMap<String, (T, T)> {
    let mut outcomes: BTreeMap<String, (T, T)> = BTreeMap::new();
    for (leaf, weight) in leaves {
        let (id, is_open) = match leaf {
            Leaf::Band { id, is_open } => (id, is_open),
            Leaf::AsksFirst => ("(asks first)".into(), false),
            Leaf::NoOutcome => ("(no outcome)".into(), false),
            Leaf::Refused => ("(refused)".into(), false),
        };
        let (whole, open) = outcomes.entry(id).or_insert_with(|| (T::zero(), T::zero()));
        if is_open {
            *open += weight.clone();
        }
        *whole += weight;
    }
    outcomes
}

fn in_words(id: &str) -> String {
    let mut letters = id.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A band's name, unless another has it too.
fn name_of(id: &str, bands: &[Band]) -> String {
    let own = bands.iter().find(|band| band.id == id);
    let own = own.filter(|own| bands.iter().all(|other| other.id == id || other.name != own.name));
    printable(&own.map_or_else(|| in_words(id), |band| band.name.clone())).replace('\n', " ")
}

fn event(subject: &str, heading: &str, rows: &[Row], extra: Value) -> Event {
    let width = rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
    let mut text = format!("{subject}: {heading}");
    for Row { name, chance, note, .. } in rows {
        let _ = write!(text, "\n{}", format!("  {name:width$}  {:5.1}%  {note}", 100.0 * chance).trim_end());
    }
    let open: Vec<_> = rows.iter().filter(|row| row.open > 0.0).map(|row| row.name.as_str()).collect();
    if !open.is_empty() {
        let _ = write!(text, "\nA question may still change: {}.", open.join(", "));
    }
    Event::new("odds", text).with(json!({ "of": subject, "rows": rows })).with(extra)
}

fn exact(
    subject: &str,
    chances: Vec<(String, (BigRational, BigRational))>,
    bands: &[Band],
    wants_fractions: bool,
) -> Event {
    let share = |chance: &BigRational| chance.to_f64().unwrap_or_default();
    let (mut outcomes, mut open_parts, mut rows) = (Map::new(), Map::new(), Vec::new());
    for (outcome, (chance, open)) in chances {
        let fraction = chance.to_string();
        let is_shown = wants_fractions || fraction.len() <= LONGEST_FRACTION;
        let note = if is_shown { fraction.clone() } else { String::new() };
        outcomes.insert(outcome.clone(), fraction.into());
        open_parts.extend((!open.is_zero()).then(|| (outcome.clone(), open.to_string().into())));
        rows.push(Row {
            name: name_of(&outcome, bands),
            outcome,
            chance: share(&chance),
            open: share(&open),
            note,
        });
    }
    event(subject, "exact odds", &rows, json!({ "exact": true, "outcomes": outcomes, "open": open_parts }))
}

fn sampled(subject: &str, counts: Vec<(String, (u64, u64))>, samples: u64, bands: &[Band]) -> Event {
    let (mut outcomes, mut open_parts, mut intervals, mut rows) =
        (Map::new(), Map::new(), Map::new(), Vec::new());
    for (outcome, (count, open)) in counts {
        let ([chance, open], (low, high)) =
            ([count, open].map(|it| it as f64 / samples as f64), wilson_interval(count, samples));
        outcomes.insert(outcome.clone(), format!("{chance:.4}").into());
        open_parts.extend((open > 0.0).then(|| (outcome.clone(), format!("{open:.4}").into())));
        intervals.insert(outcome.clone(), json!([low, high]));
        let note = format!("{:.1}% to {:.1}%", 100.0 * low, 100.0 * high);
        rows.push(Row { name: name_of(&outcome, bands), outcome, chance, open, note });
    }
    let heading = format!("too many branches to count, so sampled {samples} times, with 95% intervals");
    let data = json!({ "exact": false, "outcomes": outcomes, "open": open_parts, "samples": samples, "intervals": intervals });
    event(subject, &heading, &rows, data)
}

fn in_order<T>(outcomes: BTreeMap<String, T>, bands: &[Band]) -> Vec<(String, T)> {
    let mut outcomes: Vec<_> = outcomes.into_iter().collect();
    let place = |id: &str| bands.iter().position(|band| band.id == id).unwrap_or(bands.len());
    outcomes.sort_by_key(|(id, _)| (id.starts_with('('), place(id)));
    outcomes
}

impl Session {
    pub(super) fn odds(&mut self, typed: &str, _: &str) -> Result<(), Refusal> {
        let request = Request::read(typed);
        let whole = typed.trim_end_matches("--fractions").trim_end();
        let first_word = typed.split_whitespace().next().unwrap_or_default().to_lowercase();
        let is_claimed = self.game.claims(&first_word)?;
        let events = match (Expr::parse(whole), &self.scene.waiting) {
            (Ok(dice), waiting) if !is_claimed && (waiting.is_none() || dice.has_dice()) => {
                let odds = dice.odds().map_err(|error| Refusal::bad_command(error.pointed(whole)))?;
                let chances =
                    odds.outcomes().map(|(total, chance)| (total.to_string(), (chance, Zero::zero())));
                vec![exact(whole, chances.collect(), &[], true).with(json!({ "dice": whole }))]
            }
            (_, Some(waiting)) => self.odds_of_answers(&waiting.question, waiting.digest, request)?,
            _ if request.line.is_empty() => self.odds_of_open_moves(&request)?,
            _ if !is_claimed && engine::find(first_word.trim_start_matches('/')).is_some() => {
                return Err(no_move(&first_word));
            }
            _ => self.odds_of_line(whole, &request)?,
        };
        self.events.extend(events);
        Ok(())
    }

    /// Where the game stands, with any half-finished command.
    pub(super) fn position(&self) -> Position {
        transaction::in_game(&self.timeline.now, &self.scene.before, self.config.physical)
    }

    fn query(&self, position: &Position, request: &Request, among: usize) -> Result<Odds, Stop> {
        Query {
            game: &self.game,
            position,
            answers: &request.answers,
            share: among.clamp(1, MOST_SHARES) as u64,
        }
        .odds()
    }

    fn about_to(&self, line: &str) -> Position {
        Position { queue: Queue::default(), ..self.position() }.then(Action::Command(line.into()))
    }

    fn describe_odds(&self, subject: &str, odds: Odds, request: &Request) -> Result<Event, Stop> {
        let bands = self.game.bands()?;
        let event = match odds.chances {
            Chances::Exact(chances) => {
                exact(subject, in_order(by_outcome(chances), &bands), &bands, request.wants_fractions)
            }
            Chances::Sampled { counts, samples } => {
                sampled(subject, in_order(by_outcome(counts), &bands), samples, &bands)
            }
        };
        Ok(event.with(json!({ "questions": odds.waiting })))
    }

    fn odds_of_line(&self, subject: &str, request: &Request) -> Result<Vec<Event>, Refusal> {
        let odds = self.query(&self.about_to(request.line), request, 1)?;
        // A plain command may have outcomes too.
        if !odds.has_outcome()
            && let Some(name) = self.game.other_than_move(&self.scene.state, request.line)?
        {
            return Err(no_move(&name));
        }
        let unasked = odds.unasked.iter().map(|id| {
            Event::new(
                "warning",
                format!("It never asks \"{}\".{}", excerpt(id), did_you_mean(id, &odds.waiting)),
            )
        });
        let advice = odds.waiting.first().filter(|_| !odds.has_outcome()).map(|id| {
            Event::new(
                "aside",
                format!("To see past the question, give its answer: `odds {subject} {id}=ANSWER`."),
            )
        });
        let remarks: Vec<Event> = unasked.chain(advice).collect();
        Ok([self.describe_odds(subject, odds, request)?].into_iter().chain(remarks).collect())
    }

    /// A move that is broken or refused says so, and does not keep the others from showing.
    fn odds_of_open_moves(&self, request: &Request) -> Result<Vec<Event>, Refusal> {
        let line_if_open =
            |id: String| Some((self.game.line_if_open(&self.scene.state, &id).transpose()?, id));
        let open: Vec<_> = self.game.move_ids()?.into_iter().filter_map(line_if_open).collect();
        if open.is_empty() {
            return Err(Refusal::new("not_open", "No move is open now."));
        }
        let among = open.len();
        let odds = |line: String| {
            self.describe_odds(&line, self.query(&self.about_to(&line), request, among)?, request)
        };
        Ok(open
            .into_iter()
            .map(|(line, id)| line.and_then(odds).unwrap_or_else(|stop| instead(&id, stop)))
            .collect())
    }

    /// With a line, or with an answer to this question, that one alone.
    fn odds_of_answers(
        &self,
        question: &Question,
        digest: u32,
        mut request: Request,
    ) -> Result<Vec<Event>, Refusal> {
        let own = request.answers.iter().position(|(id, _)| id.eq_ignore_ascii_case(&question.id));
        let answers = match (request.line, own) {
            ("", Some(own)) => vec![request.answers.remove(own).1],
            ("", None) => listed_answers(question, false, MOST_ANSWERS)
                .into_iter()
                .map(Answer::Typed)
                .chain(question.optional.then_some(Answer::Skipped))
                .collect(),
            ("/skip", _) => vec![Answer::Skipped],
            (line, _) => vec![Answer::Typed(line.into())],
        };
        if answers.is_empty() || answers.contains(&Answer::Skipped) && !question.optional {
            return Err(Refusal::bad_command("Type the answer that you have in mind: /odds ANSWER"));
        }
        let odds = |answer: &Answer| {
            let typed = if let Answer::Typed(typed) = answer { typed } else { "/skip" };
            let odds = self.query(
                &self.position().answering(question, digest, answer.clone()),
                &request,
                answers.len(),
            );
            let event = odds.and_then(|odds| self.describe_odds(typed, odds, &request));
            event.map(|event| event.with(json!({ "answer": typed }))).or_else(|stop| match answers.len() {
                1 => Err(Refusal::from(stop)),
                _ => Ok(instead(typed, stop)),
            })
        };
        answers.iter().map(odds).collect()
    }
}

fn no_move(name: &str) -> Refusal {
    Refusal::bad_command(format!(
        "`{name}` is not a move, so it has no odds. `odds` alone shows the open moves."
    ))
}

/// What stands in a list for one that has no odds.
fn instead(subject: &str, stop: Stop) -> Event {
    match stop {
        Stop::Refused { message, .. } => Event::new("aside", format!("{subject}: {message}")),
        stop => {
            let refusal = Refusal::from(stop);
            Event::new("error", format!("{subject} has no odds: {refusal}"))
                .with(json!({ "code": refusal.code }))
        }
    }
}

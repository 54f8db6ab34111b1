//! Rates the choices at a spot by playing each out with the game's own bot, on chance of the search's own.

use super::budget::{Budget, Meter};
use super::goal::{Goal, Rated};
use super::race::{LONGEST_ROLLOUT, Race, Results, Trial};
use crate::analysis::choices::{Breadth, Choices, LEFT_TO_BOT, SKIP, Spot, command_in};
use crate::chance::Generator;
use crate::game::{Game, GoalKind, Stop};

const MOST_LINES: usize = 48;

/// What is searched among.
pub struct Field {
    pub lines: Vec<String>,
    /// What the guide would do.
    pub favourite: Option<usize>,
}

/// The same words in any order are the same picks.
fn is_same_answer(a: &str, b: &str) -> bool {
    a.split(' ').count() == b.split(' ').count() && a.split(' ').all(|word| b.split(' ').any(|it| it == word))
}

impl Field {
    /// It is empty while it is for the guide to make characters.
    pub fn at(game: &Game, spot: Spot, seed: u64) -> Result<Self, Stop> {
        let state = &spot.position.state;
        let mut lines = match spot.question {
            Some((question, _)) => Choices::of_answers(question, Breadth::Likely).lines,
            None => Choices::of_commands(game, state, Breadth::Likely)?.lines,
        };
        let suggestion = match spot.question {
            Some(asked) => game.suggest_answer(spot.position, asked, seed),
            None if lines.is_empty() => Ok(None),
            None => game.suggest_command(state, seed),
        };
        let suggestion = match suggestion {
            Err(Stop::Failed(error)) if error.is_runaway() => return Err(Stop::Failed(error)),
            // A bot may well fail in a state that its author never met.
            suggestion => suggestion.unwrap_or_default(),
        };
        let suggestion =
            suggestion.or_else(|| lines.iter().any(|line| line == LEFT_TO_BOT).then(|| SKIP.into()));
        lines.retain(|line| line != LEFT_TO_BOT);
        thin_out(&mut lines, spot.question.is_some());
        let favourite = suggestion.map(|line| {
            let is_listed = |it: &String| *it == line || spot.question.is_some() && is_same_answer(it, &line);
            lines.iter().position(is_listed).unwrap_or_else(|| {
                lines.push(line);
                lines.len() - 1
            })
        });
        Ok(Self { lines, favourite })
    }

    pub fn race(
        &self,
        game: &Game,
        spot: Spot,
        race: &Race,
        budget: Budget,
        seed: u64,
    ) -> Result<Results, Stop> {
        let command = |line| if spot.question.is_some() { "/answer" } else { command_in(game, line) };
        let positions: Vec<_> = self.lines.iter().map(|line| (spot.after(line), command(line))).collect();
        let first = Generator::new(seed).bits();
        race.run(positions.len(), &mut Meter::new(game, budget, &mut |_| true), |at, number| {
            let (position, command) = &positions[at];
            let played = game
                .uncounted(|| game.roll_out(position, command, first.wrapping_add(number), LONGEST_ROLLOUT));
            Trial::of(game, race.goal, played)
        })
    }

    /// Best first, without those that the rules refuse, and without a second way to type the same thing.
    pub fn rated(&self, goal: &Goal, results: &Results, name_of: impl Fn(&str) -> &str) -> Vec<Rated> {
        let is_repeat = |at: usize| {
            let twin = results.entrants[at].twin.filter(|_| results.spread(at) > 0.0);
            twin.is_some_and(|twin| name_of(&self.lines[twin]) == name_of(&self.lines[at]))
        };
        let shown = (0..self.lines.len()).filter(|&at| results.is_playable(at) && !is_repeat(at));
        let mut merits: Vec<_> = shown.map(|at| (at, results.merit(at))).collect();
        merits
            .sort_by(|a, b| b.1.total_cmp(&a.1).then((a.0 != results.leader).cmp(&(b.0 != results.leader))));
        let rated = |(at, merit): (usize, f64)| {
            let (value, reach) = (goal.signed(merit), 1.96 * results.spread(at));
            let bound =
                |value: f64| if goal.kind == GoalKind::Ending { value.clamp(0.0, 1.0) } else { value };
            let interval = (reach > 0.0).then(|| (bound(value - reach), bound(value + reach)));
            Rated { command: self.lines[at].clone(), value, interval }
        };
        merits.into_iter().map(rated).collect()
    }
}

/// Keeps an even spread of the longest runs of lines that differ only in their last word, with each run's ends.
fn thin_out(lines: &mut Vec<String>, are_answers: bool) {
    let stem = |line: &str| match are_answers {
        true => String::new(),
        false => line.rsplit_once(' ').map_or(line, |(stem, _)| stem).to_owned(),
    };
    let spread = |run: &[String], most: usize| -> Vec<String> {
        let kept = run.len().min(most);
        (0..kept).map(|at| run[at * (run.len() - 1) / (kept - 1).max(1)].clone()).collect()
    };
    if lines.len() > MOST_LINES {
        let runs: Vec<_> = lines.chunk_by(|a, b| stem(a) == stem(b)).collect();
        let fits = |most: &usize| runs.iter().map(|run| run.len().min(*most)).sum::<usize>() <= MOST_LINES;
        let most = (8..=MOST_LINES).rev().find(fits).unwrap_or(8);
        *lines = spread(&runs.iter().flat_map(|run| spread(run, most)).collect::<Vec<_>>(), 4 * MOST_LINES);
    }
}

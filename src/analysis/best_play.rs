//! What the bot `best` shows about a game: how well it can be played, and which choices that takes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::best::{Best, Decision, Goal, Rated, Sight, Verdict};
use super::choices::command_in;
use super::named::Named;
use super::settings::Playtest;
use super::statistics::{Mean, Part};
use super::strategy::Strategy;
use crate::chance::wilson_interval;
use crate::game::{Game, GoalKind, Stop};

/// A question with more answers than this is one of numbers or words, and no answer to it is a habit.
const MOST_ANSWERS: usize = 16;
const MOST_HABITS: usize = 5000;
/// Other bots play so many games, or fewer if they are long.
const BASELINE_GAMES: u64 = 2000;
const BASELINE_WORK: usize = 8_000_000;
/// The commands in games that do not end, which may all have been refused.
const BASELINE_ENDLESS: u64 = 50_000;

/// How well a goal was met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Attained {
    /// The ending's share, or the metric's mean.
    pub value: f64,
    /// With 95% confidence. Where `value` is solved, both ends are that value.
    pub interval: Option<(f64, f64)>,
    /// How many games it was measured in.
    pub games: u64,
}

/// Adds up the values of a goal.
#[derive(Clone, Default)]
pub struct Scores {
    mean: Mean,
    games: u64,
    endless: u64,
    is_more_than_yes_or_no: bool,
    extremes: Option<(f64, f64)>,
}

impl Scores {
    /// A game that did not end has no value.
    pub fn add(&mut self, value: Option<f64>) {
        self.games += 1;
        let Some(value) = value else { return self.endless += 1 };
        self.is_more_than_yes_or_no |= value != 0.0 && value != 1.0;
        self.mean.add(Part { sum: value, count: 1.0 });
        self.extremes =
            Some(self.extremes.map_or((value, value), |(low, high)| (value.min(low), value.max(high))));
    }

    pub fn attained(&self, goal: &Goal) -> Option<Attained> {
        let least_seen =
            self.extremes.map_or(f64::INFINITY, |(low, high)| goal.signed(low).min(goal.signed(high)));
        let (mut mean, games) = (self.mean.clone(), self.games);
        (0..self.endless)
            .for_each(|_| _ = mean.add(Part { sum: goal.signed(goal.worst(least_seen)), count: 1.0 }));
        let value = mean.value()?;
        let is_share = goal.kind != GoalKind::Moves && !self.is_more_than_yes_or_no;
        let interval = match is_share {
            true => Some(wilson_interval((value * games as f64).round() as u64, games)),
            false => mean.interval().or((games > 1).then_some((value, value))),
        };
        Some(Attained { value, interval, games })
    }
}

/// By question, or none for commands, and then by choice: how often it was one of several, and how often it was taken.
#[derive(Default)]
pub struct Habits(BTreeMap<(Option<String>, String), (u64, u64)>);

impl Habits {
    pub fn note(&mut self, game: &Game, Decision { question, lines }: Decision) {
        let name = |line: &String| match question {
            None => command_in(game, line).to_owned(),
            Some(_) => {
                let mut words: Vec<_> = line.split(' ').collect();
                words.sort_unstable();
                words.join(" ")
            }
        };
        let mut names: Vec<String> = lines.iter().map(name).collect();
        let taken = names.first().cloned();
        names.sort_unstable();
        names.dedup();
        if names.len() > 1 && (question.is_none() || names.len() <= MOST_ANSWERS) {
            for name in names {
                let is_taken = Some(&name) == taken.as_ref();
                self.count((question.clone(), name), (1, is_taken.into()));
            }
        }
    }

    fn count(&mut self, key: (Option<String>, String), (offered, taken): (u64, u64)) {
        if self.0.len() < MOST_HABITS || self.0.contains_key(&key) {
            let counts = self.0.entry(key).or_default();
            *counts = (counts.0 + offered, counts.1 + taken);
        }
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(key, counts)| self.count(key.clone(), *counts));
    }

    fn listed(&self) -> Vec<Habit> {
        let habit = |((question, choice), &(offered, taken)): (&(Option<String>, String), _)| Habit {
            question: question.clone(),
            choice: choice.clone(),
            offered,
            taken,
        };
        let all: Vec<Habit> = self.0.iter().map(habit).collect();
        let groups = all.chunk_by(|a, b| a.question == b.question);
        groups
            .filter(|group| group[0].question.is_none() || group.len() <= MOST_ANSWERS)
            .flatten()
            .cloned()
            .collect()
    }
}

/// How often the best play makes one choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Habit {
    /// The question that it answers. With none, it is a command.
    pub question: Option<String>,
    /// The command's id, or the answer.
    pub choice: String,
    /// How often it was one of several that could be made.
    pub offered: u64,
    /// How often it was made then.
    pub taken: u64,
}

/// What the best play shows. It serializes as the JSON of `sporran solve`.
#[derive(Clone, Debug, Serialize)]
pub struct BestPlay {
    /// What was played for.
    pub goal: Goal,
    /// Whether no player can do better than `value`, and a perfect one does as well.
    pub exact: bool,
    /// By the solution, or else what the search reached.
    #[serde(flatten)]
    pub attained: Attained,
    /// How many states the solution has. A game that was searched has none.
    pub states: Option<usize>,
    /// Why the game was searched and not solved.
    pub too_large: Option<String>,
    /// What it can see, and a player cannot.
    pub sees: Sight,
    /// The game's own bot that made characters, answered free text and played rollouts, or `random`.
    pub guide: String,
    /// The games that the search played out in its head.
    pub rollouts: u64,
    /// The first mistake that stopped one of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<String>,
    /// The opening choices, best first.
    pub choices: Vec<Rated>,
    /// What the guide and the random bot reach.
    pub baselines: Named<Attained>,
    /// Commands first, then each question's answers.
    pub habits: Vec<Habit>,
    /// The solution in a form that a person can use. Only `solve` works it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
}

/// What the games of the bot `best` add up to, beside their scores.
#[derive(Default)]
pub struct Searches {
    pub habits: Habits,
    pub rollouts: u64,
    pub sight: Sight,
    pub mistake: Option<String>,
}

impl Searches {
    pub fn add(&mut self, other: &Self) {
        self.habits.add(&other.habits);
        (self.rollouts, self.sight) = (self.rollouts + other.rollouts, self.sight.with(other.sight));
        self.mistake = self.mistake.take().or_else(|| other.mistake.clone());
    }
}

impl BestPlay {
    pub(super) fn new(
        playtest: &Playtest,
        game: &Game,
        best: &Best,
        reached: Attained,
        found: &Searches,
    ) -> Self {
        let (mut attained, mut states, mut too_large, mut choices) = (reached, None, None, Vec::new());
        match best.verdict.clone() {
            Some(Verdict::Solved { value, states: count, openings }) => {
                (attained.value, attained.interval) = (value, Some((value, value)));
                (states, choices) = (Some(count), openings);
            }
            Some(Verdict::TooLarge(why)) => too_large = Some(why),
            None => {}
        }
        let bots = [best.guide.as_str()].into_iter().chain((best.guide != "random").then_some("random"));
        let baselines =
            bots.filter_map(|bot| Some((bot, baseline(playtest, game, &best.goal, bot).ok()??))).collect();
        let _ = game.follow(&best.guide);
        let sees = best.sight.with(found.sight);
        Self {
            goal: best.goal.clone(),
            exact: states.is_some() && sees.caveat().is_none(),
            attained,
            states,
            too_large,
            sees,
            guide: best.guide.clone(),
            rollouts: found.rollouts,
            mistake: found.mistake.clone(),
            choices,
            baselines,
            habits: found.habits.listed(),
            strategy: None,
        }
    }
}

/// What another bot reaches, on the playtest's seeds and those that would follow them.
fn baseline(playtest: &Playtest, game: &Game, goal: &Goal, bot: &str) -> Result<Option<Attained>, Stop> {
    game.follow(bot)?;
    let (mut scores, mut work) = (Scores::default(), 0);
    for number in 0..BASELINE_GAMES {
        let turns = game.uncounted(|| game.play_quickly(playtest.seed_of(number), playtest.max_moves()))?;
        scores.add(goal.value(game.standing()?));
        work += turns as usize * (4 + game.state()?.size().min(400));
        if work > BASELINE_WORK || scores.endless * playtest.max_moves() > BASELINE_ENDLESS {
            break;
        }
    }
    Ok(scores.attained(goal))
}

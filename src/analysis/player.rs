//! One Lua VM that plays batches of games.

use std::cell::RefCell;
use std::ops::Range;

use super::best::{BEST_BOT, Best, Goal, Turn};
use super::best_play::Searches;
use super::scenario::Scenario;
use super::settings::Playtest;
use crate::game::{Action, Game, Listener, LoadError, Measured, Plan, Sample, Stop, Uses};

/// Sums of squares must stay finite.
const LARGEST_VALUE: f64 = 1e100;
/// The first games are played with their text too, until that has taken this many steps.
const STEPS_SAMPLED: u64 = 400_000;
/// What a sampled game costs beside the steps that are counted.
const STEPS_PER_SAMPLE: u64 = 1000;
/// A sampled game is followed for at most so many commands, or until they have copied so many values.
const MOST_SAMPLED: (u64, u64) = (2000, 1_000_000);

/// The number of moves, and the ending if the game reached one.
pub type Score = (u64, Option<usize>);

pub struct Played {
    pub seed: u64,
    pub score: Result<Score, String>,
    /// By the goal, if there is one and the game ended.
    pub value: Option<f64>,
    samples: Range<usize>,
}

#[derive(Default)]
pub struct Batch {
    games: Vec<Played>,
    samples: Vec<Sample>,
    pub uses: Vec<Uses>,
    /// By table and row.
    pub landings: Vec<Vec<u64>>,
    pub searches: Searches,
}

impl Batch {
    /// Each with its samples. One that failed has none.
    pub fn games(&self) -> impl Iterator<Item = (&Played, &[Sample])> {
        let samples_of =
            |game: &Played| if game.score.is_ok() { &self.samples[game.samples.clone()] } else { &[] };
        self.games.iter().map(move |game| (game, samples_of(game)))
    }
}

pub struct Player {
    pub plan: Plan,
    /// With its bot named.
    pub scenario: Scenario,
    pub game: Game,
    /// The sample showed something that only a game with text does, so every game is played with it.
    pub is_careful: bool,
    pub max_moves: u64,
    pub goal: Option<Goal>,
    /// Plays in place of the game's bot.
    pub best: Option<RefCell<Best>>,
}

impl Player {
    pub fn load(playtest: &Playtest, scenario: &Scenario) -> Result<Self, LoadError> {
        let game = scenario.library.load(&scenario.game)?;
        let is_best = scenario.bot.as_deref() == Some(BEST_BOT) && !game.has_bot(BEST_BOT)?;
        if is_best {
            game.thaw()?;
        }
        Self::new(playtest, scenario, game, is_best)
    }

    pub fn new(
        playtest: &Playtest,
        scenario: &Scenario,
        game: Game,
        is_best: bool,
    ) -> Result<Self, LoadError> {
        let Scenario { settings, aim, .. } = scenario;
        let mut plan = game.prepare(settings, scenario.bot.as_deref().filter(|_| !is_best), &playtest.by)?;
        let (mut goal, mut best) = (None, None);
        if is_best {
            let found = Best::new(&game, &game.uncounted(|| game.start(0, settings))?.state, aim)?;
            plan.other_bots.insert(0, std::mem::replace(&mut plan.bot, BEST_BOT.into()));
            (goal, best) = (Some(found.goal.clone()), Some(RefCell::new(found)));
        } else if aim.goal.is_some() {
            goal = Some(Goal::set(&game, aim)?);
        }
        let scenario = Scenario { bot: Some(plan.bot.clone()), ..scenario.clone() };
        Ok(Self { plan, scenario, game, is_careful: false, max_moves: playtest.max_moves(), goal, best })
    }

    pub fn is_solved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.borrow().is_solved())
    }

    pub fn is_searching(&self) -> bool {
        self.best.is_some() && !self.is_solved()
    }

    /// Plays the first games both ways, to see whether they need care. It returns the seed of one that took
    /// another course with no text, and fails if one is stuck.
    pub fn sample(&mut self, seeds: impl Iterator<Item = u64>) -> Result<Option<u64>, (u64, Stop)> {
        let (game, start) = (&self.game, self.game.steps());
        let end_of = |played: Result<u64, Stop>| played.and_then(|turns| Ok((turns, game.state()?)));
        for (sampled, seed) in (1..).zip(seeds) {
            let size =
                game.start(seed, &self.scenario.settings).map_or(1, |start| 1 + start.state.size() as u64);
            let most = (MOST_SAMPLED.1 / size).clamp(1, MOST_SAMPLED.0).min(self.max_moves);
            match end_of(game.play_carefully(seed, most)) {
                Err(Stop::Failed(error)) if error.is_endless() => return Err((seed, Stop::Failed(error))),
                Err(_) => self.is_careful = true,
                Ok((turns, state)) => {
                    let quick = game.unmetered(|| end_of(game.play_quickly(seed, most)));
                    self.is_careful =
                        !quick.is_ok_and(|quick| quick.0 == turns && quick.1.is_same_as(&state));
                    if self.is_careful {
                        return Ok(Some(seed));
                    }
                }
            }
            if self.is_careful || game.steps() - start + sampled * STEPS_PER_SAMPLE >= STEPS_SAMPLED {
                break;
            }
        }
        Ok(None)
    }

    /// Plays a game for each seed. `may_start` hears of each, and ends the batch early by returning false.
    pub fn play_batch(&self, seeds: &[u64], may_start: &dyn Fn(u64) -> bool) -> Option<Batch> {
        let mut batch = Batch::default();
        for &seed in seeds {
            if !may_start(seed) {
                return None;
            }
            let start = batch.samples.len();
            let score = match &self.best {
                Some(best) => self.play_best(&mut best.borrow_mut(), seed, &mut batch),
                None => self.play(seed, &mut batch.samples),
            };
            let value = |goal: &Goal| Ok(goal.value(self.game.standing()?));
            let (score, value) = match score
                .and_then(|score| Ok((score, self.goal.as_ref().map_or(Ok::<_, Stop>(None), value)?)))
            {
                Ok((score, value)) => (Ok(score), value),
                Err(stop) => (Err(stop.into_error().to_string()), None),
            };
            batch.games.push(Played { seed, score, value, samples: start..batch.samples.len() });
        }
        batch.landings = self.game.take_landings();
        match self.game.take_uses() {
            Ok(uses) => batch.uses = uses,
            Err(stop) => {
                let message = stop.into_error().to_string();
                batch.games.iter_mut().for_each(|game| game.score = Err(message.clone()));
            }
        }
        Some(batch)
    }

    /// Plays as `auto all best` does.
    fn play_best(&self, best: &mut Best, seed: u64, batch: &mut Batch) -> Result<Score, Stop> {
        let (game, mut turns) = (&self.game, 0);
        let (mut position, has_tables) =
            (game.start(seed, &self.scenario.settings)?.position(), !game.tables().tables().is_empty());
        for _ in 0..self.max_moves {
            if position.state.ending().is_some() {
                break;
            }
            let Turn { position: given, end, decisions } = match best.take_turn(game, &position) {
                Err(stop) if stop.is_rule_refusal() => {
                    position.generator = game.last_generator();
                    continue;
                }
                turn => turn?,
            };
            // It has run once for each question, so the rows that it rolls are counted in a run of their own.
            if has_tables {
                game.play_for(Listener::Nobody, &given, 0)?;
            }
            let named =
                if let Some(Action::Command(line)) = given.action() { line.split_once(' ') } else { None };
            turns += 1;
            game.note_turn(turns, named.map(|(first, _)| first).or(position.state.actor()))?;
            decisions.into_iter().for_each(|decision| batch.searches.habits.note(game, decision));
            position = end.position();
        }
        let (rollouts, mistake) = (std::mem::take(&mut best.rollouts), best.mistake.take());
        batch.searches.add(&Searches { rollouts, mistake, sight: best.sight, ..Searches::default() });
        game.take_up_notes(&position.state)?;
        self.score(turns, &mut batch.samples)
    }

    fn play(&self, seed: u64, samples: &mut Vec<Sample>) -> Result<Score, Stop> {
        if self.is_careful {
            return self.play_carefully(seed, samples);
        }
        let game = &self.game;
        match game.unmetered(|| {
            game.play_quickly(seed, self.max_moves).and_then(|turns| game.check_state().map(|()| turns))
        }) {
            Ok(turns) => game.unmetered(|| self.score(turns, samples)),
            // A mistake is told as play tells it.
            Err(_) => game.uncounted(|| self.play_carefully(seed, samples)),
        }
    }

    pub fn play_carefully(&self, seed: u64, samples: &mut Vec<Sample>) -> Result<Score, Stop> {
        self.score(self.game.play_carefully(seed, self.max_moves)?, samples)
    }

    fn score(&self, turns: u64, samples: &mut Vec<Sample>) -> Result<Score, Stop> {
        let start = samples.len();
        let score = self.game.measure(turns, samples)?;
        let is_huge = |sample: &&Sample| matches!(sample.value, Measured::Number(number) if number.abs() > LARGEST_VALUE);
        match samples[start..].iter().find(is_huge).and_then(|sample| self.plan.metrics.get(sample.measure)) {
            Some(metric) => Err(Stop::failed(format!(
                "The metric {} went beyond {LARGEST_VALUE:e}, which cannot be counted.",
                metric.id
            ))),
            None => Ok(score),
        }
    }
}

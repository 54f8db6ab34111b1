//! One Lua VM that plays batches of games.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{MOST_MOVES, Playtest, Scenario};
use crate::chance::{Generator, Mode, Source};
use crate::game::{LoadError, Stop};
use crate::lua::{Measured, Purpose, Runtime, Sample, Scorer};
use crate::session::reserve_commands;

/// Sums of squares must stay finite.
const LARGEST_VALUE: f64 = 1e100;

/// What the game declares. Endings, commands and measures are known by their places here.
#[derive(Clone, Deserialize)]
pub struct Plan {
    pub bot: String,
    pub other_bots: Vec<String>,
    pub endings: Vec<String>,
    pub commands: Vec<Command>,
    pub metrics: Vec<Measure>,
    pub splits: Vec<Measure>,
    pub all_splits: Vec<String>,
    #[serde(skip)]
    pub bands: Vec<String>,
    /// The rows that mods wrote or changed, by table and row. Only the players that reports are made from know.
    #[serde(skip)]
    pub own_rows: BTreeSet<(usize, usize)>,
}

impl Plan {
    pub fn has_command(&self, id: &str) -> bool {
        self.commands.iter().any(|command| command.id == id)
    }
}

#[derive(Clone, Deserialize)]
pub struct Command {
    pub id: String,
    pub is_move: bool,
}

#[derive(Clone, Deserialize)]
pub struct Measure {
    pub id: String,
    pub help: Option<String>,
}

/// The number of moves, and the ending if the game reached one.
pub type Score = (u64, Option<usize>);

pub struct Game {
    pub seed: u64,
    pub score: Result<Score, String>,
    samples: Range<usize>,
}

#[derive(Default)]
pub struct Batch {
    games: Vec<Game>,
    samples: Vec<Sample>,
    pub uses: Vec<Uses>,
    /// By table and row.
    pub landings: Vec<Vec<u64>>,
}

impl Batch {
    /// Each with its samples. One that failed has none.
    pub fn games(&self) -> impl Iterator<Item = (&Game, &[Sample])> {
        let samples_of =
            |game: &Game| if game.score.is_ok() { &self.samples[game.samples.clone()] } else { &[] };
        self.games.iter().map(move |game| (game, samples_of(game)))
    }
}

/// The commands given by all who share one value of every split.
#[derive(Deserialize)]
pub struct Uses {
    /// One for each split: a name, a number, or false for none.
    pub values: Vec<Value>,
    /// A command's number from 1, the band that it ended in or "", and how often. Lua lists them in any order.
    pub uses: BTreeSet<(usize, String, u64)>,
}

pub struct Player {
    pub plan: Plan,
    /// With its bot named.
    pub scenario: Scenario,
    pub runtime: Runtime,
    play: Scorer,
    finish: Scorer,
    max_moves: u64,
}

impl Player {
    pub fn load(playtest: &Playtest, scenario: &Scenario, purpose: Purpose) -> Result<Self, LoadError> {
        let is_reported = matches!(purpose, Purpose::Play);
        let runtime = Runtime::load(&scenario.library, Some(&scenario.game), purpose)?;
        reserve_commands(&runtime);
        let max_moves = playtest.max_moves.min(MOST_MOVES);
        let by: Map<String, Value> = playtest.by.iter().map(|split| (split.clone(), json!(true))).collect();
        let by = Some(by).filter(|by| !by.is_empty());
        let args = [json!(scenario.settings), json!(scenario.bot), json!(max_moves), json!(by)];
        let mut plan: Plan = runtime.call("playtest.prepare", &args)?;
        plan.bands = runtime.call("look.band_order", &[])?;
        if is_reported {
            plan.own_rows = runtime.call("survey.own_rows", &[])?;
        }
        let (play, finish) = (runtime.scorer("playtest.play")?, runtime.scorer("playtest.finish")?);
        let scenario = Scenario { bot: Some(plan.bot.clone()), ..scenario.clone() };
        Ok(Self { plan, scenario, runtime, play, finish, max_moves })
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.runtime.take_warnings()
    }

    /// Plays a game for each seed. `may_start` hears of each, and ends the batch early by returning false.
    pub fn play_batch(&self, seeds: &[u64], may_start: &dyn Fn(u64) -> bool) -> Option<Batch> {
        // A pass that finds games which need care is played again, so that nothing is counted twice.
        let mut needs_care = vec![false; seeds.len()];
        loop {
            let (mut batch, mut samples, mut is_sound) = (Batch::default(), Vec::new(), true);
            for (&seed, needs_care) in seeds.iter().zip(&mut needs_care) {
                if !may_start(seed) {
                    return None;
                }
                let score = if *needs_care {
                    self.play_carefully(seed, &mut samples)
                } else {
                    self.reseed(seed);
                    self.score(&self.play, &mut samples)
                };
                if !*needs_care && score.as_ref().is_err_and(is_rule_refusal) {
                    (*needs_care, is_sound) = (true, false);
                }
                let start = batch.samples.len();
                batch.samples.append(&mut samples);
                let score = score.map_err(|stop| stop.into_error().to_string());
                batch.games.push(Game { seed, score, samples: start..batch.samples.len() });
            }
            batch.landings = self.runtime.take_landings();
            match self.runtime.call("playtest.take_uses", &[]) {
                Ok(uses) if is_sound => return Some(Batch { uses, ..batch }),
                Ok(_) => {}
                // A rule assigned to a local outside itself. Careful play finds the games in which it did.
                Err(_) if needs_care.contains(&false) => needs_care.fill(true),
                Err(stop) => {
                    let message = stop.into_error().to_string();
                    batch.games.iter_mut().for_each(|game| game.score = Err(message.clone()));
                    return Some(batch);
                }
            }
        }
    }

    /// Plays one command at a time as the REPL's `auto` does, and takes back those that a rule refuses.
    pub fn play_carefully(&self, seed: u64, samples: &mut Vec<Sample>) -> Result<Score, Stop> {
        self.reseed(seed);
        self.runtime.call::<()>("playtest.start", &[])?;
        for _ in 0..self.max_moves {
            let before = self.runtime.capture()?;
            match self.runtime.call("playtest.step", &[]) {
                Ok(true) => break,
                Ok(false) => {}
                Err(stop) if is_rule_refusal(&stop) => self.runtime.restore(&before)?,
                Err(stop) => return Err(stop),
            }
        }
        let score = self.score(&self.finish, samples);
        // Metrics and splits may not assign to an outer local either.
        self.runtime.call::<()>("reset_locals", &[json!(score.is_ok())]).and(score)
    }

    fn score(&self, scorer: &Scorer, samples: &mut Vec<Sample>) -> Result<Score, Stop> {
        let score = self.runtime.score(scorer, samples)?;
        let is_huge = |sample: &&Sample| matches!(sample.value, Measured::Number(number) if number.abs() > LARGEST_VALUE);
        let Some(metric) =
            samples.iter().find(is_huge).and_then(|sample| self.plan.metrics.get(sample.measure))
        else {
            return Ok(score);
        };
        Err(Stop::failed(format!(
            "The metric {} went beyond {LARGEST_VALUE:e}, which cannot be counted.",
            metric.id
        )))
    }

    fn reseed(&self, seed: u64) {
        self.runtime.forget_game();
        self.runtime.swap_source(Source::new(Generator::new(seed), Mode::Sampling));
    }
}

fn is_rule_refusal(stop: &Stop) -> bool {
    matches!(stop, Stop::Refused { code, .. } if code == "refused")
}

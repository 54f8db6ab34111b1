//! Finds the value of an option at which a goal meets a target. A few games across the range show where the curve
//! crosses it, and most are then spent near there.

use std::collections::BTreeMap;

use serde::Serialize;

use super::best::{BEST_BOT, Goal};
use super::best_play::Attained;
use super::distribution::number_key;
use super::numbers::round_step;
use super::report::Reached;
use super::scenario::Scenario;
use super::settings::{Error, Observer, Playtest};
use crate::game::{GoalKind, LoadError};

/// A setting gets this part of the games at first, and four times as many whenever that is too few to tell.
const FIRST_SHARE: u64 = 16;
const FEWEST_GAMES: u64 = 12;
/// An option that takes fractions is tried in about so many steps.
const FINE_STEPS: f64 = 200.0;

/// What to change, and what to aim at. The goal is the scenario's.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// A numeric option.
    pub option: String,
    /// Its lowest value and its highest.
    pub range: (f64, f64),
    /// The ending's share or the metric's mean.
    pub target: f64,
}

/// What tuning found. It serializes as the JSON of `sporran tune`.
#[derive(Clone, Debug, Serialize)]
pub struct Tuned {
    /// The game's id.
    pub game: String,
    /// The bot that played.
    pub bot: String,
    /// What was measured.
    pub goal: Goal,
    /// What it should come to.
    pub target: f64,
    /// The setting that comes closest.
    #[serde(flatten)]
    pub closest: Tried,
    /// Whether the target lies between what the settings give.
    pub reached: bool,
    /// Whether it was stopped before it had finished.
    pub interrupted: bool,
    /// The playtests' seed.
    pub seed: u64,
    /// Every setting that was tried, from the lowest.
    pub tried: Vec<Tried>,
}

/// One value of the option, and what came of it.
#[derive(Clone, Debug, Serialize)]
pub struct Tried {
    /// The option with its value.
    pub settings: BTreeMap<String, serde_json::Number>,
    /// The goal there.
    #[serde(flatten)]
    pub attained: Attained,
    /// Whether that comes from a solution.
    pub solved: bool,
}

impl Tried {
    /// The option, and its value.
    pub fn setting(&self) -> (&str, f64) {
        self.settings.first_key_value().map_or(("", 0.0), |(id, value)| (id, value.as_f64().unwrap_or(0.0)))
    }
}

struct Tuner<'a> {
    playtest: &'a Playtest,
    scenario: &'a Scenario,
    tuning: &'a Tuning,
    observer: &'a mut dyn Observer,
    step: f64,
    /// By the number of steps above the lowest value, each with whether more games are allowed.
    tried: BTreeMap<u64, (Tried, bool)>,
    played: Option<(String, Goal)>,
}

/// Why tuning ends early.
enum Halt {
    Interrupted,
    Failed(Error),
}

impl Playtest {
    /// No setting gets more than this playtest's games, and all are played on its seeds.
    pub fn tune(
        &self,
        scenario: &Scenario,
        tuning: &Tuning,
        observer: &mut dyn Observer,
    ) -> Result<Tuned, Error> {
        let (low, high) = tuning.range;
        let game = scenario.library.load(&scenario.game)?;
        let start =
            |value: f64| game.start(0, &scenario.with_option(&tuning.option, &number_key(value)).settings);
        [low, high].into_iter().try_for_each(|value| start(value).map(drop)).map_err(LoadError::from)?;
        let fine = round_step((high - low) / FINE_STEPS);
        let step = if fine < 1.0 && start(low + fine).is_ok() { fine } else { 1.0 };
        let mut tuner =
            Tuner { playtest: self, scenario, tuning, observer, step, tried: BTreeMap::new(), played: None };
        let interrupted = match tuner.search(((high - low) / step).ceil() as u64) {
            Err(Halt::Failed(error)) => return Err(error),
            result => result.is_err(),
        };
        let stopped = || LoadError::from("Stopped before any setting was measured.".to_owned());
        let ((bot, goal), closest) = tuner.played.take().zip(tuner.closest()).ok_or_else(stopped)?;
        let closest = tuner.tried[&closest].0.clone();
        let tried: Vec<Tried> = tuner.tried.into_values().map(|(tried, _)| tried).collect();
        let ends =
            || tried.iter().map(|it| it.attained.interval.unwrap_or((it.attained.value, it.attained.value)));
        let reached =
            ends().any(|ends| ends.0 <= tuning.target) && ends().any(|ends| ends.1 >= tuning.target);
        let (game, target, seed) = (scenario.game.clone(), tuning.target, self.seed);
        Ok(Tuned { game, bot, goal, target, closest, reached, interrupted, seed, tried })
    }
}

impl Tuner<'_> {
    fn search(&mut self, last: u64) -> Result<(), Halt> {
        self.measure(0)?;
        let (first, _) = &self.tried[&0];
        let is_slow = first.solved || self.played.as_ref().is_some_and(|(bot, _)| bot == BEST_BOT);
        let parts = if is_slow { 4 } else { 8 };
        for at in (1..=parts).map(|part| (u128::from(last) * part / parts) as u64) {
            if !self.tried.contains_key(&at) {
                self.measure(at)?;
            }
        }
        while let Some(at) = self.next() {
            self.measure(at)?;
        }
        Ok(())
    }

    /// How far a setting is above the target.
    fn excess(&self, at: u64) -> f64 {
        self.tried[&at].0.attained.value - self.tuning.target
    }

    fn closest(&self) -> Option<u64> {
        self.tried.keys().copied().min_by(|&a, &b| self.excess(a).abs().total_cmp(&self.excess(b).abs()))
    }

    /// The setting that the next games tell the most about: one of two between which the curve crosses the target,
    /// while it may be on the wrong side, or else one between them.
    fn next(&self) -> Option<u64> {
        let may_grow = |at: &u64| self.tried[at].1;
        let is_unsure = |at: &u64| {
            self.tried[at]
                .0
                .attained
                .interval
                .is_none_or(|(low, high)| (low..=high).contains(&self.tuning.target))
        };
        let places: Vec<u64> = self.tried.keys().copied().collect();
        let closest = self.closest()?;
        let crossings = places.windows(2).filter(|pair| self.excess(pair[0]) * self.excess(pair[1]) < 0.0);
        let nearness = |pair: &[u64]| self.excess(pair[0]).abs().min(self.excess(pair[1]).abs());
        if let Some(&[low, high]) = crossings.min_by(|a, b| nearness(a).total_cmp(&nearness(b))) {
            if let Some(end) =
                [low, high].into_iter().find(|at| may_grow(at) && (is_unsure(at) || high - low == 1))
            {
                return Some(end);
            }
            // Once both ends are as near as the games can tell, nothing between them can be shown to be nearer.
            if high - low > 1 && !(is_unsure(&low) && is_unsure(&high)) {
                let along = (self.excess(low) / (self.excess(low) - self.excess(high))).clamp(0.1, 0.9);
                return Some((low + (along * (high - low) as f64).round() as u64).clamp(low + 1, high - 1));
            }
        } else if self.excess(closest) != 0.0 {
            // The curve may turn between the settings that were tried, so the closest is hemmed in.
            let at = places.binary_search(&closest).ok()?;
            let sides = [at.checked_sub(1), Some(at + 1)].map(|at| at.and_then(|at| places.get(at)).copied());
            let is_turn =
                sides.iter().all(|side| side.is_some_and(|side| self.excess(side) != self.excess(closest)));
            let widest = sides.into_iter().flatten().max_by_key(|side| side.abs_diff(closest));
            if let Some(side) =
                widest.filter(|side| is_turn && side.abs_diff(closest) > 1 && places.len() < 24)
            {
                return Some(side.midpoint(closest));
            }
        }
        Some(closest).filter(may_grow)
    }

    /// Plays a setting, with more games than it had before.
    fn measure(&mut self, at: u64) -> Result<(), Halt> {
        let Tuning { option, range: (low, high), target } = self.tuning;
        let value = number_key(((low + at as f64 * self.step).min(*high) * 1e9).round() / 1e9);
        let before = self.tried.get(&at).map(|(tried, _)| tried.attained.games);
        let share =
            |most: u64| before.map_or((most / FIRST_SHARE).max(FEWEST_GAMES), |games| 4 * games).min(most);
        let (games, searched_games) = (share(self.playtest.games), self.playtest.searched_games.map(share));
        let playtest = Playtest { games, searched_games, solved_games: Some(0), ..self.playtest.clone() };
        self.observer.setting(&format!("{option}={value}"));
        let report =
            playtest.run(&self.scenario.with_option(option, &value), self.observer).map_err(Halt::Failed)?;
        let fail = |message: String| Halt::Failed(LoadError::from(message).into());
        if report.interrupted {
            return Err(Halt::Interrupted);
        } else if let Some(error) = report.callouts.first().filter(|_| report.summary.failed > 0) {
            let replay = error.replay.as_deref().unwrap_or_default();
            return Err(fail(format!("With {option}={value}, {}\nReplay: {replay}", error.text)));
        }
        let Reached { goal, attained: measured } =
            report.goal.ok_or_else(|| fail("Tuning needs a goal.".into()))?;
        if goal.kind == GoalKind::Ending && !(0.0..=1.0).contains(target) {
            return Err(fail(format!(
                "{} is an ending, so its target is a share, such as 50% or 0.5.",
                goal.id
            )));
        }
        let solved = report.best.as_ref().is_some_and(|best| best.states.is_some());
        let most =
            self.playtest.searched_games.filter(|_| report.best.is_some()).unwrap_or(self.playtest.games);
        let settings = [(option.clone(), value.parse().unwrap_or(0.into()))].into();
        self.tried
            .insert(at, (Tried { settings, attained: measured, solved }, !solved && measured.games < most));
        self.played = Some((report.bot, goal));
        Ok(())
    }
}

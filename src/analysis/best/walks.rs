//! Random walks through a game, which show early that it is too large to solve.

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Budget, Meter, Obstacle, work_of_run};
use super::goal::Sight;
use crate::analysis::choices::{Breadth, Choices, Spot, as_answer};
use crate::chance::{Generator, Mode, Queue, Source};
use crate::game::{Action, Game, Position, State, Stop};

const LONGEST_WALK: usize = 40;
/// A walk tries so often for a command that does not end it, since the many states lie deep.
const TRIES: usize = 3;
const FEWEST_WALKS: usize = 5;
const MOST_QUESTIONS: usize = 100;
/// A state is run at least so often when it is solved, and takes at least so much room.
const LEAST_RUNS: u64 = 4;
const LEAST_BYTES: usize = 130;
/// Once this many walks have ended where another did, more of them would change little.
const ENOUGH_REPEATS: usize = 20;

pub struct Walker<'a> {
    pub game: &'a Game,
    pub guide: &'a str,
    pub generator: Generator,
    pub sight: Sight,
}

impl Walker<'_> {
    /// The states of one walk from a spot, or from the start of a game.
    pub fn walk(&mut self, from: Option<Spot>, meter: &mut Meter) -> Result<Vec<State>, Obstacle> {
        let mut states = Vec::from_iter(match from {
            Some(Spot { position, question: None }) => Some(position.state.clone()),
            Some(spot @ Spot { question: Some((question, _)), .. }) => {
                let line = self.any(Choices::of_answers(question, Breadth::Likely));
                line.map_or(Ok(None), |line| self.run(Some(&spot.after(&line)), meter))?
            }
            None => self.run(None, meter)?,
        });
        let mut failures = 0;
        while let Some(state) =
            states.last().filter(|_| failures < TRIES && states.len() < LONGEST_WALK).cloned()
        {
            let line = self.any(Choices::of_commands(self.game, &state, Breadth::Likely)?);
            let position =
                Position { state, generator: Generator::new(0), queue: Queue::default(), pending: None };
            let action = line.map_or_else(|| Action::Bot(Some(self.guide.into())), Action::Command);
            let next = self.run(Some(&position.then(action)), meter)?;
            failures = if next.is_some() { 0 } else { failures + 1 };
            states.extend(next);
        }
        Ok(states)
    }

    fn any(&mut self, Choices { mut lines, .. }: Choices) -> Option<String> {
        (!lines.is_empty()).then(|| lines.swap_remove(self.generator.pick(lines.len() as u64) as usize))
    }

    /// The state after an action and any answers to it, unless it ends the game or is refused.
    fn run(&mut self, position: Option<&Position>, meter: &mut Meter) -> Result<Option<State>, Obstacle> {
        let (seed, mut answers) = (self.generator.bits(), Vec::new());
        while answers.len() < MOST_QUESTIONS {
            meter.spend(position.map_or(100, |position| 2 * work_of_run(&position.state)))?;
            let mut future = Source::new(Generator::new(seed), Mode::Sampling);
            future.answers.clone_from(&answers);
            let (result, _) = self.game.step(position, future);
            self.sight.note(self.game, &result);
            match result {
                Ok(standing) if standing.score.is_none() => return Ok(Some(self.game.state()?)),
                Err(Stop::Asks(question)) => {
                    match self.any(Choices::of_answers(&question, Breadth::Likely)) {
                        Some(line) => answers.push((question.id, as_answer(&line))),
                        None => break,
                    }
                }
                Err(Stop::Refused { ref code, .. }) if code != "bad_goal" => break,
                Err(stop) => return Err(stop.into()),
                Ok(_) => break,
            }
        }
        Ok(None)
    }

    /// Fails if the states are sure to be more than the budget allows. Where nearly all that walks come to are met
    /// only once, far more have yet to be met: Chao's estimate is a lower bound, however the walks are biased.
    pub fn check_size(&mut self, from: Option<Spot>, meter: &mut Meter) -> Result<(), Obstacle> {
        const MARGIN: f64 = 2.0;
        // Early states are few, and hide how many the later ones are. So the last of each walk are also counted alone.
        let (mut later, mut last) = (Census::default(), Census::default());
        for walks in 1.. {
            let first_step = self.game.steps();
            let states = self.walk(from, meter)?;
            later.add(&states[states.len() / 2..]);
            last.add(&states[states.len().saturating_sub(1)..]);
            let steps_each = (self.game.steps() - first_step) / (states.len() + TRIES) as u64;
            let work_each = LEAST_RUNS * states.last().map_or(1, work_of_run) as u64;
            let Budget { work, steps, bytes } = meter.budget;
            let most = (work / work_each).min(steps / steps_each.max(1)).min((bytes / LEAST_BYTES) as u64);
            let least = later.least_states().max(last.least_states()) / MARGIN;
            if least > most as f64 && walks >= FEWEST_WALKS {
                return Err(Obstacle::ManyStates(least));
            }
            if last.repeats.min(later.repeats / 2) >= ENOUGH_REPEATS
                || last.meetings.is_empty() && walks > 20
                || meter.used() > 0.05
            {
                break;
            }
        }
        Ok(())
    }
}

/// How often states have been met.
#[derive(Default)]
struct Census {
    meetings: FxHashMap<u64, usize>,
    /// How many were met once, and twice.
    rare: [usize; 2],
    repeats: usize,
}

impl Census {
    /// A walk counts once for each of its states.
    fn add(&mut self, states: &[State]) {
        let hash = |state: &State| {
            let mut key = Vec::new();
            state.write_key(false, &mut key);
            xxhash_rust::xxh3::xxh3_64(&key)
        };
        for hash in states.iter().map(hash).collect::<FxHashSet<_>>() {
            let times = self.meetings.entry(hash).or_default();
            *times += 1;
            self.repeats += usize::from(*times > 1);
            self.rare.get_mut(*times - 1).into_iter().for_each(|count| *count += 1);
            self.rare.get_mut(times.wrapping_sub(2)).into_iter().for_each(|count| *count -= 1);
        }
    }

    /// Walks that have met once often meet again, so pairs come in bunches, and one bunch is allowed for.
    fn least_states(&self) -> f64 {
        (self.rare[0] as f64).powi(2) / (2.0 * (self.rare[1] + 5) as f64)
    }
}

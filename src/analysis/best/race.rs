//! Finds the best of several things by playing each on the same seeds, and dropping those that fall behind.

use super::budget::Meter;
use super::goal::Goal;
use crate::game::{Game, Stop};

/// A rollout that has not ended after so many commands counts as endless.
pub const LONGEST_ROLLOUT: u64 = 2000;
/// A gain of less than this part of the spread of games is not worth more rollouts.
const SLIGHT: f64 = 0.01;
/// Past this many fields, a larger state makes a command no slower, since it is not copied.
const LARGE_STATE: usize = 400;

/// One game that was played out.
pub struct Trial {
    /// None for a game that did not end.
    merit: Option<f64>,
    turns: u64,
}

impl Trial {
    /// Scores the game that has just been played.
    pub fn of(game: &Game, goal: &Goal, played: Result<u64, Stop>) -> Result<Self, Stop> {
        let turns = played?;
        Ok(Self { merit: goal.value(game.standing()?).map(|value| goal.signed(value)), turns })
    }
}

#[derive(Clone, Default)]
pub struct Entrant {
    /// By seed. A game that did not end has no number.
    merits: Vec<f64>,
    turns: u64,
    failures: usize,
    /// An earlier entrant that it has never differed from.
    pub twin: Option<usize>,
}

pub struct Race<'a> {
    pub goal: &'a Goal,
    /// It stands unless another is better by a standard error.
    pub favourite: Option<usize>,
    /// Every entrant is played at least this often, if the budget allows, and none more than the second figure.
    pub seeds: (usize, usize),
    /// An entrant is dropped once it is so many standard errors from being worth a change of leader.
    pub doubt: f64,
    /// How many may run to the end.
    pub finalists: usize,
    /// Of the state that games are played from.
    pub size: usize,
}

pub struct Results {
    pub entrants: Vec<Entrant>,
    worst: f64,
    /// The first that stopped a game, unless it was a refusal.
    pub mistake: Option<Stop>,
    pub leader: usize,
}

impl Race<'_> {
    /// `play` takes an entrant and the number of a seed.
    pub fn run(
        &self,
        count: usize,
        meter: &mut Meter,
        mut play: impl FnMut(usize, u64) -> Result<Trial, Stop>,
    ) -> Result<Results, Stop> {
        let entrants = vec![Entrant::default(); count];
        let mut results =
            Results { entrants, worst: 0.0, mistake: None, leader: self.favourite.unwrap_or(0) };
        let mut running: Vec<usize> = (0..count).collect();
        running.sort_by_key(|&at| Some(at) != self.favourite);
        let (mut least_seen, mut checkpoint) = (f64::INFINITY, 4);
        for seed in 1..=self.seeds.1 {
            let mut is_spent = false;
            for &at in &running {
                let entrant = &mut results.entrants[at];
                let Trial { merit, turns } = match play(at, seed as u64) {
                    Ok(trial) => trial,
                    Err(Stop::Failed(error)) if error.is_runaway() => return Err(Stop::Failed(error)),
                    Err(stop) if matches!(&stop, Stop::Refused { code, .. } if code == "bad_goal") => {
                        return Err(stop);
                    }
                    Err(stop) => {
                        entrant.failures += 1;
                        results.mistake = results.mistake.or(matches!(stop, Stop::Failed(_)).then_some(stop));
                        Trial { merit: None, turns: 0 }
                    }
                };
                entrant.merits.push(merit.unwrap_or(f64::NAN));
                (entrant.turns, least_seen) =
                    (entrant.turns + turns, least_seen.min(merit.unwrap_or(least_seen)));
                is_spent = meter
                    .spend((turns as usize + 1) * (4 + self.size.min(LARGE_STATE)) + 3 * self.size)
                    .is_err();
                if meter.used() > 2.0 {
                    break;
                }
            }
            if is_spent || seed == checkpoint || seed == self.seeds.1 {
                (results.worst, checkpoint) = (self.goal.worst(least_seen), seed + seed / 3);
                running.retain(|&at| results.entrants[at].merits.len() == seed);
                self.thin(&mut results, &mut running, seed, meter.used());
                if is_spent || running.len() < 2 && seed >= self.seeds.0 {
                    break;
                }
            }
        }
        Ok(results)
    }

    /// Finds the leader, and drops those that are clearly behind it, twins, and the last few as the budget runs out.
    fn thin(&self, results: &mut Results, running: &mut Vec<usize>, seeds: usize, used: f64) {
        const SEEDS_FOR_TWINS: usize = 12;
        const SEEDS_FOR_NO_DIFFERENCE: usize = 150;
        let rank = |at: usize| {
            let entrant = &results.entrants[at];
            (entrant.failures == seeds, -results.mean(at), Some(at) != self.favourite, entrant.turns)
        };
        let mut ranks: Vec<_> = running.iter().map(|&at| (rank(at), at)).collect();
        ranks.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        *running = ranks.into_iter().map(|(_, at)| at).collect();
        let Some(&leader) = running.first() else { return };
        results.leader = leader;
        let room = (results.entrants.len() as f64 * (1.0 - used).max(0.0).powi(3)).ceil() as usize;
        let mut kept = vec![leader];
        for &at in &running[1..] {
            let (turns, has_varied) = (results.entrants[at].turns, results.spread(at) > 0.0);
            let is_same = |&other: &usize| {
                let is_sure = seeds >= SEEDS_FOR_NO_DIFFERENCE
                    || has_varied && seeds >= SEEDS_FOR_TWINS && results.entrants[other].turns == turns;
                is_sure && results.lead(other, at) == (0.0, 0.0)
            };
            let twin = kept.iter().copied().find(is_same);
            let (lead, error) = results.lead(leader, at);
            // Games that have hardly differed yet may still do so.
            let spread = results.spread(leader) * (seeds as f64).sqrt();
            let error = error + spread / seeds as f64;
            let is_behind = seeds >= self.seeds.0 && lead + SLIGHT * spread > self.doubt * error;
            let has_room = kept.len() < room.max(self.finalists) || Some(at) == self.favourite;
            results.entrants[at].twin = twin;
            kept.extend((twin.is_none() && !is_behind && has_room).then_some(at));
        }
        *running = kept;
    }
}

fn mean_and_error(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count.max(1.0);
    let squares: f64 = values.map(|value| (value - mean).powi(2)).sum();
    (mean, (squares / (count * (count - 1.0)).max(1.0)).sqrt())
}

impl Results {
    fn merits(&self, at: usize) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.entrants[at].merits.iter().map(|&merit| if merit.is_nan() { self.worst } else { merit })
    }

    fn mean(&self, at: usize) -> f64 {
        mean_and_error(self.merits(at)).0
    }

    /// The standard error of an entrant's mean.
    pub fn spread(&self, at: usize) -> f64 {
        mean_and_error(self.merits(at)).1
    }

    /// How far one is ahead of another on the seeds that both played, and the standard error of that.
    pub fn lead(&self, at: usize, over: usize) -> (f64, f64) {
        mean_and_error(self.merits(at).zip(self.merits(over)).map(|(own, other)| own - other))
    }

    /// Measured against the leader, so that entrants with fewer games are not judged by their seeds' luck.
    pub fn merit(&self, at: usize) -> f64 {
        let (own, leader) = (self.mean(at), self.mean(self.leader));
        let relative = if self.spread(at) == 0.0 { own } else { leader + self.lead(at, self.leader).0 };
        relative.max(self.worst).min(leader)
    }

    /// Whether it was played, and not always refused or stopped.
    pub fn is_playable(&self, at: usize) -> bool {
        self.entrants[at].failures < self.entrants[at].merits.len()
    }

    /// The leader, unless the favourite is within so many standard errors of it. It takes more when few games
    /// were played, since the best of many may then lead by luck.
    pub fn winner(&self, favourite: Option<usize>, errors: f64) -> usize {
        let stands = |&at: &usize| {
            let (lead, error) = self.lead(self.leader, at);
            let luck = (self.entrants.len() as f64).ln()
                * (20.0 / self.entrants[self.leader].merits.len() as f64).min(1.0);
            self.is_playable(at) && (lead <= (errors + luck) * error || self.entrants[at].merits.len() < 4)
        };
        favourite.filter(stands).unwrap_or(self.leader)
    }

    pub fn games(&self) -> usize {
        self.entrants.iter().map(|entrant| entrant.merits.len()).sum()
    }
}

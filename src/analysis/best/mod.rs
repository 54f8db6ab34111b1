//! The best play for a goal, from the rules alone: by solving the game where that can be done, and else by search.
//! Sessions use it too, so it starts no thread and reads no clock.

mod budget;
mod goal;
mod graph;
mod race;
mod search;
mod solution;
mod turn;
mod values;
mod walks;

pub use self::goal::{Aim, BEST_BOT, Goal, MOST_EFFORT, Rated, Sight};
pub use self::turn::{Decision, Turn};

use self::budget::{Budget, Meter, Obstacle};
use self::race::{LONGEST_ROLLOUT, Race, Trial};
use self::search::Field;
use self::solution::Solution;
use self::walks::Walker;
use super::choices::{LEFT_TO_BOT, SKIP, Spot, command_in};
use crate::chance::Generator;
use crate::game::{Game, State, Stop};

/// For the walks that look for secrets, shuffles and a goal that is no number.
const LOOK_AROUND: Budget = Budget { work: 60_000, steps: 10_000_000, bytes: 0 };
/// For the games that choose the guide.
const AUDITION: Budget = Budget { work: 600_000, steps: 30_000_000, bytes: 0 };
/// The search's chance is its own. This is where that of a hint starts.
const OWN_SEED: u64 = 0x005e_ed0f_be57;

/// Plays one loaded game for one goal. That game must be given no other goal or bot while this is in use.
pub struct Best {
    pub goal: Goal,
    /// The game's own bot that does best at the goal, or `random`.
    pub guide: String,
    pub sight: Sight,
    aim: Aim,
    solution: Option<Solution>,
    /// What came of solving from the start of a game, once that has been tried.
    pub verdict: Option<Verdict>,
    /// The commands that it has given.
    pub turns: u64,
    /// The rollouts so far.
    pub rollouts: u64,
    /// The first mistake that stopped one.
    pub mistake: Option<String>,
}

#[derive(Clone)]
pub enum Verdict {
    Solved {
        value: f64,
        states: usize,
        openings: Vec<Rated>,
    },
    /// With the reason.
    TooLarge(String),
}

/// What can be done at a spot, best first.
pub struct Ranking {
    pub choices: Vec<Rated>,
    /// None if they come from a solution.
    pub rollouts: Option<usize>,
}

impl Best {
    /// For games with the options of `state`.
    pub fn new(game: &Game, state: &State, aim: &Aim) -> Result<Self, Stop> {
        game.expect_many_games();
        let (goal, bots) = (Goal::set(game, aim)?, game.take_options(state)?);
        let guide = game.uncounted(|| choose_guide(game, &goal, bots))?;
        game.follow(&guide)?;
        let mut walker =
            Walker { game, guide: &guide, generator: Generator::new(OWN_SEED), sight: Sight::default() };
        let mut quietly = |_| true;
        let mut meter = Meter::new(game, LOOK_AROUND, &mut quietly);
        match game.uncounted(|| (0..20).try_for_each(|_| walker.walk(None, &mut meter).map(drop))) {
            Err(Obstacle::Failed(refusal @ Stop::Refused { .. })) => return Err(refusal),
            Err(Obstacle::Failed(Stop::Failed(error))) if error.is_runaway() => {
                return Err(Stop::Failed(error));
            }
            // Any other mistake is told by whatever meets it next.
            _ => {}
        }
        let sight = walker.sight;
        Ok(Self {
            goal,
            guide,
            sight,
            aim: aim.clone(),
            solution: None,
            verdict: None,
            turns: 0,
            rollouts: 0,
            mistake: None,
        })
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Solved { .. }))
    }

    /// For a second VM of a game that the first has found too large.
    pub fn only_search(&mut self) {
        self.verdict = Some(Verdict::TooLarge(String::new()));
    }

    /// Solves the game from its start, unless that has been tried. `progress` hears of the states, and can stop it.
    pub fn solve(&mut self, game: &Game, progress: &mut dyn FnMut(usize) -> bool) -> Result<(), Stop> {
        if self.verdict.is_some() {
            return Ok(());
        }
        let budget = Budget::for_solving(self.aim.memory);
        self.solution = None;
        let solved = self.solving(game, None, &mut Meter::new(game, budget, progress), |solution, meter| {
            let root = solution.extend(game, None, meter)?;
            Ok((solution.merit(root), solution.states(), solution.openings(root)))
        });
        self.verdict = Some(match solved {
            Ok((merit, states, openings)) => {
                Verdict::Solved { value: self.goal.signed(merit), states, openings: self.rated(openings) }
            }
            Err(obstacle) => Verdict::TooLarge(obstacle.in_words(budget)?),
        });
        Ok(())
    }

    /// Works on the solution, after a look at the size of a game that is new to it. One that fails is dropped.
    fn solving<T>(
        &mut self,
        game: &Game,
        from: Option<Spot>,
        meter: &mut Meter,
        work: impl FnOnce(&mut Solution, &mut Meter) -> Result<T, Obstacle>,
    ) -> Result<T, Obstacle> {
        let mut solution = match self.solution.take() {
            Some(solution) => solution,
            None => Solution::new(&self.goal, &self.guide, game.reads_moves()?),
        };
        let mut walker =
            Walker { game, guide: &self.guide, generator: Generator::new(OWN_SEED), sight: self.sight };
        let result = game.uncounted(|| {
            if !from.is_some_and(|spot| solution.knows(&spot.position.state)) {
                walker.check_size(from, meter)?;
            }
            work(&mut solution, meter)
        });
        self.sight = walker.sight.with(solution.sight);
        self.solution = result.is_ok().then_some(solution);
        result
    }

    fn rated(&self, merits: Vec<(String, f64)>) -> Vec<Rated> {
        let rated = |(command, merit)| Rated { command, value: self.goal.signed(merit), interval: None };
        merits.into_iter().map(rated).collect()
    }

    /// The choices at a spot by the solution, with the guide's own words for free text.
    fn exact_choices(
        &mut self,
        game: &Game,
        spot: Spot,
        meter: &mut Meter,
        seed: u64,
    ) -> Result<Vec<Rated>, Obstacle> {
        let mut merits =
            self.solving(game, Some(spot), meter, |solution, meter| solution.rank(game, spot, meter))?;
        if let Some((asked, (line, _))) = spot.question.zip(merits.iter_mut().find(|it| it.0 == LEFT_TO_BOT))
        {
            *line =
                game.uncounted(|| game.suggest_answer(spot.position, asked, seed))?.unwrap_or(SKIP.into());
        }
        Ok(self.rated(merits))
    }

    /// The choices at a spot, within about a second. There are none while characters are still to be made. With an
    /// `actor`, others' commands are left out.
    pub fn hint(&mut self, game: &Game, spot: Spot, actor: Option<&str>) -> Result<Ranking, Stop> {
        self.sight.secrets |= spot.position.state.has_secret();
        let mut field = Field::at(game, spot, OWN_SEED)?;
        let is_own = |line: &String| {
            spot.question.is_some() || actor.is_none_or(|it| line.split(' ').next() == Some(it))
        };
        let favourite = field.favourite.map(|at| field.lines[at].clone());
        field.lines.retain(is_own);
        field.favourite = field.lines.iter().position(|line| Some(line) == favourite.as_ref());
        if field.lines.is_empty() {
            return Ok(Ranking { choices: Vec::new(), rollouts: None });
        }
        let mut quietly = |_| true;
        let mut meter = Meter::new(game, Budget::HINT_SOLVING, &mut quietly);
        match self.exact_choices(game, spot, &mut meter, OWN_SEED) {
            Ok(mut choices) => {
                drop_reorderings(&mut choices, spot);
                choices.retain(|choice| is_own(&choice.command));
                return Ok(Ranking { choices, rollouts: None });
            }
            Err(Obstacle::Failed(Stop::Failed(error))) if !error.is_runaway() => {
                self.mistake = Some(error.to_string())
            }
            Err(obstacle) => drop(obstacle.in_words(meter.budget)?),
        }
        self.verdict.take_if(|verdict| matches!(verdict, Verdict::Solved { .. }));
        let may_skip = spot.question.is_some_and(|(question, _)| question.optional);
        field.lines.extend((may_skip && field.lines.iter().all(|line| line != SKIP)).then(|| SKIP.into()));
        let Budget { work, steps, bytes } = Budget::HINT_SEARCH;
        let left = |whole: u64| (whole as f64 * (1.0 - meter.used()).max(0.2)) as u64;
        let budget = Budget { work: left(work), steps: left(steps), bytes };
        let size = spot.position.state.size();
        let race = Race {
            goal: &self.goal,
            favourite: field.favourite,
            seeds: (300, 3000),
            doubt: 2.5,
            finalists: 6,
            size,
        };
        let mut results = field.race(game, spot, &race, budget, OWN_SEED)?;
        let is_question = spot.question.is_some();
        let choices =
            field.rated(&self.goal, &results, |line| if is_question { line } else { command_in(game, line) });
        match results.mistake.take() {
            Some(mistake) if choices.is_empty() => return Err(mistake),
            mistake => self.mistake = mistake.map(|it| it.into_error().to_string()).or(self.mistake.take()),
        }
        Ok(Ranking { choices, rollouts: Some(results.games()) })
    }
}

/// Picks that come to the same in another order are shown once.
fn drop_reorderings(choices: &mut Vec<Rated>, spot: Spot) {
    let mut seen = std::collections::BTreeSet::new();
    choices.retain(|choice| {
        let mut words: Vec<String> = choice.command.split(' ').map(String::from).collect();
        words.sort_unstable();
        spot.question.is_none() || seen.insert((words, choice.value.to_bits()))
    });
}

/// The game's first bot, unless another clearly does better at the goal.
fn choose_guide(game: &Game, goal: &Goal, mut bots: Vec<String>) -> Result<String, Stop> {
    if bots.len() < 2 {
        return Ok(bots.pop().unwrap_or("random".into()));
    }
    game.follow(&bots[0])?;
    let size = game.play_quickly(OWN_SEED, 10).and_then(|_| game.state()).map_or(0, |state| state.size());
    let race = Race { goal, favourite: Some(0), seeds: (16, 200), doubt: 2.5, finalists: 2, size };
    let results = race.run(bots.len(), &mut Meter::new(game, AUDITION, &mut |_| true), |at, number| {
        game.follow(&bots[at])?;
        Trial::of(game, goal, game.play_quickly(OWN_SEED + number, LONGEST_ROLLOUT))
    })?;
    Ok(bots.swap_remove(results.winner(Some(0), 2.0)))
}

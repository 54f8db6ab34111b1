//! The chance that a game's rules draw on, in whichever way the game is being run.

use std::rc::Rc;

use num_bigint::BigUint;
use num_integer::binomial;

use super::explorer::{Explorer, Outcomes};
use super::feed::{Answer, Feed};
use super::generator::Generator;
use super::reason::{Grain, Reason};
use super::sampling::{Chance, Die, Halt, sample_dice, sample_weighted};
use super::streams::Streams;

/// How results are found.
#[derive(Default)]
pub enum Mode {
    /// Straight from the generator, as in a playtest.
    Sampling,
    /// From the `next` queue and the table first, as in play.
    Fed(Box<Feed>),
    /// One branch after another, for exact odds.
    Exploring(Box<Explorer>),
    /// Not at all: code that only looks at the game must not change what comes next.
    #[default]
    Closed,
}

pub struct Source {
    pub generator: Generator,
    pub mode: Mode,
    pub halted: Option<Reason>,
    /// Answers for the first asking of each of these questions, once no feed is in use.
    pub answers: Vec<(String, Answer)>,
    /// How many dice and outcomes have been worked through, which Lua's own count of steps does not see.
    pub work: u64,
    /// In a rollout, where the generator of each command comes from.
    pub streams: Option<Box<Streams>>,
    /// Takes over from the feed at the last answer on its tape.
    future: Option<Box<(Generator, Mode)>>,
}

impl Source {
    pub fn new(generator: Generator, mode: Mode) -> Self {
        Self { generator, mode, halted: None, answers: Vec::new(), work: 0, streams: None, future: None }
    }

    /// Replays the past of a half-finished command from `feed`, and then goes on as this source.
    pub fn after(self, generator: Generator, feed: Feed) -> Self {
        let future = Some(Box::new((self.generator, self.mode)));
        Self { generator, mode: Mode::Fed(Box::new(feed)), future, ..self }
    }

    /// Gives way to the future, if one is waiting.
    pub fn leave_the_past(&mut self) {
        if let Some(future) = self.future.take() {
            (self.generator, self.mode) = *future;
        }
    }

    fn move_on(&mut self) {
        if self.feed().is_some_and(|feed| feed.is_used_up()) {
            self.leave_the_past();
        }
    }

    /// The answer to the question now being asked, with the seat that gave it, if there is one yet.
    pub fn answer(&mut self, question: &str) -> Result<Option<(Answer, Option<String>)>, Halt> {
        let found = match &mut self.mode {
            Mode::Fed(feed) => {
                feed.answer(question).map(|step| step.map(|step| (step.answer.clone(), step.seat.clone())))
            }
            Mode::Closed => Err(Reason::Closed),
            Mode::Sampling | Mode::Exploring(_) => {
                let at = self.answers.iter().position(|(id, _)| id.eq_ignore_ascii_case(question));
                Ok(at.map(|at| (self.answers.remove(at).1, None)))
            }
        };
        self.move_on();
        found.map_err(|reason| self.halt(reason))
    }

    pub fn explorer(&mut self) -> Option<&mut Explorer> {
        match &mut self.mode {
            Mode::Exploring(explorer) => Some(explorer),
            _ => None,
        }
    }

    pub fn feed(&mut self) -> Option<&mut Feed> {
        match &mut self.mode {
            Mode::Fed(feed) => Some(feed),
            _ => None,
        }
    }

    #[cold]
    pub fn halt(&mut self, reason: Reason) -> Halt {
        self.halted = Some(reason);
        Halt
    }

    /// How much of a draw is decided for real. Outside exact odds, all of it.
    #[inline]
    pub fn grain(&self) -> Grain {
        match &self.mode {
            Mode::Exploring(explorer) => explorer.grain,
            _ => Grain::Pieces,
        }
    }

    /// While exploring, takes the next of the weighted values that `outcomes` lists.
    pub fn branch(&mut self, outcomes: impl FnOnce() -> Option<Vec<(i64, BigUint)>>) -> Result<i64, Halt> {
        self.branch_among(|| outcomes().map(Outcomes::new))
    }

    pub fn branch_among(&mut self, outcomes: impl FnOnce() -> Option<Rc<Outcomes>>) -> Result<i64, Halt> {
        let Mode::Exploring(explorer) = &mut self.mode else { return Err(self.halt(Reason::Closed)) };
        let counted = || outcomes().inspect(|outcomes| self.work += outcomes.len() as u64);
        explorer.branch(counted).ok_or_else(|| self.halt(Reason::TooWide))
    }

    /// Fills `faces` from the lowest up. Each fork decides the next face that shows, and on how many dice.
    #[cold]
    fn explore_handful(&mut self, die: Die, mut faces: &mut [i64]) -> Result<(), Halt> {
        let mut passed = 0;
        while !faces.is_empty() {
            let (dice, sides) = (faces.len() as u64, die.sides() - passed);
            let weight = |way: u64| {
                let (higher, count) = (sides - 1 - way / dice, 1 + way % dice);
                binomial(BigUint::from(dice), count.into()) * BigUint::from(higher).pow((dice - count) as u32)
            };
            let ways = sides.checked_mul(dice).filter(|&ways| ways <= Explorer::MOST_BRANCHES && dice <= 100);
            let way = self.branch(|| Some((0..ways?).map(|way| (way as i64, weight(way))).collect()))? as u64;
            let (alike, rest) = faces.split_at_mut(1 + (way % dice) as usize);
            alike.fill(die.lowest() + (passed + way / dice) as i64);
            (faces, passed) = (rest, passed + way / dice + 1);
        }
        Ok(())
    }

    /// At a real table, what the players typed when asked `text`. `None` leaves it to the engine.
    pub fn real(&mut self, id: &'static str, text: impl FnOnce() -> String) -> Result<Option<String>, Halt> {
        let Some(feed) = self.feed() else { return Ok(None) };
        let typed = feed.real(id, text);
        self.move_on();
        typed.map_err(|reason| self.halt(reason))
    }

    #[inline(never)]
    fn unsampled_below(&mut self, bound: u64) -> Result<u64, Halt> {
        if let Mode::Fed(feed) = &mut self.mode {
            let picked = self.generator.pick(bound);
            feed.witness(bound, picked);
            return Ok(picked);
        }
        let evenly = || (0..bound as i64).map(|value| (value, BigUint::from(1u8))).collect();
        Ok(self.branch(|| (bound <= Explorer::MOST_BRANCHES).then(evenly))? as u64)
    }
}

impl Chance for Source {
    #[inline]
    fn below(&mut self, bound: u64) -> Result<u64, Halt> {
        match self.mode {
            Mode::Sampling => Ok(self.generator.pick(bound)),
            _ => self.unsampled_below(bound),
        }
    }

    #[inline]
    fn weighted(&mut self, running_totals: &[u64]) -> Result<usize, Halt> {
        if !self.is_exploring() {
            return sample_weighted(self, running_totals);
        }
        let before = std::iter::once(&0).chain(running_totals);
        let weights = running_totals.iter().zip(before).map(|(total, before)| BigUint::from(total - before));
        Ok(self.branch(|| Some((0..).zip(weights).collect()))? as usize)
    }

    #[inline]
    fn dice(&mut self, die: Die, faces: &mut [i64]) -> Result<(), Halt> {
        self.work += faces.len() as u64;
        let fed = match &mut self.mode {
            Mode::Fed(feed) => {
                let fed = feed.dice(die, faces);
                self.move_on();
                fed.map_err(|reason| self.halt(reason))?
            }
            Mode::Exploring(explorer) if explorer.ignores_order => return self.explore_handful(die, faces),
            _ => 0,
        };
        sample_dice(self, die, &mut faces[fed..])
    }

    #[inline]
    fn is_exploring(&self) -> bool {
        matches!(self.mode, Mode::Exploring(_))
    }
}

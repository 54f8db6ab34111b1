//! The chance that a game's rules draw on, in whichever way the game is being run.

use num_bigint::BigUint;

use super::{Chance, Die, Explorer, Feed, Generator, Grain, Halt};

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

/// Why the source halted.
#[derive(Debug)]
pub enum Reason {
    /// It needs what the players really rolled or drew.
    Wants { id: &'static str, text: String },
    /// What was entered cannot have happened.
    Impossible(String),
    /// What is next in the queue cannot come up.
    BadQueue(String),
    /// The rules no longer follow the recorded course of a half-finished command.
    Misfit,
    /// A rule read more of a draw than is being explored.
    LookedCloser(Grain),
    /// There are too many branches to explore.
    TooWide,
    /// See [`Mode::Closed`].
    Closed,
}

pub struct Source {
    pub generator: Generator,
    pub mode: Mode,
    pub halted: Option<Reason>,
}

impl Source {
    pub fn new(generator: Generator, mode: Mode) -> Self {
        Self { generator, mode, halted: None }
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
        let Mode::Exploring(explorer) = &mut self.mode else { return Err(self.halt(Reason::Closed)) };
        explorer.branch(outcomes).ok_or_else(|| self.halt(Reason::TooWide))
    }

    /// At a real table, what the players typed when asked `text`. `None` leaves it to the engine.
    pub fn real(&mut self, id: &'static str, text: impl FnOnce() -> String) -> Result<Option<String>, Halt> {
        let Some(feed) = self.feed() else { return Ok(None) };
        feed.real(id, text).map_err(|reason| self.halt(reason))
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
            return super::sample_weighted(self, running_totals);
        }
        let before = std::iter::once(&0).chain(running_totals);
        let weights = running_totals.iter().zip(before).map(|(total, before)| BigUint::from(total - before));
        Ok(self.branch(|| Some((0..).zip(weights).collect()))? as usize)
    }

    #[inline]
    fn dice(&mut self, die: Die, faces: &mut [i64]) -> Result<(), Halt> {
        let fed = match &mut self.mode {
            Mode::Fed(feed) => feed.dice(die, faces).map_err(|reason| self.halt(reason))?,
            _ => 0,
        };
        super::sample_dice(self, die, &mut faces[fed..])
    }

    #[inline]
    fn is_exploring(&self) -> bool {
        matches!(self.mode, Mode::Exploring(_))
    }
}

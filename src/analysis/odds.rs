//! The odds of a command, found by running its own Lua down every branch of chance.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::Zero;

use crate::chance::{Answer, Explorer, Generator, Mode, Reason, Source};
use crate::game::{Game, Listener, Position, Stop};

/// The work allowed for counting, and again for sampling. Each is about a third of a second.
const MOST_STEPS: u64 = 60_000_000;
/// What a run costs beside the steps that Lua counts.
const STEPS_PER_RUN: u64 = 1000;
const STEPS_ALOUD: u64 = 12_000;
/// Sampling stops only at one of these, so that a few steps more or fewer change no figure.
const SAMPLES: [u64; 14] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000];

/// Where one branch stopped.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leaf {
    Band {
        id: String,
        /// A question that has no answer yet may still change it.
        is_open: bool,
    },
    AsksFirst,
    NoOutcome,
    Refused,
}

pub enum Chances {
    Exact(BTreeMap<Leaf, BigRational>),
    Sampled { counts: BTreeMap<Leaf, u64>, samples: u64 },
}

pub struct Odds {
    pub chances: Chances,
    /// The questions at which some branch stopped.
    pub waiting: BTreeSet<String>,
    /// The questions that were given an answer and that no branch can come to.
    pub unasked: Vec<String>,
}

impl Odds {
    pub fn has_outcome(&self) -> bool {
        let is_band = |leaf: &Leaf| matches!(leaf, Leaf::Band { .. });
        match &self.chances {
            Chances::Exact(chances) => chances.keys().any(is_band),
            Chances::Sampled { counts, .. } => counts.keys().any(is_band),
        }
    }
}

/// What is asked: a position with its action, and answers for the first asking of some questions.
pub struct Query<'a> {
    pub game: &'a Game,
    pub position: &'a Position,
    pub answers: &'a [(String, Answer)],
    /// How many queries share one budget.
    pub share: u64,
}

/// What the branches so far have shown of the answers.
#[derive(Default)]
struct Findings {
    waiting: BTreeSet<String>,
    asked: BTreeSet<String>,
    is_cut_short: bool,
    /// Why an answer was no good, until some branch accepts them all.
    bad_answer: Option<Stop>,
    has_accepted: bool,
}

impl Query<'_> {
    pub fn odds(&self) -> Result<Odds, Stop> {
        self.game.naming_the_line(|| {
            self.try_aloud()?;
            let mut found = Findings::default();
            let chances = match self.count(&mut found)? {
                Some(exact) => Chances::Exact(exact),
                None => self.sample(&mut found)?,
            };
            if let Some(refusal) = found.bad_answer.filter(|_| !found.has_accepted) {
                return Err(refusal);
            }
            let unasked = self.answers.iter().map(|(id, _)| id.clone());
            let unasked = unasked.filter(|id| !found.is_cut_short && !found.asked.contains(id)).collect();
            Ok(Odds { chances, waiting: found.waiting, unasked })
        })
    }

    /// Branches are followed with no text and no copy of the state, so a few runs look for the mistakes of those.
    fn try_aloud(&self) -> Result<(), Stop> {
        let start = self.game.steps();
        for runs in (0..).take_while(|&runs| self.spent_since(start, runs) < STEPS_ALOUD) {
            let mut future = Source::new(Generator::new(runs), Mode::Sampling);
            future.answers = self.answers.to_vec();
            match self.game.imagine(self.position, future, Listener::OddsAloud).0 {
                Err(mistake @ Stop::Failed(_)) => return Err(mistake),
                Ok(()) | Err(Stop::Settled) => self.game.check_state()?,
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Runs the action once, and hands the source back.
    fn run(&self, mut future: Source, found: &mut Findings) -> Result<(Result<Leaf, Reason>, Source), Stop> {
        future.answers = self.answers.to_vec();
        let (result, mut source) = self.game.imagine(self.position, future, Listener::Odds);
        let is_used = |id: &&String| source.answers.iter().all(|(left, _)| left != *id);
        found.asked.extend(self.answers.iter().map(|(id, _)| id).filter(is_used).cloned());
        let has_forked = source.explorer().is_none_or(|explorer| !explorer.is_unforked());
        let band = |is_open, otherwise| {
            Ok::<_, Stop>(self.game.band()?.map_or(otherwise, |id| Leaf::Band { id, is_open }))
        };
        found.is_cut_short |= matches!(result, Err(Stop::Settled));
        let leaf = match result {
            Ok(()) | Err(Stop::Settled) => band(false, Leaf::NoOutcome)?,
            Err(Stop::Asks(question)) => {
                found.waiting.insert(question.id);
                band(true, Leaf::AsksFirst)?
            }
            Err(refusal @ Stop::Refused { .. }) if has_forked => {
                if !refusal.is_rule_refusal() {
                    found.bad_answer.get_or_insert(refusal);
                }
                Leaf::Refused
            }
            Err(Stop::Chance(reason)) => return Ok((Err(reason), source)),
            Err(other) => return Err(other),
        };
        found.has_accepted |= leaf != Leaf::Refused && source.answers.is_empty();
        Ok((Ok(leaf), source))
    }

    fn spent_since(&self, start: u64, runs: u64) -> u64 {
        self.game.steps() - start + runs * STEPS_PER_RUN
    }

    fn count(&self, found: &mut Findings) -> Result<Option<BTreeMap<Leaf, BigRational>>, Stop> {
        let (start, mut explorer) = (self.game.steps(), Box::<Explorer>::default());
        // Fractions are slow to add, so numerators are summed for each denominator.
        let mut sums: BTreeMap<(Leaf, BigUint), BigUint> = BTreeMap::new();
        for runs in 0..Explorer::MOST_BRANCHES {
            if self.spent_since(start, runs) > MOST_STEPS / self.share {
                break;
            }
            let (leaf, source) =
                self.run(Source::new(Generator::new(0), Mode::Exploring(explorer)), found)?;
            let Mode::Exploring(returned) = source.mode else { unreachable!("the source was exploring") };
            explorer = returned;
            match leaf {
                Ok(leaf) => {
                    let (above, below) = explorer.chance();
                    *sums.entry((leaf, below)).or_default() += above;
                    if !explorer.advance() {
                        let mut chances: BTreeMap<Leaf, BigRational> = BTreeMap::new();
                        for ((leaf, below), above) in sums {
                            *chances.entry(leaf).or_insert_with(Zero::zero) +=
                                BigRational::new(above.into(), below.into());
                        }
                        return Ok(Some(chances));
                    }
                }
                Err(reason) if explorer.refine(&reason) => sums.clear(),
                Err(_) => break,
            }
        }
        Ok(None)
    }

    fn sample(&self, found: &mut Findings) -> Result<Chances, Stop> {
        let (start, mut generator) = (self.game.steps(), Generator::new(0));
        let (mut counts, mut samples) = (BTreeMap::new(), 0);
        for wanted in SAMPLES {
            if self.spent_since(start, samples) * wanted > samples.max(1) * MOST_STEPS / self.share {
                break;
            }
            while samples < wanted {
                let (leaf, source) = self.run(Source::new(generator, Mode::Sampling), found)?;
                *counts.entry(leaf.map_err(Stop::Chance)?).or_default() += 1;
                (generator, samples) = (source.generator, samples + 1);
            }
        }
        Ok(Chances::Sampled { counts, samples })
    }
}

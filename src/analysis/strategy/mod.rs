//! A solution in a form that a person can use: a few rules, and a chart over the numbers that matter most.

mod cases;
mod chart;
mod rules;

use serde::Serialize;

use self::cases::{Case, Cases, play_games};
pub use self::chart::{Axis, Chart};
pub use self::rules::Rule;
use self::rules::Rules;
use super::best::Best;
use super::settings::Playtest;
use super::statistics::{Mean, Part};
use crate::chance::Generator;
use crate::game::{Game, Settings, Stop};

/// How often rules are fitted.
const ROUNDS: usize = 4;

/// The best play in short.
#[derive(Clone, Debug, Serialize)]
pub struct Strategy {
    /// For commands first, and then for each question.
    pub advice: Vec<Advice>,
    /// What a player reaches by following the rules, unless they let a game go on for ever.
    pub value: Option<f64>,
    /// With 95% confidence. Rules that never lost anything have none.
    pub interval: Option<(f64, f64)>,
}

/// What to do at one kind of decision.
#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    /// With none, it is about commands.
    pub question: Option<String>,
    /// Just one of them applies at a time.
    pub rules: Vec<Rule>,
    /// The choice that is best on average, by the one or two numbers that tell the most.
    pub chart: Option<Chart>,
}

/// Each kind of decision with its cases.
fn by_question(cases: &[Case]) -> Vec<(Option<String>, Cases)> {
    let questions: std::collections::BTreeSet<_> = cases.iter().map(|case| &case.question).collect();
    let of =
        |question: &Option<String>| Cases::new(cases.iter().filter(|it| it.question == *question).collect());
    questions.into_iter().map(|question| (question.clone(), of(question))).collect()
}

impl Strategy {
    /// Rules are fitted to where the best play goes, and again with where they themselves lead. The best of them
    /// are then tried on fresh games.
    pub(super) fn find(
        playtest: &Playtest,
        game: &Game,
        settings: &Settings,
        best: &mut Best,
        value: f64,
    ) -> Result<Self, Stop> {
        let mut seeds = (0..).map(|number| playtest.seed_of(number));
        let mut follow = |rules: &[(Option<String>, Rules)]| {
            let choose =
                |case: &Case| rules.iter().find(|it| it.0 == case.question).map_or(0, |it| it.1.choose(case));
            play_games(game, settings, best, &mut seeds, choose)
        };
        let fit = |kinds: &[(Option<String>, Cases)]| -> Vec<_> {
            kinds.iter().map(|(question, cases)| (question.clone(), Rules::fit(cases))).collect()
        };
        let (mut cases, mut rules) = (follow(&[])?.0, Vec::new());
        let mut least_loss = f64::INFINITY;
        for _ in 0..ROUNDS {
            let fitted = fit(&by_question(&cases));
            let (met, losses) = follow(&fitted)?;
            let loss =
                losses.iter().map(|it| it.unwrap_or(f64::MAX / 1e4)).sum::<f64>() / losses.len() as f64;
            if loss < least_loss {
                (rules, least_loss) = (fitted, loss);
            }
            cases.extend(met);
            if loss == 0.0 {
                break;
            }
        }
        let losses = [follow(&rules)?.1, follow(&rules)?.1].concat();
        // A chart is for wherever a player may be, so it also gets games with a choice at random now and then.
        let mut generator = Generator::new(playtest.seed);
        let stray = |case: &Case| {
            if generator.pick(4) == 0 { generator.pick(case.losses.len() as u64) as usize } else { 0 }
        };
        cases.extend(play_games(game, settings, best, &mut seeds, stray)?.0);
        let kinds = by_question(&cases);
        let mut mean = Mean::default();
        losses
            .iter()
            .flatten()
            .for_each(|loss| _ = mean.add(Part { sum: value - best.goal.signed(*loss), count: 1.0 }));
        let advice = rules.iter().map(|(question, rules)| Advice {
            question: question.clone(),
            rules: rules.in_words(),
            chart: kinds.iter().find(|kind| kind.0 == *question).and_then(|(_, cases)| Chart::fit(cases)),
        });
        let does_end = losses.iter().all(Option::is_some);
        Ok(Self {
            advice: advice.collect(),
            value: mean.value().filter(|_| does_end),
            interval: mean.interval().filter(|(low, high)| does_end && high - low > 1e-7 * value.abs()),
        })
    }
}

//! What is played for, and how hard.

use serde::Serialize;

use crate::game::{Game, GoalKind, MOST_BOT_COMMANDS, Standing, Stop};

/// The name of the bot that solves or searches, unless a game has a bot of its own by that name.
pub const BEST_BOT: &str = "best";
/// The highest [`Aim::effort`].
pub const MOST_EFFORT: f64 = 100.0;

/// What the best play is asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    /// An ending or a metric. With none, the game's own goal.
    pub goal: Option<String>,
    /// Whether to make it as low as can be.
    pub least: bool,
    /// How much the search works at each decision, where 1 is the usual.
    pub effort: f64,
    /// The megabytes that a solution may take.
    pub memory: usize,
}

impl Default for Aim {
    fn default() -> Self {
        Self { goal: None, least: false, effort: 1.0, memory: 512 }
    }
}

impl Aim {
    /// The flags that ask for it, but for its goal.
    pub fn flags(&self) -> impl Iterator<Item = String> + use<> {
        let usual = Self::default();
        let effort = (self.effort != usual.effort).then(|| format!("--effort {}", self.effort));
        let memory = (self.memory != usual.memory).then(|| format!("--memory {}", self.memory));
        [self.least.then(|| "--least".into()), effort, memory].into_iter().flatten()
    }
}

/// An ending to make likely, or a metric to make high on average.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Goal {
    /// The ending's or the metric's.
    pub id: String,
    /// Which of them it is.
    pub kind: GoalKind,
    /// Whether it is to be unlikely or low instead.
    pub least: bool,
}

impl Goal {
    /// Makes it the one that the game scores by.
    pub(crate) fn set(game: &Game, aim: &Aim) -> Result<Self, Stop> {
        let target = game.aim(aim.goal.as_deref())?;
        Ok(Self { id: target.id, kind: target.kind, least: aim.least })
    }

    /// From a value to a merit, of which more is always better, and back.
    pub(crate) fn signed(&self, value: f64) -> f64 {
        if self.least { 0.0 - value } else { value }
    }

    /// The value of a game that is over.
    pub(crate) fn value(&self, standing: Standing) -> Option<f64> {
        standing.score.map(|score| if self.kind == GoalKind::Moves { standing.moves as f64 } else { score })
    }

    /// The merit of endless play, given the least that a finished game has been seen to have.
    pub(crate) fn worst(&self, least_seen: f64) -> f64 {
        match (self.kind, self.least) {
            (GoalKind::Ending, true) => -1.0,
            (GoalKind::Moves, true) => -(MOST_BOT_COMMANDS as f64),
            (GoalKind::Metric, _) if least_seen.is_finite() => least_seen,
            _ => 0.0,
        }
    }

    /// Such as "chance of won" or "mean wealth".
    pub fn in_words(&self) -> String {
        format!("{} {}", if self.kind == GoalKind::Ending { "chance of" } else { "mean" }, self.id)
    }
}

/// What the best play can see, and a player cannot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Sight {
    /// The order of a shuffled list that the state keeps.
    pub shuffled: bool,
    /// What the rules keep from some of the players.
    pub secrets: bool,
}

impl Sight {
    /// A sentence that says so, if there is anything.
    pub fn caveat(self) -> Option<String> {
        let seen = match (self.shuffled, self.secrets) {
            (false, false) => return None,
            (true, false) => "the order of a shuffled list",
            (false, true) => "the players' secrets",
            (true, true) => "the order of a shuffled list and the players' secrets",
        };
        let advice = if self.shuffled { " Draws from a bag stay unknown to it." } else { "" };
        Some(format!("The search can see {seen}, so it may do better than a player could.{advice}"))
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self { shuffled: self.shuffled || other.shuffled, secrets: self.secrets || other.secrets }
    }

    pub(super) fn note(&mut self, game: &Game, result: &Result<Standing, Stop>) {
        self.shuffled |= result.as_ref().is_ok_and(|standing| standing.keeps_shuffle);
        self.secrets |= game.holds_secret();
    }
}

/// One line that can be typed, with what it is worth.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rated {
    /// A command, or an answer to the open question.
    pub command: String,
    /// The goal's chance or mean after it.
    pub value: f64,
    /// With 95% confidence, where the value comes from rollouts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<(f64, f64)>,
}

impl Rated {
    /// Its value, with the reach of any interval.
    pub(crate) fn figure(&self, goal: &Goal) -> String {
        let (scale, sign) = if goal.kind == GoalKind::Ending { (100.0, "%") } else { (1.0, "") };
        let decimals =
            usize::from(self.interval.is_none()) + if goal.kind == GoalKind::Ending { 1 } else { 2 };
        let reach = self.interval.map(|(low, high)| format!(" ±{:.decimals$}", scale * (high - low) / 2.0));
        format!("{:6.decimals$}{sign}{}", scale * self.value, reach.unwrap_or_default())
    }
}

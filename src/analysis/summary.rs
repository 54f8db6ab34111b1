//! What a group of games adds up to.

use serde::Serialize;

use super::distribution::Distribution;
use super::named::Named;
use super::tally::Group;
use crate::chance::wilson_interval;
use crate::game::Plan;

/// Listed among the endings, for games that reached the limit of commands.
pub const UNFINISHED: &str = "(unfinished)";
/// Listed among the endings, for games that an error stopped.
pub const FAILED: &str = "(error)";

/// The findings for all games, or for those with one value of a split.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The games with an ending, the unfinished and the failed, together.
    pub games: u64,
    /// The games that reached the limit of commands. Their metrics count.
    pub unfinished: u64,
    /// The games that an error stopped. They have no metrics and no splits.
    pub failed: u64,
    /// How many games had each ending that occurred.
    pub endings: Named<u64>,
    /// Every declared ending, then `(unfinished)` and `(error)` if there were any.
    pub ending_shares: Named<Share>,
    /// By metric.
    pub metrics: Named<Distribution>,
    /// Every move, and each other command that ended in a band.
    pub uses: Named<MoveUse>,
}

/// How often a move was made, and how it went.
#[derive(Clone, Debug, Serialize)]
pub struct MoveUse {
    /// How often it was made.
    pub count: u64,
    /// Its final bands, as shares of `count`.
    pub bands: Named<Share>,
}

/// A part of a whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    /// How many.
    pub count: u64,
    /// From 0 to 1.
    pub share: f64,
    /// The share's 95% interval.
    pub interval: (f64, f64),
}

impl Share {
    /// `count` out of `total`.
    pub fn of(count: u64, total: u64) -> Self {
        Self { count, share: count as f64 / total.max(1) as f64, interval: wilson_interval(count, total) }
    }
}

/// One game to look at.
#[derive(Clone, Debug, Serialize)]
pub struct Example {
    /// The game's own seed.
    pub seed: u64,
    /// How many moves it took.
    pub moves: u64,
    /// The command line that plays it again.
    pub replay: String,
}

pub fn ending_names(plan: &Plan) -> impl Iterator<Item = &str> {
    plan.endings.iter().map(String::as_str).chain([UNFINISHED])
}

impl Summary {
    pub(super) fn new(plan: &Plan, group: &Group, failed: u64) -> Self {
        let (games, unfinished) =
            (group.endings.iter().sum::<u64>() + failed, group.endings[plan.endings.len()]);
        let declared = ending_names(plan).zip(group.endings.iter().copied()).take(plan.endings.len());
        let others = [(UNFINISHED, unfinished), (FAILED, failed)].into_iter().filter(|(_, count)| *count > 0);
        let shares = declared.chain(others).map(|(ending, count)| (ending, Share::of(count, games)));
        let metrics = plan.metrics.iter().zip(&group.metrics);
        let commands = plan.commands.iter().zip(&group.commands);
        let uses = commands.filter(|(command, (_, bands))| command.is_move || !bands.entries.is_empty()).map(
            |(command, &(count, ref bands))| {
                let mut bands = bands.sorted();
                bands.sort_by_key(|(band, _)| {
                    plan.bands.iter().position(|known| known == band).unwrap_or(usize::MAX)
                });
                let bands = bands.into_iter().map(|(band, times)| (band, Share::of(*times, count))).collect();
                (&command.id, MoveUse { count, bands })
            },
        );
        Self {
            games,
            unfinished,
            failed,
            endings: plan
                .endings
                .iter()
                .zip(group.endings.iter().copied())
                .filter(|(_, count)| *count > 0)
                .collect(),
            ending_shares: shares.collect(),
            metrics: metrics
                .map(|(metric, values)| (&metric.id, values.distribution(metric.help.clone())))
                .collect(),
            uses: uses.collect(),
        }
    }
}

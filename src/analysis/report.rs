//! What a playtest found. A report serializes as the JSON of `sporran simulate`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::best::{Goal, Verdict};
use super::best_play::{Attained, BestPlay};
use super::player::Player;
use super::tally::{Group, Tally};
use super::{Callout, Distribution, Named, Playtest, callouts};
use crate::chance::wilson_interval;
use crate::game::Plan;

/// Listed among the endings, for games that reached the limit of commands.
pub const UNFINISHED: &str = "(unfinished)";
/// Listed among the endings, for games that an error stopped.
pub const FAILED: &str = "(error)";

/// The findings for one scenario.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The game's id.
    pub game: String,
    /// The bot that played.
    pub bot: String,
    /// The bots that could have played instead.
    pub other_bots: Vec<String>,
    /// The options that were set.
    pub settings: BTreeMap<String, String>,
    /// The playtest's seed.
    pub seed: u64,
    /// Whether it was stopped before all of its games were played.
    pub interrupted: bool,
    /// The moves of all games together.
    pub moves: u64,
    /// How well the goal was met, if one was named or played for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Reached>,
    /// What the bot `best` shows, if it played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<BestPlay>,
    /// What a designer most needs to know.
    pub callouts: Vec<Callout>,
    /// Of all the games.
    #[serde(flatten)]
    pub summary: Summary,
    /// The first game with each ending.
    pub examples: Named<Example>,
    /// By split, and then by its value.
    pub splits: Named<Named<Summary>>,
    /// By random table: how often each row came up.
    pub tables: Named<Vec<(String, u64)>>,
}

/// A goal, and how well the games met it.
#[derive(Clone, Debug, Serialize)]
pub struct Reached {
    /// What was measured.
    #[serde(flatten)]
    pub goal: Goal,
    /// What it came to.
    #[serde(flatten)]
    pub attained: Attained,
}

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

impl Report {
    /// `baseline` is the plan of the first scenario.
    pub(super) fn new(playtest: &Playtest, player: &Player, tally: &Tally, baseline: &Plan) -> Self {
        let (plan, scenario) = (&player.plan, &player.scenario);
        let failed = tally.errors.entries.iter().map(|(_, (count, _))| count).sum();
        let summary = Summary::new(plan, &tally.whole, failed);
        let examples = ending_names(plan).zip(&tally.firsts).filter_map(|(ending, first)| {
            first
                .map(|(seed, moves)| (ending, Example { seed, moves, replay: scenario.replay_command(seed) }))
        });
        let splits = plan.splits.iter().zip(&tally.splits).map(|(split, groups)| {
            let groups =
                groups.sorted().into_iter().map(|(value, group)| (value, Summary::new(plan, group, 0)));
            (&split.id, groups.filter(|(_, summary)| summary.games > 0).collect())
        });
        let set = player.game.tables();
        let tables = set.tables().iter().zip(&tally.landings).map(|(table, counts)| {
            (
                &table.name,
                table
                    .rows
                    .iter()
                    .map(|row| row.id.as_ref().unwrap_or(&row.text).clone())
                    .zip(counts.iter().copied())
                    .collect(),
            )
        });
        let best = player.best.as_ref().map(|best| best.borrow());
        let solved = match best.as_ref().and_then(|best| best.verdict.as_ref()) {
            Some(&Verdict::Solved { value, .. }) => {
                Some(Attained { value, interval: Some((value, value)), games: 0 })
            }
            _ => None,
        };
        let attained = player.goal.as_ref().and_then(|goal| tally.scores.attained(goal)).or(solved);
        let best = best
            .zip(attained)
            .map(|(best, it)| BestPlay::new(playtest, &player.game, &best, it, &tally.searches));
        let mut report = Self {
            goal: player.goal.clone().zip(attained).map(|(goal, attained)| Reached { goal, attained }),
            best,
            game: scenario.game.clone(),
            bot: plan.bot.clone(),
            other_bots: plan.other_bots.clone(),
            settings: scenario.settings.clone(),
            seed: playtest.seed,
            interrupted: summary.games < playtest.games,
            moves: tally.moves,
            callouts: Vec::new(),
            summary,
            examples: examples.collect(),
            splits: splits.collect(),
            tables: tables.collect(),
        };
        report.callouts = callouts::find(&report, playtest, player, tally, baseline);
        report
    }
}

fn ending_names(plan: &Plan) -> impl Iterator<Item = &str> {
    plan.endings.iter().map(String::as_str).chain([UNFINISHED])
}

impl Summary {
    fn new(plan: &Plan, group: &Group, failed: u64) -> Self {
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

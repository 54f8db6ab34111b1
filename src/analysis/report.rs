//! What a playtest found. A report serializes as the JSON of `sporran simulate`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::best::{Goal, Verdict};
use super::best_play::{Attained, BestPlay};
use super::player::Player;
use super::summary::{Example, Summary, ending_names};
use super::tally::Tally;
use super::{Callout, Named, Playtest, callouts};
use crate::game::Plan;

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
        report.callouts =
            callouts::find((&report.summary, &report.examples), playtest, player, tally, baseline);
        report
    }
}

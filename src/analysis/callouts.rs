//! What a designer most needs to know.

use serde::Serialize;

use super::named::OTHER;
use super::numbers::{Unit, counted};
use super::player::Player;
use super::summary::{Example, Summary, UNFINISHED};
use super::tally::Tally;
use super::{MOST_MOVES, Named, Playtest};
use crate::game::Plan;
use crate::text::excerpt;

const MOST_NAMES_IN_TEXT: usize = 8;

/// Something that may be wrong with the game.
#[derive(Clone, Debug, Serialize)]
pub struct Callout {
    /// For programs.
    pub kind: CalloutKind,
    /// For people.
    pub text: String,
    /// The number of games, or of `names`.
    pub count: u64,
    /// The endings, moves, tables or rows that never occurred.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The table that the rows are of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    /// The tables or rows are a shipped game's own, so a report mentions them briefly, after its findings.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shipped: bool,
    /// The seed of the first such game.
    pub seed: Option<u64>,
    /// The command line that plays that game again.
    pub replay: Option<String>,
}

/// What a callout is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CalloutKind {
    /// Moves and commands that the first scenario lacks, and that the bot never used.
    UnusedAdditions,
    /// Games that stopped with one message.
    Error,
    /// Games that reached the limit of commands.
    Unfinished,
    /// Endings that no game reached.
    UnreachedEndings,
    /// Moves that the bot never made.
    UnusedMoves,
    /// Tables that were never rolled on.
    UnrolledTables,
    /// Rows of one table that never came up.
    UnseenRows,
}

impl Callout {
    fn new(kind: CalloutKind, text: String, count: u64) -> Self {
        Self { kind, text, count, names: Vec::new(), table: None, shipped: false, seed: None, replay: None }
    }
}

pub(super) fn find(
    (summary, examples): (&Summary, &Named<Example>),
    playtest: &Playtest,
    player: &Player,
    tally: &Tally,
    baseline: &Plan,
) -> Vec<Callout> {
    let (bot, scenario) = (&player.plan.bot, &player.scenario);
    let of_games = |kind, count: u64, seed: u64, what: String| {
        let share = Unit::Share.show(count as f64 / summary.games as f64);
        let (text, replay) =
            (format!("{} ({share}) {what}", counted(count, "game")), scenario.replay_command(seed));
        Callout { seed: Some(seed), replay: Some(replay), ..Callout::new(kind, text, count) }
    };
    let mut callouts = Vec::new();
    for (message, (count, seed)) in &tally.errors.entries {
        let what = match message.as_str() {
            OTHER => "stopped with other errors.".into(),
            _ => format!("stopped with an error:\n{message}"),
        };
        callouts.push(of_games(CalloutKind::Error, *count, *seed, what));
    }
    callouts.sort_by_key(|callout| std::cmp::Reverse(callout.count));
    if let Some(example) = examples.get(UNFINISHED) {
        let what = format!("had not ended after {}.", counted(playtest.max_moves.min(MOST_MOVES), "command"));
        callouts.push(of_games(CalloutKind::Unfinished, summary.unfinished, example.seed, what));
    }
    if summary.failed == summary.games {
        return callouts;
    }
    let endings =
        summary.ending_shares.iter().filter(|(_, share)| share.count == 0).map(|(ending, _)| ending);
    callouts.extend(never(CalloutKind::UnreachedEndings, "Endings that no game reached", endings));
    let commands = player.plan.commands.iter().zip(&tally.whole.commands);
    let unused = commands.filter(|(_, (count, _))| *count == 0).map(|(command, _)| command);
    let (old, added): (Vec<_>, Vec<_>) = unused.partition(|command| baseline.has_command(&command.id));
    let advice = if bot == "random" || player.best.is_some() {
        ""
    } else {
        ". Try --bot random, which picks among all that are open, or --bot best."
    };
    let advised = |callout: Callout| Callout { text: callout.text + advice, ..callout };
    let lead = format!("Moves that the bot {bot} never made");
    let moves = old.iter().filter(|command| command.is_move).map(|command| &*command.id);
    callouts.extend(never(CalloutKind::UnusedMoves, &lead, moves).map(advised));
    let lead = format!("The figures do not show what these do, since the bot {bot} never used them");
    let added = never(CalloutKind::UnusedAdditions, &lead, added.iter().map(|command| &*command.id));
    [
        Vec::from_iter(added.map(advised)),
        callouts,
        unrolled(player, tally, false),
        unrolled(player, tally, true),
    ]
    .concat()
}

/// The tables and rows that never came up, of the shipped game or else of mods.
fn unrolled(player: &Player, tally: &Tally, shipped: bool) -> Vec<Callout> {
    let (set, own_rows) = (player.game.tables(), &player.plan.own_rows);
    let (mut tables, mut of_rows) = (Vec::new(), Vec::new());
    for (index, (table, counts)) in set.tables().iter().zip(&tally.landings).enumerate() {
        let is_shipped = |row: usize| !own_rows.contains(&(index, row));
        let possible = || table.rows.iter().enumerate().filter(|(_, row)| row.weight != Some(0.0));
        if counts.iter().any(|count| *count > 0) {
            let unseen = possible().filter(|&(at, _)| counts[at] == 0 && is_shipped(at) == shipped);
            let lead = format!("Rows of {} that never came up", table.name);
            let callout = never(CalloutKind::UnseenRows, &lead, unseen.map(|(_, row)| row.name()));
            of_rows.extend(callout.map(|callout| Callout { table: Some(table.name.clone()), ..callout }));
        } else if possible().all(|(at, _)| is_shipped(at)) == shipped {
            tables.push(table.name.as_str());
        }
    }
    let of_tables =
        never(CalloutKind::UnrolledTables, "Tables that were never rolled on", tables.into_iter());
    of_tables.into_iter().chain(of_rows).map(|callout| Callout { shipped, ..callout }).collect()
}

/// The first few names, and the number of the others.
pub(super) fn listed(names: &[String]) -> String {
    let mut shown: Vec<_> = names.iter().take(MOST_NAMES_IN_TEXT).map(|name| excerpt(name)).collect();
    if names.len() > shown.len() {
        shown.push(format!("and {} more", names.len() - shown.len()).into());
    }
    shown.join(", ")
}

fn never<'a>(kind: CalloutKind, lead: &str, names: impl Iterator<Item = &'a str>) -> Option<Callout> {
    let names: Vec<String> = names.map(String::from).collect();
    let callout = Callout::new(kind, format!("{lead}: {}", listed(&names)), names.len() as u64);
    (!names.is_empty()).then_some(Callout { names, ..callout })
}

//! What a designer most needs to know.

use serde::Serialize;

use super::named::OTHER;
use super::outline::{Unit, counted};
use super::report::UNFINISHED;
use super::{MOST_MOVES, Playtest, Report, Scenario};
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
    /// The seed of the first such game.
    pub seed: Option<u64>,
    /// The command line that plays that game again.
    pub replay: Option<String>,
}

/// What a callout is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CalloutKind {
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

pub(super) fn find(
    report: &Report,
    playtest: &Playtest,
    scenario: &Scenario,
    errors: &[(String, (u64, u64))],
) -> Vec<Callout> {
    let summary = &report.summary;
    let of_games = |kind, count: u64, seed: u64, what: String| {
        let share = Unit::Share.show(count as f64 / summary.games as f64);
        let (text, replay) =
            (format!("{} ({share}) {what}", counted(count, "game")), scenario.replay_command(seed));
        Callout { kind, text, count, names: Vec::new(), seed: Some(seed), replay: Some(replay) }
    };
    let mut callouts = Vec::new();
    for (message, (count, seed)) in errors {
        let what = match message.as_str() {
            OTHER => "stopped with other errors.".into(),
            _ => format!("stopped with an error:\n{message}"),
        };
        callouts.push(of_games(CalloutKind::Error, *count, *seed, what));
    }
    callouts.sort_by_key(|callout| std::cmp::Reverse(callout.count));
    if let Some(example) = report.examples.get(UNFINISHED) {
        let what = format!("had not ended after {}.", counted(playtest.max_moves.min(MOST_MOVES), "command"));
        callouts.push(of_games(CalloutKind::Unfinished, summary.unfinished, example.seed, what));
    }
    if summary.failed == summary.games {
        return callouts;
    }
    let endings =
        summary.ending_shares.iter().filter(|(_, share)| share.count == 0).map(|(ending, _)| ending);
    callouts.extend(never(CalloutKind::UnreachedEndings, "Endings that no game reached", endings));
    let moves = summary.uses.iter().filter(|(_, used)| used.count == 0).map(|(name, _)| name);
    callouts.extend(never(
        CalloutKind::UnusedMoves,
        &format!("Moves that the bot {} never made", report.bot),
        moves,
    ));
    let (rolled, unrolled): (Vec<_>, Vec<_>) =
        report.tables.iter().partition(|(_, rows)| rows.iter().any(|(_, count)| *count > 0));
    let tables = unrolled.into_iter().map(|(table, _)| table);
    callouts.extend(never(CalloutKind::UnrolledTables, "Tables that were never rolled on", tables));
    for (table, rows) in rolled {
        let rows = rows.iter().filter(|(_, count)| *count == 0).map(|(row, _)| row.as_str());
        callouts.extend(never(CalloutKind::UnseenRows, &format!("Rows of {table} that never came up"), rows));
    }
    callouts
}

fn never<'a>(kind: CalloutKind, lead: &str, names: impl Iterator<Item = &'a str>) -> Option<Callout> {
    let names: Vec<String> = names.map(String::from).collect();
    let mut shown: Vec<_> = names.iter().take(MOST_NAMES_IN_TEXT).map(|name| excerpt(name)).collect();
    if names.len() > shown.len() {
        shown.push(format!("and {} more", names.len() - shown.len()).into());
    }
    let text = format!("{lead}: {}", shown.join(", "));
    (!names.is_empty()).then_some(Callout {
        kind,
        text,
        count: names.len() as u64,
        names,
        seed: None,
        replay: None,
    })
}

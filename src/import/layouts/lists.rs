//! Tries each layout on a list of lines, and reads it by the one that is chosen.

use super::keyed_lines::{self, keys_inside};
use super::{columns::is_all, first_line, rows::split_description, wrapping};
use crate::import::block::{Item, Mark, have_keys};
use crate::import::decide::{Fit, decide};
use crate::import::input::{Input, Result};
use crate::import::{cell, draft::Draft, layout::*, title::Title, words::starts_high};
use crate::primitives::table::RowSpec;

pub fn read(items: &[Item], starts_with_row: bool, has_die: bool, input: &mut Input) -> Result<Vec<Draft>> {
    let (at, below) = ((items[0].number, items[0].line.as_str()), &items[1..]);
    let sample: Vec<_> = below.iter().take(first_line::SAMPLE).map(|item| item.line.as_str()).collect();
    let of_title = first_line::title_fit(at.1, &sample, below.len(), &input.stem());
    let of_title = if starts_with_row { Fit::OnRequest } else { of_title }.when(!below.is_empty());
    let has_title = decide(&[(HEADER, of_title, at), (NO_HEADER, Fit::Likely, at)], input)? == HEADER;
    let mut rows = read_rows(if has_title { below } else { items }, has_die, input)?;
    rows.iter_mut().for_each(split_description);
    // A header such as "Creature" leaves the naming to the file.
    let title =
        has_title.then(|| Title::parse(at.1)).filter(|it| it.die.is_some() || of_title != Fit::Likely);
    Ok(vec![Draft { title, ..Draft::new(rows, input.place(at.0)) }])
}

fn read_rows(items: &[Item], has_die: bool, input: &mut Input) -> Result<Vec<RowSpec>> {
    let (at, starts_keyed) = ((items[0].number, items[0].line.as_str()), items[0].keys.is_some());
    let is_keyed = starts_keyed && have_keys(items, has_die);
    let (keyed, doubted) = if starts_keyed { keyed_lines::rows(items, input) } else { Default::default() };
    let is_packed = |it: &Vec<_>| items[0].mark != Mark::Bullet && (is_keyed || it.len() > keyed.len() + 1);
    let (packed, wraps) = (keyed_lines::cut_apart(&keyed).filter(is_packed), wrapping::carrying_on(items));
    let plain = join_lines(items, &wraps, Fit::Likely, input);
    let (weighted, of_weights) = with_weights(&plain).unwrap_or((Vec::new(), Fit::No));
    let doubts = items.iter().zip(wraps.iter().copied()).filter(|(_, fit)| *fit < Fit::Likely);
    let (wrapped, of_wrapped) = doubts.rev().max_by_key(|doubt| doubt.1).unwrap_or((&items[0], Fit::No));
    let unless_keyed = |fit: Fit| if is_keyed { fit.min(Fit::OnRequest) } else { fit };
    let readings = [
        (WEIGHTS, of_weights, at),
        (KEYS, if is_keyed { Fit::Likely } else { Fit::OnRequest.when(starts_keyed) }, at),
        (SIDE_BY_SIDE, Fit::Sure.when(packed.is_some()), at),
        (LIST, unless_keyed(Fit::Likely), at),
        (WRAPPED, unless_keyed(of_wrapped), (wrapped.number, &wrapped.line)),
    ];
    let hanging = items.iter().zip(&wraps).filter(|(_, fit)| **fit == Fit::Likely).map(|(item, _)| item);
    let unkeyed = items.iter().filter(|item| item.keys.is_none());
    let (rows, joined, cure) = match decide(&readings, input)? {
        KEYS => (keyed, doubted, "If it is a row of its own, give it a key in order."),
        SIDE_BY_SIDE => {
            (packed.unwrap_or_default(), unkeyed.collect(), "Nothing shows which column it is of.")
        }
        WEIGHTS => (weighted, Vec::new(), ""),
        WRAPPED => (join_lines(items, &wraps, Fit::Remote, input), Vec::new(), ""),
        _ => (plain, hanging.collect(), "If it is a row of its own, put a blank line above it."),
    };
    for item in joined {
        input.warn(item.number, &item.line, format_args!("was joined to the row above. {cure}"));
    }
    let is_twin =
        |row: &RowSpec| keys_inside(&row.text).any(|it| starts_high(it.2) && Some(it.1) == row.keys);
    if rows.len() > 1 && rows[..2].iter().all(is_twin) {
        input.warn(at.0, at.1, "has its key twice. If tables stand side by side, put one below the other.");
    } else if let Some(row) = rows.iter().find(|row| row.text.is_empty()) {
        let keys = row.keys.as_ref().map(ToString::to_string).unwrap_or_default();
        input.warn(row.place.line.unwrap_or(at.0), &keys, "starts a row that has no text.");
    }
    Ok(rows)
}

/// A row for each line, but for those that are at least this likely to carry on the line above.
fn join_lines(items: &[Item], wraps: &[Fit], least: Fit, input: &Input) -> Vec<RowSpec> {
    let mut rows: Vec<RowSpec> = Vec::new();
    for (item, wraps) in items.iter().zip(wraps) {
        match rows.last_mut().filter(|_| *wraps >= least) {
            Some(row) => wrapping::join(&mut row.text, &item.line),
            None => rows.push(input.row(item.number, &item.line)),
        }
    }
    rows
}

/// The test of `weights`: every row is as "Rope (70%)" or "70% Rope" and they come to 100, or as "3:Rope" and
/// their numbers are in no order that keys could have.
fn with_weights(rows: &[RowSpec]) -> Option<(Vec<RowSpec>, Fit)> {
    let weigh = |row: &RowSpec| {
        let last = row.text.strip_suffix("%)").and_then(|rest| rest.rsplit_once('(')).map(|it| (it.1, it.0));
        let (number, text) = last.or_else(|| row.text.split_once(['%', ':', ' ', '\t']))?;
        let weight = cell::number(number, false).filter(|weight| *weight >= 0.0);
        Some(RowSpec { weight: Some(weight?), text: text.trim().to_owned(), ..row.clone() })
    };
    let weighted: Vec<_> = rows.iter().map(weigh).collect::<Option<_>>().filter(|_| rows.len() > 1)?;
    let total = weighted.iter().flat_map(|row| row.weight).sum();
    let are_shares = rows.iter().all(|row| row.text.contains('%')) && is_all(total);
    let are_tight = rows.iter().all(|row| row.text.contains(':') && !row.text.contains(": "));
    let is_sure = are_shares || (are_tight && !weighted.is_sorted_by(|a, b| a.weight < b.weight));
    Some((weighted, if is_sure { Fit::Sure } else { Fit::OnRequest }))
}

//! The tests of `header`, `no-header` and `across`: where the rows begin.

use crate::import::headers::{self, is_common};
use crate::import::words::{Words, is_finished, is_in_capitals, starts_high, starts_low, words};
use crate::import::{block::Line, cell, cell::is_numeric, decide::Fit, input::MOST_COLUMNS, title};
use crate::primitives::table::{die_faces, name_key};

/// Words in the name of a list, that are seldom in its rows.
const OF_TITLES: Words =
    Words("table, list, random, names, encounters, items, events, rumours, rumors, loot");
/// How many rows the first line is compared with.
pub const SAMPLE: usize = 20;

pub fn across_fit(first: &Line, below: &[Line]) -> Fit {
    let corner = first.cell(0);
    let is_labelled = first.is_keyed() || headers::is_first_roll(corner) || headers::is_looked_up(corner);
    let is_sure = is_labelled && first.counts_across() && !below.iter().any(Line::is_keyed);
    if is_sure { Fit::Sure } else { Fit::OnRequest }.when((1..MOST_COLUMNS).contains(&below.len()))
}

/// How well a grid's first line serves as its header, given what the format says of it.
pub fn header_fit(first: &Line, rest: &[Line], has_header: Option<bool>, stem: &str) -> Fit {
    let below = &rest[..rest.len().min(SAMPLE)];
    let column = |at: usize| below.iter().map(move |line| line.cell(at));
    let names = || (0..first.cells.len()).map(|at| (at, first.cell(at))).filter(|(_, name)| !name.is_empty());
    let tops_keys = first.filled() > 1 && below.iter().any(Line::is_keyed);
    let is_known = tops_keys || headers::tops_numbers(first, below) || headers::has_known_name(first);
    // A header's names are short, are not among the values, and all start alike.
    let is_value = |(at, text)| words(text).count() > 3 || column(at).any(|other| other == text);
    let is_mixed = first.texts().any(starts_low) && first.texts().any(starts_high);
    match has_header {
        _ if first.is_keyed() || cell::is_date(first.cell(0)) => Fit::OnRequest,
        _ if has_header == Some(true) || is_known => Fit::Sure,
        None if first.is_lone() => title_fit(first.cell(0), &Vec::from_iter(column(0)), rest.len(), stem),
        _ if has_header.is_some() || first.filled() == 1 => Fit::OnRequest,
        _ if names().any(|(at, it)| is_numeric(it) && column(at).any(is_numeric)) => Fit::Remote,
        _ if names().any(|(at, it)| is_common(it) && !column(at).any(is_common)) => Fit::Sure,
        _ if is_mixed || names().any(is_value) => Fit::Possible,
        _ => Fit::Likely,
    }
}

/// How well the first line of a plain list serves as its title. `rows` are the first of `count` below it.
pub fn title_fit(first: &str, rows: &[&str], count: usize, stem: &str) -> Fit {
    let shape =
        |it: &str| title::with_die(it).map(|title| (it.starts_with(&title.name), starts_low(&title.name)));
    if let Some(((is_die_last, is_low), die)) = shape(first).zip(title::Title::parse(first).die) {
        // "2d6 wolves" and "Dagger (d4)" are rows, above all among others of their kind.
        let is_alike = rows.iter().filter(|row| shape(row) == shape(first)).count() * 2 >= rows.len();
        let faces = die_faces(&die).unwrap_or(0);
        let is_one_die = die.trim_start_matches('1').starts_with('d');
        return match faces.abs_diff(count as u64) <= faces / 10 {
            _ if count == 0 || (is_die_last && is_alike) => Fit::OnRequest,
            true if is_low && faces < 20 => Fit::Likely,
            fits if fits || (is_one_die && (!is_low || faces >= 20)) => Fit::Sure,
            _ if is_low || is_alike => Fit::OnRequest,
            _ => Fit::Possible,
        };
    }
    let only_first = |sign: fn(&str) -> bool| sign(first) && !rows.iter().any(|row| sign(row));
    let only_rows = |sign: fn(&str) -> bool| count > 2 && !sign(first) && rows.iter().all(|row| sign(row));
    let is_unlike_rows = only_first(|line| line.len() > 6 && is_in_capitals(line))
        || only_first(|line| OF_TITLES.are_in(line))
        || only_first(|line| line.ends_with('s') && !line.ends_with("ss"))
        || only_rows(|it| is_finished(it) || words(it).take(1).any(|word| Words("a, an, the").has(word)));
    match count {
        0 => Fit::No,
        // "Monster" is a row above "Trap" and "Treasure".
        _ if only_first(is_common) || (first.len() > 2 && name_key(first) == name_key(stem)) => Fit::Likely,
        _ if !starts_high(first) || is_finished(first) || words(first).count() > 5 => Fit::OnRequest,
        _ if is_unlike_rows || [20, 100].contains(&count) => Fit::Possible,
        _ => Fit::Remote,
    }
}

//! The layout `two-dice`: one die picks a group of rows and another the row, as on a d66.

use super::sheet::Sheet;
use crate::import::{block::Line, decide::Fit, headers, keys, title::lone_die};
use crate::primitives::table::{Keys, die_range};

/// Where the second die stands.
#[derive(Clone, Copy, PartialEq)]
pub enum SecondDie {
    Header,
    NextColumn,
    /// As in "1-3.1" or "1-3;4-6".
    SameCell,
    /// As in "1-1" to "6-6".
    Pair,
}

fn small(text: &str) -> Option<Keys> {
    keys::in_cell(text).filter(|keys| keys.lowest() > 0 && keys.highest() <= 20)
}

pub fn test(sheet: &Sheet) -> (SecondDie, Fit) {
    let is_die = |at| headers::is_roll(sheet.name(at).replace("1st", "").replace("2nd", "").trim());
    let is_small = |at| sheet.column(at).all(|it| small(it).is_some() || !it.contains(char::is_alphanumeric));
    let are_columns = sheet.width > 2 && sheet.holds_keys(0) && is_small(0);
    let starts = sheet.body.iter().take(3).map(|line| [line.cell(0), line.cell(1)]);
    let counts_on = starts.eq([["1", "1"], ["1", "2"], ["1", "3"]]) && sheet.column(0).any(|it| it == "2");
    let has_runs = sheet.body.windows(2).any(|pair| ["", pair[0].cell(0)].contains(&pair[1].cell(0)));
    let has_halves =
        |it: &str| it.split_once([';', '.']).is_some_and(|(a, b)| small(a).and(small(b)).is_some());
    let name = sheet.name(0);
    let (second, is_sure) = match are_columns {
        _ if sheet.width > 1 && keys::count_in_pairs(sheet.column(0)) => (SecondDie::Pair, true),
        _ if sheet.mostly(0, has_halves) => (SecondDie::SameCell, name.contains(';') || name.ends_with("66")),
        true if sheet.header.counts_across() => (SecondDie::Header, headers::is_first_roll(name)),
        true if is_small(1) => (SecondDie::NextColumn, counts_on || (has_runs && is_die(0) && is_die(1))),
        _ => return (SecondDie::Header, Fit::No),
    };
    (second, if is_sure { Fit::Sure } else { Fit::OnRequest })
}

/// The same rows with one column of keys, in which the first die gives the tens.
pub fn join(sheet: &Sheet, second: SecondDie) -> Sheet {
    let (mut rows, mut down, skipped) = (Vec::new(), None, 1 + usize::from(second == SecondDie::NextColumn));
    for line in &sheet.body {
        let (cell, rest) = (line.cell(0), line.cells.get(skipped..).unwrap_or_default());
        let (first, across) = match second {
            SecondDie::SameCell => cell.split_once([';', '.']).unwrap_or((cell, "")),
            SecondDie::Pair => {
                (cell.get(..1).unwrap_or(cell), cell.get(cell.len().max(1) - 1..).unwrap_or(""))
            }
            _ => (cell, line.cell(1)),
        };
        down = small(first).or(down.filter(|_| first.is_empty()));
        if second == SecondDie::Header {
            rows.extend(
                rest.chunks(1).zip(1..).map(|it| (line, down.clone(), small(sheet.name(it.1)), it.0)),
            );
        } else {
            rows.push((line, down.clone(), small(across), rest));
        }
    }
    let both = (skipped == 2).then(|| [sheet.name(0), sheet.name(1)].join(";"));
    let named = both.unwrap_or(sheet.name(0).replace("66", "6;d6"));
    let die = |at| Some(die_range(&lone_die(named.split(';').nth(at).filter(|_| named.contains(';'))?)?)?.1);
    let tens = die(0).or(rows.iter().flat_map(|row| &row.1).map(Keys::highest).max()).unwrap_or(1);
    let units = die(1).or(rows.iter().flat_map(|row| &row.2).map(Keys::highest).max()).unwrap_or(1).min(99);
    let scale = if units < 10 { 10 } else { 100 };
    let with = |it: &Line, first: String, rest: &[_]| Line::new(it.number, [&[first.into()], rest].concat());
    let body = rows.iter().map(|(line, down, across, rest)| {
        let across = across.clone().unwrap_or(Keys::range(1, units));
        let starts = down.iter().flat_map(Keys::spans).flat_map(|it| it.0..=it.1).map(|face| face * scale);
        let spans = |at: i64| across.spans().iter().map(move |it| format!("{}-{}", at + it.0, at + it.1));
        with(line, starts.flat_map(spans).reduce(|a, b| a + "," + &b).unwrap_or(line.cell(0).into()), rest)
    });
    let die = if (tens, units) == (6, 6) { "d66".to_owned() } else { format!("d{tens}*{scale}+d{units}") };
    let names = sheet.header.cells.get(skipped..).filter(|_| second != SecondDie::Header).unwrap_or_default();
    Sheet::new(with(&sheet.header, die, names), body.collect(), sheet.is_in_prose)
}

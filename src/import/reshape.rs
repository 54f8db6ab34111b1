//! Turns the other shapes of a table into an upright one, with one column of keys.

use super::grid::{Grid, Line};
use super::list::{self, Item, follows};
use super::title::{Title, lone_die};
use super::{MOST_COLUMNS, cell, header, rekey};
use crate::primitives::table::{Keys, die_range};

const MOST_ALTERNATIVES: usize = 20;

/// Turns a table whose keys run along a line, with the results below them.
pub fn turn_upright(lines: &mut Vec<Line>) {
    let start = lines.iter().take_while(|line| line.filled() == 1).count();
    let [keys, below @ ..] = &lines[start..] else { return };
    let is_labelled = header::is_first_roll(keys.cell(0)) || header::is_looked_up(keys.cell(0));
    let runs_across = keys.counts_across(0) || (is_labelled && keys.counts_across(1));
    if runs_across && (1..MOST_COLUMNS).contains(&below.len()) && !below.iter().any(Line::is_keyed) {
        let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        let column = |at| Line {
            number: keys.number,
            cells: lines[start..].iter().map(|line| line.cell(at).into()).collect(),
        };
        let turned: Vec<_> = (0..width).map(column).collect();
        lines.splice(start.., turned);
    }
}

/// Puts keys in a column of their own when each cell holds a whole row, as in "1. Tall | 4. Thin".
pub fn split_numbered_cells(lines: &mut Vec<Line>) {
    let is_row = |text: &String| {
        text.is_empty()
            || list::split_keys(text).is_some_and(|(_, text)| text.starts_with(char::is_alphabetic))
    };
    let start = usize::from(lines.first().is_some_and(|line| !line.cells.iter().all(is_row)));
    if !lines[start..].iter().all(|line| line.cells.iter().all(is_row)) {
        return;
    }
    let cells =
        lines[start..].iter().flat_map(|line| line.cells.iter().map(|text| Item::new(line.number, text)));
    let mut items: Vec<_> = cells.filter(|item| item.keyed.is_some()).collect();
    rekey::unkey_bonuses(&mut items);
    items.sort_by_key(|item| item.keys().map(list::lowest));
    if items.len() > 1
        && items.windows(2).all(|pair| pair[0].keys().zip(pair[1].keys()).is_some_and(|(a, b)| follows(a, b)))
    {
        let line = |item: &Item| {
            let (keys, text) = item.keyed.as_ref()?;
            Some(Line { number: item.number, cells: vec![keys.to_string(), (*text).to_owned()] })
        };
        let rows: Vec<_> = items.iter().filter_map(line).collect();
        lines.splice(start.., rows);
        lines[..start].iter_mut().for_each(|title| title.cells.truncate(1));
    }
}

impl Grid {
    /// Reads a table on two dice, one down and one across or one in each of two columns, like a d66.
    pub fn join_two_dice(&mut self) {
        let is_small = |text: &str| {
            cell::keys(text)
                .is_some_and(|keys| keys.spans()[0].0 > 0 && keys.spans().iter().all(|span| span.1 <= 20))
        };
        let is_any = |text: &str| !text.contains(char::is_alphanumeric);
        let is_matrix = self.header.counts_across(1) && header::is_first_roll(self.header.cell(0));
        let is_die = |column| {
            lone_die(self.header.cell(column)).is_some()
                || header::is_roll(&self.header.cell(column).replace("1st", "").replace("2nd", ""))
        };
        let starts = || self.body.iter().take(3).map(|line| [line.cell(0), line.cell(1)]);
        let counts_in_pairs =
            starts().eq([["1", "1"], ["1", "2"], ["1", "3"]]) && self.column(0).any(|text| text == "2");
        let has_runs = self.body.windows(2).any(|pair| ["", pair[0].cell(0)].contains(&pair[1].cell(0)));
        let is_nested = (counts_in_pairs || (has_runs && is_die(0) && is_die(1)))
            && self.header.cells.len() > 2
            && self.column(1).all(|text| is_small(text) || is_any(text));
        if !(is_nested || is_matrix && self.header.cells[1..].iter().all(|text| is_small(text)))
            || !self.column(0).all(is_small)
        {
            return;
        }
        let mut entries = Vec::new();
        let mut down = None;
        for line in &self.body {
            down = cell::keys(line.cell(0)).or(down);
            let mut add = |across: &str, cells: &[String]| {
                entries.push((
                    line.number,
                    down.clone().map(|down| (down, cell::keys(across))),
                    cells.to_vec(),
                ))
            };
            if is_nested {
                add(line.cell(1), line.cells.get(2..).unwrap_or_default());
            } else {
                (1..line.cells.len())
                    .for_each(|column| add(self.header.cell(column), &line.cells[column..=column]));
            }
        }
        let pairs = || entries.iter().flat_map(|entry| &entry.1);
        let sides = |column: usize, top: Option<i64>| {
            let named = lone_die(self.header.cell(column))
                .and_then(|die| die_range(&die))
                .filter(|range| is_nested && range.0 == 1);
            named.map(|range| range.1).filter(|&sides| sides < 100).or(top).unwrap_or(1)
        };
        let tens = sides(0, pairs().flat_map(|pair| pair.0.ends()).max());
        let units = sides(1, pairs().flat_map(|pair| &pair.1).flat_map(Keys::ends).max());
        let scale = if units < 10 { 10 } else { 100 };
        let die =
            if (tens, units) == (6, 6) { "d66".to_owned() } else { format!("d{tens}*{scale}+d{units}") };
        let names = if is_nested { self.header.cells.split_off(2) } else { Vec::new() };
        self.header.cells = [die].into_iter().chain(names).collect();
        let both = |(down, across): (Keys, Option<Keys>)| {
            let across = across.unwrap_or_else(|| Keys::range(1, units));
            let faces = (1..=20).filter(|&face| down.contains(face));
            let spans = faces.flat_map(|face| {
                across
                    .spans()
                    .iter()
                    .map(move |span| format!("{}-{}", face * scale + span.0, face * scale + span.1))
            });
            spans.collect::<Vec<_>>().join(",")
        };
        let line = |(number, keys, cells): (u32, Option<_>, Vec<String>)| Line {
            number,
            cells: [keys.map(both).unwrap_or_default()].into_iter().chain(cells).collect(),
        };
        self.body = entries.into_iter().map(line).collect();
    }

    /// Makes one column of keys from a pair such as "min" and "max".
    pub fn join_bounds(&mut self) {
        const PAIRS: [[&str; 2]; 5] =
            [["min", "max"], ["from", "to"], ["low", "high"], ["floor", "ceiling"], ["start", "end"]];
        let is_pair = |&at: &usize| {
            let names = [at, at + 1].map(|at| header::column_name(self.header.cell(at)).replace("roll", ""));
            PAIRS.contains(&names.each_ref().map(|name| name.trim_matches([' ', '_']))) && self.holds_keys(at)
        };
        // After the text, they may be the least and the most of a thing, unless each row takes up from the last.
        let counts_on = |at: usize| {
            let top = |line: &Line| cell::keys(line.cell(at + 1)).or_else(|| cell::keys(line.cell(at)));
            let goes_on = |pair: &[Line]| {
                top(&pair[0])
                    .zip(cell::keys(pair[1].cell(at)))
                    .is_some_and(|(top, next)| follows(&top, &next))
            };
            self.body.len() > 1 && self.body.windows(2).all(goes_on)
        };
        let found = (0..self.header.cells.len()).find(is_pair);
        let Some(at) = found.filter(|&at| self.width() > 2 && (at == 0 || counts_on(at))) else { return };
        self.header.cells.splice(at..at + 2, ["roll".to_owned()]);
        for line in self.body.iter_mut().filter(|line| line.cells.len() > at + 1) {
            let high = line.cells.remove(at + 1);
            if !high.is_empty() && high != line.cells[at] {
                line.cells[at] = format!("{} to {high}", line.cells[at]);
            }
        }
    }

    /// One grid for each of several columns of keys that share their results, as in "Day | Night | Encounter".
    pub fn alternatives(&self) -> Vec<(String, Grid)> {
        let is_keys = |&column: &usize| {
            let keys: Vec<_> = self.column(column).take(200).filter_map(cell::keys).collect();
            let name = self.header.cell(column);
            !name.is_empty()
                && !header::is_looked_up(name)
                && (Title::parse(name).die.is_some() || !header::is_first_roll(name))
                && keys.iter().any(|keys| keys.ends().min() < keys.ends().max())
                && keys.len() > 1
                && list::lowest(&keys[0]) <= 2
                && list::count_steps(keys.iter()) * 3 >= (keys.len() - 1) * 2
        };
        let count = (0..self.width().saturating_sub(1).min(MOST_ALTERNATIVES)).take_while(is_keys).count();
        let alternative = |column: usize| {
            let name = self.header.cell(column);
            let keep = |line: &Line, keys: &str| {
                let cells = [keys.to_owned()].into_iter().chain(line.cells.iter().skip(count).cloned());
                Line { number: line.number, cells: cells.collect() }
            };
            let header = keep(&self.header, if header::is_first_roll(name) { name } else { "roll" });
            let rows = self.body.iter().filter(|line| line.cell(column).contains(char::is_alphanumeric));
            let body = rows.map(|line| keep(line, line.cell(column))).collect();
            let title = Some(Title::parse(name).name).filter(|title| !title.is_empty());
            (title.unwrap_or_else(|| name.to_owned()), Grid { header, body, is_in_prose: self.is_in_prose })
        };
        (0..count).filter(|_| count > 1).map(alternative).collect()
    }
}

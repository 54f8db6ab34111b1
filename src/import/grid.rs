//! The shapes that a table takes in rows and columns: upright, on its side, folded, or on two dice.

use std::ops::Range;

use super::columns::Columns;
use super::draft::Draft;
use super::list::follows;
use super::source::Source;
use super::title::{Title, lone_die};
use super::{ImportError, MOST_COLUMNS, cell, header};
use crate::primitives::table::{Keys, die_range};
use crate::text::excerpt;

/// One line of cells, trimmed.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: u32,
    pub cells: Vec<String>,
}

impl Line {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn is_keyed(&self) -> bool {
        cell::keys(self.cell(0)).is_some()
    }

    /// Whether the cells from `start` on are keys that count up without a break.
    fn counts_across(&self, start: usize) -> bool {
        let keys: Option<Vec<_>> = self.cells.iter().skip(start).map(|text| cell::keys(text)).collect();
        keys.is_some_and(|keys| keys.len() > 1 && keys.windows(2).all(|pair| follows(&pair[0], &pair[1])))
    }
}

/// A header, which is blank when there is none, and the lines below it.
pub struct Grid {
    pub header: Line,
    pub body: Vec<Line>,
    /// Whether the grid stands among prose, where not every table is for rolling.
    pub is_in_prose: bool,
}

/// The tables in some lines of cells. `separator` is what the cells were split at.
pub fn read(
    mut lines: Vec<Line>,
    separator: char,
    is_in_prose: bool,
    source: &mut Source,
) -> Result<Vec<Draft>, ImportError> {
    lines.retain(|line| line.filled() > 0);
    let Some(first_line) = lines.first().map(|line| line.number) else { return Ok(Vec::new()) };
    drop_blank_columns(&mut lines, source)?;
    turn_upright(&mut lines);
    let (titles, header) = header::split_off(&mut lines, is_in_prose);
    let mut grid = Grid { header: header.unwrap_or_default(), body: lines, is_in_prose };
    // A long table repeats its header on each page.
    grid.body.retain(|line| line.cells != grid.header.cells);
    grid.mend_long_lines(separator, source)?;
    grid.join_two_dice();
    grid.join_bounds();
    let mut drafts: Vec<Draft> = Vec::new();
    let mut is_folded = false;
    for columns in grid.groups() {
        let Some(draft) = Columns::new(&grid, columns).read(first_line, source)? else { continue };
        match drafts.last_mut() {
            Some(last) if continues(last, &draft) => {
                last.spec.rows.extend(draft.spec.rows);
                is_folded = true;
            }
            _ => drafts.push(draft),
        }
    }
    let title = titles.last().map(|line| Title::parse(&line.cells.concat())).unwrap_or_default();
    for draft in &mut drafts {
        if is_folded {
            draft.spec.rows.sort_by_key(|row| row.keys.as_ref().map_or(i64::MAX, |keys| keys.spans()[0].0));
        }
        if draft.spec.die.is_none() && draft.is_keyed() {
            draft.spec.die.clone_from(&title.die);
        }
        draft.offer_die(title.die.as_ref());
        if draft.column.is_empty() {
            draft.column.clone_from(&title.name);
        }
    }
    if drafts.is_empty() {
        source.pass_over(first_line);
    }
    Ok(drafts)
}

/// Whether the columns to the right carry on the table to their left, and do not start another.
fn continues(left: &Draft, right: &Draft) -> bool {
    let first_key = |draft: &Draft| {
        draft.spec.rows.iter().find_map(|row| row.keys.as_ref()).map(|keys| keys.spans()[0].0)
    };
    first_key(left) != first_key(right) && (right.spec.die.is_none() || right.spec.die == left.spec.die)
}

fn drop_blank_columns(lines: &mut [Line], source: &Source) -> Result<(), ImportError> {
    let mut is_used = Vec::new();
    for line in lines.iter_mut() {
        line.cells.truncate(line.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if line.cells.len() > MOST_COLUMNS {
            return Err(
                source.refuse(line.number, format!("the line is past the limit of {MOST_COLUMNS} columns."))
            );
        }
        is_used.resize(is_used.len().max(line.cells.len()), false);
        line.cells.iter().zip(&mut is_used).for_each(|(cell, is_used)| *is_used |= !cell.is_empty());
    }
    for line in lines.iter_mut().filter(|_| is_used.contains(&false)) {
        let mut is_used = is_used.iter();
        line.cells.retain(|_| is_used.next() == Some(&true));
    }
    Ok(())
}

/// Turns a table whose keys run along a line, with the results below them.
fn turn_upright(lines: &mut Vec<Line>) {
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

impl Grid {
    pub fn width(&self) -> usize {
        self.body.iter().map(|line| line.cells.len()).fold(self.header.cells.len(), usize::max)
    }

    /// The cells of a column that are not blank.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.body.iter().map(move |line| line.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Whether at least half of the first cells of a column pass a test.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let (all, passed) = self
            .column(column)
            .take(200)
            .fold((0, 0), |(all, passed), cell| (all + 1, passed + usize::from(test(cell))));
        passed > 0 && passed * 2 >= all
    }

    pub fn holds_keys(&self, column: usize) -> bool {
        self.mostly(column, |text| cell::keys(text).is_some() || cell::is_date(text))
    }

    /// Deals with lines that have more cells than the rest, because their text holds the separator.
    fn mend_long_lines(&mut self, separator: char, source: &mut Source) -> Result<(), ImportError> {
        let is_common = |width: &usize| {
            self.body.iter().filter(|line| line.cells.len() >= *width).count() * 2 > self.body.len()
        };
        let is_folded = |width: &usize| self.holds_keys(width - 2) && *width > 3;
        let named = self.header.cells.len();
        let width = match named {
            // A folded table may name only its first columns.
            _ if self.width() > 3 && is_folded(&self.width()) => return Ok(()),
            0 if !is_common(&3) && self.holds_keys(0) => 2,
            0 | 1 => return Ok(()),
            _ => named,
        };
        let last = header::column_name(self.header.cell(width - 1));
        let ends_in_text = header::TEXT.contains(&last.as_str()) || (width == 2 && self.holds_keys(0));
        if is_common(&(width + 1))
            && (self.is_in_prose || self.mostly(width, |text| cell::keys(text).is_some()))
        {
            return Ok(());
        }
        let cure = if self.is_in_prose {
            "Write \\| for a | in a cell."
        } else {
            "Put quotes around text that holds the separator."
        };
        for line in self.body.iter_mut().filter(|line| line.cells.len() > width) {
            let count =
                format!("the line has {} cells, where the table has {width} columns", line.cells.len());
            if !ends_in_text && !self.is_in_prose {
                return Err(source.refuse(line.number, format!("{count}. {cure} Give each column a header.")));
            }
            let joint = if separator == '|' { "|".to_owned() } else { format!("{separator} ") };
            let joined = line.cells.split_off(width - 1).join(&joint);
            source.warn(
                line.number,
                format_args!("{count}, so the last were joined as \"{}\". {cure}", excerpt(&joined)),
            );
            line.cells.push(joined);
        }
        Ok(())
    }

    /// Reads a table on two dice, one down and one across or one in each of two columns, like a d66.
    fn join_two_dice(&mut self) {
        let is_small = |text: &str| {
            cell::keys(text)
                .is_some_and(|keys| keys.spans()[0].0 > 0 && keys.spans().iter().all(|span| span.1 <= 20))
        };
        let is_matrix = self.header.counts_across(1) && header::is_first_roll(self.header.cell(0));
        let firsts: Vec<_> = self.body.iter().take(2).map(|line| line.cell(0)).collect();
        let is_nested = (0..2).all(|column| {
            lone_die(self.header.cell(column)).is_some()
                || header::is_roll(&self.header.cell(column).replace("1st", "").replace("2nd", ""))
        }) && matches!(firsts[..], [first, second] if second.is_empty() || second == first)
            && self.column(1).all(is_small);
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
                entries.push((line.number, down.clone().zip(cell::keys(across)), cells.to_vec()))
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
            named.map(|range| range.1).or(top).unwrap_or(1)
        };
        let tens = sides(0, pairs().flat_map(|pair| pair.0.ends()).max());
        let units = sides(1, pairs().flat_map(|pair| pair.1.ends()).max());
        let scale = if units < 10 { 10 } else { 100 };
        let die =
            if (tens, units) == (6, 6) { "d66".to_owned() } else { format!("d{tens}*{scale}+d{units}") };
        let names = if is_nested { self.header.cells.split_off(2) } else { Vec::new() };
        self.header.cells = [die].into_iter().chain(names).collect();
        let both = |(down, across): (Keys, Keys)| {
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
    fn join_bounds(&mut self) {
        const PAIRS: [[&str; 2]; 5] =
            [["min", "max"], ["from", "to"], ["low", "high"], ["floor", "ceiling"], ["start", "end"]];
        let names = [0, 1].map(|column| header::column_name(self.header.cell(column)).replace("roll", ""));
        if PAIRS.contains(&names.each_ref().map(|name| name.trim_matches([' ', '_'])))
            && self.holds_keys(0)
            && self.width() > 2
        {
            self.header.cells.splice(..2, ["roll".to_owned()]);
            for line in self.body.iter_mut().filter(|line| line.cells.len() > 1) {
                let high = line.cells.remove(1);
                if !high.is_empty() && high != line.cells[0] {
                    line.cells[0] = format!("{} to {high}", line.cells[0]);
                }
            }
        }
    }

    /// Splits the columns where another column of keys starts a table, or carries one on.
    fn groups(&self) -> Vec<Range<usize>> {
        let width = self.width();
        let keys_in = |column| self.column(column).filter_map(cell::keys);
        let mut starts = vec![0];
        for column in (2..width.saturating_sub(1)).filter(|_| self.holds_keys(0)) {
            let (start, name) = (starts[starts.len() - 1], self.header.cell(column));
            let counts_on = || {
                let Some(first) = keys_in(column).next() else { return false };
                let mut before = keys_in(start).next().into_iter().chain(keys_in(start).last());
                width.is_multiple_of(column - start)
                    && before.any(|keys| follows(&keys, &first))
                    && self.mostly(column, |text| {
                        cell::keys(text)
                            .is_some_and(|keys| keys_in(start).take(200).all(|other| other != keys))
                    })
            };
            let is_named = !name.is_empty() && (header::is_roll(name) || name == self.header.cell(0));
            if column > start + 1 && self.holds_keys(column) && (is_named || (name.is_empty() && counts_on()))
            {
                starts.push(column);
            }
        }
        starts.iter().zip(starts.iter().skip(1).chain([&width])).map(|(&start, &end)| start..end).collect()
    }
}

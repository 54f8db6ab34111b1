//! Finds the tables in rows and columns of cells, whatever format they came from.

use std::ops::Range;

use super::columns::Columns;
use super::draft::Draft;
use super::header::FirstLine;
use super::list::follows;
use super::orders::{self, Order};
use super::source::Source;
use super::title::Title;
use super::{ImportError, MOST_COLUMNS, cell, header, reshape};
use crate::text::excerpt;

/// One line of cells, trimmed.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: u32,
    pub cells: Vec<String>,
}

impl Line {
    /// Cuts text at every separator, with no regard for quotes.
    pub fn split(number: u32, text: &str, separator: char) -> Self {
        let cells = text.split(separator).take(MOST_COLUMNS + 1).map(|cell| cell.trim().to_owned());
        Self { number, cells: cells.collect() }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Whether only the first cell is filled.
    pub fn is_lone(&self) -> bool {
        self.cells.iter().skip(1).all(String::is_empty)
    }

    pub fn is_keyed(&self) -> bool {
        cell::keys(self.cell(0)).is_some()
    }

    /// Whether there was a blank line between `above` and this one.
    pub fn stands_apart_from(&self, above: &Self) -> bool {
        let breaks = || above.cells.iter().map(|cell| cell.matches('\n').count() as u32).sum::<u32>();
        self.number > above.number + 1 && self.number > above.number + 1 + breaks()
    }

    /// Whether the cells from `start` on are keys that count up without a break.
    pub fn counts_across(&self, start: usize) -> bool {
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
    let top = match lines.first() {
        Some(line) if is_in_prose && line.filled() > 0 => FirstLine::Header,
        Some(_) if is_in_prose => FirstLine::Blank,
        _ => FirstLine::Unknown,
    };
    lines.retain(|line| line.filled() > 0);
    let Some(first_line) = lines.first().map(|line| line.number) else { return Ok(Vec::new()) };
    drop_blank_columns(&mut lines, source)?;
    reshape::turn_upright(&mut lines);
    reshape::split_numbered_cells(&mut lines);
    let (titles, header) = header::split_off(&mut lines, top, source);
    let mut grid = Grid { header: header.unwrap_or_default(), body: lines, is_in_prose };
    // A long table repeats its header on each page.
    grid.body.retain(|line| line.cells != grid.header.cells);
    grid.mend_long_lines(separator, source)?;
    grid.drop_subheadings(source);
    grid.join_pairs();
    grid.join_two_dice();
    grid.join_bounds();
    grid.bring_keys_forward(source);
    let mut drafts: Vec<Draft> = Vec::new();
    let alternatives = grid.alternatives();
    for (title, grid) in &alternatives {
        let draft = Columns::new(grid, 0..grid.width()).read(first_line, source)?;
        drafts.extend(draft.map(|draft| Draft { column: title.clone(), ..draft }));
    }
    let mut is_folded = false;
    for columns in grid.groups().into_iter().filter(|_| alternatives.is_empty()) {
        let Some(draft) = Columns::new(&grid, columns).read(first_line, source)? else { continue };
        match drafts.last_mut() {
            Some(last) if continues(last, &draft) => {
                last.spec.rows.extend(draft.spec.rows);
                is_folded = true;
            }
            _ => drafts.push(draft),
        }
    }
    let titles: Vec<_> = titles.iter().map(|line| line.cells.join(" ")).collect();
    let title = titles.last().map(|text| Title::parse(text)).unwrap_or_default();
    let orders_in = |text: &String| match Title::parse(text) {
        title if title.name.len() < text.len() => Order::of_title(&title).into_iter().collect(),
        _ => orders::in_prose(text),
    };
    let orders: Vec<_> = titles.iter().rev().flat_map(orders_in).collect();
    for draft in &mut drafts {
        if is_folded {
            draft.spec.rows.sort_by_key(|row| row.keys.as_ref().map_or(i64::MAX, |keys| keys.spans()[0].0));
        }
        if draft.spec.die.is_none() && draft.is_keyed() {
            draft.spec.die.clone_from(&title.die);
        }
        draft.offer_die(title.die.as_ref());
        draft.obey(&orders);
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
        let width = match self.header.cells.len() {
            0 if !is_common(&3) && self.holds_keys(0) => 2,
            0 => return Ok(()),
            // A folded table may name only its first columns.
            named if is_common(&(named * 2)) && self.holds_keys(0) && self.holds_keys(named) => return Ok(()),
            named => named,
        };
        let last = header::column_name(self.header.cell(width - 1));
        let ends_in_text =
            width == 1 || header::TEXT.contains(&last.as_str()) || (width == 2 && self.holds_keys(0));

        let cure = if self.is_in_prose {
            "Write \\| for a | in a cell."
        } else {
            "Put quotes around text that holds the separator."
        };
        for line in
            self.body.iter_mut().filter(|line| line.cells.iter().skip(width).any(|cell| !cell.is_empty()))
        {
            let count =
                format!("the line has {} cells, where the table has {width} columns", line.cells.len());
            if !ends_in_text && !self.is_in_prose {
                return Err(source.refuse(line.number, format!("{count}. {cure} Give each column a header.")));
            }
            let joint = if separator == '|' { "|".to_owned() } else { format!("{separator} ") };
            let joined = line
                .cells
                .drain(width - 1..)
                .filter(|cell| !cell.is_empty())
                .collect::<Vec<_>>()
                .join(&joint);
            source.warn(
                line.number,
                format_args!("{count}, so the last were joined as \"{}\". {cure}", excerpt(&joined)),
            );
            line.cells.push(joined);
        }
        Ok(())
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

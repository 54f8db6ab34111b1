//! A grid whose header is known, and the lines in it that are no rows.

use crate::import::block::Line;
use crate::import::input::{Input, Result};
use crate::import::words::{Words, framed, is_in_capitals};
use crate::import::{cell, headers::TEXT, keys};
use crate::primitives::table::Keys;

/// How many cells of a column its tests look at.
pub const SAMPLE: usize = 200;

pub struct Sheet {
    /// It has no cells when there is no header.
    pub header: Line,
    pub body: Vec<Line>,
    pub width: usize,
    pub is_in_prose: bool,
}

impl Sheet {
    pub fn new(header: Line, body: Vec<Line>, is_in_prose: bool) -> Self {
        let width = body.iter().map(|line| line.cells.len()).fold(header.cells.len(), usize::max);
        Self { header, body, width, is_in_prose }
    }

    pub fn name(&self, column: usize) -> &str {
        self.header.cell(column)
    }

    /// The cells of a column that are not blank.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.body.iter().map(move |line| line.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// Whether at least half of the first cells of a column pass a test.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self.column(column).take(SAMPLE).filter(|cell| test(cell)).count();
        passed > 0 && passed * 2 >= self.column(column).take(SAMPLE).count()
    }

    pub fn holds_keys(&self, column: usize) -> bool {
        self.mostly(column, |text| keys::in_cell(text).is_some() || cell::is_date(text))
    }

    /// The first keys of a column.
    pub fn keys(&self, column: usize) -> Vec<Keys> {
        self.column(column).take(SAMPLE).filter_map(keys::in_cell).collect()
    }

    /// Some of the columns, in the lines that pass a test.
    pub fn select(&self, columns: &[usize], keeps: impl Fn(&Line) -> bool) -> Self {
        let select = |line: &Line| Line::new(line.number, columns.iter().map(|&column| line.cell(column)));
        let body = self.body.iter().filter(|line| keeps(line)).map(select).filter(|line| line.filled() > 0);
        Self::new(select(&self.header), body.collect(), self.is_in_prose)
    }

    /// Deals with lines that have more cells than the rest, because their text holds the separator.
    pub fn mend_long_lines(&mut self, input: &mut Input) -> Result<()> {
        let is_common = |n| self.body.iter().filter(|it| it.cells.len() >= n).count() * 2 > self.body.len();
        let width = match self.header.cells.len() {
            0 if !is_common(3) && self.holds_keys(0) => 2,
            // Rows side by side may have a header only on the left.
            named if named == 0 || (is_common(named * 2) && self.holds_keys(named)) => return Ok(()),
            named => named,
        };
        let ends_in_text = TEXT.has(self.name(width - 1)) || width == 1 + usize::from(self.holds_keys(0));
        let (joint, cure) = match self.is_in_prose {
            true => ("|", "Write \\| for a | in a cell."),
            false => {
                (", ", "Give each column a header, and put quotes around text that holds the separator.")
            }
        };
        for line in self.body.iter_mut().filter(|it| it.cells.iter().skip(width).any(|it| !it.is_empty())) {
            let count = line.cells.len();
            let cause = format!("the line has {count} cells, where the table has {width} columns. {cure}");
            if !ends_in_text && !self.is_in_prose {
                return Err(input.refuse(line.number, cause));
            }
            let joined =
                Vec::from_iter(line.cells.drain(width - 1..).filter(|it| !it.is_empty())).join(joint);
            input.warn(line.number, &joined, format_args!("was made one cell, since {cause}"));
            line.cells.push(joined.into());
        }
        self.width = width;
        Ok(())
    }

    /// Leaves out the header's repeats, a last line of sums, and lines that head a group of rows. A row whose
    /// further cells are blank has the shape of a heading, so a heading must be drawn as one or stand out.
    pub fn drop_other_lines(&mut self, input: &mut Input) {
        self.body.retain(|line| line.cells != self.header.cells);
        let is_total = |line: &mut Line| Words("total, total:, totals, sum, grand total").has(line.cell(0));
        if let Some(last) = self.body.pop_if(|last| self.width > 1 && is_total(last)) {
            input.warn(last.number, last.cell(0), "looks like a line of totals, and was left out.");
        }
        let tops_row =
            |it: &&[Line]| it[0].is_lone() && it[1].filled() > 1 && !cell::is_amount(it[0].cell(0));
        let lone: Vec<_> = self.body.windows(2).filter(tops_row).map(|pair| (&pair[0], &pair[1])).collect();
        let is_set_off = |line: &Line| line.is_after_blank || line.number == self.body[0].number;
        let are_groups = lone.len() > 1 && is_set_off(lone[0].0);
        let (mut headings, cure) = (Vec::new(), "End a heading with a colon, or fill another cell of a row.");
        for &(line, below) in &lone {
            let (name, leads_group) = (line.cell(0), are_groups && is_set_off(line) && is_set_off(lone[1].0));
            let is_loud = is_in_capitals(name) && (are_groups || below.is_keyed());
            let tops_gap = is_set_off(line) && below.cell(0).is_empty();
            let is_drawn = name.ends_with(':') || framed(name).is_some();
            let is_heading = is_drawn || is_loud || tops_gap || (leads_group && below.is_keyed());
            if is_drawn {
                input.note(line.number, name, "is a heading, and no row.");
            } else if is_heading || leads_group {
                let kind = if is_heading { "heading, and left out" } else { "row" };
                input.warn(line.number, name, format_args!("was taken for a {kind}. {cure}"));
            }
            headings.extend(is_heading.then_some(line.number));
        }
        self.body.retain(|line| !line.is_lone() || headings.binary_search(&line.number).is_err());
    }

    /// Makes one column of keys from a pair such as "min" and "max". After the text they may be the least and
    /// the most of a thing, unless each row takes up from the last.
    pub fn join_bounds(&mut self) {
        const PAIRS: Words = Words("minmax, fromto, lowhigh, floorceiling, startend");
        let names = |at| [self.name(at), self.name(at + 1)].concat().to_lowercase().replace("roll", "");
        let range =
            |it: &Line, at| [it.cell(at), it.cell(at + 1)].join(" to ").trim_end_matches(" to ").to_owned();
        let keys = |at| Vec::from_iter(self.body.iter().filter_map(|line| keys::in_cell(&range(line, at))));
        let is_pair = |&at: &usize| PAIRS.has(&names(at).replace([' ', '_'], "")) && self.holds_keys(at);
        let found = (0..self.width).find(is_pair).filter(|&at| at == 0 || keys::chained(&keys(at)) == 1.0);
        let Some(at) = found.filter(|_| self.width > 2) else { return };
        for line in self.body.iter_mut().chain([&mut self.header]).filter(|line| line.cells.len() > at + 1) {
            line.cells[at] = range(line, at).into();
            line.cells.remove(at + 1);
        }
        (self.header.cells[at], self.width) = ("roll".into(), self.width - 1);
    }
}

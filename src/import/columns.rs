//! Decides what each column of a table holds, and reads its rows.

use std::ops::Range;

use super::draft::Draft;
use super::grid::{Grid, Line};
use super::list::{count_steps, describe};
use super::source::Source;
use super::title::{Title, lone_die};
use super::{ImportError, cell, header, references};
use crate::primitives::table::{Field, Keys, RowSpec};
use crate::text::excerpt;

/// The column that turns off the search for unmarked dice and references in a row.
pub const AS_WRITTEN: &str = "as_written";

/// The columns of one table in a grid, by what they hold.
pub struct Columns<'a> {
    grid: &'a Grid,
    all: Range<usize>,
    /// The columns that have no part yet, with their names. They end up as fields.
    free: Vec<(usize, String)>,
    keys: Option<usize>,
    weight: Option<usize>,
    id: Option<usize>,
    roll_on: Option<usize>,
    as_written: Option<usize>,
    /// `None` in a grid of crosses, where a row's text is the names of the columns that it marks.
    text: Option<usize>,
}

impl<'a> Columns<'a> {
    pub fn new(grid: &'a Grid, all: Range<usize>) -> Self {
        let mut free: Vec<(usize, String)> = Vec::new();
        for (place, column) in all.clone().enumerate() {
            // The right-hand part of a folded table may leave its headers blank.
            let named = [column, place]
                .map(|column| grid.header.cell(column))
                .into_iter()
                .find(|name| !name.is_empty());
            let mut name = named.map_or_else(|| format!("column {}", place + 1), header::column_name);
            while free.iter().any(|(_, known)| *known == name) {
                name = format!("{name} {}", place + 1);
            }
            free.push((column, name));
        }
        Self {
            grid,
            all,
            free,
            keys: None,
            weight: None,
            id: None,
            roll_on: None,
            as_written: None,
            text: None,
        }
    }

    fn take(&mut self, test: impl Fn(usize, &str) -> bool) -> Option<usize> {
        let found = self.free.iter().position(|(column, name)| test(*column, name))?;
        Some(self.free.remove(found).0)
    }

    fn take_column(&mut self, wanted: Option<usize>) -> Option<usize> {
        self.take(|column, _| Some(column) == wanted)
    }

    fn free_columns(&self) -> Vec<usize> {
        self.free.iter().map(|(column, _)| *column).collect()
    }

    fn take_named(&mut self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|wanted| self.take(|_, name| name == *wanted))
    }

    /// The table, unless it is one to look things up in.
    pub fn read(mut self, first_line: u32, source: &mut Source) -> Result<Option<Draft>, ImportError> {
        let (grid, first) = (self.grid, self.all.start);
        let has_numbers_first = grid.mostly(first, |text| text.starts_with(|c: char| c.is_ascii_digit()));
        let counts_up = self.find_keys(source);
        if grid.is_in_prose
            && self.keys.is_none()
            && has_numbers_first
            && header::is_looked_up(grid.header.cell(first))
        {
            return Ok(None);
        }
        self.find_weights(source);
        if let Some(column) = self.weight {
            grid.check_percentages(column, source);
        }
        self.id = self.take_named(&["id"]);
        self.roll_on = self.take_named(&["roll_on", "roll on", "roll-on", "rollon"]);
        self.as_written = self.take_named(&[AS_WRITTEN]);
        let is_text_named = self.free.iter().any(|(_, name)| header::TEXT[..2].contains(&name.as_str()));
        self.find_text();
        let is_value = |(column, _): &(usize, String)| {
            matches!(Field::from_text(grid.header.cell(*column)), Field::Dice(_))
                || cell::keys(grid.header.cell(*column)).is_some()
        };
        if self.keys.is_none()
            && !grid.is_in_prose
            && !header::has_known_name(&grid.header)
            && self.free.iter().any(is_value)
        {
            let cure = "If it is a row, put a line of column names above it, such as text,weight.";
            source.warn(grid.header.number, format_args!("this line was taken for the header. {cure}"));
        }
        let mut rows = Vec::with_capacity(grid.body.len());
        for line in
            grid.body.iter().filter(|line| self.all.clone().any(|column| !line.cell(column).is_empty()))
        {
            rows.extend(self.row(line, source)?);
        }
        let heading = |column: Option<usize>| column.map_or("", |column| grid.header.cell(column));
        let (key_title, text_title) = (Title::parse(heading(self.keys)), Title::parse(heading(self.text)));
        let mut draft = Draft::new(rows, source.place(first_line));
        draft.spec.die = lone_die(heading(self.keys)).or(key_title.die);
        draft.is_for_rolling =
            self.keys.is_some() || self.weight.is_some() || counts_up || is_text_named || self.all.len() == 1;
        if self.keys.is_none() {
            draft.offer_die(text_title.die.as_ref());
        }
        draft.column = if text_title.name.is_empty() && !header::is_roll(&key_title.name) {
            key_title.name
        } else {
            text_title.name
        };
        if draft.column.contains("dice:") {
            draft.column.clear();
        }
        Ok(Some(draft).filter(|draft| !draft.spec.rows.is_empty()))
    }

    /// Finds the column of keys. Failing that, says whether the first column counts the rows.
    fn find_keys(&mut self, source: &Source) -> bool {
        let (grid, first) = (self.grid, self.all.start);
        let name = grid.header.cell(first);
        if self.all.len() < 2 {
            return false;
        }
        let is_said = |column| header::is_roll(grid.header.cell(column));
        self.keys = self.take(|column, _| {
            is_said(column) && (grid.holds_keys(column) || grid.column(column).next().is_none())
                || column == first
                    && lone_die(name).is_some()
                    && grid.column(first).any(|text| cell::keys(text).is_some())
        });
        if self.keys.is_some() || !grid.holds_keys(first) || header::is_looked_up(name) {
            return false;
        }
        let keys: Vec<Keys> = grid.column(first).take(200).filter_map(cell::keys).collect();
        let steps = count_steps(keys.iter());
        let counts_up =
            steps > 0 && steps * 2 >= keys.len() - 1 && !["weight", "id"].contains(&self.free[0].1.as_str());
        let has_ranges = grid.has_ranges(first);
        // Under "%", numbers that come to 100 are chances. Under "#", beside chances, they only count the rows.
        let sets_odds = |column| {
            grid.holds_chances(column, source)
                && header::column_name(grid.header.cell(column)) != "weight"
                && (column != first || grid.shares_out_all(column, source))
        };
        if !has_ranges && Title::parse(name).die.is_none() && self.all.clone().any(sets_odds) {
            return counts_up;
        }
        let names_the_table = grid.header.cell(first + 1).is_empty();
        // Under an unknown name, plain numbers may be prices. They are as likely as a field as they are as keys.
        if header::is_first_roll(name)
            || (counts_up
                && (has_ranges || names_the_table || keys[0] != Keys::range(1, 1) && grid.is_in_prose))
            || (has_ranges && grid.column(first).any(cell::is_date))
        {
            self.keys = self.take_column(Some(first));
        }
        counts_up
    }

    fn find_weights(&mut self, source: &mut Source) {
        let grid = self.grid;
        let is_weight = |text: &str| cell::weight(text, source.has_decimal_commas).is_some();
        let is_all_keyed = self.keys.is_some_and(|keys| grid.column(keys).count() == grid.body.len());
        let Some(&(column, _)) = self.free.iter().find(|(_, name)| name == "weight") else {
            if !is_all_keyed {
                self.weight = self.take_column(grid.chance_column(&self.free_columns(), source));
            }
            return;
        };
        let is_blank = grid.column(column).next().is_none();
        // In a list of equipment, it is what things weigh.
        let has_unit = |text: &str| {
            text.starts_with(char::is_numeric) && text.trim_end_matches('.').ends_with(char::is_alphabetic)
        };
        let is_heft =
            grid.mostly(column, has_unit) || (grid.is_in_prose && !grid.column(column).any(is_weight));
        let mut others = self.free_columns().into_iter().filter(|&other| other != column && !is_all_keyed);
        let chances = others.find(|&other| grid.holds_chances(other, source));
        if chances.is_some() && is_heft {
            self.weight = self.take_column(chances);
        } else if is_blank || !(is_all_keyed || is_heft) {
            self.weight = self.take_named(&["weight"]);
            if let Some(name) = chances.map(|column| excerpt(grid.header.cell(column))) {
                let cure = "If it is what things weigh, call it \"pounds\".";
                source.warn(
                    grid.header.number,
                    format_args!("the weight column gives the odds, and \"{name}\" does not. {cure}"),
                );
            }
        } else if !grid.is_in_prose || !is_heft {
            let cause = if is_heft { "it does not hold plain numbers" } else { "every row has a roll" };
            source.warn(
                grid.header.number,
                format_args!(
                    "the weight column does not change the odds, because {cause}. It is kept as a field."
                ),
            );
        }
    }

    fn find_text(&mut self) {
        let grid = self.grid;
        let is_mark = |text: &str| ["x", "X", "✓", "✔", "✗", "•"].contains(&text);
        let is_crosses =
            self.free.len() > 1 && self.free.iter().all(|(column, _)| grid.column(*column).all(is_mark));
        self.text = self.take_named(&header::TEXT);
        if self.text.is_none() && !is_crosses {
            self.text = self.take_column(grid.text_column(&self.free_columns(), self.keys.is_some()));
        }
    }

    fn row(&self, line: &Line, source: &mut Source) -> Result<Option<RowSpec>, ImportError> {
        let at =
            |column: Option<usize>| column.map(|column| line.cell(column)).filter(|cell| !cell.is_empty());
        let mut row = RowSpec {
            id: at(self.id).map(str::to_owned),
            text: at(self.text).unwrap_or_default().to_owned(),
            roll_on: at(self.roll_on).map(references::parse_cell).unwrap_or_default(),
            bare_dice: at(self.as_written)
                .is_none_or(|flag| ["no", "false", "0"].contains(&flag.to_lowercase().as_str())),
            place: source.place(line.number),
            ..RowSpec::default()
        };
        let filled = self.free.iter().filter(|(column, _)| !line.cell(*column).is_empty());
        row.fields = filled
            .clone()
            .map(|(column, name)| (name.clone(), cell::field(line.cell(*column), line.number, source)))
            .collect();
        if self.text.is_none() {
            row.text =
                filled.map(|(column, _)| self.grid.header.cell(*column)).collect::<Vec<_>>().join(", ");
        } else if self.grid.header.cells.is_empty() {
            describe(&mut row);
        }
        if let Some(weight) = at(self.weight) {
            let cause = || {
                format!(
                    "the weight \"{}\" is not a number. Write how likely the row is, such as 1, 3 or 0.5.",
                    excerpt(weight)
                )
            };
            let value = cell::weight(weight, source.has_decimal_commas)
                .ok_or_else(|| source.refuse(line.number, cause()))?;
            cell::check_number(weight, value, line.number, source);
            row.weight = Some(value);
        }
        if let Some(keys) = at(self.keys) {
            self.set_keys(&mut row, keys, line.number, source)?;
        }
        let is_total = cell::is_total(line.cell(self.all.start));
        if is_total
            && !self.free.is_empty() | self.weight.is_some()
            && self.grid.body.last().is_some_and(|last| std::ptr::eq(last, line))
        {
            source.warn(line.number, "the last line looks like a total, and was left out.");
            return Ok(None);
        }
        if row.text.is_empty() && row.roll_on.is_empty() && row.id.is_none() && self.text.is_some() {
            source.warn(line.number, "the row has no text.");
        }
        Ok(Some(row))
    }

    fn set_keys(
        &self,
        row: &mut RowSpec,
        text: &str,
        line: u32,
        source: &mut Source,
    ) -> Result<(), ImportError> {
        row.keys = cell::keys(text);
        let die = || lone_die(self.grid.header.cell(self.keys?));
        let is_stray = |keys: &Keys| {
            cell::is_date_serial(keys) && self.grid.body.len() < 1000 && die().is_none_or(|die| die.len() < 6)
        };
        if row.keys.as_ref().map_or_else(|| cell::is_date(text), is_stray) {
            return Err(source.refuse(line, cell::date_message(text)));
        }
        if row.keys.is_none() && row.text.is_empty() {
            row.text = text.to_owned();
        } else if row.keys.is_none() && text.contains(char::is_alphanumeric) {
            let cause = Keys::parse(text).err().map(|error| error.to_string()).unwrap_or_default();
            source.warn(line, format_args!("in the row {}, {cause}", row.label()));
        }
        Ok(())
    }
}

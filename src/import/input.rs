//! The file being read: its limits, its lines, and what there is to say about it.

use std::{fmt::Display, ops::RangeInclusive, path::Path, sync::Arc};

use super::layout::Layout;
use crate::primitives::table::{ImportError, Place, RowSpec};
use crate::text::excerpt;

/// The most bytes in a JSON file, and in a workbook once it is unpacked. Both take hundreds for each row.
pub const MOST_JSON_BYTES: usize = 128 << 20;
/// The most bytes in any other file.
pub const MOST_BYTES: usize = 32 << 20;
/// The most lines in a file other than JSON, and the most rows in any file.
pub const MOST_ROWS: usize = 1_000_000;
/// The most columns in a table.
pub const MOST_COLUMNS: usize = 200;
/// The most cells in a file.
pub const MOST_CELLS: usize = 5_000_000;
/// The most tables in a file.
pub const MOST_TABLES: usize = 10_000;
/// Past this many warnings about one file, or notes, the rest are left out.
const MOST_REMARKS: usize = 100;

pub type Result<T> = std::result::Result<T, ImportError>;

#[derive(Default)]
pub struct Input {
    pub path: String,
    /// What messages call the file, with the sheet of a workbook.
    pub shown: Arc<str>,
    /// Each with its line.
    pub warnings: Vec<(u32, String)>,
    pub notes: Vec<(u32, String)>,
    /// Whether the file is from a place where `1,5` is one and a half.
    pub has_decimal_commas: bool,
    /// The layouts that the user has chosen for the table being read, and those that have been used.
    pub chosen: Vec<Layout>,
    pub used: Vec<Layout>,
    cells: usize,
}

fn add(remarks: &mut Vec<(u32, String)>, file: &str, line: u32, cause: impl Display) {
    match remarks.len() {
        ..MOST_REMARKS => remarks.push((line, format!("{file}:{line}: {cause}"))),
        MOST_REMARKS => remarks.push((0, format!("{file}: there are more of these, from line {line} on."))),
        _ => {}
    }
}

impl Input {
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), shown: path.into(), ..Self::default() }
    }

    /// The file's name, without its folder or its ending.
    pub fn stem(&self) -> String {
        Path::new(&self.path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn place(&self, line: impl Into<Option<u32>>) -> Place {
        Place { file: self.shown.clone(), line: line.into() }
    }

    pub fn row(&self, line: u32, text: impl Into<String>) -> RowSpec {
        RowSpec { text: text.into(), bare_dice: true, place: self.place(line), ..RowSpec::default() }
    }

    /// Warns of something about some words of the file, which `cause` follows in the sentence.
    pub fn warn(&mut self, line: u32, words: &str, cause: impl Display) {
        add(&mut self.warnings, &self.shown, line, format_args!("\"{}\" {cause}", excerpt(words)));
    }

    pub fn note(&mut self, line: u32, words: &str, cause: impl Display) {
        add(&mut self.notes, &self.shown, line, format_args!("\"{}\" {cause}", excerpt(words)));
    }

    /// Says that some lines were not read, in place of anything else that was said of them.
    pub fn pass_over(&mut self, lines: RangeInclusive<u32>) {
        self.warnings.retain(|(line, _)| !lines.contains(line));
        self.notes.retain(|(line, _)| !lines.contains(line));
        let cause = "passed over, as not for rolling. To roll on it, put a die in its heading.";
        add(&mut self.notes, &self.shown, *lines.start(), cause);
    }

    pub fn refuse(&self, line: impl Into<Option<u32>>, cause: impl Display) -> ImportError {
        ImportError::Refused { place: self.place(line), cause: cause.to_string() }
    }

    pub fn limit(&self, line: Option<u32>, count: usize, most: usize, what: &str) -> Result<()> {
        let cause = || format!("the file is past the limit of {most} {what}. Split it into smaller ones.");
        if count > most { Err(self.refuse(line, cause())) } else { Ok(()) }
    }

    /// Counts more cells of a line, which now has `width`.
    pub fn count_cells(&mut self, line: u32, cells: usize, width: usize) -> Result<()> {
        self.cells += cells;
        self.limit(Some(line), width, MOST_COLUMNS, "columns")?;
        self.limit(None, self.cells, MOST_CELLS, "cells")
    }
}

/// Gives the line of any offset in `text`.
pub fn line_finder(text: &str) -> impl Fn(usize) -> u32 + use<> {
    let breaks: Vec<_> = text.match_indices('\n').map(|(at, _)| at as u32).collect();
    move |offset| breaks.partition_point(|&at| (at as usize) < offset) as u32 + 1
}

//! The file being read: its text, its lines, and what there is to say about it.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::{ImportError, Imported};
use crate::primitives::table::{Place, TableSpec};

/// Past this many warnings about one file, the rest are only counted.
const MOST_WARNINGS: usize = 100;

pub struct Source {
    file: Arc<str>,
    warnings: Vec<String>,
    warning_count: usize,
    passed_over: Vec<u32>,
    /// Whether the file is from a place where `1,5` is one and a half.
    pub has_decimal_commas: bool,
}

impl Source {
    pub fn new(file: &str) -> Self {
        let (warnings, passed_over) = Default::default();
        Self { file: file.into(), warnings, warning_count: 0, passed_over, has_decimal_commas: false }
    }

    /// The file's name, without its folder or its ending.
    pub fn stem(&self) -> String {
        Path::new(&*self.file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn place(&self, line: impl Into<Option<u32>>) -> Place {
        Place { file: self.file.clone(), line: line.into() }
    }

    pub fn warn(&mut self, line: u32, cause: impl Display) {
        self.warning_count += 1;
        if self.warning_count <= MOST_WARNINGS {
            self.warnings.push(format!("{}: {cause}", self.place(line)));
        }
    }

    pub fn pass_over(&mut self, line: u32) {
        self.passed_over.push(line);
    }

    pub fn refuse(&self, line: impl Into<Option<u32>>, cause: impl Display) -> ImportError {
        ImportError::Refused { place: self.place(line), cause: cause.to_string() }
    }

    pub fn too_many(&self, what: &str, most: usize) -> ImportError {
        self.refuse(None, format!("the file is past the limit of {most} {what}. Split it into smaller ones."))
    }

    /// The file's text, with no byte order mark, with plain spaces and with `\n` between lines.
    pub fn decode<'a>(&self, bytes: &'a [u8], most_bytes: usize) -> Result<Cow<'a, str>, ImportError> {
        if bytes.len() > most_bytes {
            return Err(self.too_many("MB", most_bytes >> 20));
        }
        let not_text = |at: usize, cause: &str| {
            let cure = "Save it again with the encoding UTF-8 (in a spreadsheet: Save As, then CSV UTF-8).";
            self.refuse(Lines::new(bytes).at(at), format!("{cause} {cure}"))
        };
        let text = str::from_utf8(bytes)
            .map_err(|error| not_text(error.valid_up_to(), "the file is not UTF-8 text."))?;
        if let Some(at) = text.find('\0') {
            return Err(not_text(at, "the file holds a NUL character, as UTF-16 and binary files do."));
        }
        let mut text = Cow::from(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
        for (typed, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")] {
            if text.contains(typed) {
                text = text.replace(typed, plain).into();
            }
        }
        Ok(text)
    }

    pub fn finish(mut self, tables: Vec<TableSpec>) -> Result<Imported, ImportError> {
        if tables.is_empty() {
            return Err(ImportError::NoTables(self.place(self.passed_over.iter().min().copied())));
        }
        if self.warning_count > MOST_WARNINGS {
            self.warnings.push(format!(
                "{}: and {} more warnings.",
                self.file,
                self.warning_count - MOST_WARNINGS
            ));
        }
        self.passed_over.sort_unstable();
        let passed_over = self.passed_over.iter().map(|&line| self.place(line)).collect();
        Ok(Imported { tables, warnings: self.warnings, passed_over })
    }
}

/// Turns offsets into line numbers, quickly when each is near the last.
pub struct Lines<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> u32 {
        let between = &self.bytes[self.offset.min(offset)..self.offset.max(offset)];
        let breaks = between.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.line = if offset < self.offset { self.line - breaks } else { self.line + breaks };
        self.offset = offset;
        self.line
    }
}

//! What a reader yields: grids of cells and lists of lines, with the words that stand around them.

use compact_str::CompactString;

use super::{input::MOST_COLUMNS, keys, words::starts_low};
use crate::primitives::table::Keys;

pub enum Block {
    /// A level, and the words.
    Heading(u8, String),
    /// The title of the next table.
    Caption(String),
    Prose(String),
    /// What links call the last table.
    Anchor(String),
    /// The line on which layouts are chosen for the next table, and their names.
    Layouts(u32, String),
    Grid(Grid),
    /// At least one item, and whether the format says that the first is a row.
    List(Vec<Item>, bool, Setting),
}

pub struct Grid {
    /// None is blank.
    pub lines: Vec<Line>,
    /// What the format says of the first line.
    pub has_header: Option<bool>,
    pub setting: Setting,
}

/// What surrounds a grid or a list, and so how surely it is for rolling.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// The file holds only tables.
    Alone,
    /// It may as well hold prices, steps or notes.
    InProse,
    /// It is a list in a document that has no prose.
    InOutline,
    /// It is code or a run of headings, and is a table only under a die.
    Aside,
}

/// One line of cells, trimmed.
#[derive(Clone, Default)]
pub struct Line {
    pub number: u32,
    pub cells: Vec<CompactString>,
    pub is_after_blank: bool,
}

impl Line {
    pub fn new<S: Into<CompactString>>(number: u32, cells: impl IntoIterator<Item = S>) -> Self {
        let cells = cells.into_iter().take(MOST_COLUMNS + 1).map(Into::into).collect();
        Self { number, cells, is_after_blank: false }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", CompactString::as_str)
    }

    /// The cells that are not blank.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(CompactString::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn filled(&self) -> usize {
        self.texts().count()
    }

    /// Whether only the first cell is filled.
    pub fn is_lone(&self) -> bool {
        self.cells.iter().skip(1).all(CompactString::is_empty)
    }

    pub fn is_keyed(&self) -> bool {
        keys::in_cell(self.cell(0)).is_some()
    }

    /// Whether the cells after the first are keys that count up without a break.
    pub fn counts_across(&self) -> bool {
        let keys = self.cells.iter().skip(usize::from(!self.is_keyed())).map(|text| keys::in_cell(text));
        keys.collect::<Option<Vec<_>>>().is_some_and(|keys| keys::chained(&keys) == 1.0)
    }
}

/// How a line of a list is set.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Plain,
    Indented,
    /// It surely starts a row: it has a bullet or a list's own number.
    Bullet,
    /// It has a cell to itself, and so is not wrapped.
    Cell,
    /// It surely carries on the row above.
    Inner,
    /// Underlined, framed or otherwise shown to be a title.
    Heading,
}

pub struct Item {
    pub number: u32,
    pub line: String,
    /// The keys that it seems to have.
    pub keys: Option<Keys>,
    /// The line without them.
    pub text: String,
    pub mark: Mark,
    pub is_after_blank: bool,
}

impl Item {
    pub fn new(number: u32, line: &str, mark: Mark) -> Self {
        let (keys, text) = keys::split(line).map_or((None, line), |(keys, text)| (Some(keys), text));
        Self { number, line: line.into(), keys, text: text.into(), mark, is_after_blank: false }
    }
}

/// The test of `keys` for lines: they start with keys, and not with numbers of things, as "10 arrows" does.
pub fn have_keys(items: &[Item], has_die: bool) -> bool {
    let sample: Vec<_> = items.iter().filter(|item| item.mark != Mark::Inner).take(200).collect();
    let mut keys: Vec<_> = sample.iter().filter_map(|item| item.keys.clone()).collect();
    let capitals = sample.iter().filter(|item| item.keys.is_some() && !starts_low(&item.text)).count();
    let (is_most, has_one) = (keys.len() * 5 >= sample.len() * 4, keys.iter().any(|keys| keys.lowest() <= 1));
    let rises = has_one && keys.is_sorted_by(|a, b| a.lowest() < b.lowest());
    keys.sort_by_key(Keys::lowest);
    let counts_up = keys::chained(&keys) >= 0.5 && (has_one || is_most || has_die);
    (counts_up && (capitals > 0 || keys.len() * 3 >= sample.len()))
        || (rises && keys.len() > 1 && keys.len() * 2 >= sample.len() && capitals == keys.len())
        || (is_most && (keys.iter().any(Keys::is_range) || (capitals > 0 && (rises || has_die))))
}

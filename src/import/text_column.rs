//! Picks the column that holds the rows' text, when none has one of the usual names.

use rustc_hash::FxHashSet;

use super::cell;
use super::grid::Grid;
use super::title::mentions;

/// Words in a header, and how much they speak for its column.
const HINTS: [(&[&str], i32); 4] = [
    (&["name", "title"], 2),
    (
        &[
            "item",
            "loot",
            "treasure",
            "reward",
            "drop",
            "thing",
            "object",
            "encounter",
            "monster",
            "creature",
            "event",
        ],
        1,
    ),
    (
        &[
            "type",
            "kind",
            "class",
            "slot",
            "region",
            "terrain",
            "notes",
            "note",
            "description",
            "effect",
            "details",
        ],
        -1,
    ),
    (&["category", "subcategory", "rarity", "tier", "group", "section", "tag", "tags", "source"], -2),
];

/// Whether a cell is one of the words that often head a column.
pub fn is_column_name(cell: &str) -> bool {
    HINTS.iter().flat_map(|hint| hint.0).any(|word| word.eq_ignore_ascii_case(cell))
}

impl Grid {
    /// The first of `columns` that holds words, unless it only sorts the rows into kinds and another names them.
    pub fn text_column(&self, columns: &[usize]) -> Option<usize> {
        let worded: Vec<_> =
            columns.iter().copied().filter(|&column| !self.mostly(column, cell::is_amount)).collect();
        let merit = |&column: &usize| {
            let name = self.header.cell(column);
            // In "Item type", the last word decides.
            let hint = |word| HINTS.iter().find(|(words, _)| mentions(word, words)).map(|hint| hint.1);
            let sample = &self.body[..self.body.len().min(200)];
            let cells = sample.iter().map(|line| line.cell(column));
            let kinds =
                cells.filter(|text| text.contains(char::is_alphanumeric)).collect::<FxHashSet<_>>().len();
            name.rsplit(' ').find_map(hint).unwrap_or(0) + i32::from(column == worded[0])
                - i32::from(kinds < sample.len())
                - i32::from(kinds * 2 <= sample.len())
        };
        worded.iter().copied().rev().max_by_key(merit).or(columns.first().copied())
    }
}

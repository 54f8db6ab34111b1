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
    (&["type", "kind", "slot", "region", "terrain", "notes", "note", "description", "effect", "details"], -1),
    (&["category", "subcategory", "rarity", "tier", "group", "section", "tag", "tags", "source"], -2),
];

/// Whether a cell is one of the words that often head a column.
pub fn is_column_name(cell: &str) -> bool {
    HINTS.iter().flat_map(|hint| hint.0).any(|word| word.eq_ignore_ascii_case(cell))
}

impl Grid {
    /// The first of `columns` that holds words, unless it only sorts the rows into kinds and another names them.
    pub fn text_column(&self, columns: &[usize], is_keyed: bool) -> Option<usize> {
        let worded: Vec<_> =
            columns.iter().copied().filter(|&column| !self.mostly(column, cell::is_amount)).collect();
        let Some(&first) = worded.first() else { return columns.first().copied() };
        let hint = |column: usize| {
            let of_word = |word| HINTS.iter().find(|(words, _)| mentions(word, words)).map(|hint| hint.1);
            // In "Item type", the last word decides.
            self.header.cell(column).rsplit(' ').find_map(of_word).unwrap_or(0)
        };
        let sample = &self.body[..self.body.len().min(200)];
        let repetition = |column: usize| {
            let cells = sample.iter().map(|line| line.cell(column));
            let kinds =
                cells.filter(|text| text.contains(char::is_alphanumeric)).collect::<FxHashSet<_>>().len();
            i32::from(kinds < sample.len()) + i32::from(kinds * 2 <= sample.len())
        };
        // Kinds that all differ are themselves what is rolled.
        if repetition(first) == 0 && (is_keyed || worded.iter().all(|&column| hint(column) <= 0)) {
            return Some(first);
        }
        let merit = |&column: &usize| hint(column) + i32::from(column == first) - repetition(column);
        worded.into_iter().rev().max_by_key(merit)
    }
}
